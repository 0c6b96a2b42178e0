"""What every learner shares."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from wardhouse.estimators import BinaryClassifier, row_weights
from wardhouse.parameters import Constraints, check_parameters

_ACCEPTED: dict[str, Any] = {
    "accept_sparse": "csr",
    "accept_large_sparse": True,
    "ensure_all_finite": "allow-nan",
    "dtype": [np.float32, np.float64],
}


def recorded_entries(X: Any) -> sparse.csr_array:
    if sparse.issparse(X):
        return sparse.csr_array(X)
    row, col = np.nonzero(~np.isnan(X))
    return sparse.csr_array((X[row, col], (row, col)), shape=X.shape)


class BaseLearner(BaseEstimator):
    """A subclass fits, gives a raw score and shares it out among the features."""

    # Fits to different rows may then use different features, so no one of them explains all.
    selects_features: ClassVar[bool] = False
    hyperparameters: ClassVar[Constraints] = {}

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self._fit(*self._training_rows(X, y, sample_weight))
        return self

    def raw_score(self, X: Any) -> np.ndarray:
        """On the scale that fits are averaged on: log-odds, or an amount itself."""
        return self._raw_score(self._checked(X)).astype(np.float64)

    def contributions(self, X: Any, exact: bool = False) -> np.ndarray:
        """Rows by features: how far each moves the raw score from a typical training row's."""
        return self._contributions(self._checked(X), exact)

    def _training_rows(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        check_parameters(self.get_params(), self.hyperparameters)
        X, y = validate_data(self, X, y, **_ACCEPTED)
        return recorded_entries(X), *self._targets_and_weights(y, sample_weight)

    def _checked(self, X: Any) -> sparse.csr_array:
        check_is_fitted(self)
        return recorded_entries(validate_data(self, X, reset=False, **_ACCEPTED))

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        raise NotImplementedError

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        raise NotImplementedError

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags


class Learner(BinaryClassifier, BaseLearner):
    """Of a yes-or-no outcome."""

    def decision_function(self, X: Any) -> np.ndarray:
        """The log-odds of the second class."""
        return self.raw_score(X)


class AmountLearner(RegressorMixin, BaseLearner):
    """Of the mean of an amount, such as a cost."""

    def predict(self, X: Any) -> np.ndarray:
        return self.raw_score(X)

    def _targets_and_weights(
        self, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[np.ndarray, np.ndarray]:
        amounts = np.asarray(y, np.float64)
        return amounts, row_weights(sample_weight, amounts.size)
