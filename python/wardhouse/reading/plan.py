"""Join a layout's table with the user's settings for it, and check those settings."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar
from unicodedata import normalize

from wardhouse.errors import UsageError
from wardhouse.reading.combining import NUMBER
from wardhouse.reading.dimensions import dimension_faults, dimensions_of
from wardhouse.reading.layout import Column, Layout, Table
from wardhouse.reading.names import name_key
from wardhouse.reading.patterns import is_chosen
from wardhouse.reading.source import Source
from wardhouse.settings.base import suggestion
from wardhouse.settings.reading import (
    AttributeKind,
    ColumnMapping,
    Constant,
    DateOrder,
    DecimalMark,
    Joined,
    ReadingSettings,
)

Value = TypeVar("Value")

# A constant is stored as it is written.
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}", "2024-01-31"
_AMOUNT = "-?[0-9]+([.][0-9]+)?", "12.50"
_PLAIN = {"date": _DAY, "month": _DAY, "money": _AMOUNT, "number": _AMOUNT}


@dataclass(frozen=True)
class TablePlan:
    table: Table
    mappings: dict[str, ColumnMapping]
    attributes: list[str]
    # Column or attribute, then the user's spelling in lower case: our value.
    spellings: dict[str, dict[str, str]]
    encoding: str | None
    date_order: DateOrder | None
    decimal_mark: DecimalMark | None
    attribute_kinds: dict[str, AttributeKind] = field(default_factory=dict)
    # By pattern: mappings that take the place of those above in the files that it fits.
    file_mappings: dict[str, dict[str, ColumnMapping]] = field(default_factory=dict)
    dimensions: list[str] = field(default_factory=list)

    @property
    def extra_columns(self) -> dict[str, str]:
        """The user's own columns, each with the setting that names it."""
        named = {"attributes": self.attributes, "dimensions": self.dimensions}
        return {name: setting for setting, names in named.items() for name in names}

    def headers_of(self, column: str) -> list[str]:
        """The user's own."""
        return _headers(self.mappings.get(column, []))

    def names_of(self, column: Column) -> list[str]:
        """The headers that are read as the column, best first."""
        numbered = [f"{column.name}_{NUMBER}"] if column.repeats else []
        return [*self.headers_of(column.name), *numbered, column.name, *column.aliases]

    @property
    def constants(self) -> dict[str, str]:
        return {
            column: mapping.constant
            for column, mapping in self.mappings.items()
            if isinstance(mapping, Constant)
        }

    def for_file(self, source: Source) -> Self:
        plan = self
        for pattern, mappings in self.file_mappings.items():
            if is_chosen(source, [pattern]):
                if faults := list(_column_faults(f"file_columns.{pattern}", mappings, self.table)):
                    raise UsageError("\n".join(faults))
                plan = replace(plan, mappings=plan.mappings | mappings)
        if faults := list(_privacy_faults(plan, set())):
            raise UsageError("\n".join(faults))
        return plan


def _headers(mapping: ColumnMapping) -> list[str]:
    if isinstance(mapping, Constant):
        return []
    if isinstance(mapping, Joined):
        return mapping.join
    return [mapping] if isinstance(mapping, str) else mapping


def plan_tables(layout: Layout, settings: ReadingSettings) -> list[TablePlan]:
    plans = [_plan(table, layout, settings) for table in layout.tables]
    faults = [*_unknown_tables(layout, settings), *dimension_faults(layout, settings)]
    private = {
        name_key(name)
        for plan in plans
        for column in plan.table.private_columns
        for name in plan.names_of(column)
    }
    for plan in plans:
        faults += [*_mapping_faults(plan, settings), *_privacy_faults(plan, private)]
    if faults:
        raise UsageError("\n".join(faults))
    return plans


def for_table(setting: Value | dict[str, Value] | None, table: str) -> Value | None:
    return setting.get(table) if isinstance(setting, dict) else setting


def _plan(table: Table, layout: Layout, settings: ReadingSettings) -> TablePlan:
    return TablePlan(
        table,
        settings.columns.get(table.name, {}),
        list(dict.fromkeys(settings.attributes.get(table.name, []))),
        {
            column: {_folded(theirs): ours for ours, many in values.items() for theirs in many}
            for column, values in settings.values.get(table.name, {}).items()
        },
        for_table(settings.encoding, table.name),
        for_table(settings.date_format, table.name),
        for_table(settings.decimal_mark, table.name),
        settings.attribute_kinds.get(table.name, {}),
        settings.file_columns,
        dimensions_of(table.name, layout, settings),
    )


def _folded(spelling: str) -> str:
    return normalize("NFC", spelling).replace("\xa0", " ").strip().lower()


def _unknown(place: str, what: str, given: Iterable[str], known: list[str]) -> Iterator[str]:
    for name in given:
        if name not in known:
            yield f"{place}: unknown {what} '{name}'. {suggestion(name, known)}"


def _unknown_tables(layout: Layout, settings: ReadingSettings) -> Iterator[str]:
    tables = [table.name for table in layout.tables]
    for key in ReadingSettings.model_fields:
        by_table = getattr(settings, key)
        if key not in ("file_columns", "dimensions") and isinstance(by_table, dict):
            yield from _unknown(key, "table", by_table, tables)


def _mapping_faults(plan: TablePlan, settings: ReadingSettings) -> Iterator[str]:
    table = plan.table.name
    choices = {column.name: column.choices for column in plan.table.columns}
    yield from _column_faults(f"columns.{table}", plan.mappings, plan.table)
    yield from _unknown(
        f"values.{table}", "column", plan.spellings, [*choices, *plan.extra_columns]
    )
    for name in plan.attribute_kinds:
        if name not in plan.attributes:
            yield f"attribute_kinds.{table}: '{name}' is not under `attributes`. Name it there too."
    for column, values in settings.values.get(table, {}).items():
        yield from _spelling_faults(f"values.{table}.{column}", values, choices.get(column, []))


def _column_faults(
    place: str, mappings: Mapping[str, ColumnMapping], table: Table
) -> Iterator[str]:
    columns = {column.name: column for column in table.columns}
    yield from _unknown(place, "column", mappings, list(columns))
    for name, mapping in mappings.items():
        if name not in columns:
            continue
        if isinstance(mapping, Constant):
            shape, example = _PLAIN.get(columns[name].kind, (".+", "text"))
            if not re.fullmatch(shape, mapping.constant):
                yield f"{place}.{name}: write the constant like {example}."
            continue
        headers = _headers(mapping)
        if not all(header.strip() for header in headers):
            yield f"{place}.{name}: write your header for it, or remove the line."
        elif len({name_key(header) for header in headers}) < len(headers):
            yield f"{place}.{name}: a header is listed twice. Keep one."


def _spelling_faults(
    place: str, values: Mapping[str, list[str]], choices: list[str]
) -> Iterator[str]:
    meanings: dict[str, str] = {}
    for ours, spellings in values.items():
        for theirs in map(_folded, spellings):
            if meanings.setdefault(theirs, ours) != ours:
                yield f"{place}: '{theirs}' is under both {meanings[theirs]} and {ours}. Keep one."
            if theirs in choices and _folded(ours) not in [*choices, "null"]:
                yield f"{place}: our value comes first, then yours. Write `{theirs}: {ours}`."


def _privacy_faults(plan: TablePlan, private_anywhere: set[str]) -> Iterator[str]:
    table = plan.table
    private = {name_key(name) for column in table.private_columns for name in plan.names_of(column)}
    stored = {name_key(column.name) for column in table.stored_columns}
    cure = "identifies a person and is never stored. Use another column."
    for name, setting in plan.extra_columns.items():
        if name_key(name) in private | (private_anywhere - stored):
            yield f"{setting}.{table.name}: '{name}' {cure}"
    for column in table.stored_columns:
        for header in plan.headers_of(column.name):
            if name_key(header) in private:
                yield f"columns.{table.name}.{column.name}: '{header}' {cure}"
