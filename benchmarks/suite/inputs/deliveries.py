"""A native folder as it would have arrived: its history, and then its last month."""

from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from suite.inputs.copies import read_tables

HISTORY, LAST_MONTH = "1-history.csv", "2-last-month.csv"
# Of the rows in the three months before the last, and of those with no date.
LATE_SHARE, CORRECTED_SHARE, CORRECTED_UNDATED_SHARE = 0.02, 0.01, 0.001
# Only a row with an id can be corrected. The history has these mistakes in it.
MISTAKES = {
    "patients": pl.col("birth_date").str.to_date().dt.offset_by("-1y").cast(pl.String),
    "visits": pl.lit("mistyped").alias("specialty"),
}


def split(source: Path, to: Path) -> None:
    """Each table becomes a subfolder of two files, which together say what `source` says."""
    tables = dict(read_tables(source))
    month = tables["visits"].select(pl.col("start_date").str.to_date().max().dt.month_start())
    for name, table in tables.items():
        (to / name).mkdir()
        history, last_month = _split_table(name, table, month.item())
        history.write_csv(to / name / HISTORY)
        if last_month.height:
            last_month.write_csv(to / name / LAST_MONTH)


def deliver(deliveries: Path, delivery: str, to: Path) -> None:
    for file in deliveries.glob(f"*/{delivery}"):
        (to / file.parent.name).mkdir(parents=True, exist_ok=True)
        (to / file.parent.name / delivery).hardlink_to(file)


def _split_table(name: str, table: pl.DataFrame, month: date) -> tuple[pl.DataFrame, pl.DataFrame]:
    dated_by = next((column for column in ("date", "start_date") if column in table.columns), None)
    day = pl.col(dated_by).str.to_date() if dated_by else pl.lit(None, pl.Date)
    draw = pl.lit(pl.Series(np.random.default_rng(0).random(table.height)))
    is_recent = day >= pl.lit(month).dt.offset_by("-3mo")
    is_new = ((day >= month) | (is_recent & (draw < LATE_SHARE))).fill_null(False)
    if name not in MISTAKES:
        return table.filter(~is_new), table.filter(is_new)
    share = (
        pl.when(day.is_null()).then(CORRECTED_UNDATED_SHARE).when(is_recent).then(CORRECTED_SHARE)
    )
    is_corrected = ~is_new & (1 - draw < share.otherwise(0))
    mistaken = table.filter(is_corrected).with_columns(MISTAKES[name])
    is_sent_later = is_new | is_corrected
    return pl.concat([table.filter(~is_sent_later), mistaken]), table.filter(is_sent_later)
