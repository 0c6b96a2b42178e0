"""Make the levels agree: no product is likelier than its substance, nor that than its group."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import logit

from wardhouse.tasks.prescribing.correction import Correction
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.encoding import numbered
from wardhouse.tasks.prescribing.visits import Visits

# A drug falls under a name only if this share of its prescriptions do. A substance that is given
# under several groups may rightly be likelier than any one of them.
MIN_SHARE = 0.9
# Smaller chances than this are not recalibrated.
MIN_CHANCE = 0.01

# The features of some pairs of visit and drug, whether each was prescribed, and its half of folds.
Examples = tuple[np.ndarray, np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Parents:
    """For each drug of a level, the column of its parent in the `level` above, or -1."""

    level: str
    column: np.ndarray
    # For each parent, how many of its drugs a visit with it has, on average.
    drugs_per_visit: np.ndarray
    correction: Correction | None

    @classmethod
    def learn(cls, visits: Visits, drugs: Drugs, above: Drugs) -> Self:
        labels = visits.labels.filter(level=drugs.level)
        # A warehouse of format 1 does not give a product's substance.
        parent = pl.col(above.level) if above.level in labels else pl.lit(None, pl.String)
        parents = (
            labels.select("drug", parent=parent)
            .group_by("drug", "parent")
            .len()
            .filter(pl.col("len") >= MIN_SHARE * pl.col("len").sum().over("drug"))
            .join(numbered(above.names, "parent"), on="parent")
        )
        names = pl.DataFrame({"drug": drugs.names})
        placed = names.join(parents, "drug", "left", maintain_order="left")
        column = placed["number"].cast(pl.Int64).fill_null(-1).to_numpy()
        seen = drugs.prescribed(visits).sum(axis=0) @ _members(column, len(above))
        ratio = (seen + 1) / (above.prescribed(visits).sum(axis=0) + 1)
        return cls(above.level, column, ratio.astype(np.float32), None)

    def sibling_numbers(self) -> np.ndarray:
        """The same for drugs of one parent. A drug without one stands alone."""
        keys = np.where(self.column >= 0, self.column, -1 - np.arange(self.column.size))
        return np.unique(keys, return_inverse=True)[1].astype(np.int32)

    def examples(
        self, chance: np.ndarray, above: np.ndarray, prescribed: np.ndarray, fold: int
    ) -> Examples:
        _, is_listed, X = self._pooled(chance, above)
        return X, prescribed[is_listed] > 0, np.full(len(X), fold % 2)

    def calibrated(self, examples: list[Examples]) -> Self:
        X, y, half = map(np.concatenate, zip(*examples, strict=True))
        return replace(self, correction=Correction.learn(X, y, np.ones(y.size), half))

    def combined(self, chance: np.ndarray, above: np.ndarray, fold: int) -> np.ndarray:
        """The drugs' chances in the light of their parents'. `fold` is -1 for new visits."""
        pooled, is_listed, X = self._pooled(chance, above)
        if self.correction:
            correction = self.correction if fold < 0 else self.correction.without(fold % 2)
            pooled[is_listed] = correction.predict(X)
        return pooled

    def raised(self, chance: np.ndarray, above: np.ndarray) -> np.ndarray:
        """Each parent meets a likelier drug halfway. Capping alone would understate the drugs."""
        visit, drug = np.nonzero((self.column >= 0) & (chance > above[:, self.column]))
        parent, raised = (visit, self.column[drug]), above.copy()
        np.maximum.at(raised, parent, (chance[visit, drug] + above[parent]) / 2)
        return raised

    def capped(self, chance: np.ndarray, above: np.ndarray) -> np.ndarray:
        return np.where(self.column >= 0, np.minimum(chance, above[:, self.column]), chance)

    def _pooled(
        self, chance: np.ndarray, above: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The geometric mean of each drug's own chance and of its share of its parent's.

        Also which of these are to be recalibrated, and their features.
        """
        has_parent = self.column >= 0
        totals = (chance @ _members(self.column, above.shape[1])).clip(1e-12)
        scale = np.sqrt(above * self.drugs_per_visit / totals)
        pooled = np.where(has_parent, chance * scale[:, self.column], chance)
        is_listed = has_parent & (pooled >= MIN_CHANCE)
        visit, drug = np.nonzero(is_listed)
        parent = visit, self.column[drug]
        share = chance[is_listed] / totals[parent]
        chances = np.column_stack([pooled[is_listed], chance[is_listed], above[parent]])
        X = np.column_stack([logit(chances.clip(1e-4, 1 - 1e-4)), share, np.log(share)])
        return pooled, is_listed, X


def _members(column: np.ndarray, parents: int) -> sparse.csr_array:
    drugs = np.flatnonzero(column >= 0)
    ones = np.ones(drugs.size, np.float32)
    return sparse.csr_array((ones, (drugs, column[drugs])), (column.size, parents))
