"""Lay out any study's table for the report, from its column types, names and comments alone."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from wardhouse.display.counts import count, is_small
from wardhouse.storage.study_tables import COUNT, StudyTable

MOST_ROWS = 80
ENDS = ("low", "high")


@dataclass(frozen=True)
class Heading:
    label: str
    comment: str
    is_text: bool


@dataclass(frozen=True)
class Layout:
    headings: list[Heading]
    rows: list[list[str]]
    rows_left_out: int


def lay_out(table: StudyTable) -> Layout:
    schema = table.rows.schema
    ends = {f"{name}_{end}" for name in schema if _has_interval(name, schema) for end in ENDS}
    shown = [name for name in schema if name not in ends]
    counts = [name for name in shown if schema[name] == COUNT]

    def cells(row: dict[str, Any]) -> list[str]:
        # A rate or a mean of a few people says as much as their count.
        is_few = any(is_small(row[name]) for name in counts)
        return [_cell(row, name, schema, is_few) for name in shown]

    return Layout(
        [
            Heading(name.replace("_", " "), table.comments[name], not schema[name].is_numeric())
            for name in shown
        ],
        [cells(row) for row in table.rows.head(MOST_ROWS).iter_rows(named=True)],
        max(table.rows.height - MOST_ROWS, 0),
    )


def _has_interval(name: str, schema: pl.Schema) -> bool:
    return schema[name].is_float() and all(f"{name}_{end}" in schema for end in ENDS)


def _cell(row: dict[str, Any], name: str, schema: pl.Schema, is_few: bool) -> str:
    value, kind = row[name], schema[name]
    if value is None:
        return ""
    if kind == COUNT:
        return count(value)
    if kind == pl.Boolean:
        return "yes" if value else "no"
    if not (kind.is_float() or kind.is_decimal()):
        return str(value)
    if is_few:
        return "hidden"
    low, high = (row.get(f"{name}_{end}") for end in ENDS)
    if low is None or high is None:
        return _number(value)
    return f"{_number(value)} ({_number(low)} to {_number(high)})"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3f}"
