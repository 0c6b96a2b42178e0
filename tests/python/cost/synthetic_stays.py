"""Stays whose costs follow a known law."""

import numpy as np
import polars as pl

from wardhouse.tasks.stay_cost.stays import SHARES, Stays

PRICE_LEVELS = np.array([0.8, 1.0, 1.0, 1.4])
# The standard deviation of log cost for each grade, which is all that a grade changes.
NOISE = np.array([0.1, 0.3, 0.8])


def stays(count, seed=0, itemised=False, padded=0.0, inflation=1.0):
    """Each patient has two stays. Returns them, and which bills have their drugs padded."""
    random = np.random.default_rng(seed)
    hospital, grade = random.integers(4, size=count), random.choice(3, count, p=[0.5, 0.3, 0.2])
    nights, disease = random.integers(1, 9, count), random.choice(["a", "b"], count)
    noise = 0.1 if padded else NOISE[grade]
    cost = 1000 * inflation * PRICE_LEVELS[hospital] * nights**0.7 * np.where(disease == "a", 1, 2)
    cost *= random.lognormal(0, noise, count)
    amounts = cost[:, None] * random.dirichlet([40, 20, 30, 1e-9, 80, 30], count)
    is_padded = random.random(count) < padded
    amounts[:, 0] += is_padded * cost
    cost = amounts.sum(axis=1)
    shares = amounts / cost[:, None] if itemised else np.full(amounts.shape, np.nan)
    people = random.integers(2**59, size=count // 2 + 1)[np.arange(count) // 2]
    rows = pl.DataFrame(
        {
            "visit_id": [f"v{number:06}" for number in range(count)],
            "person_key": [f"{person:015x}" for person in people],
            "start_date": pl.Series(np.arange(count) % 2 + seed * 2).cast(pl.Date),
            "facility_id": hospital.astype(str),
            "disease": disease,
            "disease_group": disease,
            "length_of_stay": nights,
            "cost": cost,
            **dict(zip(SHARES, shares.T, strict=True)),
        }
    ).fill_nan(None)
    entries = [
        level("hospital", "hospital", rows["facility_id"]),
        level("diagnosis", "disease", disease),
        level("diagnosis", "visits.grade", grade.astype(str)),
        number("stay", "length of stay", nights),
        number("patient", "age", random.integers(20, 90, count)),
    ]
    return Stays(rows, pl.concat(entries)), is_padded


def at_hospitals(stays, hospital, cost):
    """The same stays, with other hospitals and costs."""
    rows = stays.rows.with_columns(facility_id=hospital.astype(str), cost=cost)
    entries = [
        stays.entries.remove(factor="hospital"),
        level("hospital", "hospital", rows["facility_id"]),
    ]
    return Stays(rows, pl.concat(entries))


def level(group, factor, names):
    return _entries(group, factor, pl.DataFrame({"level": names, "value": 1.0}))


def number(group, factor, values):
    return _entries(group, factor, pl.DataFrame({"level": "", "value": values.astype(float)}))


def _entries(group, factor, table):
    named = table.with_columns(factor_group=pl.lit(group), factor=pl.lit(factor))
    return named.with_row_index("row")
