"""The mean of a skewed amount and an interval for it: a ridge and trees, blended and calibrated."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse
from scipy.optimize import isotonic_regression

from wardhouse.learners.amounts import RidgeAmount, TweedieTrees
from wardhouse.learners.base import BaseLearner
from wardhouse.learners.cross_fitting import blend, cross_fit, raw_scores_by_learner
from wardhouse.learners.examples import Examples

COVERAGE = 0.9
RIDGE = 500.0
# So many of the largest amounts are cut down for the learners. Calibration sees them whole.
MOST_CAPPED, ROWS_PER_CAPPED = 20, 200
TREE_SHARES = (0.25, 0.75)
# Calibration is by equal bands of the score, and finer at the top, where most of the money is.
MOST_BANDS, ROWS_PER_BAND = 10, 150
TOP_SHARES, ROWS_PER_TOP_BAND = np.array([0.05, 0.02, 0.005]), 300
# Scores are bent to stay above 0, from about this share of the mean amount down.
BEND = 0.2
# How far the ratio of amount to score may stray from a straight line.
CURVE_SD = 0.1
# No mean is put below this share of everyone's.
FLOOR = 0.002


@dataclass(frozen=True)
class Calibration:
    """A rising broken line from held-out scores to mean amounts, and each band's spread."""

    scores: np.ndarray
    means: np.ndarray
    edges: np.ndarray
    # For each band, the ends of the interval over the mean.
    ratios: np.ndarray

    @classmethod
    def fit(cls, score: np.ndarray, y: np.ndarray) -> Self:
        edges = _edges(score)
        band = np.searchsorted(edges, score)
        size = np.bincount(band)
        rising = isotonic_regression(_smoothed_means(score, y, band), weights=size)
        starts = rising.blocks[:-1]
        scores = np.add.reduceat(np.bincount(band, score), starts) / rising.weights
        means = rising.x[starts].clip(FLOOR * y.clip(0).mean())
        if means.size > 1:
            # The line goes on to either side, so that the extremes keep their order.
            slope = (means[-1] - y.mean()) / (scores[-1] - score.mean())
            reach = 100 * np.ptp(score)
            scores = np.r_[score.min() - 1e-9 * reach, scores, scores[-1] + reach]
            means = np.r_[0.75 * means[0], means, means[-1] + slope * reach]
        fitted = np.interp(score, scores, means)
        scale = max(y.sum() / fitted.sum(), FLOOR)
        ratio = y / (scale * fitted)
        ratios = np.array([_interval(ratio[band == k]) for k in range(size.size)])
        return cls(scores, scale * means, edges, ratios)

    def mean(self, score: np.ndarray) -> np.ndarray:
        return np.interp(score, self.scores, self.means)

    def predict(self, score: np.ndarray) -> np.ndarray:
        """A row for each score: the mean, and the two ends of the interval."""
        ratios = self.ratios[np.searchsorted(self.edges, score)]
        return self.mean(score)[:, None] * np.column_stack([np.ones(score.size), ratios])


def _edges(score: np.ndarray) -> np.ndarray:
    """The highest score of each band but the last. No band is empty."""
    bands = np.clip(score.size // ROWS_PER_BAND, 2, MOST_BANDS)
    top = TOP_SHARES[TOP_SHARES * score.size >= ROWS_PER_TOP_BAND]
    edges = np.unique(
        np.quantile(score, np.r_[np.arange(1, bands) / bands, 1 - top], method="lower")
    )
    return edges[edges < score.max()]


def _smoothed_means(score: np.ndarray, y: np.ndarray, band: np.ndarray) -> np.ndarray:
    """Each band's mean amount, drawn towards a smooth curve as far as it is uncertain.

    A Gaussian process on the ratio of amount to score, whose variance is a power of the score.
    """
    size, bend = np.bincount(band), BEND * y.clip(0).mean()
    positive = bend * np.logaddexp(0, score / bend) + FLOOR * bend
    scored = np.bincount(band, positive) / size
    ratio = np.bincount(band, y) / size / scored
    x = np.log(scored / positive.mean())
    spread = np.bincount(band, (y / scored[band] - ratio[band]) ** 2) / size
    line = np.vander(x, 2)
    noise = np.exp(line @ np.linalg.lstsq(line, np.log(spread + FLOOR))[0]) / size
    prior = 1 + np.outer(x, x) + CURVE_SD**2 * np.exp(-(np.subtract.outer(x, x) ** 2) / 2)
    return scored * (1 + prior @ np.linalg.lstsq(prior + np.diag(noise), ratio - 1)[0])


def _interval(ratio: np.ndarray) -> tuple[float, float]:
    """Where many amounts are 0, nothing lies below the interval and the whole tenth lies above."""
    low = np.clip(np.quantile(ratio, (1 - COVERAGE) / 2, method="lower"), 0, 1)
    level = min(COVERAGE + np.mean(ratio < low), 1)
    return low, max(np.quantile(ratio, level, method="higher"), 1)


@dataclass(frozen=True)
class AmountBlend:
    fits: dict[str, list[BaseLearner]]
    shares: dict[str, float]
    calibration: Calibration

    @classmethod
    def fit(cls, examples: Examples, **columns: Any) -> tuple[Self, np.ndarray]:
        """The model, and its out-of-fold mean for each example. Some amount must be above 0.

        `columns` are the positions that `RidgeAmount` takes.
        """

        def make(name: str) -> BaseLearner:
            return RidgeAmount(RIDGE, **columns) if name == "ridge" else TweedieTrees()

        y = examples.y
        positive = np.sort(y[y > 0])
        capped = y.clip(0, positive[-1 - min(MOST_CAPPED, positive.size // ROWS_PER_CAPPED)])
        rows = examples.rows.with_columns(label=pl.Series(capped))
        found = cross_fit(Examples(rows, examples.X), ["ridge", "tweedie"], make)
        ridge, trees = found.held_out["ridge"], found.held_out["tweedie"]
        best = np.linalg.lstsq((trees - ridge)[:, None], capped - ridge)[0]
        share = float(best.clip(*TREE_SHARES)[0])
        shares = {"ridge": 1 - share, "tweedie": share}
        score = blend(shares, found.held_out)
        calibration = Calibration.fit(score, y)
        return cls(found.fits, shares, calibration), calibration.mean(score)

    def predict(self, X: sparse.csr_array) -> np.ndarray:
        """A row for each of `X`: the mean, and the two ends of the interval."""
        return self.calibration.predict(blend(self.shares, raw_scores_by_learner(self.fits, X)))

    def contributions(self, X: sparse.csr_array, exact: bool = False) -> np.ndarray:
        """Rows by features, in the amount's unit. One fold's fits speak for all."""
        own = {name: fits[0].contributions(X, exact) for name, fits in self.fits.items()}
        return blend(self.shares, own)
