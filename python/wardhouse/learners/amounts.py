"""Learners of an amount's mean, such as next year's cost."""

from typing import ClassVar

import numpy as np
from scipy import sparse, special
from sklearn.linear_model import Ridge
from sklearn.utils import Tags

from wardhouse.learners.base import AmountLearner
from wardhouse.learners.linear import LinearModel
from wardhouse.learners.trees import grow, margin, tree_contributions
from wardhouse.parameters import AT_LEAST_ZERO, COUNT, SHARE, WHOLE_NUMBER, Constraints, number


class RidgeAmount(LinearModel, AmountLearner):
    """Ridge regression. It may predict less than 0."""

    hyperparameters: ClassVar[Constraints] = {"ridge": AT_LEAST_ZERO}

    def __init__(self, ridge: float = 30.0, age_and_sex: tuple[int, int] | None = None) -> None:
        self.ridge = ridge
        self.age_and_sex = age_and_sex

    def _solve(
        self, design: sparse.csr_array, y: np.ndarray, weight: np.ndarray
    ) -> tuple[np.ndarray, float]:
        if not design.shape[1]:
            return np.zeros(0), float(np.average(y, weights=weight))
        model = Ridge(self.ridge, solver="lsqr", tol=1e-8).fit(design.astype(np.float64), y, weight)
        return model.coef_, float(model.intercept_)


class TweedieTrees(AmountLearner):
    """Gradient boosting with a log link, for amounts that are often 0 and never below it."""

    hyperparameters: ClassVar[Constraints] = {
        "rounds": COUNT,
        "depth": COUNT,
        "learning_rate": SHARE,
        "power": number("at least 1 and under 2", lambda power: 1 <= power < 2),
        "random_state": WHOLE_NUMBER,
    }

    def __init__(
        self,
        rounds: int = 150,
        depth: int = 4,
        learning_rate: float = 0.05,
        power: float = 1.5,
        random_state: int = 0,
    ) -> None:
        self.rounds = rounds
        self.depth = depth
        self.learning_rate = learning_rate
        self.power = power
        self.random_state = random_state

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        if y.min() < 0:
            raise ValueError("Negative values in y: a Tweedie amount is at least 0.")
        # In units of the mean, so that the penalties do not depend on the currency.
        self.unit_ = float(np.average(y, weights=weight)) or 1.0
        self.booster_ = grow(
            X,
            y / self.unit_,
            weight,
            self.rounds,
            objective="reg:tweedie",
            tweedie_variance_power=self.power,
            base_score=1,
            learning_rate=self.learning_rate,
            max_depth=self.depth,
            min_child_weight=10,
            reg_lambda=10,
            subsample=0.7,
            colsample_bytree=0.5,
            random_state=self.random_state,
        )

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        return self.unit_ * np.exp(margin(self.booster_, X))

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        """Shares of the logarithm, stretched to add up as amounts."""
        shares = tree_contributions(self.booster_, X, exact)
        return shares * (self._raw_score(X) * special.exprel(-shares.sum(axis=1)))[:, None]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = True
        return tags
