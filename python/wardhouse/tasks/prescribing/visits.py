"""Visits with their diagnoses, earlier drugs and own drugs, and the ways to split them."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Self

import numpy as np
import polars as pl

from wardhouse.learners.examples import person_numbers

LEVELS = ("drug_group", "substance", "product")
ADULT_AGE = 18
# Folds follow doctors only if the busiest has less than this share of the visits.
BUSIEST_PROVIDER = 0.03

HISTORY = {"visit_id": pl.String, "level": pl.String, "drug": pl.String}
LABELS = HISTORY | {"substance": pl.String, "drug_group": pl.String}
HABITS = HISTORY | dict.fromkeys(["provider_id", "system", "category", "chapter"], pl.String)


@dataclass(frozen=True)
class Visits:
    """The `ml.prescribing_*` tables. In the long ones, `row` is the visit's place in `rows`."""

    rows: pl.DataFrame
    diagnoses: pl.DataFrame
    history: pl.DataFrame
    labels: pl.DataFrame
    # Of the doctors, and so not tied to `rows`.
    habits: pl.DataFrame

    @classmethod
    def of(
        cls,
        rows: pl.DataFrame,
        diagnoses: pl.DataFrame,
        history: pl.DataFrame,
        labels: pl.DataFrame | None = None,
        habits: pl.DataFrame | None = None,
    ) -> Self:
        """Puts all in an order of its own, so that no result depends on the order given."""
        rows = rows.sort("person_key", "start_date", "visit_id")
        place = rows.select("visit_id").with_row_index("row")

        def placed(table: pl.DataFrame, *order: str) -> pl.DataFrame:
            return table.join(place, on="visit_id").drop("visit_id").sort("row", *order)

        return cls(
            rows,
            placed(diagnoses, "system", "code"),
            placed(history, "level", "drug"),
            placed(pl.DataFrame(schema=LABELS) if labels is None else labels, "level", "drug"),
            pl.DataFrame(schema=HABITS) if habits is None else habits,
        )

    @classmethod
    def published(cls, connection: Any) -> Self:
        parts = ["visits", "diagnoses", "history", "labels"]
        # A warehouse of format 1 has no habits.
        if connection.sql(
            "from duckdb_tables() where table_name = 'prescribing_habits'"
        ).fetchall():
            parts.append("habits")
        return cls.of(*(connection.sql(f"from ml.prescribing_{part}").pl() for part in parts))

    def __len__(self) -> int:
        return self.rows.height

    def where(self, mask: np.ndarray) -> Self:
        place = (np.cumsum(mask) - 1).astype(np.uint32)

        def kept(table: pl.DataFrame) -> pl.DataFrame:
            row = table["row"].to_numpy()
            return table.filter(mask[row]).with_columns(row=place[row[mask[row]]])

        diagnoses, history, labels = map(kept, (self.diagnoses, self.history, self.labels))
        return type(self)(self.rows.filter(mask), diagnoses, history, labels, self.habits)

    def column(self, name: str) -> np.ndarray:
        return self.rows[name].to_numpy()

    def drug_counts(self, level: str | None = None) -> np.ndarray:
        labels = self.labels.filter(level=level) if level else self.labels
        return np.bincount(labels["row"].to_numpy(), minlength=len(self))

    def age_groups(self) -> dict[str, np.ndarray]:
        is_child = self.column("age") < ADULT_AGE
        return {"all": np.ones(len(self), bool), "children": is_child, "adults": ~is_child}

    def fingerprints(self) -> np.ndarray:
        """The same for a visit in every build. Its id alone may recur in another year's data."""
        text = self.rows.select(pl.concat_str("person_key", "start_date", "visit_id")).to_series()
        digests = b"".join(blake2b(each.encode(), digest_size=8).digest() for each in text)
        return np.frombuffer(digests, "<i8")

    def clusters(self) -> np.ndarray:
        """A number for visits that are alike beyond their features: those of one patient.

        Where doctors are many, patients who first saw the same one are kept together too, since a
        doctor's habits on both sides of a split would flatter rare drugs.
        """
        first = pl.col("provider_id").first().over("person_key")
        unit = self.rows.select(pl.coalesce(first, "person_key")).to_series()
        if unit.unique_counts().to_numpy().max(initial=0) >= BUSIEST_PROVIDER * len(self):
            unit = self.rows["person_key"]
        # Numbered in the order of their first patient's hash, which is as good as random.
        person = pl.DataFrame({"unit": unit, "person": person_numbers(self.rows)})
        order = person.select(pl.col("person").min().over("unit").rank("dense")).to_series()
        return order.to_numpy().astype(np.int64) - 1


def main_level(levels: Any) -> str:
    """The level that headline figures speak of."""
    return next(level for level in ("substance", "product", "drug_group") if level in levels)
