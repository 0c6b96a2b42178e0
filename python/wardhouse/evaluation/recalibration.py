"""A Bayesian logistic recalibration of held-out scores: a posterior for a model that has none."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import optimize
from scipy.special import expit, log_expit, softmax

from wardhouse.evaluation.calibration import log_odds_of

DRAWS = 2000
# Normal priors on the shift of the log-odds and on the change of their slope, both centred on 0.
PRIOR_SD = np.array([2.5, 1.0])
# Scores this close in log-odds are treated alike, so the work does not grow with the patients.
BIN_WIDTH = 0.05
# In standard deviations about the mode.
GRID = np.linspace(-6, 6, 49)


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
    # A row for each draw: the shift at `centre`, and the change of slope.
    changes: np.ndarray

    @classmethod
    def of(cls, probability: np.ndarray, y: np.ndarray) -> Self:
        bins = Bins.of(probability)
        events = np.bincount(bins.of_row, y)
        centre = float(np.average(bins.log_odds, weights=bins.size))
        design = np.array([np.ones(events.size), bins.log_odds - centre])

        def log_posterior(changes: np.ndarray) -> np.ndarray:
            log_odds = bins.log_odds + changes @ design
            fit = log_expit(log_odds) @ events + log_expit(-log_odds) @ (bins.size - events)
            return fit - ((changes / PRIOR_SD) ** 2).sum(axis=-1) / 2

        mode = optimize.minimize(lambda changes: -log_posterior(changes) / y.size, np.zeros(2)).x
        chance = expit(bins.log_odds + mode @ design)
        curvature = design * (bins.size * chance * (1 - chance)) @ design.T + np.diag(PRIOR_SD**-2)
        steps = np.stack(np.meshgrid(GRID, GRID), axis=-1).reshape(-1, 2)
        grid = mode + steps @ np.linalg.cholesky(np.linalg.inv(curvature)).T
        draws = np.random.default_rng(0).choice(grid, DRAWS, p=softmax(log_posterior(grid)))
        return cls(centre, draws)

    def chances(self, bins: Bins) -> np.ndarray:
        """Draws by bins."""
        shift, slope = self.changes.T[:, :, None]
        return expit(bins.log_odds + shift + slope * (bins.log_odds - self.centre))

    def level(self, probability: np.ndarray) -> np.ndarray:
        """Draws of how many events these scores stand for, over how many they say."""
        bins = Bins.of(probability)
        return self.chances(bins) @ bins.size / (expit(bins.log_odds) @ bins.size)
