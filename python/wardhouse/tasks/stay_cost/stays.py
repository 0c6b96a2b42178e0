"""The stays that are analysed, with their factors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import duckdb
import numpy as np
import polars as pl

from wardhouse.learners.examples import person_numbers
from wardhouse.settings.costs import CATEGORIES

FOLDS = 5
SHARES = [f"{category}_share" for category in CATEGORIES]


@dataclass(frozen=True)
class Stays:
    """`rows` are of `marts.stays`. `entries` are of `marts.stay_factors`, by number of `row`."""

    rows: pl.DataFrame
    entries: pl.DataFrame

    @classmethod
    def read(cls, connection: duckdb.DuckDBPyConnection, stays: str, factors: str) -> Self:
        rows = connection.sql(f"""
            select
                * exclude (total_cost),
                total_cost::double as cost,
                md5(patient_id) as person_key
            from {stays}
            where total_cost > 0
            order by visit_id
        """).pl()
        connection.register("numbered_stays", rows.select("visit_id").with_row_index("row"))
        entries = connection.sql(f"""
            select row, factor_group, factor, level, value
            from {factors} inner join numbered_stays using (visit_id)
        """).pl()
        connection.unregister("numbered_stays")
        return cls(rows, entries)

    def __len__(self) -> int:
        return self.rows.height

    @cached_property
    def cost(self) -> np.ndarray:
        return self.rows["cost"].to_numpy()

    @cached_property
    def shares(self) -> np.ndarray:
        """Stays by categories; NaN where the bill is not itemised."""
        return self.rows.select(SHARES).to_numpy().clip(0, 1)

    @cached_property
    def numbers(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """For each numeric factor, the rows that have it and their values."""
        parts = self.entries.filter(level="").sort("row").partition_by("factor", as_dict=True)
        return {
            name: (part["row"].to_numpy(), part["value"].to_numpy())
            for (name,), part in parts.items()
        }

    @cached_property
    def person(self) -> np.ndarray:
        return person_numbers(self.rows)

    @cached_property
    def fold(self) -> np.ndarray:
        """Fixed by the patient's id, so a stored model also knows which fit never saw them."""
        return self.person % FOLDS

    @cached_property
    def rows_of_folds(self) -> dict[int, np.ndarray]:
        return {int(fold): np.flatnonzero(self.fold == fold) for fold in np.unique(self.fold)}

    @property
    def fingerprints(self) -> np.ndarray:
        return self.person + self.rows["start_date"].cast(pl.Int64).to_numpy()

    def positions_by(self, column: str) -> dict[str, np.ndarray]:
        groups = self.rows.with_row_index("row").group_by(column).agg("row").sort(column)
        return {name: rows.to_numpy() for name, rows in zip(*groups.get_columns(), strict=True)}
