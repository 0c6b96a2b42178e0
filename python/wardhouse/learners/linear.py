"""Generalised linear models."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from wardhouse.learners.base import BaseLearner, Learner
from wardhouse.learners.design import LinearDesign
from wardhouse.settings.learners import HYPERPARAMETERS


class LinearModel(BaseLearner):
    """A subclass finds the coefficients of the design's columns."""

    age_and_sex: tuple[int, int] | None

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        self.design_ = self._new_design().fit(X)
        design = self.design_.transform(X)
        self.centre_ = design.mean(axis=0)
        self.coef_, self.intercept_ = self._solve(design, y, weight)

    def _new_design(self) -> LinearDesign:
        return LinearDesign(self.age_and_sex)

    def _solve(
        self, design: sparse.csr_array, y: np.ndarray, weight: np.ndarray
    ) -> tuple[np.ndarray, float]:
        raise NotImplementedError

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        return self.design_.times(X, self.coef_) + self.intercept_

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        design = self.design_.transform(X).toarray()
        return self.design_.by_feature((design - self.centre_) * self.coef_)


class Logistic(LinearModel, Learner):
    """Logistic regression. `ridge` is the precision of a normal prior on each coefficient."""

    hyperparameters = HYPERPARAMETERS["logistic"]

    def __init__(
        self, ridge: float = 30.0, age_and_sex: tuple[int, int] | None = None, tol: float = 1e-4
    ) -> None:
        self.ridge = ridge
        self.age_and_sex = age_and_sex
        self.tol = tol

    def _solve(
        self, design: sparse.csr_array, y: np.ndarray, weight: np.ndarray
    ) -> tuple[np.ndarray, float]:
        strength = 1 / self.ridge if self.ridge else np.inf
        model = LogisticRegression(C=strength, tol=self.tol, max_iter=2000).fit(design, y, weight)
        return model.coef_[0], float(model.intercept_[0])
