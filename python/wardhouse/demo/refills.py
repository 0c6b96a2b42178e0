"""Days' supply, and the refills of the drugs whose adherence is measured."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_date, patient_number
from wardhouse.demo.draws import noise

COURSE_DAYS = 10
LONG_TERM_DAYS = 90
MOST_REFILLS = 7
LAX_SHARE = 0.3
# The days between fills, as a multiple of the days' supply.
PROMPT_GAPS = (0.95, 1.1)
LAX_GAPS = (1.3, 2.5)


def with_refills(
    rng: Generator, cohort: Cohort, prescriptions: pl.DataFrame, final_day: int
) -> pl.DataFrame:
    """A filled prescription is refilled at its patient's own pace, until it is renewed."""
    treatments = catalogue("treatments")
    is_chronic = (
        treatments["codes"].str.extract("^([^|]+)").is_in(catalogue("conditions")["code"].implode())
    )
    long_term = "|".join(treatments.filter(is_chronic)["substances"]).split("|")
    days = pl.when(pl.col("substance").is_in(long_term)).then(LONG_TERM_DAYS).otherwise(COURSE_DAYS)
    rows = prescriptions.join(
        catalogue("refills"), on="substance", how="left", maintain_order="left"
    ).with_columns(days_supply=days, quantity=days * pl.col("daily_doses"))
    refills = _refills(rng, cohort, rows.filter("filled").drop_nulls("daily_doses"), final_day)
    return pl.concat([rows, refills]).drop("daily_doses")


def _refills(rng: Generator, cohort: Cohort, fills: pl.DataFrame, final_day: int) -> pl.DataFrame:
    size = len(cohort)
    pace = np.where(
        rng.random(size) < LAX_SHARE, rng.uniform(*LAX_GAPS, size), rng.uniform(*PROMPT_GAPS, size)
    )
    fills = fills.sort("date", maintain_order=True)
    who = fills.select(patient_number()).to_series().to_numpy()
    gaps = noise(rng, 0.08, len(fills) * MOST_REFILLS).reshape(-1, MOST_REFILLS)
    waits = np.rint(LONG_TERM_DAYS * pace[who, None] * gaps.cumsum(axis=1)).astype(int)
    day = pl.col("date").cast(pl.Int64)
    # Nobody refills in the weeks before a renewal.
    renewed = day.shift(-1).over("patient_id", "substance") - LONG_TERM_DAYS // 2
    ends = fills.select(renewed).to_series().fill_null(final_day).to_numpy()
    days = fills.select(day).to_numpy() + waits
    row, turn = np.nonzero(days <= np.minimum(ends, cohort.cover_end[who])[:, None])
    return (
        fills[row]
        .with_columns(day=days[row, turn])
        .with_columns(visit_id=pl.lit(None, pl.String), date=as_date("day"))
        .drop("day")
    )
