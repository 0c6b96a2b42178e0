"""Join a layout's table with the user's settings for it, and check those settings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from unicodedata import normalize

from wardhouse.errors import UsageError
from wardhouse.reading.layout import Column, Layout, Table
from wardhouse.reading.names import name_key
from wardhouse.settings.base import suggestion
from wardhouse.settings.reading import AttributeKind, DateOrder, DecimalMark, ReadingSettings

Value = TypeVar("Value")


@dataclass(frozen=True)
class TablePlan:
    table: Table
    headers: dict[str, str]
    attributes: list[str]
    # Column or attribute, then the user's spelling in lower case: our value.
    spellings: dict[str, dict[str, str]]
    encoding: str | None
    date_order: DateOrder | None
    decimal_mark: DecimalMark | None
    attribute_kinds: dict[str, AttributeKind] = field(default_factory=dict)

    def names_of(self, column: Column) -> list[str]:
        """The headers that are read as the column, best first."""
        own = [self.headers[column.name]] if column.name in self.headers else []
        return [*own, column.name, *column.aliases]


def plan_tables(layout: Layout, settings: ReadingSettings) -> list[TablePlan]:
    plans = [_plan(table, settings) for table in layout.tables]
    faults = list(_unknown_tables(layout, settings))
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


def _plan(table: Table, settings: ReadingSettings) -> TablePlan:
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
        if isinstance(by_table := getattr(settings, key), dict):
            yield from _unknown(key, "table", by_table, tables)


def _mapping_faults(plan: TablePlan, settings: ReadingSettings) -> Iterator[str]:
    table = plan.table.name
    choices = {column.name: column.choices for column in plan.table.columns}
    yield from _unknown(f"columns.{table}", "column", plan.headers, list(choices))
    for column, header in plan.headers.items():
        if not header.strip():
            yield f"columns.{table}.{column}: write your header for it, or remove the line."
    yield from _unknown(f"values.{table}", "column", plan.spellings, [*choices, *plan.attributes])
    for name in plan.attribute_kinds:
        if name not in plan.attributes:
            yield f"attribute_kinds.{table}: '{name}' is not under `attributes`. Name it there too."
    for column, values in settings.values.get(table, {}).items():
        yield from _spelling_faults(f"values.{table}.{column}", values, choices.get(column, []))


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
    for name in plan.attributes:
        if name_key(name) in private | (private_anywhere - stored):
            yield f"attributes.{table.name}: '{name}' {cure}"
    for column in table.stored_columns:
        if (header := plan.headers.get(column.name)) and name_key(header) in private:
            yield f"columns.{table.name}.{column.name}: '{header}' {cure}"
