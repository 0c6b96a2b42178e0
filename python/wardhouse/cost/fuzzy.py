"""Fuzzy c-means (Bezdek), with the Xie-Beni index to choose the number of clusters."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from wardhouse.parameters import ARRAY, AT_LEAST_ZERO, COUNT, NONE, check_parameters, number

# Rows are worked through in blocks that stay in the processor's cache.
BLOCK = 4096
# The least squared distance, for a row that lies on a centre.
NEAREST = 1e-30
CONSTRAINTS = {
    "n_clusters": COUNT,
    "fuzziness": number("a number above 1", lambda value: 1 < value < np.inf),
    "tol": AT_LEAST_ZERO,
    "max_iter": COUNT,
    "init": ARRAY | NONE,
}


class FuzzyCMeans(ClusterMixin, BaseEstimator):
    """Stops when no centre moves by more than `tol`, in the units of `X`.

    Without `init`, the first centres are the means of equal slices along the first principal axis,
    so there is no randomness.
    """

    def __init__(
        self,
        n_clusters: int = 3,
        fuzziness: float = 2.0,
        tol: float = 1e-4,
        max_iter: int = 300,
        init: np.ndarray | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.fuzziness = fuzziness
        self.tol = tol
        self.max_iter = max_iter
        self.init = init

    def fit(self, X: Any, y: None = None) -> Self:
        check_parameters(self.get_params(), CONSTRAINTS)
        X = validate_data(self, X, dtype=np.float64, ensure_min_samples=self.n_clusters)
        mean = X.mean(axis=0)
        blocks = _blocks(X - mean)
        start = _slices(X - mean, self.n_clusters) if self.init is None else self.init - mean
        centres, self.n_iter_ = self._iterate(blocks, start)
        self.cluster_centers_ = centres + mean
        labels, self.objective_ = [], 0.0
        for distance, membership in self._memberships(blocks, centres):
            labels.append(membership.argmax(axis=0))
            self.objective_ += float((membership**self.fuzziness * distance).sum())
        self.labels_ = np.concatenate(labels)
        gaps = ((centres[:, None] - centres) ** 2).sum(axis=2)[np.triu_indices(len(centres), 1)]
        # Xie and Beni, 1991: compactness over separation. Lower is better.
        self.xie_beni_ = self.objective_ / len(X) / max(gaps.min(initial=np.inf), NEAREST)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Rows by clusters: memberships, which add up to 1."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        middle = self.cluster_centers_.mean(axis=0)
        found = self._memberships(_blocks(X - middle), self.cluster_centers_ - middle)
        return np.hstack([membership for _, membership in found]).T

    def predict(self, X: Any) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def _iterate(self, blocks: list[np.ndarray], centres: np.ndarray) -> tuple[np.ndarray, int]:
        for done in range(1, self.max_iter + 1):
            sums = np.zeros((len(centres), len(blocks[0])))
            for block, (_, weight) in zip(blocks, self._memberships(blocks, centres), strict=True):
                weight **= self.fuzziness
                sums += weight @ block.T
            before, centres = centres, sums[:, :-2] / sums[:, -2:-1]
            if np.abs(centres - before).max() <= self.tol:
                return centres, done
        return centres, self.max_iter

    def _memberships(
        self, blocks: list[np.ndarray], centres: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each block, squared distances and memberships, as clusters by rows."""
        terms = np.ones((len(centres), len(blocks[0])))
        terms[:, :-2], terms[:, -2] = -2 * centres, (centres * centres).sum(axis=1)
        for block in blocks:
            distance = np.maximum(terms @ block, NEAREST)
            if self.fuzziness == 2:
                closeness = 1 / distance
            else:
                closeness = (distance.min(axis=0) / distance) ** (1 / (self.fuzziness - 1))
            closeness /= closeness.sum(axis=0)
            yield distance, closeness


def _blocks(X: np.ndarray) -> list[np.ndarray]:
    """Each row as a column (x, 1, |x|²), so that one product gives distances and another sums."""
    parts = (X[start : start + BLOCK] for start in range(0, len(X), BLOCK))
    return [
        np.ascontiguousarray(np.vstack([part.T, np.ones(len(part)), (part * part).sum(axis=1)]))
        for part in parts
    ]


def _slices(centred: np.ndarray, count: int) -> np.ndarray:
    axis = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1]
    order = np.argsort(centred @ axis, kind="stable")
    return np.array([centred[rows].mean(axis=0) for rows in np.array_split(order, count)])
