"""The chance that a visit ends with any prescription at all."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import logit

from wardhouse.tasks.prescribing.correction import Correction
from wardhouse.tasks.prescribing.encoding import Encoded
from wardhouse.tasks.prescribing.evidence import ridge_weights
from wardhouse.tasks.prescribing.ranker import FOLDS


@dataclass(frozen=True)
class AnyDrug:
    weights: np.ndarray
    # None if every visit had a prescription, as in a pharmacy's data.
    correction: Correction | None

    @classmethod
    def fit_folds(cls, visits: Encoded, y: np.ndarray, fold: np.ndarray) -> list[Self]:
        """A model without each fold, and last the one of them all."""
        if y.all():
            return [cls(np.zeros(0), None)] * (FOLDS + 1)
        targets = sparse.csr_array(y[:, None].astype(np.float32))
        samples = [np.flatnonzero(fold != held) for held in range(FOLDS)]
        weights = [ridge_weights(visits.terms[rows], targets[rows]).ravel() for rows in samples]
        weights.append(np.mean(weights, axis=0))
        first = (visits.terms @ np.column_stack(weights))[np.arange(fold.size), fold]
        whole = Correction.learn(_inputs(first, visits), y, np.ones(y.size), fold % 2)
        corrections = [*(whole.without(held % 2) for held in range(FOLDS)), whole]
        return [cls(*parts) for parts in zip(weights, corrections, strict=True)]

    def predict(self, visits: Encoded) -> np.ndarray:
        if self.correction is None:
            return np.ones(len(visits))
        return self.correction.predict(_inputs(visits.terms @ self.weights, visits))


def _inputs(first: np.ndarray, visits: Encoded) -> np.ndarray:
    return np.column_stack([first, logit(first.clip(0.02, 0.98)), visits.numbers])
