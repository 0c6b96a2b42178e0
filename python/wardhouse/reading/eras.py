"""Choose between readings that put a column's dates in different years.

`24.01.31` may have its year first or last, and day 23,000 may count from 1900, 1960 or 1970.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Self

import polars as pl

from wardhouse.errors import DataError
from wardhouse.reading.evidence import is_rare
from wardhouse.reading.layout import Column
from wardhouse.reading.placeholders import is_never_real

# Rows by the year that one reading gives them; None where it gives no date.
Years = Counter[int | None]

_OLDEST_AGE = 120
_LONGEST_COVER = 30
# No export of care ends before this year.
_FIRST_RECORDS = 1970
_GOOD_FIT, _POOR_FIT = 0.9, 0.7


@dataclass(frozen=True)
class KnownDates:
    """What the dates that are in no doubt say about the export."""

    years: frozenset[int] = frozenset()
    readings: frozenset[str] = frozenset()

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        parts = list(parts)
        years = frozenset(year for part in parts for year in part.years)
        return cls(years, frozenset(reading for part in parts for reading in part.readings))


class UnsettledDatesError(DataError):
    """The file alone does not settle its dates, though the folder's other files may."""

    def __init__(self, message: str, known: KnownDates) -> None:
        super().__init__(message)
        self.known = known


def this_year() -> int:
    return date.today().year


def possible(days: pl.DataFrame, column: Column) -> dict[str, Years]:
    """The readings that give real days, and no birth or care in the future.

    `days` has `rows`, and a column of dates for each reading.
    """
    dates = pl.exclude("rows")
    days = days.filter(
        pl.any_horizontal(dates.is_not_null()),
        ~pl.any_horizontal(is_never_real(dates).fill_null(False)),
    )
    if days.is_empty():
        return {}
    readings = {
        name: Counter(dict(days.group_by(pl.col(name).dt.year()).agg(pl.sum("rows")).rows()))
        for name in days.columns[1:]
    }

    def ending_by(last: int) -> dict[str, Years]:
        return {
            name: years
            for name, years in readings.items()
            if is_rare(
                sum(n for year, n in years.items() if not year or year > last), years.total()
            )
        }

    if not column.full_year:
        readings = {
            name: years
            for name, years in readings.items()
            if any(y and y >= _FIRST_RECORDS for y in years)
        } or readings
    # Cover may start next year, and end some years after.
    ahead = 0 if column.full_year else _LONGEST_COVER if column.is_end else 1
    return ending_by(this_year() + ahead) or ending_by(date.max.year) or readings


def fitting(readings: Mapping[str, Years], column: Column, known: KnownDates) -> str | None:
    """The one that falls in the years of the other dates, or else is written as they are."""
    if len(readings) < 2:
        return None
    fits = {name: _share_fitting(years, column, known.years) for name, years in readings.items()}
    best, *others = sorted(fits, key=lambda name: -fits[name])
    if fits[best] >= _GOOD_FIT and all(fits[name] <= _POOR_FIT for name in others):
        return best
    alike = [name for name in fits if name in known.readings]
    is_refuted = len(alike) == 1 and fits[best] - fits[alike[0]] > _GOOD_FIT - _POOR_FIT
    return alike[0] if len(alike) == 1 and not is_refuted else None


def _share_fitting(years: Years, column: Column, known: frozenset[int]) -> float:
    if not known:
        return 0
    if column.full_year:
        near = set(range(min(known) - _OLDEST_AGE, max(known) + 2))
    else:
        near = {year + step for year in known for step in (-1, 0, 1)}
    return sum(rows for year, rows in years.items() if year in near) / years.total()
