"""Make a sparse feature matrix fit for linear models and networks."""

from typing import Self

import numpy as np
from scipy import sparse
from scipy.interpolate import BSpline
from sklearn.base import BaseEstimator

# Values past these training quantiles are capped, so one extreme bill cannot steer a coefficient.
CAP = 0.005
MIN_ROWS = 10

# Quadratic splines of age, a knot every 12.5 years.
OLDEST = 100
AGE_KNOTS = np.arange(-2, 11) * OLDEST / 8

# Under one ridge penalty, a column's scale is its prior: age by sex may matter most, and how much
# of something a patient had matters less than having had it.
VALUE_SCALE = 0.4
SPLINE_SCALE = 4.0


class LinearDesign(BaseEstimator):
    """Gives each feature up to two columns: its standardised value, and whether it was recorded.

    An unrecorded value thus counts as the mean, and the matrix stays sparse. Caps, logarithms and
    scales come from the training rows alone. `age_and_sex` names two features by position, and adds
    a curve over age for each sex.
    """

    def __init__(self, age_and_sex: tuple[int, int] | None = None) -> None:
        self.age_and_sex = age_and_sex

    def fit(self, X: sparse.csr_array) -> Self:
        by_column = sparse.csc_array(X)
        recorded = np.diff(by_column.indptr)
        summaries = [_summarise(v) for v in np.split(by_column.data, by_column.indptr[1:-1])]
        self.low_, self.high_, self.log_unit_, self.mean_, self.scale_ = np.array(summaries).T
        is_usable = recorded >= min(MIN_ROWS, X.shape[0])
        self.valued_ = np.flatnonzero(is_usable & (self.scale_ > 0))
        self.flagged_ = np.flatnonzero(is_usable & (recorded < X.shape[0]))
        return self

    def transform(self, X: sparse.csr_array) -> sparse.csr_array:
        values, flags = self._values_and_flags(X)
        blocks = [values[:, self.valued_], flags[:, self.flagged_], *self._age_curves(X)]
        return sparse.hstack(blocks, format="csr")

    def times(self, X: sparse.csr_array, coefficients: np.ndarray) -> np.ndarray:
        """`transform(X) @ coefficients`, without the cost of putting the design together."""
        of_values, of_flags = np.zeros((2, X.shape[1]))
        of_values[self.valued_], of_flags[self.flagged_], of_curves = np.split(
            coefficients, np.cumsum([self.valued_.size, self.flagged_.size])
        )
        blocks = *self._values_and_flags(X), *self._age_curves(X)
        parts = of_values, of_flags, *(np.split(of_curves, 2) if self.age_and_sex else ())
        return np.sum([block @ part for block, part in zip(blocks, parts, strict=True)], axis=0)

    def _values_and_flags(self, X: sparse.csr_array) -> list[sparse.csr_array]:
        # NumPy would widen the indices anew for each lookup.
        column = X.indices.astype(np.intp)
        standard = np.clip(X.data, self.low_[column], self.high_[column])
        _compress(standard, self.log_unit_[column])
        standard -= self.mean_[column]
        standard *= (VALUE_SCALE / np.where(self.scale_ > 0, self.scale_, 1))[column]
        return [
            sparse.csr_array((data, X.indices, X.indptr), shape=X.shape)
            for data in (standard, np.ones_like(standard))
        ]

    def by_feature(self, by_column: np.ndarray) -> np.ndarray:
        """Add up, for each row, what the design's columns hold for each feature behind them."""
        sources = [self.valued_, self.flagged_]
        if self.age_and_sex:
            sources.append(np.full(2 * (AGE_KNOTS.size - 3), self.age_and_sex[0]))
        source = np.concatenate(sources)
        gather = sparse.csr_array(
            (np.ones(source.size), (np.arange(source.size), source)),
            shape=(source.size, self.mean_.size),
        )
        return by_column @ gather

    def _age_curves(self, X: sparse.csr_array) -> list[sparse.csr_array]:
        if not self.age_and_sex:
            return []
        age, sex = (X[:, [position]] for position in self.age_and_sex)
        basis = BSpline.design_matrix(age.toarray().ravel().clip(0, OLDEST), AGE_KNOTS, 2)
        # An unknown sex is half of each curve.
        female = np.where(np.diff(sex.indptr) > 0, sex.toarray().ravel(), 0.5)
        return [sparse.diags_array(SPLINE_SCALE * part) @ basis for part in (female, 1 - female)]


def _compress(values: np.ndarray, log_unit: np.ndarray) -> None:
    """A signed logarithm, in place, of the values that have a unit for it."""
    logged = np.flatnonzero(log_unit)
    values[logged] = np.arcsinh(values[logged] / log_unit[logged])


def _summarise(values: np.ndarray) -> tuple[float, ...]:
    if not values.size:
        return (0.0,) * 5
    values = np.sort(values.astype(np.float64))
    trimmed = int(CAP * values.size)
    low, high = values[trimmed], values[-1 - trimmed]
    # A rare count is constant between those quantiles, and capping would erase it.
    if low == high:
        low, high = values[0], values[-1]
    if low == high:
        return low, high, 0.0, low, 0.0
    capped = values.clip(low, high)
    centred = capped - capped.mean()
    squared = centred * centred
    is_skewed = np.mean(squared * centred) > squared.mean() ** 1.5
    log_unit = np.median(np.abs(capped[capped != 0])) / 2 if is_skewed else 0.0
    _compress(capped, np.full(capped.size, log_unit))
    return low, high, log_unit, capped.mean(), capped.std()
