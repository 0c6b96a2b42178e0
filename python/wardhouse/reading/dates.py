"""Settle how a column's dates are written, from all its values."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

import polars as pl

from wardhouse.reading import date_shapes, eras, placeholders
from wardhouse.reading.date_shapes import (
    EPOCHS,
    HAS_SHORT_YEAR,
    IS_ORDERED,
    PARTS,
    SERIAL,
    SHAPE,
    A,
    B,
    DateFormat,
)
from wardhouse.reading.eras import KnownDates, Years
from wardhouse.reading.evidence import MIXED, Tally, agreed, count_values, is_rare, rewritten
from wardhouse.reading.grid import LINE
from wardhouse.reading.header import Field

_ORDERED_SHAPES = ("dotted", "slashed")
_ORDER_NAMES = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_EPOCH_NAMES = {"excel": "Excel's", "sas": "SAS's", "unix": "Unix's"}
_YEAR_FIRST, _YEAR_LAST = "ymd", "year last"
# A smaller number may as well be a year or an age.
_LEAST_DAY_NUMBER = 2_200
_LEAST_SWAPPED_ROWS = 5
_NONE = "none"


class DateColumn:
    """`folder` is what the export's other files have shown."""

    def __init__(self, field: Field, table: str, setting: str | None, folder: KnownDates) -> None:
        self.field, self._table, self._folder = field, table, folder
        self._set_epoch = setting if setting in EPOCHS else None
        self._set_order = None if self._set_epoch else setting
        self._may_be_empty = placeholders.may_hold_them(field.column)
        self._orders: dict[str, Tally] = defaultdict(Tally)
        self._signs = Tally()
        # Every distinct set of `PARTS` so far, with its `rows`.
        self._parts = date_shapes.take_apart_plain(
            count_values(pl.Series([], dtype=pl.String), pl.Series([], dtype=pl.Int64))
        ).select(*PARTS, "rows")
        self._seen: tuple[pl.Series, pl.DataFrame] | None = None
        self._is_plain = self._has_placeholders = False

    def observe(self, batch: pl.DataFrame) -> None:
        values = date_shapes.without_time(batch[self.field.key])
        distinct = count_values(values, batch[LINE])
        self._is_plain = is_plain = date_shapes.all_plain(distinct["value"])
        parts = (date_shapes.take_apart_plain if is_plain else date_shapes.take_apart)(distinct)
        self._seen = values, parts
        if is_plain:
            self._signs.rows["plain"] += values.count()
        else:
            if self._may_be_empty:
                parts = parts.filter(~placeholders.is_no_day(pl.col("value")))
            self._weigh(parts)
        both = pl.concat([self._parts, parts.select(*PARTS, "rows")])
        self._parts = both.group_by(PARTS).agg(pl.sum("rows"))

    def _weigh(self, parts: pl.DataFrame) -> None:
        day_first, month_first = date_shapes.read_as("dmy"), date_shapes.read_as("mdy")
        proof = (
            pl.when(day_first != month_first)
            .then(pl.lit("either"))
            .when(day_first.is_not_null() & month_first.is_null())
            .then(pl.lit("dmy"))
            .when(month_first.is_not_null() & day_first.is_null())
            .then(pl.lit("mdy"))
        )
        for shape in _ORDERED_SHAPES:
            if (shaped := parts.filter(SHAPE.eq(shape))).height:
                self._orders[shape].add(shaped, proof)
        self._signs.add(
            parts,
            pl.when(SERIAL.abs() >= _LEAST_DAY_NUMBER)
            .then(pl.lit("day number"))
            .when(SERIAL.is_not_null())
            .then(pl.lit("small number"))
            .when(HAS_SHORT_YEAR)
            .then(pl.lit("short year"))
            .when(SHAPE.eq("fixed") & (A <= 12))
            .then(pl.when(A.ne(B)).then(pl.lit("swappable")).otherwise(pl.lit("other")))
            .when(SHAPE.eq("fixed"))
            .then(pl.lit("plain"))
            .otherwise(pl.lit("other")),
        )

    def settle(self, siblings: list[Self]) -> DateFormat:
        orders = {
            shape: (None if self._set_order == "ymd" else self._set_order)
            or self._proven(shape)
            or agreed(sibling._proven(shape) for sibling in siblings)
            for shape in _ORDERED_SHAPES
        }
        dotted, slashed = (None if order == MIXED else order for order in orders.values())
        # A day and month that are equal read the same in either order.
        form = _with_reading(DateFormat(dotted or "dmy", slashed or "dmy"), self.reading(siblings))
        if self._may_be_empty and self._parts.height:
            return replace(form, placeholders=placeholders.standing_alone(self._days(form)))
        return form

    def rewrite(self, form: DateFormat) -> pl.Series:
        """The batch last observed, as ISO dates."""
        assert self._seen is not None
        values, parts = self._seen
        day = (
            pl.col("value").str.to_date("%Y-%m-%d")
            if self._is_plain
            else date_shapes.plain_date(form, self.field.column.full_year)
        )
        parts = parts.with_columns(day=day)
        if self._may_be_empty:
            stand_ins = placeholders.stand_ins(parts, self.field.column, form.placeholders)
            self._has_placeholders |= bool(stand_ins)
            if stand_ins:
                values = values.replace(stand_ins)
                parts = parts.filter(~pl.col("value").is_in(list(stand_ins)))
        return rewritten(values, parts, pl.col("day").cast(pl.String))

    def known(self) -> KnownDates:
        """What this column shows with no help from any other."""
        left, column = self._possible(), self.field.column
        if len(left) > 1:
            return KnownDates()
        # Births and far ends say nothing of when the care took place.
        if column.full_year or column.is_end or self._parts.is_empty():
            return KnownDates(readings=frozenset(left))
        form = _with_reading(DateFormat(), next(iter(left), None))
        # Either order of day and month gives the same year.
        days = pl.concat([self._days(form), self._days(replace(form, dotted="mdy", slashed="mdy"))])
        is_real = ~placeholders.is_placeholder(pl.col("day"), placeholders.standing_alone(days))
        return KnownDates(frozenset(days.filter(is_real)["day"].dt.year()), frozenset(left))

    def faults(self, siblings: list[Self]) -> Iterator[tuple[int, str]]:
        signs, reading = self._signs, self.reading(siblings)
        short_years = signs.rows["short year"]
        if self.field.column.full_year and not is_rare(short_years, signs.rows.total()):
            yield (
                signs.first_line["short year"],
                "two-digit years do not say the century. Export these dates with four-digit years.",
            )
        elif reading is None and self._has_day_numbers:
            yield (
                signs.first_line["day number"],
                "nothing shows which day these numbers count from. Set `date_format: "
                f"{{{self._table}: excel}}` (1900), sas (1960) or unix (1970) in wardhouse.yml.",
            )
        elif reading is None:
            yield signs.first_line["short year"], f"the year may be first or last. {self._cure}"
        elif reading != _YEAR_FIRST:
            for shape in list(self._orders):
                yield from self._order_faults(shape, siblings)

    def describe(self, form: DateFormat) -> Iterator[str]:
        for shape in self._orders:
            yield f"dates read {_ORDER_NAMES['ymd' if form.year_first else getattr(form, shape)]}"
        if form.epoch:
            yield f"numbers read as {_EPOCH_NAMES[form.epoch]} days"
        if self._signs.rows["short year"]:
            yield "two-digit years read as 1969 to 2068"
        if self._has_placeholders:
            yield "placeholders such as 1900-01-01 or 9999-12-31 read as no date"

    @property
    def _cure(self) -> str:
        return f"Set `date_format: {{{self._table}: dmy}}` (or mdy, or ymd) in wardhouse.yml."

    def _days(self, form: DateFormat) -> pl.DataFrame:
        day = date_shapes.plain_date(form, self.field.column.full_year)
        return self._parts.select("rows", day=day).drop_nulls()

    def _proven(self, shape: str) -> str | None:
        return self._orders[shape].winner("dmy", "mdy") if shape in self._orders else None

    @property
    def _has_day_numbers(self) -> bool:
        rows = self._signs.rows
        days, small = rows["day number"], rows["small number"]
        return (days + small) * 2 > rows.total() and not is_rare(days, small)

    def reading(self, siblings: list[Self]) -> str | None:
        """An epoch, or where a short year stands; `_NONE` if there is neither, None if in doubt."""
        left = self._possible()
        if len(left) <= 1:
            return next(iter(left), _NONE)
        if proven := agreed(name for s in siblings for name in s.known().readings & left.keys()):
            return proven
        known = KnownDates.joined([self._folder, *(sibling.known() for sibling in siblings)])
        fits = {s: eras.fitting(s._possible(), s.field.column, known) for s in siblings}
        # Databases write 15-JAN-24, and hardly any the reverse.
        usual = _YEAR_LAST if _YEAR_LAST in left and not self._orders else None
        return agreed(name for name in fits.values() if name in left) or usual

    def _possible(self) -> dict[str, Years]:
        """The readings that the setting and the column's own values leave open."""
        if self._set_epoch and self._signs.rows.keys() & {"day number", "small number"}:
            return {self._set_epoch: Counter()}
        if self._has_day_numbers:
            days = {epoch: date_shapes.counted_from(epoch) for epoch in EPOCHS}
            rows = self._parts.filter(SERIAL.is_not_null())
        elif self._signs.rows["short year"] and not self.field.column.full_year:
            if self._set_order and self._orders:
                return {_YEAR_FIRST if self._set_order == "ymd" else _YEAR_LAST: Counter()}
            last = pl.coalesce(date_shapes.read_as("dmy"), date_shapes.read_as("mdy"))
            days = {_YEAR_LAST: last, _YEAR_FIRST: date_shapes.read_as("ymd")}
            rows = self._parts.filter(IS_ORDERED if self._orders else HAS_SHORT_YEAR)
        else:
            return {}
        return eras.possible(rows.select("rows", **days), self.field.column)

    def _order_faults(self, shape: str, siblings: list[Self]) -> Iterator[tuple[int, str]]:
        tally, proven = self._orders[shape], self._proven(shape)
        lines = tally.first_line
        if self._set_order:
            against = [order for order in ("dmy", "mdy") if order != self._set_order]
            for order in against:
                if not is_rare(tally.rows[order], tally.rows.total() - tally.rows[order]):
                    yield (
                        lines[order],
                        f"these dates are {_ORDER_NAMES[order]}, but `date_format` says "
                        f"{self._set_order}. Correct it (it can be set by table), or the dates.",
                    )
        elif proven == MIXED:
            yield (
                lines["dmy"],
                f"this date is day first, but line {lines['mdy']} is month first. No `date_format` "
                "fits both: export the column in one order.",
            )
        elif proven and self._is_half_converted(tally):
            yield (
                self._signs.first_line["swappable"],
                "a spreadsheet seems to have converted only the dates whose day is 12 or less, "
                "swapping day and month. Export again, or if they are right set `date_format`.",
            )
        elif (
            shape == "slashed"
            and tally.rows["either"]
            and not (proven or agreed(sibling._proven(shape) for sibling in siblings))
        ):
            yield lines["either"], f"nothing shows whether day or month is first. {self._cure}"

    def _is_half_converted(self, tally: Tally) -> bool:
        signs = self._signs.rows
        return (
            signs["swappable"] >= _LEAST_SWAPPED_ROWS and not signs["plain"] + tally.rows["either"]
        )


def _with_reading(form: DateFormat, reading: str | None) -> DateFormat:
    epoch = reading if reading in EPOCHS else None
    return replace(form, year_first=reading == _YEAR_FIRST, epoch=epoch)
