"""A cross-fitted, calibrated blend of learners.

Each learner is fitted once for each fold of patients, without that fold. So every training row
gets a score from models that never saw its patient, and those scores set the calibration and the
threshold. New patients get the average of all the fits, which together have seen every row.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from wardhouse.evaluation.calibration import fit_recalibration
from wardhouse.learners.base import Learner
from wardhouse.learners.examples import FOLDS, Examples, deal
from wardhouse.learners.parallel import in_parallel

LearnerMaker = Callable[[str], Learner]


@dataclass(frozen=True)
class CrossFits:
    """For each learner's name, its fit for each fold and its out-of-fold log-odds."""

    fits: dict[str, list[Learner]]
    held_out: dict[str, np.ndarray]
    fold: np.ndarray


def cross_fit(examples: Examples, names: list[str], make: LearnerMaker) -> CrossFits:
    fold = deal(examples.rows, FOLDS)
    held_out = {name: np.empty(fold.size) for name in names}

    def fit(job: tuple[str, int]) -> Learner:
        name, k = job
        seen, unseen = examples.sample(fold != k, seed=k), np.flatnonzero(fold == k)
        learner = make(name)
        if "random_state" in learner.get_params():
            learner.set_params(random_state=learner.get_params()["random_state"] + k)
        learner.fit(seen.X, seen.y, seen.weight)
        held_out[name][unseen] = learner.decision_function(examples.X[unseen])
        return learner

    fitted = iter(in_parallel(fit, product(names, range(FOLDS))))
    return CrossFits({name: [next(fitted) for _ in range(FOLDS)] for name in names}, held_out, fold)


def log_odds_by_learner(
    fits: dict[str, list[Learner]], X: sparse.csr_array
) -> dict[str, np.ndarray]:
    every_fit = [fit for folds in fits.values() for fit in folds]
    scores = iter(in_parallel(lambda fit: fit.decision_function(X), every_fit))
    return {name: np.mean([next(scores) for _ in folds], axis=0) for name, folds in fits.items()}


@dataclass(frozen=True)
class RiskModel:
    fits: dict[str, list[Learner]]
    shares: dict[str, float]
    intercept: float
    slope: float
    # Out-of-fold probabilities of events, from which a threshold is chosen.
    event_scores: np.ndarray

    def predict(self, X: sparse.csr_array) -> np.ndarray:
        return self.combine(log_odds_by_learner(self.fits, X))

    def without_fold(self, fold: int) -> Self:
        """Only the fits that never saw this fold."""
        return replace(self, fits={name: [fits[fold]] for name, fits in self.fits.items()})

    def combine(self, log_odds: dict[str, np.ndarray]) -> np.ndarray:
        return expit(self.intercept + self.slope * _blend(self.shares, log_odds))

    def contributions(self, X: sparse.csr_array, exact: bool = False) -> np.ndarray:
        """Those of the learner with the largest share, on the calibrated log-odds.

        The approximate form, for speed, asks only one of its fits, unless each picks its features.
        """
        folds = self.fits[max(self.shares, key=self.shares.__getitem__)]
        used = folds if exact or folds[0].selects_features else folds[:1]
        total = used[0].contributions(X, exact)
        for fit in used[1:]:
            total += fit.contributions(X, exact)
        total *= self.slope / len(used)
        return total


def assemble(cross_fits: CrossFits, shares: dict[str, float], examples: Examples) -> RiskModel:
    blended, y = _blend(shares, cross_fits.held_out), examples.y
    intercept, slope = fit_recalibration(blended, y, examples.weight)
    if slope <= 0:
        # No better than chance: give everyone the average risk rather than a reversed order.
        intercept, slope = float(logit(np.average(y, weights=examples.weight))), 0.0
    scores = independent_event_scores(expit(intercept + slope * blended), examples)
    fits = {name: cross_fits.fits[name] for name in shares}
    return RiskModel(fits, shares, intercept, slope, scores)


def _blend(shares: dict[str, float], log_odds: dict[str, np.ndarray]) -> np.ndarray:
    return np.sum([share * log_odds[name] for name, share in shares.items()], axis=0)


def independent_event_scores(probability: np.ndarray, examples: Examples) -> np.ndarray:
    """The events' scores, thinned evenly to as many as are independent.

    One person's events count once between them, and unequal weights count for less (Kish).
    """
    is_event = examples.y == 1
    weight = examples.weight[is_event]
    effective = round(weight.sum() ** 2 / (weight @ weight))
    count = min(effective, np.unique(examples.person[is_event]).size)
    levels = (np.arange(count) + 0.5) / count
    return np.quantile(probability[is_event], levels, weights=weight, method="inverted_cdf")
