"""The drugs of one level as the columns of sparse matrices."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.tasks.prescribing.encoding import matrix, numbered
from wardhouse.tasks.prescribing.habits import Habits
from wardhouse.tasks.prescribing.visits import Visits

# Of one level. Every visit is scored for every drug, and each drug has 10 kB of weights a fold.
MAX_DRUGS = 10_000


@dataclass(frozen=True)
class History:
    """The patient's earlier drugs, and the doctor's."""

    times: sparse.csr_array
    days_since: sparse.csr_array
    habits: Habits | None

    def take(self, rows: np.ndarray) -> Self:
        return type(self)(
            self.times[rows], self.days_since[rows], self.habits and self.habits.take(rows)
        )

    def has_habits(self) -> np.ndarray:
        return self.habits.count > 0 if self.habits else np.zeros(self.times.shape[0], bool)


@dataclass(frozen=True)
class Drugs:
    """The commonest comes first. A drug's group is the one it was most often prescribed under."""

    level: str
    names: list[str]
    groups: list[str | None]

    @classmethod
    def learn(cls, visits: Visits, level: str) -> Self:
        found = (
            visits.labels.filter(level=level)
            .group_by("drug")
            .agg(pl.len(), pl.col("drug_group").drop_nulls().mode().min())
            .sort("len", "drug", descending=[True, False])
            .head(MAX_DRUGS)
        )
        return cls(level, found["drug"].to_list(), found["drug_group"].to_list())

    def __len__(self) -> int:
        return len(self.names)

    def group_numbers(self) -> np.ndarray:
        """A drug of no known group is a group of its own."""
        keys = [group or f"\0{name}" for name, group in zip(self.names, self.groups, strict=True)]
        return pl.Series(keys, dtype=pl.String).rank("dense").to_numpy().astype(np.int32) - 1

    def prescribed(self, visits: Visits) -> sparse.csr_array:
        """Drugs that are not among these columns are left out."""
        return self.matrix_of(visits.labels, None, len(visits))

    def history(self, visits: Visits) -> History:
        return History(
            self.matrix_of(visits.history, "times", len(visits)),
            self.matrix_of(visits.history, "days_since", len(visits)),
            Habits.of(visits, self.level, self.names),
        )

    def matrix_of(self, table: pl.DataFrame, value: str | None, visits: int) -> sparse.csr_array:
        known = table.filter(level=self.level).join(numbered(self.names, "drug"), on="drug")
        return matrix(known, "number", value, (visits, len(self)))
