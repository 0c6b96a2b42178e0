"""What each visit's doctor prescribed on earlier days."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.tasks.prescribing.encoding import matrix, numbered
from wardhouse.tasks.prescribing.visits import Visits

# A visit sees at most this many of its doctor's latest visits with a drug, from this many days.
MAX_VISITS = 200
MAX_DAYS = 365
# Those visits are counted all together, and where the main diagnosis agrees in each of these.
LIKENESS = ("chapter", "category")


@dataclass(frozen=True)
class Counted:
    """For each visit, some of its doctor's earlier visits, and how many of them had each drug."""

    visits: np.ndarray
    drugs: np.ndarray


@dataclass(frozen=True)
class Habits:
    """The doctors' past visits are in order of doctor and day, and each visit sees one run."""

    prescribed: sparse.csr_array
    past_kinds: np.ndarray
    first: np.ndarray
    count: np.ndarray
    kinds: np.ndarray

    @classmethod
    def of(cls, visits: Visits, level: str, names: list[str]) -> Self | None:
        """None if no doctor has a past."""
        given = visits.habits.filter(level=level)
        if given.is_empty():
            return None
        key = ["provider_id", "known_date", "visit_id"]
        past = given.unique(key).sort(key).with_row_index("row")
        known = given.join(numbered(names, "drug"), on="drug").join(
            past.select(*key, "row"), on=key
        )
        main = visits.diagnoses.sort(~pl.col("is_main"), "system", "code").unique(
            "row", keep="first"
        )
        own = visits.rows.with_row_index("row").join(main, "row", "left", maintain_order="left")
        described = ["provider_id", "system", *LIKENESS]
        both = pl.concat(
            [past.select(*described, day="known_date"), own.select(*described, day="start_date")]
        )
        # A unique doctor and day as one number, with room for any date between two doctors.
        doctor = pl.col("provider_id").rank("dense").fill_null(0).cast(pl.Int64)
        time = both.select(doctor * 10**7 + pl.col("day").cast(pl.Int64)).to_series().to_numpy()
        kinds = both.select(
            pl.concat_str("system", name, separator=":").rank("dense").fill_null(0).alias(name)
            for name in LIKENESS
        ).to_numpy()
        then, now = np.split(time, [past.height])
        end = np.searchsorted(then, now)
        first = np.maximum(np.searchsorted(then, now - MAX_DAYS), end - MAX_VISITS)
        prescribed = matrix(known, "number", None, (past.height, len(names)))
        return cls(prescribed, kinds[: past.height], first, end - first, kinds[past.height :])

    def take(self, rows: np.ndarray) -> Self:
        own = self.first[rows], self.count[rows], self.kinds[rows]
        return type(self)(self.prescribed, self.past_kinds, *own)

    def counted(self) -> list[Counted]:
        """For a block of visits: over all the earlier visits, then over those of each likeness."""
        ends = np.r_[0, np.cumsum(self.count)]
        past = np.arange(ends[-1]) + np.repeat(self.first - ends[:-1], self.count)
        kinds = np.repeat(self.kinds, self.count, axis=0)
        is_alike = (kinds == self.past_kinds[past]) & (kinds > 0)
        shape = self.count.size, self.prescribed.shape[0]
        seen = (
            sparse.csr_array((is_seen.astype(np.float32), past, ends), shape)
            for is_seen in (np.ones(past.size), *is_alike.T)
        )
        return [
            Counted(each.sum(axis=1)[:, None], (each @ self.prescribed).toarray()) for each in seen
        ]
