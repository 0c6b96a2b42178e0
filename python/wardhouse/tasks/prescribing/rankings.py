"""Reduce blocks of scores to each visit's best drugs, and to where its own drugs were placed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from wardhouse.tasks.prescribing.model import Block

TOP = 10


def best_of(scores: np.ndarray, count: int) -> np.ndarray:
    """Each row's best columns in order. Ties go to the earlier column, the commoner drug."""
    count = min(count, scores.shape[1])
    cut = np.partition(scores, -count, axis=1)[:, [-count]]
    visit, drug = np.nonzero(scores >= cut)
    order = np.lexsort((-scores[visit, drug], visit))
    starts = np.searchsorted(visit, np.arange(len(scores)))
    return drug[order][starts[:, None] + np.arange(count)]


@dataclass(frozen=True)
class Rankings:
    """`drug` and `score` are visits by rank. `place` is the rank of each true drug, from 1."""

    drug: np.ndarray
    score: np.ndarray
    place: sparse.csr_array

    @classmethod
    def of(cls, blocks: Iterable[Block], prescribed: sparse.csr_array) -> Self:
        visits, drugs = prescribed.shape
        drug = np.zeros((visits, min(TOP, drugs)), np.int32)
        score, place = np.zeros(drug.shape, np.float32), prescribed.astype(np.int32)
        entry = sparse.csr_array((np.arange(place.nnz), place.indices, place.indptr), place.shape)
        for rows, scores in blocks:
            drug[rows] = best_of(scores, TOP)
            score[rows] = np.take_along_axis(scores, drug[rows], axis=1)
            true = entry[rows].tocoo()
            rivals, own = scores[true.row], scores[true.row, true.col][:, None]
            is_ahead = (rivals > own) | ((rivals == own) & (np.arange(drugs) < true.col[:, None]))
            place.data[true.data] = is_ahead.sum(axis=1) + 1
        return cls(drug, score, place)

    @classmethod
    def joined(cls, parts: list[Self], rows: np.ndarray) -> Self:
        """`rows` are the places of the parts' visits, one part after another."""
        order = np.argsort(rows)
        return cls(
            np.concatenate([part.drug for part in parts])[order],
            np.concatenate([part.score for part in parts])[order],
            sparse.vstack([part.place for part in parts], format="csr")[order],
        )

    def hits(self) -> np.ndarray:
        """Whether each of the best drugs was prescribed."""
        true, found = self.place.tocoo(), np.zeros(self.drug.shape, bool)
        is_listed = true.data <= self.drug.shape[1]
        found[true.row[is_listed], true.data[is_listed] - 1] = True
        return found


def shares_found(place: sparse.csr_array, drug_counts: np.ndarray) -> dict[str, np.ndarray]:
    """For each visit. `drug_counts` includes drugs unseen in training, which are thus misses."""
    true = place.tocoo()
    limits = {"top_k_accuracy": drug_counts[true.row], "recall_at_5": 5, "recall_at_10": 10}
    return {
        name: np.bincount(true.row, true.data <= limit, drug_counts.size) / drug_counts.clip(1)
        for name, limit in limits.items()
    }


def best_threshold(score: np.ndarray, is_hit: np.ndarray, prescriptions: int) -> float:
    """The score at and above which suggestions have the best F1."""
    order = np.argsort(-score, axis=None, kind="stable")
    falling, found = score.ravel()[order], np.cumsum(is_hit.ravel()[order])
    ends = np.flatnonzero(np.diff(falling, append=-np.inf))
    return float(falling[ends[np.argmax(found[ends] / (ends + 1 + prescriptions))]])
