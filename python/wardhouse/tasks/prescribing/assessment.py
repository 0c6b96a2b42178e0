"""Measure rankings of visits that the model had not seen, for everyone and by age."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from wardhouse.evaluation.bootstrap import Bootstrap, Estimate
from wardhouse.evaluation.calibration import fit_recalibration, log_odds_of
from wardhouse.rows import Row
from wardhouse.tasks.prescribing.model import NAME, Forecast
from wardhouse.tasks.prescribing.rankings import Rankings, shares_found

# An age group needs this many visits with a drug to be measured.
MIN_TO_MEASURE = 20
MAX_CALIBRATION_VISITS = 5000


def means(values: dict[Any, np.ndarray], clusters: np.ndarray) -> dict[Any, Estimate]:
    def measure(rows: np.ndarray, weights: np.ndarray) -> dict[Any, np.ndarray]:
        totals = weights @ np.column_stack([each[rows] for each in values.values()])
        return dict(zip(values, totals.T / weights.sum(axis=1), strict=True))

    return Bootstrap(clusters, np.ones(clusters.size)).estimate(measure)


def assess(forecast: Forecast, level: str, rankings: Rankings, threshold: float) -> Iterator[Row]:
    visits = forecast.visits
    counts, clusters = visits.drug_counts(level), visits.clusters()
    commonest = rankings.place.copy()
    commonest.data = commonest.indices + 1
    shares = {
        (model, metric): values
        for model, place in {NAME: rankings.place, "commonest": commonest}.items()
        for metric, values in shares_found(place, counts).items()
    }
    chance, hits = probabilities(forecast, rankings), rankings.hits()
    has_drug = visits.drug_counts() > 0
    for subgroup, is_in in visits.age_groups().items():
        rows = np.flatnonzero(is_in & (counts > 0))
        if rows.size < MIN_TO_MEASURE:
            continue
        key = {"level": level, "subgroup": subgroup}
        estimates = means({name: each[rows] for name, each in shares.items()}, clusters[rows])
        for (model, metric), estimate in estimates.items():
            yield key | {"model": model, "metric": metric, **vars(estimate)}
        figures = {"rows": rows.size, "visits": is_in.sum(), "threshold": threshold}
        figures |= _of_probabilities(chance[is_in], hits[is_in], counts[is_in].sum(), threshold)
        if not has_drug[is_in].all():
            figures["any_drug_auc"] = roc_auc_score(has_drug[is_in], forecast.any_drug[is_in])
        for metric, value in figures.items():
            yield key | {"model": NAME, "metric": metric, "value": float(value)}


def probabilities(forecast: Forecast, rankings: Rankings) -> np.ndarray:
    return rankings.score * forecast.any_drug[:, None]


def _of_probabilities(
    chance: np.ndarray, hits: np.ndarray, prescriptions: int, threshold: float
) -> dict[str, Any]:
    is_suggested = chance >= threshold
    figures = {
        "suggested_recall": hits[is_suggested].sum() / prescriptions,
        "observed_expected": hits.sum() / chance.sum(),
    }
    if is_suggested.any():
        figures["suggested_precision"] = hits[is_suggested].mean()
    sample = slice(None, None, len(chance) // MAX_CALIBRATION_VISITS + 1)
    y, log_odds = hits[sample].ravel(), log_odds_of(chance[sample].ravel())
    if 0 < y.sum() < y.size and np.ptp(log_odds):
        figures["calibration_slope"] = fit_recalibration(log_odds, y)[1]
    return figures
