"""What our scikit-learn estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.multiclass import check_classification_targets, type_of_target


def row_weights(sample_weight: ArrayLike | None, rows: int) -> np.ndarray:
    if sample_weight is None or isinstance(sample_weight, int | float):
        sample_weight = np.full(rows, 1 if sample_weight is None else sample_weight)
    weight = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weight.shape != (rows,) or not weight.any():
        raise ValueError("sample_weight needs one weight for each row, and not all zero.")
    return weight


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """A subclass has `fit`, and a `decision_function` that gives log-odds."""

    def predict_proba(self, X: Any) -> np.ndarray:
        probability = expit(self.decision_function(X))
        return np.column_stack([1 - probability, probability])

    def predict(self, X: Any) -> np.ndarray:
        is_event = self.decision_function(X) > 0
        return self.classes_[is_event.astype(int)]

    def _targets_and_weights(
        self, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[np.ndarray, np.ndarray]:
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise ValueError("Only binary classification is supported.")
        self.classes_, events = np.unique(y, return_inverse=True)
        weight = row_weights(sample_weight, events.size)
        if np.unique(events[weight > 0]).size < 2:
            raise ValueError("Both outcomes are needed, and the rows have only one class.")
        return events, weight

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
