"""Which features a model leans on, and whether they or the outcome rate have moved."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.evaluation.drift import Profile, compare_rates
from wardhouse.learners.examples import Examples
from wardhouse.tasks.features import Feature
from wardhouse.tasks.risk.model import RiskModel

IMPORTANCE_ROWS = 2000
# Drift in a feature that the model hardly uses does no harm.
MIN_IMPORTANCE = 0.005
# A feature that this many patients should have had, and none has, is missing from the input.
EXPECTED_TO_BE_SEEN = 20


@dataclass(frozen=True)
class Reference:
    """The training data, as far as drift is measured against it."""

    importance: np.ndarray
    monitored: list[int]
    profiles: list[Profile]
    rows: int
    events: int

    @classmethod
    def of(cls, model: RiskModel, examples: Examples) -> Self:
        rows = examples.rows.height
        sample = np.random.default_rng(0).permutation(rows)[:IMPORTANCE_ROWS]
        moved = np.abs(model.contributions(examples.X[sample])).mean(axis=0, dtype=np.float64)
        importance = moved / (moved.sum() or 1)
        monitored = np.flatnonzero(importance >= MIN_IMPORTANCE).tolist()
        profiles = [Profile.of(values, rows) for values in _columns(examples.X, monitored)]
        return cls(importance, monitored, profiles, rows, int(examples.y.sum()))

    def feature_drift(
        self, X: sparse.csr_array, features: list[Feature]
    ) -> Iterator[dict[str, Any]]:
        for column, profile, values in self._beside(X):
            family, name = features[column]
            yield {"family": family, "name": name, **vars(profile.compare(values, X.shape[0]))}

    def missing_features(self, X: sparse.csr_array) -> list[int]:
        """The features that new data lacks altogether, the most important first."""
        gone = [
            column
            for column, profile, values in self._beside(X)
            if profile.mean
            and not values.any()
            and profile.recorded_share * X.shape[0] >= EXPECTED_TO_BE_SEEN
        ]
        return sorted(gone, key=lambda column: -self.importance[column])

    def _beside(self, X: sparse.csr_array) -> Iterator[tuple[int, Profile, np.ndarray]]:
        return zip(self.monitored, self.profiles, _columns(X, self.monitored), strict=True)


def rate_drift(rows: pl.DataFrame, events: int = 0, seen: int = 0) -> Iterator[dict[str, Any]]:
    """Each labelled year against all before it, starting from `events` in `seen` rows."""
    years = rows.group_by("year_end").agg(pl.col("label").sum(), pl.len()).sort("year_end")
    for as_of, year_events, year_rows in years.iter_rows():
        if seen:
            shift = compare_rates(events, seen, year_events, year_rows)
            yield {"family": "outcome_rate", "name": as_of.isoformat(), **vars(shift)}
        events, seen = events + year_events, seen + year_rows


def _columns(X: sparse.csr_array, wanted: list[int]) -> list[np.ndarray]:
    if not wanted:
        return []
    by_column = sparse.csc_array(X[:, wanted])
    return np.split(by_column.data, by_column.indptr[1:-1])
