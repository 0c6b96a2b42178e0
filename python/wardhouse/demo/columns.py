"""How the simulation's numbers are written in the native layout."""

import numpy as np
import polars as pl


def identifier(prefix: str, number: pl.Expr) -> pl.Expr:
    return prefix + (number + 1).cast(pl.String).str.zfill(7)


def patient_id() -> pl.Expr:
    return identifier("P", pl.col("patient")).alias("patient_id")


def patient_number() -> pl.Expr:
    return (pl.col("patient_id").str.slice(1).cast(pl.Int64) - 1).alias("patient")


def visit_id() -> pl.Expr:
    return identifier("V", pl.col("visit")).alias("visit_id")


def as_date(day: str) -> pl.Expr:
    return pl.col(day).cast(pl.Int32).cast(pl.Date)


def as_money(cents: pl.Expr) -> pl.Expr:
    return (cents / 100).cast(pl.Decimal(12, 2))


def unless(hidden: pl.Expr | np.ndarray, value: pl.Expr) -> pl.Expr:
    """The value, or null where it is hidden."""
    condition = pl.lit(pl.Series(hidden)) if isinstance(hidden, np.ndarray) else hidden
    return pl.when(~condition).then(value)


def event_keys(*, undated: pl.Expr | None = None, unlinked: pl.Expr | None = None) -> list[pl.Expr]:
    """An undated event has only its visit's id; an unlinked one, only its patient and date."""
    undated = pl.lit(False) if undated is None else undated
    unlinked = pl.lit(False) if unlinked is None else unlinked & ~undated
    return [
        unless(unlinked, visit_id()),
        unless(undated, patient_id()),
        unless(undated, as_date("day")).alias("date"),
    ]
