"""Simulated members, a programme that takes them at their worst, and its true effect.

Each month a member's need is a lasting part plus a flare that fades, and neither is recorded. Need
drives visits, stays, skewed costs, death and leaving. Enrolment follows what is recorded: the last
year's cost, and a stay in the last month. People to compare with are drawn as a build draws them.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import expit

from wardhouse.causal import Outcome, Sample

OUTCOMES = ("cost", "admission", "emergency")
MONTHS, STARTS = 48, range(12, 36)
NEVER = 10 * MONTHS
COMPARED_EACH = 8


@dataclass(frozen=True)
class Planted:
    sample: Sample
    # The mean change for those enrolled here, had none of them left.
    truth: dict[str, float]


def plant(seed: int, saving: float, members: int = 12_000) -> Planted:
    rng = np.random.default_rng(seed)
    age = rng.uniform(20, 90, members)
    lasting = rng.normal(0, 0.7, members) + (age - 55) / 50
    need = lasting[:, None] + _flares(rng, members)
    month = np.arange(MONTHS)
    death = _first(rng.random(need.shape) < 0.0006 * np.exp(need))
    leaving = _first(rng.random(need.shape) < 0.012 * np.exp(-0.2 * lasting[:, None]))
    untreated = {
        name: values * (month <= death[:, None]) for name, values in _care(rng, need).items()
    }
    is_present = month < np.minimum(death, leaving)[:, None]

    cost, stays = _trailing(untreated["cost"], 12), _trailing(untreated["admission"], 1)
    odds = -6.3 + 1.1 * np.log((cost + 300) / 3000) + 1.2 * (stays > 0)
    start = _first((rng.random(need.shape) < expit(odds)) & is_present & np.isin(month, STARTS))
    is_treated = (month >= start[:, None]) & (month < start[:, None] + 12)
    kept = 1 - saving * is_treated
    treated = {
        name: values * kept if name == "cost" else rng.binomial(values, kept)
        for name, values in untreated.items()
    }
    truth = {
        name: (treated[name] - untreated[name]).sum() / (start < NEVER).sum() for name in OUTCOMES
    }

    who, when = _rows(rng, start, is_present, cost, stays)
    seen = {name: values * (month <= leaving[:, None]) for name, values in treated.items()}
    features = [age[who], when] + [
        _trailing(values, span)[who, when] for values in seen.values() for span in (1, 3, 12)
    ]
    followed = np.where(death <= leaving, NEVER, leaving + 1)[who] - when
    is_enrolled = start[who] == when
    later = np.where(is_enrolled, when + 12, np.minimum(start[who], when + 12))

    def outcome(values: np.ndarray) -> Outcome:
        total = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0))).astype(float)
        first, now, last = (total[who, when + step] for step in (-12, 0, 12))
        return Outcome(now - first, last - now, last - total[who, later])

    sample = Sample(
        sparse.csr_array(np.column_stack(features)),
        is_enrolled,
        who,
        np.ones(who.size),
        np.minimum(followed / 12, 1),
        {name: outcome(seen[name]) for name in OUTCOMES},
    )
    return Planted(sample, truth)


def _flares(rng: np.random.Generator, members: int) -> np.ndarray:
    flares = rng.normal(0, 0.7, (MONTHS, members))
    for month in range(1, MONTHS):
        flares[month] = 0.8 * flares[month - 1] + 0.6 * flares[month]
    return flares.T


def _care(rng: np.random.Generator, need: np.ndarray) -> dict[str, np.ndarray]:
    visits, emergencies, stays = (rng.poisson(rate * np.exp(need)) for rate in (0.3, 0.015, 0.008))
    cost = (150 * visits + 900 * emergencies + 9000 * stays) * rng.lognormal(0, 0.9, need.shape)
    return {"cost": cost, "admission": stays, "emergency": emergencies, "visits": visits}


def _first(happens: np.ndarray) -> np.ndarray:
    return np.where(happens.any(axis=1), happens.argmax(axis=1), NEVER)


def _trailing(values: np.ndarray, months: int) -> np.ndarray:
    """The total of so many months before each."""
    total = np.pad(values.cumsum(axis=1), ((0, 0), (months + 1, 0)))
    return total[:, months:-1] - total[:, : -months - 1]


def _rows(
    rng: np.random.Generator,
    start: np.ndarray,
    is_present: np.ndarray,
    cost: np.ndarray,
    stays: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each enrollee, and others of that month, band of cost and recent stay."""
    month = np.arange(MONTHS)
    who, when = np.nonzero(is_present & (month <= start[:, None]) & np.isin(month, STARTS))
    band = np.log2(cost[who, when] + 1).astype(int)
    cell = (when * 100 + band) * 2 + (stays[who, when] > 0)
    rows = pl.DataFrame({"who": who, "when": when, "cell": cell, "is_enrolled": start[who] == when})
    places = COMPARED_EACH * pl.col("is_enrolled").sum().over("cell")
    place = (~pl.col("is_enrolled")).cum_sum().over("cell")
    chosen = rows[rng.permutation(who.size)].filter(pl.col("is_enrolled") | (place <= places))
    return chosen["who"].to_numpy(), chosen["when"].to_numpy()
