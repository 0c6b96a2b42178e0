"""Predictions against observations that the posterior has not seen."""

from collections.abc import Callable

import numpy as np
from scipy.special import logsumexp
from sklearn.model_selection import KFold

from wardhouse.criticism.posterior import Posterior, Sample, is_discrete, log_density

FOLDS = 10
# Each tail of the 90% predictive interval.
TAIL = 0.05


def validate(posterior: Posterior, unseen: Sample) -> dict[str, float]:
    return _summary(*_judged(posterior, unseen))


def cross_validate(fit: Callable[[Sample], Posterior], sample: Sample) -> dict[str, float]:
    folds = KFold(min(FOLDS, sample.y.size), shuffle=True, random_state=0).split(sample.y)
    parts = [_judged(fit(sample.where(seen)), sample.where(unseen)) for seen, unseen in folds]
    return _summary(*np.hstack(parts))


def _judged(posterior: Posterior, unseen: Sample) -> np.ndarray:
    """Each row's log predictive density, and whether it is inside its interval."""
    y, draws = unseen.y, posterior.estimand.size
    density, at_most, at_least = np.full(y.size, -np.inf), np.zeros(y.size), np.zeros(y.size)
    for distribution in posterior.distributions(unseen):
        own, below = log_density(distribution, y), distribution.cdf(y)
        density = np.logaddexp(density, logsumexp(own, axis=0))
        at_most += below.sum(axis=0)
        at_least += (1 - below + (np.exp(own) if is_discrete(distribution) else 0)).sum(axis=0)
    return np.array([density - np.log(draws), np.minimum(at_most, at_least) >= TAIL * draws])


def _summary(density: np.ndarray, is_inside: np.ndarray) -> dict[str, float]:
    return {
        "rows": density.size,
        "log_density": float(density.mean()),
        "log_density_se": float(density.std() / np.sqrt(density.size)),
        "coverage": float(is_inside.mean()),
    }
