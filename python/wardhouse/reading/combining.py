"""One of our columns from several of a file's, or from none."""

import re
from collections.abc import Sequence

import polars as pl

from wardhouse.reading.evidence import UNREADABLE
from wardhouse.reading.layout import Column
from wardhouse.reading.names import name_key

# In a header, it stands for any number.
NUMBER = "{n}"
# Between the values of a column that repeats. The macro `listed` splits them again.
SEPARATOR = "\x1f"
# No real header has more parts, and a year in a header is no place in a list.
MOST_NUMBERED = 999


def places_of(name: str, keys: Sequence[str], first: int = 1) -> list[int | None]:
    """Where a header is. A numbered one counts from `first` at most, with None for a gap."""
    if NUMBER not in name:
        return [at for at, key in enumerate(keys) if key == name_key(name)]
    pattern = _numbered(name)
    found = {
        int(match[1]): at
        for at, key in enumerate(keys)
        if (match := pattern.fullmatch(key)) and int(match[1]) <= MOST_NUMBERED
    }
    return [found.get(n) for n in range(min(first, *found), max(found) + 1)] if found else []


def _numbered(name: str) -> re.Pattern[str]:
    before, after = (
        re.escape(name_key(part)) if any(map(str.isalnum, part)) else ""
        for part in name.split(NUMBER, 1)
    )
    return re.compile(f"{before}([0-9]+){after}")


def combined(column: Column, keys: dict[int, str], is_joined_id: bool = False) -> pl.Expr:
    """`keys` names the batch's column for each part, counted from 0."""
    parts = [pl.col(key) for _, key in sorted(keys.items())]
    if column.repeats:
        slots = (pl.col(keys[at]) if at in keys else pl.lit("") for at in range(max(keys) + 1))
        text = pl.concat_str((slot.fill_null("") for slot in slots), separator=SEPARATOR)
        return text.str.strip_chars_end(SEPARATOR).replace("", None)
    if len(parts) == 1:
        return parts[0]
    if column.joins or is_joined_id:
        between = "" if column.joins else "-"
        return pl.concat_str(parts, separator=between, ignore_nulls=True).replace("", None)
    return _total(parts) if column.kind == "money" else pl.coalesce(parts)


def _total(amounts: list[pl.Expr]) -> pl.Expr:
    """Missing if all are, and unreadable if one is."""
    exact = [amount.cast(pl.Decimal(30, 6), strict=False) for amount in amounts]
    is_unreadable = pl.any_horizontal(
        amount.is_not_null() & number.is_null()
        for amount, number in zip(amounts, exact, strict=True)
    )
    return (
        pl.when(is_unreadable)
        .then(pl.lit(UNREADABLE))
        .when(pl.any_horizontal(amount.is_not_null() for amount in amounts))
        .then(pl.sum_horizontal(exact).cast(pl.String))
    )
