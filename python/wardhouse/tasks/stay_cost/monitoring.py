"""What the user must know before trusting the costs."""

from collections.abc import Container
from typing import Any

import numpy as np
import polars as pl

from wardhouse.cost.calibration import COVERAGE
from wardhouse.settings.costs import CostSettings
from wardhouse.tasks.stay_cost.assessment import MODEL
from wardhouse.tasks.stay_cost.factors import MIN_PATIENTS, Vocabulary
from wardhouse.tasks.stay_cost.stays import Stays
from wardhouse.tasks.stay_cost.stored import StoredModel

# An attribute whose ranks follow the bill's this closely is taken to be derived from it.
BILL_LIKE = 0.95
# A factor has vanished when under this part of the share of stays that had it still do.
MISSING = 0.1
NOTABLE_SHARE = 0.05
COVERAGE_SLACK = 0.03
LEVEL_SLACK = 0.05


def bill_like_factors(stays: Stays, chosen: Container[str]) -> list[str]:
    """Only attributes, named `table.column`, can be; and not those that the user has placed."""
    return sorted(
        name
        for name, (rows, values) in stays.numbers.items()
        if name.partition(".")[0] in ("visits", "diagnoses", "surgeries", "patients", "coverage")
        and name not in chosen
        and rows.size >= MIN_PATIENTS
        and abs(_rank_correlation(values, stays.cost[rows])) > BILL_LIKE
    )


def recorded_shares(stays: Stays, vocabulary: Vocabulary) -> np.ndarray:
    counts = dict(stays.entries.group_by("factor").agg(pl.col("row").n_unique()).rows())
    return np.array([counts.get(factor, 0) / len(stays) for factor in vocabulary.factors])


def missing_factors(stays: Stays, stored: StoredModel) -> dict[str, float]:
    """The stored model's factors that this data lacks, with their weights."""
    vocabulary = stored.model.vocabulary
    is_gone = recorded_shares(stays, vocabulary) < MISSING * stored.recorded
    # A handful of stays may lack a rare factor by chance.
    is_gone &= (1 - stored.recorded) ** len(stays) < 0.001
    return {vocabulary.factors[place]: stored.weights[place] for place in np.flatnonzero(is_gone)}


def calibration_warnings(
    stored: StoredModel, metrics: list[dict[str, Any]], settings: CostSettings
) -> list[str]:
    found = []
    tests = 2 if stored.ordinary_shares.size else 1
    needed = int(np.ceil(tests / settings.false_flag_rate))
    if stored.ordinary_totals.size < needed:
        found.append(
            f"No bill is flagged: holding false flags to {settings.false_flag_rate:.2%} takes "
            f"{needed:,} stays to learn from. Raise `costs.false_flag_rate`."
        )
    return found + _drift({row["metric"]: row for row in metrics if row["model"] == MODEL})


def unknown_levels(stays: Stays, vocabulary: Vocabulary) -> list[str]:
    """Hospitals and diseases that a stored model does not know."""
    found = []
    for factor in sorted(vocabulary.groups.keys() & {"hospital", "disease"}):
        known = [level for name, level in vocabulary.levels if name == factor]
        own = stays.entries.filter(factor=factor)
        share = 1 - own.filter(pl.col("level").is_in(known))["row"].n_unique() / len(stays)
        if own.height and share > NOTABLE_SHARE:
            found.append(
                f"The stored model does not know the {factor} of {share:.0%} of stays. They are "
                "held against an average one, and their intervals and flags may be wrong."
            )
    return found


def _drift(metrics: dict[str, dict[str, Any]]) -> list[str]:
    if not metrics:
        return []
    coverage, level = metrics["coverage"], metrics["observed_expected"]
    is_off = level["low"] > 1 + LEVEL_SLACK or level["high"] < 1 - LEVEL_SLACK
    if not is_off and coverage["high"] >= COVERAGE - COVERAGE_SLACK:
        return []
    return [
        f"Stays cost {level['value']:.2f} times the expected, and the 90% intervals hold "
        f"{coverage['value']:.0%} of them, so the rate of false flags is not held."
        + (" Build without --models to train anew." if level["split"] == "external" else "")
    ]


def _rank_correlation(a: np.ndarray, b: np.ndarray) -> float:
    return pl.select(pl.corr(pl.Series(a), pl.Series(b), method="spearman")).item()
