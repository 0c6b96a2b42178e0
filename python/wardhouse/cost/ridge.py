"""Many ridge regressions on the same rows, from one pass over them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve


@dataclass(frozen=True)
class Line:
    coefficients: np.ndarray
    intercept: np.ndarray

    def __call__(self, X: sparse.csr_array) -> np.ndarray:
        return X @ self.coefficients + self.intercept

    def averaged_over(self, columns: np.ndarray, moments: "Moments") -> "Line":
        """The same line, with the masked `columns` held at their means."""
        held = self.coefficients * columns
        return Line(self.coefficients - held, self.intercept + moments.mean @ held)


class Moments:
    """The weighted and centred cross-products of `X`, which are most of a regression's work."""

    def __init__(self, X: sparse.csr_array, weight: np.ndarray | None = None) -> None:
        weighted = X if weight is None else sparse.diags_array(weight) @ X
        self.transposed = sparse.csr_array(weighted.T)
        self.weight = np.ones(X.shape[0]) if weight is None else weight
        self.mean = self.transposed.sum(axis=1) / self.weight.sum()
        self.products = (self.transposed @ X).toarray()
        self.products -= self.weight.sum() * np.outer(self.mean, self.mean)


class Ridge:
    """Fits any number of targets on the masked `columns`. The intercept is not penalised."""

    def __init__(self, moments: Moments, penalty: float, columns: np.ndarray | None = None) -> None:
        self._moments = moments
        self._columns = np.arange(moments.mean.size) if columns is None else np.flatnonzero(columns)
        products = moments.products[self._columns][:, self._columns]
        products[np.diag_indices_from(products)] += penalty
        self._factor = cho_factor(products.T, overwrite_a=True, check_finite=False)

    def fit(self, y: np.ndarray) -> Line:
        moments = self._moments
        centre = moments.weight @ y / moments.weight.sum()
        coefficients = np.zeros((moments.mean.size, *y.shape[1:]))
        targets = (moments.transposed @ (y - centre))[self._columns]
        coefficients[self._columns] = cho_solve(self._factor, targets, check_finite=False)
        return Line(coefficients, centre - moments.mean @ coefficients)
