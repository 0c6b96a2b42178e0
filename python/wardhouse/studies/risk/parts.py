"""The study's data, split into the parts that each step may see."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import duckdb
import numpy as np
import polars as pl

from wardhouse.display.counts import SMALLEST_COUNT
from wardhouse.errors import DataError, UsageError
from wardhouse.learners.examples import Examples, assign_folds, rarer_class_size, weighted_labels
from wardhouse.settings.base import suggestion
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.features import Feature, FeatureMarts

# People with the outcome, and without it. Validation gets 16 of them.
MIN_TO_STUDY = 100
MOST_LATER_YEARS = 2
TEST = "test"


@dataclass(frozen=True)
class Parts:
    outcome: str
    settings: RiskSettings
    features: list[Feature]
    # Training and validation together: what the finalists are refitted on.
    development: Examples
    # The test set, then each later year.
    unseen: dict[str, Examples]

    @classmethod
    def read(cls, connection: duckdb.DuckDBPyConnection, outcome: str) -> Self:
        tasks = connection.table("ml.tasks").pl()["task"].to_list()
        if outcome not in tasks:
            raise UsageError(
                f"The warehouse has no outcome '{outcome}'. {suggestion(outcome, tasks)}"
            )
        rows = connection.sql(
            "from ml.risk_examples where outcome = ? order by year_end, person_key, as_of",
            params=[outcome],
        ).pl()
        development, unseen = split(weighted_labels(rows), outcome)
        marts = FeatureMarts(connection, "marts.patient_features", "marts.patient_code_features")
        features = marts.vocabulary(development)

        def examples(part: pl.DataFrame) -> Examples:
            return Examples(part, marts.matrix(part, features))

        unseen_examples = {name: examples(part) for name, part in unseen.items()}
        settings = _limits(connection, outcome)
        return cls(outcome, settings, features, examples(development), unseen_examples)

    @cached_property
    def training(self) -> Examples:
        return self.development.where(~_is_fifth(self.development.rows))

    @cached_property
    def validation(self) -> Examples:
        return self.development.where(_is_fifth(self.development.rows))

    def fingerprint(self, *context: object) -> str:
        """Changes with any row, feature or setting, and with `context`."""
        named = self.features, self.settings, list(self.unseen), context
        digest = hashlib.sha256(repr(named).encode())
        for part in (self.development, *self.unseen.values()):
            X = part.X
            for array in (X.indptr, X.indices, X.data, part.y, part.weight, part.person):
                digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:32]


def split(rows: pl.DataFrame, outcome: str) -> tuple[pl.DataFrame, dict[str, pl.DataFrame]]:
    """The rows to develop on, and those to keep unseen.

    The latest year is held out, and the one before it too if two would be left to study on.
    """
    if rarer_class_size(rows) < MIN_TO_STUDY:
        raise DataError(
            f"The study takes {MIN_TO_STUDY} patients with the outcome ({outcome}) and as many "
            "without it, and the warehouse has fewer. Build it from more patients or more years."
        )
    later: dict[str, pl.DataFrame] = {}
    while len(later) < MOST_LATER_YEARS:
        year_end = rows["year_end"].sort()[-1]
        latest = rows.filter(year_end=year_end)
        # Outcomes still open at the later year's cut-off could not have been learnt from.
        past = rows.filter(pl.col("year_end") < year_end, pl.col("ends") <= latest["as_of"].min())
        if (
            past["year_end"].n_unique() <= len(later)
            or rarer_class_size(past) < MIN_TO_STUDY
            or rarer_class_size(latest) < SMALLEST_COUNT
        ):
            break
        rows, later = past, {f"year {year_end.year}": latest} | later
    is_test = _is_fifth(rows)
    return rows.filter(~is_test), {TEST: rows.filter(is_test)} | later


def _is_fifth(rows: pl.DataFrame) -> np.ndarray:
    return assign_folds(rows, 5) == 0


def _limits(connection: duckdb.DuckDBPyConnection, outcome: str) -> RiskSettings:
    """The default settings, with the limit on missed events that the build's model has."""
    query = "select settings from ml.models where task = ?"
    stored = connection.execute(query, [outcome]).fetchall()
    risk = json.loads(stored[0][0])["risk"] if stored else {}
    return RiskSettings(
        **{key: risk[key] for key in risk.keys() & {"max_missed_share", "confidence"}}
    )
