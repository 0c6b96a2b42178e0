"""How well costs were predicted, with 95% intervals from resampling patients."""

from typing import Any

import numpy as np

from wardhouse.evaluation.amounts import measure_amounts, r_squared
from wardhouse.evaluation.bootstrap import Bootstrap
from wardhouse.evaluation.metrics import Metrics
from wardhouse.tasks.stay_cost.model import Prediction
from wardhouse.tasks.stay_cost.stays import Stays

MODEL = "ridge_xgboost"


def assess(
    stays: Stays, prediction: Prediction, is_outlier: np.ndarray, judged: np.ndarray, split: str
) -> list[dict[str, Any]]:
    """Rows of `ml.metrics`, for the stays at the positions `judged`."""
    log_cost = np.log(stays.cost)
    is_covered = (prediction.low <= stays.cost) & (stays.cost <= prediction.high)

    def full(rows: np.ndarray, weights: np.ndarray) -> Metrics:
        at, total = judged[rows], weights.sum(axis=1)
        return measure_amounts(stays.cost[at], prediction.expected[at], weights) | {
            "r2_log": r_squared(log_cost[at], prediction.fitted.log_cost[at], weights),
            "r2_log_expected": r_squared(log_cost[at], np.log(prediction.expected[at]), weights),
            "coverage": weights @ is_covered[at] / total,
            "flagged_share": weights @ is_outlier[at] / total,
        }

    def case_mix(rows: np.ndarray, weights: np.ndarray) -> Metrics:
        at = judged[rows]
        return measure_amounts(stays.cost[at], prediction.case_mix[at], weights) | {
            "r2_log": r_squared(log_cost[at], prediction.fitted.case_mix[at], weights)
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
