"""Metrics of predicted amounts, for many weightings of the rows at once, as in `metrics`."""

import numpy as np

from wardhouse.evaluation.metrics import Metrics


def r_squared(y: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each row of `weights`."""
    centred = y - y.mean()
    total = weights @ centred**2 - (weights @ centred) ** 2 / weights.sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(total > 1e-12, 1 - weights @ (y - predicted) ** 2 / total, np.nan)


def measure_amounts(y: np.ndarray, expected: np.ndarray, weights: np.ndarray) -> Metrics:
    return {
        "r2": r_squared(y, expected, weights),
        "mean_absolute_error": weights @ np.abs(y - expected) / weights.sum(axis=1),
        "observed_expected": weights @ y / (weights @ expected),
    }


def cumming_measure(y: np.ndarray, expected: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """As R², with absolute errors in place of squared ones (Cumming and others, 2002)."""
    means = weights @ y / weights.sum(axis=1)
    total = np.array([row @ np.abs(y - mean) for row, mean in zip(weights, means, strict=True)])
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(total > 1e-12, 1 - weights @ np.abs(y - expected) / total, np.nan)
