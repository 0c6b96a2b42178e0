"""Charts as plain data. The page's own script draws them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from wardhouse.display.formats import Format, interval, number
from wardhouse.rows import Row

Values = Sequence[Any]


@dataclass(frozen=True)
class Axis:
    label: str
    show: Format = number
    limits: tuple[float | None, float | None] = (None, None)


@dataclass(frozen=True)
class Series:
    """None leaves a gap. A `guide` is a grey line to compare with."""

    name: str
    values: Values
    low: Values = ()
    high: Values = ()
    style: Literal["solid", "dashed", "dots", "faint", "guide"] = "solid"

    @classmethod
    def with_ranges(cls, name: str, rows: list[Row], value: str, low: str, high: str) -> Self:
        values, lows, highs = ([row[key] for row in rows] for key in (value, low, high))
        return cls(name, values, lows, highs)

    def text(self, place: int, show: Format) -> str:
        ends = (end[place] if end else None for end in (self.low, self.high))
        return interval(show, self.values[place], *ends)


@dataclass(frozen=True)
class Chart:
    """Every series has a value at each of `places`. With no series, `sentence` says why."""

    title: str
    sentence: str
    kind: Literal["lines", "bars", "intervals"] = "lines"
    across: Axis = Axis("", str)
    measure: Axis = Axis("")
    # Numbers are placed to scale, and anything else evenly.
    places: Values = ()
    series: Sequence[Series] = field(default_factory=list)
    # A line through the chart: a place on `lines`, or a value on `intervals`, and its name.
    mark: tuple[Any, str] | None = None


def lines(
    title: str,
    sentence: str,
    across: Axis,
    measure: Axis,
    places: Values,
    series: Sequence[Series],
    mark: tuple[Any, str] | None = None,
) -> Chart:
    return Chart(title, sentence, "lines", across, measure, places, series, mark)


def bars(
    title: str, sentence: str, measure: Axis, labels: Sequence[str], series: Sequence[Series]
) -> Chart:
    """Horizontal bars, the first at the top; several series stand side by side."""
    return Chart(title, sentence, "bars", measure=measure, places=labels, series=series)


def intervals(
    title: str,
    sentence: str,
    measure: Axis,
    labels: Sequence[str],
    series: Series,
    reference: float,
) -> Chart:
    """A dot and a range for each label, against a line at `reference`."""
    return Chart(
        title, sentence, "intervals", Axis("", str), measure, labels, [series], (reference, "")
    )


def absent(title: str, why: str) -> Chart:
    return Chart(title, why)
