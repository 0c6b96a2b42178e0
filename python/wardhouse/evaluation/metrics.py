"""Metrics of predicted probabilities, for many weightings of the rows at once.

A bootstrap is a stack of weightings. Sorting once for all of them is about fifty times faster than
calling scikit-learn for each, and the tests hold the two to the same answers.
"""

import numpy as np
from scipy.special import betaincinv, expit

from wardhouse.evaluation.calibration import fit_recalibration, log_odds_of

Metrics = dict[str, np.ndarray]


def measure(
    y: np.ndarray,
    probability: np.ndarray,
    weights: np.ndarray,
    flagged: np.ndarray | None = None,
    max_missed: float = 0.05,
) -> Metrics:
    """Each metric for each row of `weights`. The first row is the sample itself."""
    y = y.astype(np.float64)
    total, events = weights.sum(axis=1), weights @ y
    with np.errstate(divide="ignore", invalid="ignore"):
        metrics = _ranking(y, probability, weights, max_missed) | {
            "brier": weights @ (y - probability) ** 2 / total,
            "calibration_slope": _slope(y, probability, weights),
            "observed_expected": events / (weights @ probability),
            "event_rate": events / total,
        }
        if flagged is not None:
            caught, raised = weights @ (y * flagged), weights @ flagged.astype(np.float64)
            metrics |= {
                "missed_share": 1 - caught / events,
                "false_positive_rate": (raised - caught) / (total - events),
                "precision": caught / raised,
                "flagged_share": raised / total,
            }
    return metrics


def share_masks(y: np.ndarray, flagged: np.ndarray) -> dict[str, np.ndarray]:
    """For each metric that is a share, the rows that it is a share of."""
    everyone = np.ones(y.size, bool)
    return {
        "event_rate": everyone,
        "flagged_share": everyone,
        "missed_share": y,
        "false_positive_rate": ~y,
        "precision": flagged,
    }


def exact_limits(share: float, weight: np.ndarray) -> tuple[float, float]:
    """Clopper and Pearson's 95% limits for a share of these rows. Unequal weights count less."""
    n = weight.sum() ** 2 / (weight @ weight)
    k = float(np.clip(round(share * n, 9), 0, n))
    return (
        float(betaincinv(k, n - k + 1, 0.025)) if k > 0 else 0.0,
        float(betaincinv(k + 1, n - k, 0.975)) if k < n else 1.0,
    )


def measure_list(
    y: np.ndarray, probability: np.ndarray, weights: np.ndarray, listed: np.ndarray
) -> Metrics:
    """What the worklist catches of the events that it is ranked for."""
    y, listed = y.astype(np.float64), listed.astype(np.float64)
    events, caught, raised = weights @ y, weights @ (y * listed), weights @ listed
    with np.errstate(divide="ignore", invalid="ignore"):
        return {
            "listed_share": raised / weights.sum(axis=1),
            "listed_precision": caught / raised,
            "listed_caught_share": caught / events,
            "auc_non_birth": _ranking(y, probability, weights, 0)["auc"],
            "observed_expected_non_birth": events / (weights @ probability),
        }


def _ranking(y: np.ndarray, score: np.ndarray, weights: np.ndarray, max_missed: float) -> Metrics:
    # Only the events' scores can move these curves, so rows are counted above and at each of them.
    order = np.argsort(-score, kind="stable")
    is_event, falling = y[order] == 1, -score[order]
    steps = np.unique(falling[is_event])
    true_above, true_at = _counts_at(weights[:, order[is_event]], falling[is_event], steps)
    false_above, false_at = _counts_at(weights[:, order[~is_event]], falling[~is_event], steps)
    events, others = weights @ y, weights @ (1 - y)
    gained = true_at - true_above
    reached = np.argmax(true_at >= (1 - max_missed) * events[:, None] - 1e-9, axis=1)
    precision = np.nan_to_num(true_at / (true_at + false_at))
    return {
        "auc": 1 - (gained * (false_above + false_at) / 2).sum(axis=1) / (events * others),
        "average_precision": (gained * precision).sum(axis=1) / events,
        "fpr_at_miss_limit": false_at[np.arange(len(weights)), reached] / others,
    }


def _counts_at(
    weights: np.ndarray, ordered: np.ndarray, steps: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The weight before each step, and up to and including it."""
    running = np.zeros((len(weights), ordered.size + 1))
    np.cumsum(weights, axis=1, out=running[:, 1:])
    before, through = np.searchsorted(ordered, steps), np.searchsorted(ordered, steps, "right")
    return running[:, before], running[:, through]


def _slope(y: np.ndarray, probability: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Fitted on the sample; each resample takes one Newton step from there."""
    x = log_odds_of(probability)
    if np.ptp(x) == 0:
        return np.full(len(weights), np.nan)
    intercept, slope = fit_recalibration(x, y, weights[0])
    fitted = expit(intercept + slope * x)
    residual, variance = y - fitted, fitted * (1 - fitted)
    terms = residual, residual * x, variance, variance * x, variance * x * x
    # One product of two matrices would differ in its last digit with the number of threads.
    g0, g1, h00, h01, h11 = (weights @ term for term in terms)
    step = (h00 * g1 - h01 * g0) / (h00 * h11 - h01 * h01)
    return slope + step - step[0]
