"""Averaging against the full logistic model, on the same random splits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from wardhouse.averaging.fitting import Average, Recipe, fit_average
from wardhouse.parallel import one_blas_thread

TRAINING_PERCENTAGES = range(50, 91, 5)


@dataclass(frozen=True)
class Paired:
    """Means over the splits. The difference is averaging less full, so below 0 averaging wins."""

    averaging: float
    full: float
    difference: float
    standard_error: float


@dataclass(frozen=True)
class Comparison:
    training_share: float
    # Those that could be used: a training part needs both outcomes.
    splits: int
    separated_splits: int
    error: Paired
    brier: Paired


def draw_splits(
    rows: int, percentage: int, count: int, seed: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and test rows. Asking for more splits leaves the first ones as they were."""
    rng = np.random.default_rng([seed, percentage])
    size = min(round(rows * percentage / 100), rows - 1)
    for _ in range(count):
        order = rng.permutation(rows)
        yield order[:size], order[size:]


def predict_both(
    X: np.ndarray, y: np.ndarray, unseen: np.ndarray, recipe: Recipe, near: Average | None = None
) -> tuple[np.ndarray, bool]:
    """Log-odds for `unseen` by averaging and by the full model; and whether any fit separated."""
    weight = np.ones(y.size)
    average = full = fit_average(X, y, weight, recipe, near)
    if average.offered.size < X.shape[1]:
        full = fit_average(X, y, weight, Recipe(range(X.shape[1]), []))
    log_odds = np.array([average.log_odds(unseen), full.log_odds(unseen, full.fits[-1])])
    return log_odds, bool(average.is_separated.any() or full.is_separated.any())


def compare(
    X: np.ndarray,
    y: np.ndarray,
    recipe: Recipe,
    splits: int = 1000,
    seed: int = 0,
    on_split: Callable[[], object] = lambda: None,
) -> list[Comparison]:
    """Screening, fitting and weighing are all repeated on each split's training rows."""
    results = []
    # The matrices are too small for threads to pay.
    with one_blas_thread():
        near = fit_average(X, y, np.ones(y.size), recipe)
        for percentage in TRAINING_PERCENTAGES:
            errors, briers, separated = [], [], 0
            for seen, unseen in draw_splits(y.size, percentage, splits, seed):
                on_split()
                if 0 < y[seen].sum() < seen.size:
                    log_odds, is_separated = predict_both(X[seen], y[seen], X[unseen], recipe, near)
                    errors.append(((log_odds > 0) != y[unseen]).mean(axis=1))
                    briers.append(np.square(expit(log_odds) - y[unseen]).mean(axis=1))
                    separated += is_separated
            if len(errors) > 1:
                scores = _paired(errors), _paired(briers)
                results.append(Comparison(percentage / 100, len(errors), separated, *scores))
    return results


def _paired(pairs: list[np.ndarray]) -> Paired:
    averaging, full = np.transpose(pairs)
    difference = averaging - full
    error = difference.std(ddof=1) / np.sqrt(difference.size)
    return Paired(*map(float, (averaging.mean(), full.mean(), difference.mean(), error)))
