"""A Bayesian logistic recalibration of held-out scores: a posterior for a model that has none."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import optimize
from scipy.special import expit, log_expit, softmax

from wardhouse.evaluation.calibration import log_odds_of

DRAWS = 2000
# Normal priors, centred on 0, on the shift of the log-odds, the change of slope and the bend.
PRIOR_SD = np.array([2.5, 1.0, 1.0])
# Scores this close in log-odds are treated alike, so the work does not grow with the patients.
BIN_WIDTH = 0.05
# In standard deviations about the mode.
GRID = np.linspace(-6, 6, 49)
COARSE_GRID = np.linspace(-4.5, 4.5, 19)


@dataclass(frozen=True)
class Bins:
    of_row: np.ndarray
    size: np.ndarray
    log_odds: np.ndarray

    @classmethod
    def of(cls, probability: np.ndarray) -> Self:
        log_odds = log_odds_of(probability)
        _, of_row, size = np.unique(log_odds // BIN_WIDTH, return_inverse=True, return_counts=True)
        return cls(of_row, size, np.bincount(of_row, log_odds) / size)


@dataclass(frozen=True)
class Recalibration:
    centre: float
    # A row for each draw: the shift at `centre`, the change of slope, and perhaps the bend.
    changes: np.ndarray

    @classmethod
    def of(cls, probability: np.ndarray, y: np.ndarray, bends: bool = False) -> Self:
        """If it `bends`, the highest scores have a slope of their own: Kull's beta calibration.

        That is needed where all risks are off by one factor, which is no line in log-odds.
        """
        bins, terms = Bins.of(probability), 3 if bends else 2
        events = np.bincount(bins.of_row, y)
        centre = float(np.average(bins.log_odds, weights=bins.size))
        design, prior_sd = _design(bins, centre)[:terms], PRIOR_SD[:terms]

        def log_posterior(changes: np.ndarray) -> np.ndarray:
            log_odds = bins.log_odds + changes @ design
            fit = log_expit(log_odds) @ events + log_expit(-log_odds) @ (bins.size - events)
            return fit - ((changes / prior_sd) ** 2).sum(axis=-1) / 2

        mode = optimize.minimize(
            lambda changes: -log_posterior(changes) / y.size, np.zeros(terms), tol=1e-7
        ).x
        chance = expit(bins.log_odds + mode @ design)
        curvature = design * (bins.size * chance * (1 - chance)) @ design.T + np.diag(prior_sd**-2)
        steps = np.stack(np.meshgrid(*[COARSE_GRID if bends else GRID] * terms), -1).reshape(
            -1, terms
        )
        grid = mode + steps @ np.linalg.cholesky(np.linalg.inv(curvature)).T
        draws = np.random.default_rng(0).choice(grid, DRAWS, p=softmax(log_posterior(grid)))
        return cls(centre, draws)

    def chances(self, bins: Bins) -> np.ndarray:
        """Draws by bins."""
        design = _design(bins, self.centre)[: self.changes.shape[1]]
        return expit(bins.log_odds + self.changes @ design)

    def corrected(self, probability: np.ndarray) -> np.ndarray:
        """The posterior mean of the true chance behind each score."""
        bins = Bins.of(probability)
        ratio = self.chances(bins).mean(axis=0) / expit(bins.log_odds)
        return (probability * np.interp(log_odds_of(probability), bins.log_odds, ratio)).clip(max=1)

    def level(self, probability: np.ndarray, weight: np.ndarray | None = None) -> np.ndarray:
        """Draws of how many events these scores stand for, over how many they say."""
        bins = Bins.of(probability)
        size = np.bincount(bins.of_row, weight)
        return self.chances(bins) @ size / (expit(bins.log_odds) @ size)


def _design(bins: Bins, centre: float) -> np.ndarray:
    return np.array([np.ones(bins.size.size), bins.log_odds - centre, log_expit(-bins.log_odds)])
