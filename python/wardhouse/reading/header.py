"""Recognise a table's header, and find each column in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from wardhouse.errors import DataError
from wardhouse.reading.grid import HeaderScore
from wardhouse.reading.layout import Column, Kind
from wardhouse.reading.names import name_key
from wardhouse.reading.plan import TablePlan


@dataclass(frozen=True)
class Field:
    """A column of the layout, or an attribute, at its place in one file."""

    column: Column
    position: int
    header: str
    is_attribute: bool = False

    @property
    def key(self) -> str:
        """Its name in a batch, where an attribute must not collide with a column."""
        return f"attribute_{self.position}" if self.is_attribute else self.column.name


def known_names(plan: TablePlan) -> set[str]:
    return {name_key(name) for column in plan.table.columns for name in plan.names_of(column)}


def header_score(plan: TablePlan) -> HeaderScore:
    known = known_names(plan)
    return lambda row: len(known.intersection(map(name_key, row)))


def locate_fields(label: str, header: Sequence[str], plan: TablePlan) -> list[Field]:
    keys = [name_key(text) for text in header]
    taken = {name_key(text) for text in plan.headers.values()}
    fields, faults = [], []

    def locate(column: Column, names: list[str], is_attribute: bool = False) -> None:
        for name in names:
            places = [position for position, key in enumerate(keys) if key == name_key(name)]
            # `Amount ($)` and `Amount (€)` differ only in what the key leaves out.
            if name != column.name or is_attribute:
                places = [at for at in places if header[at].strip() == name] or places
            if len(places) > 1:
                numbers = " and ".join(str(position + 1) for position in places)
                faults.append(f"columns {numbers} are both headed '{name}'. Rename or remove one.")
            if places:
                fields.append(Field(column, places[0], header[places[0]].strip(), is_attribute))
                return

    for column in plan.table.columns:
        # A header that the user gave to another column does not keep its usual meaning too.
        names = [
            name
            for name in plan.names_of(column)
            if column.required
            or name == plan.headers.get(column.name)
            or name_key(name) not in taken
        ]
        locate(column, names)
    present = {field.column.name for field in fields}
    for attribute in plan.attributes:
        kind: Kind = "number" if plan.attribute_kinds.get(attribute) == "number" else "text"
        locate(Column(name=attribute, kind=kind), [attribute], is_attribute=True)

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
        if column.name in present or not (column.required or column.name in plan.headers):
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
