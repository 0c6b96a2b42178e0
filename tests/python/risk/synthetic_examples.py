"""Examples with known risks, for testing the risk model without a build."""

from datetime import date
from hashlib import md5

import numpy as np
import polars as pl
from scipy.special import expit

from wardhouse.learners.base import recorded_entries
from wardhouse.learners.examples import Examples
from wardhouse.tasks.features import SUMMARY, Feature

FEATURES = [
    *(Feature(SUMMARY, name) for name in ("age", "is_female", "visits_12m", "visits_3m")),
    *(Feature("diagnosis", f"icd10:A{number:02}") for number in range(8)),
]


def draw(seed, patients, years=(2020,), horizon_years=1):
    """Patients recur in each year with the same hidden frailty. Also returns the true risks."""
    random = np.random.default_rng(seed)
    person = np.tile(np.arange(patients), len(years))
    year = np.repeat(years, patients)
    age, frailty = random.integers(0, 95, patients)[person], random.normal(size=patients)[person]
    visits = random.poisson(np.exp(0.5 + 0.5 * frailty))
    codes = np.where(random.random((person.size, 8)) < 0.1, 1.0, np.nan)
    columns = [age, person % 2, visits, random.binomial(visits, 0.25), *codes.T]
    risk = expit(-4.2 + 0.025 * age + 0.7 * frailty + 2 * np.nan_to_num(codes[:, 0]))
    keys = pl.Series([md5(f"{seed}/{n}".encode()).hexdigest() for n in range(patients)])
    rows = pl.DataFrame(
        {"person_key": keys.gather(person), "age": age, "label": random.random(risk.size) < risk}
    ).with_columns(
        as_of=pl.date(pl.Series(year), 12, 31),
        year_end=pl.date(pl.Series(year), 12, 31),
        ends=pl.date(pl.Series(year + horizon_years), 12, 31),
        weight=1.0,
        label_non_birth="label",
        history_months=36,
    )
    return Examples(rows, recorded_entries(np.column_stack(columns).astype(np.float32))), risk


def year_end(year):
    return date(year, 12, 31)
