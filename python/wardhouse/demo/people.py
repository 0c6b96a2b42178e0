"""The patients and coverage tables."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_date, patient_id, patient_number, unless
from wardhouse.demo.days import NEVER
from wardhouse.demo.draws import day_between, weighted_column

PLAN_CHANGE_SHARE = 0.1
PLAN_OVERLAP_DAYS = 30
OPEN_AFTER_DEATH_SHARE = 0.3
FAR_FUTURE_END_SHARE = 0.1
REGIONS = ["north", "east", "south", "west"]
INCOMES = ["high", "middle", "low"]
INCOME_FRAILTY_CORRELATION = 0.4


def patients_table(rng: Generator, cohort: Cohort) -> pl.DataFrame:
    def name_part(column: str) -> pl.Series:
        parts = catalogue("names")[column]
        return parts.gather(rng.integers(len(parts), size=len(cohort)))

    given_name = name_part("female").zip_with(pl.Series(cohort.sex == "female"), name_part("male"))
    people = pl.DataFrame(
        {
            "patient": np.arange(len(cohort)),
            "birth": cohort.birth,
            "sex": cohort.sex,
            "death": cohort.death,
            "name": given_name + " " + name_part("stem") + name_part("link") + name_part("ending"),
            "number": 10**9 + rng.choice(9 * 10**9, len(cohort), replace=False),
        }
    )
    return people.select(
        patient_id(),
        birth_date=as_date("birth"),
        sex="sex",
        death_date=unless(pl.col("death") == NEVER, as_date("death")),
        name="name",
        national_id=pl.format("ZZ{}", "number"),
    )


def coverage_table(rng: Generator, cohort: Cohort, final_day: int) -> pl.DataFrame:
    """Each person's unbroken cover, written in the several ways that insurers write it."""
    size = len(cohort)
    last = np.minimum(cohort.cover_end, final_day)
    never_closed = (cohort.death != NEVER) & (rng.random(size) < OPEN_AFTER_DEATH_SHARE)
    cover = pl.DataFrame(
        {
            "patient": np.arange(size),
            "start": cohort.cover_start,
            "end": np.where(never_closed, NEVER, cohort.cover_end),
        }
    )
    change = day_between(rng, cohort.cover_start, last)
    changes = (rng.random(size) < PLAN_CHANGE_SHARE) & (change > cohort.cover_start)
    old_plan_end = np.minimum(change - 1 + PLAN_OVERLAP_DAYS * rng.integers(2, size=size), last)
    spans = pl.concat(
        [
            cover.with_columns(end=old_plan_end).filter(changes),
            cover.with_columns(start=np.where(changes, change, cohort.cover_start)),
        ]
    ).sort("patient", "start")
    left_empty = (spans["end"].to_numpy() == NEVER) & (
        rng.random(len(spans)) >= FAR_FUTURE_END_SHARE
    )
    return spans.select(
        patient_id(), start_date=as_date("start"), end_date=unless(left_empty, as_date("end"))
    )


def with_income(rng: Generator, cohort: Cohort, patients: pl.DataFrame) -> pl.DataFrame:
    """The frail are poorer, so a model that sees neither underrates the poor."""
    shared = INCOME_FRAILTY_CORRELATION
    need = shared * cohort.frailty + np.sqrt(1 - shared**2) * rng.standard_normal(len(cohort))
    return patients.with_columns(income=pl.Series(INCOMES).gather(np.digitize(need, [-0.6, 0.6])))


def with_plans(rng: Generator, cohort: Cohort, coverage: pl.DataFrame) -> pl.DataFrame:
    """Each span's plan follows the age at its start and frailty, and its region the practice."""
    plans = catalogue("plans")
    who = coverage.select(patient_number()).to_series().to_numpy()
    age = cohort.age(who, coverage["start_date"].cast(pl.Int64).to_numpy())[:, None]
    is_open = (age >= plans["from_age"].to_numpy()) & (age < plans["below_age"].to_numpy())
    liking = np.exp(cohort.frailty[who, None] * plans["frailty_effect"].to_numpy())
    chosen = weighted_column(rng, is_open * liking * plans["share"].to_numpy())
    return coverage.hstack(plans.select("payer", "plan")[chosen]).with_columns(
        region=pl.Series(REGIONS).gather(cohort.practice[who] % len(REGIONS))
    )
