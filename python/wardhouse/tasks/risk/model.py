"""A blend of cross-fitted learners, calibrated on their out-of-fold log-odds."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from wardhouse.evaluation.calibration import fit_recalibration
from wardhouse.learners.base import BaseLearner
from wardhouse.learners.cross_fitting import CrossFits, blend, raw_scores_by_learner
from wardhouse.learners.examples import Examples


@dataclass(frozen=True)
class RiskModel:
    fits: dict[str, list[BaseLearner]]
    shares: dict[str, float]
    intercept: float
    slope: float
    # Out-of-fold probabilities of events, from which a threshold is chosen.
    event_scores: np.ndarray
    # With this, the fits above are of the stays that are not for childbirth.
    births: "Births | None" = None

    def predict(self, X: sparse.csr_array) -> np.ndarray:
        return self.with_births(self.predict_non_birth(X), X)

    def predict_non_birth(self, X: sparse.csr_array) -> np.ndarray:
        return self.combine(raw_scores_by_learner(self.fits, X))

    def with_births(self, non_birth: np.ndarray, X: sparse.csr_array) -> np.ndarray:
        return either(non_birth, self.births.predict(X)) if self.births else non_birth

    def without_fold(self, fold: int) -> Self:
        """Only the fits that never saw this fold. For no fold, a negative one, that is all."""
        if fold < 0:
            return self
        fits = {name: [fits[fold]] for name, fits in self.fits.items()}
        births = self.births and replace(self.births, model=self.births.model.without_fold(fold))
        return replace(self, fits=fits, births=births)

    def combine(self, log_odds: dict[str, np.ndarray]) -> np.ndarray:
        return expit(self.intercept + self.slope * blend(self.shares, log_odds))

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


@dataclass(frozen=True)
class Mothers:
    """Who may give birth: anyone not known to be male, at the ages that mothers had in training."""

    age_and_sex: tuple[int, int]
    youngest: int
    oldest: int

    def among(self, X: sparse.csr_array) -> np.ndarray:
        age, is_female = (X[:, [position]] for position in self.age_and_sex)
        is_male = (np.diff(is_female.indptr) > 0) & (is_female.toarray().ravel() == 0)
        years = age.toarray().ravel()
        return ~is_male & (years >= self.youngest) & (years <= self.oldest)


@dataclass(frozen=True)
class Births:
    """The chance of a stay for childbirth, for a patient who has no other stay."""

    mothers: Mothers
    model: RiskModel

    def predict(self, X: sparse.csr_array) -> np.ndarray:
        chance, at = np.zeros(X.shape[0]), np.flatnonzero(self.mothers.among(X))
        if at.size:
            chance[at] = self.model.predict(X[at])
        return chance


def either(non_birth: np.ndarray, birth_otherwise: np.ndarray) -> np.ndarray:
    return non_birth + (1 - non_birth) * birth_otherwise


def assemble(cross_fits: CrossFits, shares: dict[str, float], examples: Examples) -> RiskModel:
    blended, y = blend(shares, cross_fits.held_out), examples.y
    intercept, slope = fit_recalibration(blended, y, examples.weight)
    if slope <= 0:
        # No better than chance: give everyone the average risk rather than a reversed order.
        intercept, slope = float(logit(np.average(y, weights=examples.weight))), 0.0
    scores = independent_event_scores(expit(intercept + slope * blended), examples)
    fits = {name: cross_fits.fits[name] for name in shares}
    return RiskModel(fits, shares, intercept, slope, scores)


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
