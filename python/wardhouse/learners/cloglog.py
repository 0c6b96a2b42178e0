"""The generalised linear model with a complementary log-log link."""

import numpy as np
from scipy import sparse

from wardhouse.learners.likelihood import cloglog_log_odds, cloglog_loss, maximise_likelihood
from wardhouse.learners.linear import Logistic


class ComplementaryLogLog(Logistic):
    """Linear in the logarithm of the hazard. Its parameters are those of `Logistic`."""

    def _solve(
        self, design: sparse.csr_array, y: np.ndarray, weight: np.ndarray
    ) -> tuple[np.ndarray, float]:
        return maximise_likelihood(cloglog_loss, design, y, weight, self.tol, ridge=self.ridge)

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        return cloglog_log_odds(super()._raw_score(X))

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        """Shares of the linear predictor, stretched to add up on the log-odds."""
        shares = super()._contributions(X, exact)
        typical = np.asarray(self.centre_ @ self.coef_ + self.intercept_)
        moved = shares.sum(axis=1)
        moved[np.abs(moved) < 1e-6] = 1e-6
        stretch = (cloglog_log_odds(typical + moved) - cloglog_log_odds(typical)) / moved
        return shares * stretch[:, None]
