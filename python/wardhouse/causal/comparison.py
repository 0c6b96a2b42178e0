"""Weight the people compared to be like the enrolled, and take doubly robust differences."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from wardhouse.causal.nuisance import Predictions
from wardhouse.causal.sample import Sample

# A propensity of 0.9. Past it, one person would have to stand for ten of the enrolled.
MAX_ODDS = 9
# Keeps the tilt finite where the groups cannot be made alike.
_RIDGE = 1e-4


@dataclass(frozen=True)
class Estimate:
    """A figure, and how far each row moves it: its influence function."""

    value: float
    influence: np.ndarray

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.influence - other.influence)

    def __truediv__(self, other: "Estimate") -> "Estimate":
        ratio = self.value / other.value
        return Estimate(ratio, (self.influence - ratio * other.influence) / other.value)

    def standard_error(self, person: np.ndarray) -> float:
        """Clustered, since one person's years overlap."""
        return float(np.linalg.norm(np.bincount(person, self.influence)))


@dataclass(frozen=True)
class Comparison:
    # Each sums to 1, and is 0 on the other group's rows and on those left out.
    enrolled: np.ndarray
    compared: np.ndarray
    # A constant, and the scores on which the two groups' weighted means agree.
    basis: np.ndarray

    @classmethod
    def of(cls, sample: Sample, predicted: Predictions, is_kept: np.ndarray) -> Self:
        is_enrolled, is_compared = is_kept & sample.is_enrolled, is_kept & ~sample.is_enrolled
        log_odds = np.log(np.where(is_kept, predicted.odds, 1))
        # Trees take all the very costly for alike, and a programme takes the costliest of them.
        earlier = [np.sqrt(outcome.before.clip(0)) for outcome in sample.outcomes.values()]
        scores = np.column_stack(
            [log_odds, *predicted.expected.values(), *earlier, sample.history, sample.follow_up]
        )
        spread = scores[is_kept].std(axis=0)
        varies = spread > 1e-6
        scores = (scores - scores[is_enrolled].mean(axis=0))[:, varies] / spread[varies]
        compared = np.zeros(is_kept.size)
        compared[is_compared] = _tilted(log_odds[is_compared], scores[is_compared])
        basis = np.column_stack([np.ones(is_kept.size), scores])
        return cls(is_enrolled / is_enrolled.sum(), compared, basis)

    def among_enrolled(self, y: np.ndarray) -> Estimate:
        return _mean(self.enrolled, y)

    def among_compared(self, y: np.ndarray) -> Estimate:
        return _mean(self.compared, y)

    def difference(self, y: np.ndarray) -> Estimate:
        """The enrolled's mean, less what it would have been."""
        coefficients = self._solver @ (self.compared * y @ self.basis)
        residuals = y - self.basis @ coefficients
        found = doubly_robust(self.enrolled, self.compared, residuals)
        # A row with much weight pulls the fit to itself, and its residual understates it (HC3).
        return Estimate(found.value, found.influence / (1 - self._leverage))

    @cached_property
    def _solver(self) -> np.ndarray:
        return np.linalg.pinv(self.basis.T * self.compared @ self.basis, hermitian=True)

    @cached_property
    def _leverage(self) -> np.ndarray:
        own = (self.basis @ self._solver * self.basis).sum(axis=1)
        return (self.compared * own).clip(max=0.9)


def doubly_robust(enrolled: np.ndarray, compared: np.ndarray, residuals: np.ndarray) -> Estimate:
    """The augmented inverse-probability-weighted effect on the treated."""
    value = float((enrolled - compared) @ residuals)
    return Estimate(value, enrolled * (residuals - value) - compared * residuals)


def has_overlap(sample: Sample, predicted: Predictions) -> np.ndarray:
    if sample.is_trial:
        return np.isfinite(predicted.odds) & (predicted.odds > 0)
    return predicted.odds <= MAX_ODDS


def _mean(weights: np.ndarray, y: np.ndarray) -> Estimate:
    mean = float(weights @ y)
    return Estimate(mean, weights * (y - mean))


def _tilted(log_odds: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Entropy balancing: the weights nearest the odds under which every score's mean is 0."""

    def loss(tilt: np.ndarray) -> tuple[float, np.ndarray]:
        log_weights = log_odds + scores @ tilt
        slope = softmax(log_weights) @ scores + _RIDGE * tilt
        return logsumexp(log_weights) + _RIDGE * tilt @ tilt / 2, slope

    if not scores.size:
        return softmax(log_odds)
    return softmax(log_odds + scores @ minimize(loss, np.zeros(scores.shape[1]), jac=True).x)
