"""A care programme that takes people at their worst, and prevents a known share of their stays."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_date, patient_id
from wardhouse.demo.days import first_day, last_day
from wardhouse.demo.draws import happens
from wardhouse.demo.true_models import logistic

NAME = "care management (made up for the demo)"
# The chance that an enrollee is spared the stays of their first year.
EFFECT = 0.4
YOUNGEST = 50


def draw_enrolments(
    rng: Generator, cohort: Cohort, encounters: pl.DataFrame, years: range
) -> pl.DataFrame:
    """Each New Year, by last year's recorded care alone, so that nothing confounding is hidden."""
    everyone = np.arange(len(cohort))
    start_year = np.zeros(len(cohort), int)
    for year in years[1:]:
        eve = last_day(year - 1)
        seen = encounters.filter(pl.col("start").is_between(first_day(year - 1), eve))
        stays, emergencies, visits = (
            np.bincount(seen.filter(setting=setting)["patient"], minlength=len(cohort))
            for setting in ("inpatient", "emergency", "outpatient")
        )
        chance = logistic(
            -4.2
            + 1.5 * stays.clip(max=2)
            + 0.7 * emergencies.clip(max=2)
            + 0.12 * visits.clip(max=15)
        )
        is_covered = (cohort.cover_start <= eve) & (cohort.cover_end > eve)
        is_eligible = is_covered & (cohort.age(everyone, eve) >= YOUNGEST) & (start_year == 0)
        start_year[is_eligible & happens(rng, np.minimum(chance, 0.5))] = year
    who = np.flatnonzero(start_year)
    return pl.DataFrame(
        {
            "patient": who,
            "year": start_year[who],
            "is_spared": happens(rng, np.full(who.size, EFFECT)),
        }
    ).with_columns(start=pl.date("year", 1, 1).cast(pl.Int32))


def with_effect(
    enrolments: pl.DataFrame, encounters: pl.DataFrame, risks: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The encounters and the true risks. Later years were drawn as if every stay had happened."""
    spared = enrolments.filter("is_spared").select("patient", "year", setting=pl.lit("inpatient"))
    year = as_date("start").dt.year().cast(pl.Int64)
    kept = encounters.with_columns(year=year).join(
        spared, on=["patient", "year", "setting"], how="anti", maintain_order="left"
    )
    eves = enrolments.select("patient", pl.col("year") - 1, left=pl.lit(1 - EFFECT))
    lowered = risks.join(eves, on=["patient", "year"], how="left", maintain_order="left")
    return kept.drop("year"), lowered.with_columns(
        pl.col("admission_probability") * pl.col("left").fill_null(1)
    ).drop("left")


def enrolments_table(enrolments: pl.DataFrame) -> pl.DataFrame:
    return enrolments.select(patient_id(), start_date=as_date("start"), programme=pl.lit(NAME))
