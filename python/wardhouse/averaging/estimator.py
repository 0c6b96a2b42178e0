"""Model averaging as a scikit-learn classifier."""

import warnings
from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted, validate_data

from wardhouse.averaging.diagnostics import fit_warnings
from wardhouse.averaging.fitting import Candidates, Penalty, Recipe, Weighting, fit_average
from wardhouse.estimators import BinaryClassifier
from wardhouse.parameters import ARRAY, COUNT, NONE, check_parameters, one_of

Column = int | str

CONSTRAINTS = {
    "always": ARRAY | NONE,
    "groups": ARRAY | NONE,
    "weighting": one_of(*get_args(Weighting)),
    "penalty": one_of(*get_args(Penalty)),
    "candidates": one_of(*get_args(Candidates)),
    "max_optional": COUNT | NONE,
}


class AveragingWarning(UserWarning):
    """A column could not be used as given, or the likelihood has no maximum."""


class LogisticAverage(BinaryClassifier):
    """A weighted average of logistic regressions on subsets of the columns.

    Parameters
    ----------
    always : the columns in every candidate, by position or by a data frame's names.
    groups : lists of optional columns that enter and leave together. The others do so alone.
    weighting : "optimal" minimises G(w) = deviance of the average + λ w·k; "smoothed" weighs each
        candidate by exp(-(its deviance + λ k) / 2).
    penalty : "aic" for λ = 2, "bic" for λ = log n. Sample weights count as repeated rows.
    candidates : "auto" takes every subset of up to 12 optional groups, and is "nested" past that.
        "nested" adds groups one at a time, best first. "screened" takes every subset of the best.
    max_optional : the most optional groups to use; by default 12 in subsets (never over 16) and
        40 nested.

    Attributes
    ----------
    coef_, intercept_ : the averaged model, in the units of X.
    candidates_ : candidates by columns, true where the candidate has the column.
    candidate_coef_, candidate_intercept_, weights_ : each candidate's fit and weight.
    separated_ : true for a candidate that has no maximum likelihood, and got a weak prior.
    inclusion_ : for each column, the weight of the candidates that have it.
    criterion_ : G at `weights_`.
    """

    def __init__(
        self,
        always: Sequence[Column] | None = None,
        groups: Sequence[Sequence[Column]] | None = None,
        weighting: Weighting = "optimal",
        penalty: Penalty = "aic",
        candidates: Candidates = "auto",
        max_optional: int | None = None,
    ) -> None:
        self.always = always
        self.groups = groups
        self.weighting = weighting
        self.penalty = penalty
        self.candidates = candidates
        self.max_optional = max_optional

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        check_parameters(self.get_params(), CONSTRAINTS)
        X, y = validate_data(self, X, y, dtype=np.float64)
        events, weight = self._targets_and_weights(y, sample_weight)
        if weight.min() < 0:
            raise ValueError("Negative values in `sample_weight`: each counts repeats of its row.")
        if not (counts := weight > 0).all():
            X, events, weight = X[counts], events[counts], weight[counts]
        width, recipe = X.shape[1], self._recipe()
        average = fit_average(X, events, weight, recipe)
        self.candidates_ = average.by_column(average.masks, width)
        self.candidate_coef_ = average.by_column(average.fits, width)
        self.candidate_intercept_ = average.fits[:, 0]
        self.separated_, self.weights_ = average.is_separated, average.weights
        self.coef_ = average.by_column(average.coef[None], width)
        self.intercept_ = average.coef[:1]
        self.inclusion_ = self.weights_ @ self.candidates_
        self.criterion_ = average.criterion
        names = getattr(self, "feature_names_in_", [f"x{at}" for at in range(width)])
        for message in fit_warnings(average, X, names):
            warnings.warn(message, AveragingWarning, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """The log-odds of the second class."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=np.float64)
        return X @ self.coef_[0] + self.intercept_[0]

    def _recipe(self) -> Recipe:
        always = list(self._positions(() if self.always is None else self.always))
        groups = [list(self._positions(g)) for g in (() if self.groups is None else self.groups)]
        named = [*always, *(column for group in groups for column in group)]
        if len(set(named)) < len(named):
            raise ValueError("A column is named twice in `always` and `groups`.")
        alone = [[column] for column in set(range(self.n_features_in_)).difference(named)]
        optional = sorted(group for group in [*groups, *alone] if group)
        return Recipe(
            always, optional, self.weighting, self.penalty, self.candidates, self.max_optional
        )

    def _positions(self, columns: Sequence[Column]) -> Iterator[int]:
        if isinstance(columns, str | Integral):
            raise ValueError(f"Give a list of columns for each group, not {columns!r}.")
        names = list(getattr(self, "feature_names_in_", []))
        for column in columns:
            is_position = isinstance(column, Integral) and not isinstance(column, bool)
            if is_position and 0 <= int(column) < self.n_features_in_:
                yield int(column)
            elif column in names:
                yield names.index(column)
            else:
                raise ValueError(f"X has no column {column!r}. Give a position, or a frame's name.")
