"""Make a sparse feature matrix fit for linear models and networks."""

from typing import Self, TypeVar

import numpy as np
from scipy import sparse
from scipy.interpolate import BSpline
from sklearn.base import BaseEstimator

Matrix = TypeVar("Matrix", np.ndarray, sparse.csr_array)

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
        self.low_, self.high_, self.log_unit_, self.mean_, self.scale_ = _summarise(by_column)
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

    def by_feature(self, by_column: Matrix) -> Matrix:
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


def _summarise(by_column: sparse.csc_array) -> np.ndarray:
    """Rows of each column's low and high cap, unit of its logarithm, mean and scale."""
    summaries, is_recorded = np.zeros((5, by_column.shape[1])), np.diff(by_column.indptr) > 0
    if not is_recorded.any():
        return summaries
    sizes, starts = np.diff(by_column.indptr)[is_recorded], by_column.indptr[:-1][is_recorded]
    values, lasts = by_column.data.astype(np.float64), starts + sizes - 1
    columns = np.split(values, starts[1:])
    for column in columns:
        column.sort()

    def mean(of: np.ndarray) -> np.ndarray:
        return np.add.reduceat(of, starts) / sizes

    trimmed = (CAP * sizes).astype(int)
    # A rare count is constant between those quantiles, and capping would erase it.
    trimmed[values[starts + trimmed] == values[lasts - trimmed]] = 0
    low, high = values[starts + trimmed], values[lasts - trimmed]
    values.clip(low.repeat(sizes), high.repeat(sizes), out=values)
    centred, varies = values - mean(values).repeat(sizes), low < high
    squared, log_unit = centred * centred, np.zeros(sizes.size)
    for at in np.flatnonzero(varies & (mean(squared * centred) > mean(squared) ** 1.5)):
        magnitudes = np.sort(np.abs(columns[at][columns[at] != 0]))
        middle = magnitudes.size // 2
        log_unit[at] = (magnitudes[middle] + magnitudes[~middle]) / 4
    _compress(values, log_unit.repeat(sizes))
    centre = np.where(varies, mean(values), low)
    scale = np.sqrt(mean((values - centre.repeat(sizes)) ** 2))
    summaries[:, is_recorded] = low, high, log_unit, centre, scale
    return summaries
