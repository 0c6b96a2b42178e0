"""Which features a model leans on, and whether they or the outcome rate have moved."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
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
# Rows are alike when their months of history fall in the same band. These start the later bands.
HISTORY_BANDS = [3, 6, 9, 12, 18, 24, 30, 36]
# A band with fewer training rows is nothing to compare with.
FEWEST_ALIKE = 50


@dataclass(frozen=True)
class Reference:
    """The training data, as far as drift is measured against it."""

    importance: np.ndarray
    monitored: list[int]
    profiles: list[Profile]
    # For each profile, one for each band of history. Empty in a model of format 1.
    by_history: list[list[Profile]]
    rows: int
    events: int

    @classmethod
    def of(
        cls, model: RiskModel, examples: Examples, features: list[Feature], labels: pl.Series
    ) -> Self:
        """`examples` are what the learners saw, and `labels` the whole horizon's outcomes."""
        rows = examples.rows.height
        sample = np.random.default_rng(0).permutation(rows)[:IMPORTANCE_ROWS]
        moved = np.abs(model.contributions(examples.X[sample])).mean(axis=0, dtype=np.float64)
        importance = moved / (moved.sum() or 1)
        monitored = np.flatnonzero(importance >= MIN_IMPORTANCE).tolist()
        profiles, by_history = [], []
        for column, at, values in _columns(examples.X, monitored):
            band = _history_bands(examples.rows, features[column])
            whole = Profile.of(values, rows)
            sizes = np.bincount(band, minlength=len(HISTORY_BANDS) + 1)
            profiles.append(whole)
            by_history.append(
                [whole.of_part(values[band[at] == b], n) for b, n in enumerate(sizes)]
            )
        return cls(importance, monitored, profiles, by_history, labels.len(), int(labels.sum()))

    def feature_drift(self, latest: Examples, features: list[Feature]) -> Iterator[dict[str, Any]]:
        """Like with like: a feature is lower by nature in rows that have less history to count."""
        for place, (column, at, values) in enumerate(_columns(latest.X, self.monitored)):
            feature, profile, rows = features[column], self.profiles[place], latest.rows.height
            if self.by_history:
                parts, band = self.by_history[place], _history_bands(latest.rows, feature)
                known = _bands_learnt_from(parts)
                sizes = np.bincount(band, minlength=len(parts))[known]
                if not sizes.any():
                    continue
                profile = Profile.mixed([parts[b] for b in known], sizes)
                values, rows = values[np.isin(band[at], known)], int(sizes.sum())
            shift = profile.compare(values, rows, feature.is_zero_if_unrecorded)
            yield feature._asdict() | vars(shift)

    def importance_beyond_training(self, latest: Examples, features: list[Feature]) -> float:
        """That of the features which count more history, for most, than was learnt from."""
        return sum(
            float(self.importance[column])
            for column, parts in zip(self.monitored, self.by_history, strict=False)
            if np.median(_history_bands(latest.rows, features[column]))
            > max(_bands_learnt_from(parts), default=len(parts))
        )

    def missing_features(self, X: sparse.csr_array) -> list[int]:
        """The features that new data lacks altogether, the most important first."""
        gone = [
            column
            for profile, (column, _, values) in zip(
                self.profiles, _columns(X, self.monitored), strict=True
            )
            if profile.mean
            and not values.any()
            and profile.recorded_share * X.shape[0] >= EXPECTED_TO_BE_SEEN
        ]
        return sorted(gone, key=lambda column: -self.importance[column])


def rate_drift(rows: pl.DataFrame, events: int = 0, seen: int = 0) -> Iterator[dict[str, Any]]:
    """Each labelled year against all before it, starting from `events` in `seen` rows."""
    years = rows.group_by("year_end").agg(pl.col("label").sum(), pl.len()).sort("year_end")
    for as_of, year_events, year_rows in years.iter_rows():
        if seen:
            shift = compare_rates(events, seen, year_events, year_rows)
            yield {"family": "outcome_rate", "name": as_of.isoformat(), **vars(shift)}
        events, seen = events + year_events, seen + year_rows


def _bands_learnt_from(parts: list[Profile]) -> list[int]:
    return [band for band, part in enumerate(parts) if part.counts.sum() >= FEWEST_ALIKE]


def _history_bands(rows: pl.DataFrame, feature: Feature) -> np.ndarray:
    months = rows["history_months"].clip(upper_bound=feature.months_back).to_numpy()
    return np.searchsorted(HISTORY_BANDS, months, side="right")


def _columns(
    X: sparse.csr_array, wanted: list[int]
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each column, with the rows that have it and their values."""
    by_column = sparse.csc_array(X[:, wanted])
    for column, (start, end) in zip(wanted, pairwise(by_column.indptr), strict=True):
        yield column, by_column.indices[start:end], by_column.data[start:end]
