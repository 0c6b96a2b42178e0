"""Measurements: noisy readings of a patient's true levels, taken at some outpatient visits."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import event_keys
from wardhouse.demo.draws import happens, noise

CHECK_UP_CODES = ["Z00.00", "Z00.129"]
DIABETIC_GLUCOSE_RISE = 40
MG_DL_PER_MMOL_L = 18.016
PRACTICE_USING_MMOL = 0
UNLINKED_SHARE = 0.1


def measurements_table(rng: Generator, cohort: Cohort, visits: pl.DataFrame) -> pl.DataFrame:
    seen = visits.filter(setting="outpatient").select(
        "visit", "patient", "practice", "code", "age", day="start"
    )
    levels = _true_levels(cohort, seen["patient"].to_numpy(), seen["day"].to_numpy())
    is_check_up = seen["code"].is_in(CHECK_UP_CODES).to_numpy()
    is_for_diabetes = seen["code"].str.starts_with("E11").to_numpy()
    parts = []
    for entry in catalogue("measurements").iter_rows(named=True):
        chance = np.select(
            [is_check_up, is_for_diabetes],
            [entry["at_check_up"], entry["at_diabetes_visit"]],
            entry["at_other_visit"],
        )
        taken = happens(rng, chance * (seen["age"].to_numpy() >= entry["from_age"]))
        value = levels[entry["name"]][taken] * noise(rng, entry["error"], taken.sum())
        parts.append(
            seen.filter(taken).with_columns(
                name=pl.lit(entry["name"]), value=value, unit=pl.lit(entry["unit"])
            )
        )
    readings = pl.concat(parts).sort("visit", maintain_order=True)
    in_mmol = (pl.col("name") == "glucose") & (pl.col("practice") == PRACTICE_USING_MMOL)
    return (
        readings.with_columns(unlinked=rng.random(len(readings)) < UNLINKED_SHARE)
        # Two readings on one day could come out equal, and would then pass for a repeated row.
        .filter(pl.struct("patient", "day", "name").is_first_distinct())
        .select(
            *event_keys(unlinked=pl.col("unlinked")),
            "name",
            value=(pl.col("value") / pl.when(in_mmol).then(MG_DL_PER_MMOL_L).otherwise(1)).round(1),
            unit=pl.when(in_mmol).then(pl.lit("mmol/L")).otherwise("unit"),
        )
    )


def _true_levels(cohort: Cohort, who: np.ndarray, day: np.ndarray) -> dict[str, np.ndarray]:
    bmi = cohort.bmi(who, day)
    glucose = cohort.glucose(who, day) + DIABETIC_GLUCOSE_RISE * cohort.has("diabetes", who, day)
    pressure_rise = 14 * cohort.has("hypertension", who, day) + 0.5 * (bmi - 27)
    return {
        "bmi": bmi,
        "glucose": glucose,
        "hba1c": 2.2 + glucose / 30,
        "systolic blood pressure": 108 + 0.3 * cohort.age(who, day) + pressure_rise,
    }
