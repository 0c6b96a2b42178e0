"""The parts that the report is made of. Their text is plain, and the template escapes it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from wardhouse.display.counts import count, is_small
from wardhouse.rows import Row


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Items:
    """Each item is a subject and what is said of it."""

    items: list[tuple[str, str]]
    needs_attention: bool = False


@dataclass(frozen=True)
class Figures:
    """Headline numbers, each with its label."""

    figures: list[tuple[str, str]]


@dataclass(frozen=True)
class Chart:
    sentence: str
    svg: str


@dataclass(frozen=True)
class Charts:
    charts: list[Chart]


@dataclass(frozen=True)
class Column:
    heading: str
    # A row's key, or a function of the whole row.
    source: str | Callable[[Row], Any]
    show: Callable[[Any], str] = str

    @property
    def is_text(self) -> bool:
        return self.show is str

    def value(self, row: Row) -> Any:
        return row[self.source] if isinstance(self.source, str) else self.source(row)


@dataclass(frozen=True)
class Table:
    """A small count hides the other figures of its row too, which would give it away."""

    sentence: str
    columns: list[Column]
    rows: list[Row]

    def cells(self) -> Iterable[list[str]]:
        for row in self.rows:
            values = [column.value(row) for column in self.columns]
            pairs = list(zip(self.columns, values, strict=True))
            is_few = any(column.show is count and is_small(value) for column, value in pairs)
            yield [_cell(column, value, is_few) for column, value in pairs]


def _cell(column: Column, value: Any, is_few: bool) -> str:
    if value is None:
        return ""
    if is_few and not column.is_text and column.show is not count:
        return "hidden"
    return column.show(value)


Block = Heading | Text | Items | Figures | Charts | Table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block] = field(default_factory=list)


def percent(value: float) -> str:
    return f"{value:.1%}"


def money(value: float) -> str:
    return f"{value:,.0f}"


def cents(value: float) -> str:
    return f"{value:,.2f}"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def estimate(row: Row) -> str:
    """A row of `ml.metrics`, with its interval."""
    interval = "" if row["low"] is None else f" ({row['low']:.3f} to {row['high']:.3f})"
    return f"{row['value']:.3f}{interval}"
