"""Logistic regression that drops features."""

import numpy as np
from scipy import sparse

from wardhouse.learners.base import Learner
from wardhouse.learners.likelihood import column_spread, logistic_loss, maximise_likelihood
from wardhouse.learners.linear import LinearModel
from wardhouse.settings.learners import HYPERPARAMETERS


class Lasso(LinearModel, Learner):
    """`penalty` is glmnet's lambda: on the mean loss, for standardised columns.

    With `warm_start`, a fit to the same rows starts from the last one's coefficients.
    """

    hyperparameters = HYPERPARAMETERS["lasso"]

    def __init__(
        self,
        penalty: float = 0.0025,
        age_and_sex: tuple[int, int] | None = None,
        tol: float = 1e-5,
        warm_start: bool = False,
    ) -> None:
        self.penalty = penalty
        self.age_and_sex = age_and_sex
        self.tol = tol
        self.warm_start = warm_start

    def _solve(
        self, design: sparse.csr_array, y: np.ndarray, weight: np.ndarray
    ) -> tuple[np.ndarray, float]:
        is_warm = self.warm_start and len(getattr(self, "coef_", [])) == design.shape[1]
        start = (self.coef_, self.intercept_) if is_warm else None
        self.spread_ = column_spread(design, weight / weight.sum())
        return maximise_likelihood(
            logistic_loss, design, y, weight, self.tol, lasso=self.penalty, start=start
        )

    def feature_weights(self) -> np.ndarray:
        """The sum of each feature's absolute standardised coefficients: 0 if it was dropped."""
        return self.design_.by_feature(np.abs(self.coef_ * self.spread_)[None, :])[0]
