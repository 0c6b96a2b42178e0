"""The shapes that dates are written in, taken apart and put together as ISO dates."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from wardhouse.reading.vocabulary import word_list

_MONTHS = {
    name: str(number)
    for number, names in enumerate(word_list("cells")["months"], start=1)
    for name in names
}
_CLOCK = (
    r"(?i)(?:t|[\s,_:]+|\s*[上下]午\s*)(?:at )?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,:][0-9]+)?)?"
    r"\s*(?:[ap]\.?m\.?)?\s*[a-z]{0,5}\s*(?:[-+][0-9]{1,2}(?::?[0-9]{2})?)?(?: [a-z]{2,5}|\[.+\])?$"
)
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +"
# Times without a colon, zones, and the word for year.
_TAIL = (
    r"(?:t[0-9]{4,6}| [0-9]{1,2}\.[0-9]{2}(?:\.[0-9]{2}(?:\.[0-9]+)?)?(?: [ap]m)?"
    r"| ?[0-9]{1,2}[时時].*)?"
    r"(?:z|[-+][0-9]{2}:[0-9]{2}|\.| ?г\.?| года)?"
)
_A, _B = "(?<a>[0-9]{1,2})", "(?<b>[0-9]{1,2})"
_YEAR, _FULL_YEAR = "(?<year>[0-9]{4}|[0-9]{2})", "(?<year>[0-9]{4})"
_MONTH_NAME = r"(?<b>\p{L}{3,9})\.?"

# In a `fixed` shape a is the day and b the month. In the others either may be.
_SHAPES = [
    ("fixed", rf"{_FULL_YEAR} ?[-/.年년 ] ?{_B} ?[-/.月월 ] ?{_A} ?[日号일]?"),
    ("dotted", rf"{_A}\. ?{_B}\. ?{_YEAR}"),
    ("slashed", rf"{_A}[-/ ]{_B}[-/ ]{_YEAR}"),
    ("fixed", rf"{_FULL_YEAR}(?<b>0[1-9]|1[0-2])(?<a>[0-9]{{2}})(?:[0-9]{{4}}|[0-9]{{6}}|\.0)?"),
    ("slashed", r"(?<a>[0-9]{2})(?<b>[0-9]{2})(?<year>(?:19|20)[0-9]{2})"),
    ("fixed", rf"{_A}(?:st|nd|rd|th|\.)?[-/ ]?{_MONTH_NAME},?[-/ ]?{_YEAR}"),
    ("fixed", rf"{_MONTH_NAME}[-/ ]?{_A}(?:st|nd|rd|th)?(?:, ?|[-/ ]){_YEAR}"),
    ("fixed", rf"{_FULL_YEAR}[-/ ]{_MONTH_NAME}[-/ ]{_A}"),
]
# Stata counts as SAS does, and R and Parquet as Unix does.
EPOCHS = {"excel": date(1899, 12, 30), "sas": date(1960, 1, 1), "unix": date(1970, 1, 1)}
_EXCEL_YEAR_2200 = 109_575
_CENTURY_PIVOT = 69

A, B, YEAR, SHAPE, SERIAL = (pl.col(name) for name in ("a", "b", "year", "shape", "serial"))
PARTS = ["shape", "a", "b", "year", "serial", "may_lead"]
HAS_SHORT_YEAR = YEAR.str.len_bytes() == 2
IS_ORDERED = SHAPE.is_in(["dotted", "slashed"])


@dataclass(frozen=True)
class DateFormat:
    """How one column's dates are written."""

    # The order of each shape that has more than one.
    dotted: str = "dmy"
    slashed: str = "dmy"
    # Two-digit years stand first in those shapes.
    year_first: bool = False
    # The key in `EPOCHS` that bare numbers count days from, if they are days.
    epoch: str | None = None
    placeholders: frozenset[date] = frozenset()


def without_time(values: pl.Series) -> pl.Series:
    return (
        values.str.replace(_CLOCK, "") if values.str.contains(":", literal=True).any() else values
    )


def all_plain(values: pl.Series) -> bool:
    valid = values.str.to_date("%Y-%m-%d", strict=False).is_not_null()
    return bool((valid & values.str.contains("^[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}$")).all())


def take_apart_plain(distinct: pl.DataFrame) -> pl.DataFrame:
    """What `take_apart` gives for ISO dates, at a fraction of the cost."""
    value = pl.col("value")
    return distinct.with_columns(
        shape=pl.lit("fixed"),
        a=value.str.slice(8, 2).cast(pl.Int32),
        b=value.str.slice(5, 2).cast(pl.Int32),
        year=value.str.slice(0, 4),
        serial=pl.lit(None, pl.Int32),
        may_lead=pl.lit(True),
    )


def take_apart(distinct: pl.DataFrame) -> pl.DataFrame:
    """Add the `PARTS` to a frame of `value`. `may_lead` is whether a year could come first."""
    text = pl.col("value").str.to_lowercase().str.replace_all(r"\s+", " ").str.replace(_WEEKDAY, "")
    groups = {
        f"match_{index}": pl.col("text").str.extract_groups(f"^{pattern}{_TAIL}$")
        for index, (_, pattern) in enumerate(_SHAPES)
    }

    def part(name: str) -> pl.Expr:
        return pl.coalesce(pl.col(match).struct.field(name) for match in groups)

    serial = pl.col("text").str.extract(r"^(0|-?[1-9][0-9]{0,6})(?:[.,][0-9]+)?$").cast(pl.Int32)
    is_day = serial.abs() <= _EXCEL_YEAR_2200
    return (
        distinct.with_columns(text=text)
        .with_columns(**groups)
        .with_columns(
            shape=pl.coalesce(
                pl.when(pl.col(match).struct.field("a").is_not_null()).then(pl.lit(shape))
                for match, (shape, _) in zip(groups, _SHAPES, strict=True)
            ),
            a=part("a").cast(pl.Int32),
            b=part("b").replace(_MONTHS).cast(pl.Int32, strict=False),
            year=part("year"),
            serial=pl.when(is_day).then(serial),
            may_lead=pl.col("text").str.contains("^[0-9]{2}"),
        )
        .drop("text", *groups)
    )


def read_as(order: str) -> pl.Expr:
    """The date that the parts give in this order; null where there is no such day."""
    number = YEAR.cast(pl.Int32)
    day: pl.Expr
    if order == "ymd":
        day = pl.when(HAS_SHORT_YEAR & pl.col("may_lead")).then(_date(_with_century(A), B, number))
    else:
        year = pl.when(HAS_SHORT_YEAR).then(_with_century(number)).otherwise(number)
        day = _date(year, B, A) if order == "dmy" else _date(year, A, B)
    # 31/12/99 is as likely to be the open end 9999-12-31.
    return pl.when(~HAS_SHORT_YEAR | (day != date(1999, 12, 31))).then(day)


def counted_from(epoch: str) -> pl.Expr:
    day = SERIAL + (EPOCHS[epoch] - EPOCHS["unix"]).days
    # Excel has no negative days.
    return pl.when(SERIAL.ge(0) | pl.lit(epoch != "excel")).then(day.cast(pl.Date))


def plain_date(form: DateFormat, needs_full_year: bool) -> pl.Expr:
    orders = {"fixed": "dmy", "dotted": form.dotted, "slashed": form.slashed}
    day = pl.coalesce(pl.when(SHAPE.eq(shape)).then(read_as(o)) for shape, o in orders.items())
    if form.year_first:
        day = pl.when(HAS_SHORT_YEAR).then(read_as("ymd")).otherwise(day)
    if needs_full_year:
        day = pl.when(~HAS_SHORT_YEAR).then(day)
    return pl.coalesce(day, counted_from(form.epoch)) if form.epoch else day


def _with_century(year: pl.Expr) -> pl.Expr:
    return year + pl.when(year < _CENTURY_PIVOT).then(2000).otherwise(1900)


def _date(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    written = pl.format("{}-{}-{}", pl.when(year >= 1000).then(year), month, day)
    return written.str.to_date("%Y-%m-%d", strict=False)
