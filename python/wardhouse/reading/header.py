"""Recognise a table's header, and find each column in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from wardhouse.errors import DataError
from wardhouse.reading.combining import NUMBER, places_of
from wardhouse.reading.grid import HeaderScore
from wardhouse.reading.layout import Column, Kind
from wardhouse.reading.names import name_key
from wardhouse.reading.plan import TablePlan
from wardhouse.settings.reading import Joined

# How many of a numbered header's names help to tell a header from data.
_KNOWN_NUMBERS = 25


@dataclass(frozen=True)
class Field:
    """A column of the layout, or an attribute, at its place in one file."""

    column: Column
    position: int
    header: str
    is_attribute: bool = False
    # Its place among the file's columns that make up one of ours.
    part: int = 0

    @property
    def key(self) -> str:
        """Its name in a batch, where an attribute must not collide with a column."""
        if self.is_attribute:
            return f"attribute_{self.position}"
        return f"{self.column.name} {self.part}" if self.part else self.column.name


def known_names(plan: TablePlan) -> set[str]:
    return {
        name_key(name.replace(NUMBER, str(number)))
        for column in plan.table.columns
        for name in plan.names_of(column)
        for number in range(1, _KNOWN_NUMBERS + 1 if NUMBER in name else 2)
    }


def header_score(plan: TablePlan) -> HeaderScore:
    known = known_names(plan)
    return lambda row: len(known.intersection(map(name_key, row)))


def locate_fields(label: str, header: Sequence[str], plan: TablePlan) -> list[Field]:
    keys = [name_key(text) for text in header]
    own = [name for column in plan.mappings for name in plan.headers_of(column)]
    taken = {at for name in own for at in places_of(name, keys)}
    fields: list[Field] = []
    faults = []

    def places(name: str, is_own: bool, first: int = 1) -> list[int | None]:
        found = places_of(name, keys, first)
        if NUMBER in name:
            return found
        # `Amount ($)` and `Amount (€)` differ only in what the key leaves out.
        if is_own:
            found = [at for at, text in enumerate(header) if text.strip() == name] or found
        if len(found) > 1:
            numbers = " and ".join(str(at + 1) for at in found if at is not None)
            faults.append(f"columns {numbers} are both headed '{name}'. Rename or remove one.")
        return found[:1]

    def add(column: Column, found: list[int | None], is_attribute: bool = False) -> None:
        fields.extend(
            Field(column, at, header[at].strip(), is_attribute, part)
            for part, at in enumerate(found)
            if at is not None
        )

    for column in plan.table.columns:
        if column.name in plan.constants:
            continue
        mapped = plan.headers_of(column.name)
        found: list[int | None] = []
        for name in mapped:
            # A header may be named, and fit a numbered one too.
            own_places = places(name, is_own=True, first=len(found) + 1)
            found += [at for at in own_places if at is None or at not in found]
        if isinstance(plan.mappings.get(column.name), Joined) and len(found) < len(mapped):
            faults.append(
                f"{column.name} is joined from {' and '.join(mapped)}, but one is absent."
            )
        # An empty list leaves the column out.
        usual = [] if plan.mappings.get(column.name) == [] else plan.names_of(column)[len(mapped) :]
        for name in usual:
            # A header that the user gave to another column does not keep its usual meaning too.
            if not found and (
                column.required or taken.isdisjoint(set(places_of(name, keys)) - {None})
            ):
                found = places(name, is_own=name != column.name)
        add(column, found)
    present = {field.column.name for field in fields} | plan.constants.keys()
    for attribute in plan.extra_columns:
        kind: Kind = "number" if plan.attribute_kinds.get(attribute) == "number" else "text"
        add(Column(name=attribute, kind=kind), places(attribute, is_own=True), is_attribute=True)

    faults += _absences(plan, present, unused_headers(header, fields))
    if faults:
        raise DataError("\n".join(f"{label}: {fault}" for fault in faults))
    return fields


def unused_headers(header: Sequence[str], fields: list[Field]) -> list[str]:
    used = {field.position for field in fields}
    return [text.strip() for at, text in enumerate(header) if at not in used and text.strip()]


def _absences(plan: TablePlan, present: set[str], unused: list[str]) -> Iterator[str]:
    table = plan.table
    for column in table.columns:
        # Of a list of headers, each file has those that it has.
        is_wanted = column.required or isinstance(plan.mappings.get(column.name), str)
        if column.name in present or not is_wanted:
            continue
        wanted = plan.names_of(column)[0]
        near = get_close_matches(wanted, unused, n=1) if present else []
        yield (
            f"no column '{wanted}'. Name your header for it in wardhouse.yml: "
            f"`columns: {{{table.name}: {{{column.name}: {near[0] if near else 'YOUR HEADER'}}}}}`."
        )
    for rule in table.unmet_needs(present):
        yield (
            f"needs the columns {rule}. Name your headers for them under "
            f"`columns: {{{table.name}: ...}}` in wardhouse.yml."
        )
