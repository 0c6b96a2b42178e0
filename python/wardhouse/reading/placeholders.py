"""Dates that programs write where there is none, in columns that may be empty."""

from datetime import date

import polars as pl

from wardhouse.reading.layout import Column
from wardhouse.reading.vocabulary import word_list

_WORDS = word_list("cells")
_NEVER_REAL = [date.fromisoformat(day) for day in _WORDS["placeholder_dates"]]
_SELDOM_REAL = [date.fromisoformat(day) for day in _WORDS["placeholder_dates_if_alone"]]
# Later than any date that de-identification has shifted, as MIMIC's are up to the 2210s.
_FAR_YEAR = 2250
_NEIGHBOURING_YEARS = 5
# No calendar holds these: zeros, the year 1 and Excel's first days.
_NO_DAY = (
    r"^(?:[0 ./-]+|-1|[12]|0001[./-]?0?1[./-]?0?1|0?1[./-]0?1[./-](?:0001|00)|1900-01-00"
    r"|(?:0?1[./-]0?0|0?0[./-]0?1)[./-]1900)$"
)
# Nines, years of five digits, and the last day of 9999 as Excel, SAS, Stata and Unix number it.
_NEVER = (
    r"(?i)^(?:9{8}|9999[./-]99[./-]99|99[./-]99[./-]9999|\+?[1-9][0-9]{4,}-[0-9]{2}-[0-9]{2}z?"
    r"|infinity|(?:2958465|293654[79]|2932896)(?:[.,][0-9]+)?)$"
)
_OPEN_END = "9999-12-31"


def may_hold_them(column: Column) -> bool:
    return not (column.required or column.full_year)


def is_no_day(text: pl.Expr) -> pl.Expr:
    return text.str.contains(_NO_DAY) | text.str.contains(_NEVER)


def is_never_real(day: pl.Expr) -> pl.Expr:
    return day.is_in(_NEVER_REAL) | (day.dt.year() >= _FAR_YEAR)


def standing_alone(days: pl.DataFrame) -> frozenset[date]:
    """The suspect days, in a frame of `day` and `rows`, that outnumber the years around them."""
    day, rows = pl.col("day"), pl.col("rows")
    found = set()
    for suspect in set(days.filter(day.is_in(_SELDOM_REAL))["day"]):
        near = days.filter((day.dt.year() - suspect.year).abs() <= _NEIGHBOURING_YEARS)
        if near.select(rows.filter(day == suspect).sum() * 2 > rows.sum()).item():
            found.add(suspect)
    return frozenset(found)


def is_placeholder(day: pl.Expr, alone: frozenset[date]) -> pl.Expr:
    return is_never_real(day) | day.is_in(pl.Series(list(alone), dtype=pl.Date).implode())


def stand_ins(days: pl.DataFrame, column: Column, alone: frozenset[date]) -> dict[str, str | None]:
    """For a frame of `value` and `day`: null for each placeholder, or 9999-12-31 if ahead."""
    value, day = pl.col("value"), pl.col("day")
    is_ahead = value.str.contains(_NEVER) | (day.dt.year() > 2000)
    found = days.filter(is_no_day(value) | is_placeholder(day, alone))
    return dict(
        found.select(value, day=pl.when(is_ahead & column.is_end).then(pl.lit(_OPEN_END))).rows()
    )
