"""When each claim is paid, and what an extract therefore lacks."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_date, visit_id
from wardhouse.demo.days import NEVER
from wardhouse.demo.visits import IS_INPATIENT

# Every claim is paid within so many whole months after the one in which its visit starts.
RUN_OUT_MONTHS = 3
# Beta distributions of the share of that time that passes first.
STAY_DELAY = (1.0, 2.2)
VISIT_DELAY = (0.8, 2.3)


def with_paid_day(rng: Generator, visits: pl.DataFrame) -> pl.DataFrame:
    is_stay = visits.select(IS_INPATIENT).to_numpy()
    delay = np.asarray(rng.beta(*np.where(is_stay, STAY_DELAY, VISIT_DELAY).T))
    deadline = as_date("start").dt.offset_by(f"{RUN_OUT_MONTHS}mo").dt.month_end().cast(pl.Int64)
    wait = (deadline - pl.col("end")) * pl.Series(delay)
    return visits.with_columns(paid=pl.col("end") + wait.ceil().cast(pl.Int64))


def forget_later_exits(cohort: Cohort, day: int) -> None:
    cohort.death[cohort.death > day] = NEVER
    cohort.cover_end[cohort.cover_end > day] = NEVER


def arrived_by(
    day: int, tables: dict[str, pl.DataFrame], visits: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """The rows of paid claims. A pharmacy or laboratory reports at once, with no visit as yet."""
    paid = visits.filter(pl.col("paid") <= day).select(visit_id())["visit_id"]
    is_paid = pl.col("visit_id").is_in(paid.implode())
    extracted = pl.lit(day).cast(pl.Date)
    arrived = {name: tables[name].filter(is_paid) for name in ("visits", "diagnoses", "surgeries")}
    arrived["charges"] = tables["charges"].filter(pl.col("paid_date") <= extracted)
    for name in ("prescriptions", "measurements"):
        arrived[name] = (
            tables[name]
            .filter(pl.col("date") <= extracted)
            .with_columns(pl.when(is_paid).then("visit_id"))
        )
    return arrived
