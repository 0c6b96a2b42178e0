"""How well costs were predicted, with 95% intervals from resampling patients."""

from typing import Any

import numpy as np

from wardhouse.evaluation.bootstrap import Bootstrap
from wardhouse.evaluation.metrics import Metrics
from wardhouse.tasks.stay_cost.model import Prediction
from wardhouse.tasks.stay_cost.stays import Stays

MODEL = "ridge_xgboost"


def r_squared(y: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each row of `weights`."""
    centred = y - y.mean()
    total = weights @ centred**2 - (weights @ centred) ** 2 / weights.sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(total > 1e-12, 1 - weights @ (y - predicted) ** 2 / total, np.nan)


def cost_metrics(cost: np.ndarray, expected: np.ndarray, weights: np.ndarray) -> Metrics:
    return {
        "r2": r_squared(cost, expected, weights),
        "mean_absolute_error": weights @ np.abs(cost - expected) / weights.sum(axis=1),
        "observed_expected": weights @ cost / (weights @ expected),
    }


def assess(
    stays: Stays, said: Prediction, is_outlier: np.ndarray, judged: np.ndarray, split: str
) -> list[dict[str, Any]]:
    """Rows of `ml.metrics`, for the stays at the positions `judged`."""
    log_cost = np.log(stays.cost)
    is_covered = (said.low <= stays.cost) & (stays.cost <= said.high)

    def full(rows: np.ndarray, weights: np.ndarray) -> Metrics:
        at, total = judged[rows], weights.sum(axis=1)
        return cost_metrics(stays.cost[at], said.expected[at], weights) | {
            "r2_log": r_squared(log_cost[at], said.fitted.log_cost[at], weights),
            "r2_log_expected": r_squared(log_cost[at], np.log(said.expected[at]), weights),
            "coverage": weights @ is_covered[at] / total,
            "flagged_share": weights @ is_outlier[at] / total,
        }

    def case_mix(rows: np.ndarray, weights: np.ndarray) -> Metrics:
        at = judged[rows]
        return cost_metrics(stays.cost[at], said.case_mix[at], weights) | {
            "r2_log": r_squared(log_cost[at], said.fitted.case_mix[at], weights)
        }

    bootstrap = Bootstrap(stays.person[judged], np.ones(judged.size))
    return [
        {"model": MODEL, "split": split, "metric": "rows", "value": float(judged.size)},
        *(
            {"model": model, "split": split, "metric": name, **vars(estimate)}
            for model, metrics in ((MODEL, full), ("case_mix", case_mix))
            for name, estimate in bootstrap.estimate(metrics).items()
            if np.isfinite(estimate.value)
        ),
    ]
