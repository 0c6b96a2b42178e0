"""Numbers and dates as the report writes them. Each may be a column's or an axis's `show`."""

from collections.abc import Callable
from datetime import date
from typing import Any

from wardhouse.rows import Row

Format = Callable[[Any], str]


def whole(value: float) -> str:
    """For an amount that is not a count of people or their records."""
    return f"{round(value):,}"


def money(value: float) -> str:
    return whole(value)


def cents(value: float) -> str:
    return f"{value:,.2f}"


def money_change(value: float) -> str:
    return f"{round(value):+,}" if round(value) else "0"


def cents_change(value: float) -> str:
    return f"{value:+,.2f}" if round(value, 2) else "0.00"


def percent(value: float) -> str:
    return f"{value:.1%}"


def whole_percent(value: float) -> str:
    return f"{value:.0%}"


def percent_change(value: float) -> str:
    return f"{value:+.1%}"


def ratio(value: float) -> str:
    return f"{value:z.2f}"


def number(value: float) -> str:
    return whole(value) if abs(value) >= 100 else f"{value:.3g}"


# A column's heading, or an axis's label, names the currency of these.
MONEY = (money, cents, money_change, cents_change)
SHARES = (percent, whole_percent, percent_change)


def interval(show: Format, value: float | None, low: float | None, high: float | None) -> str:
    if value is None:
        return ""
    if low is None or high is None:
        return show(value)
    return f"{show(value)} ({show(low)} to {show(high)})"


def estimate(row: Row, show: Format = "{:.3f}".format) -> str:
    """A row of `ml.metrics`, with its interval."""
    return interval(show, row["value"], row["low"], row["high"])


def month(value: date) -> str:
    return f"{value:%b %Y}"


def day(value: date) -> str:
    return f"{value.day} {value:%B %Y}"


def words(name: str) -> str:
    return name.replace("_", " ")


def label(name: str) -> str:
    """Unlike `capitalize`, this leaves the capitals of HbA1c alone."""
    return words(name[:1].upper() + name[1:])


def listed(names: list[str], most: int = 4) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
