"""A trained model with all that is needed to use it on other data."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
import polars as pl

from wardhouse.evaluation.drift import Profile
from wardhouse.learners.examples import person_numbers
from wardhouse.rows import Row
from wardhouse.storage.artifacts import Part
from wardhouse.tasks.features import Feature
from wardhouse.tasks.protocol import ModelRecord
from wardhouse.tasks.risk.model import Births, Mothers, RiskModel
from wardhouse.tasks.risk.monitoring import Reference
from wardhouse.tasks.stored_learners import LEARNER_PARTS

# The fold whose fits know nothing of a row's outcome, or UNSEEN if that is all of them. Its index
# date need not be one that was trained on: a month later, the horizons still overlap.
UNSEEN = -1
FOLD_OF_ROW = f"case when as_of < last_day then fold else {UNSEEN} end"


@dataclass(frozen=True)
class TrainingFolds:
    """For each person trained on: their fold, and the last day that their outcomes reached."""

    people: np.ndarray
    folds: np.ndarray
    last_days: np.ndarray

    @classmethod
    def of(cls, rows: pl.DataFrame, fold: np.ndarray) -> Self:
        people = (
            rows.select(person=person_numbers(rows), fold=fold, day=pl.col("ends").cast(pl.Int32))
            .group_by("person")
            .agg(pl.col("fold").first().cast(pl.Int8), pl.col("day").max())
            .sort("person")
        )
        return cls(*(column.to_numpy() for column in people))

    def fold_of(self, rows: pl.DataFrame) -> np.ndarray:
        known = pl.DataFrame({"person": self.people, "fold": self.folds, "day": self.last_days})
        found = rows.select("as_of", person=person_numbers(rows)).join(
            known.with_columns(last_day=pl.col("day").cast(pl.Date)),
            on="person",
            how="left",
            maintain_order="left",
        )
        return found.select(pl.sql_expr(FOLD_OF_ROW)).to_series().to_numpy()


@dataclass(frozen=True)
class StoredModel:
    name: str
    model: RiskModel
    feature_names: list[tuple[str, str]]
    reference: Reference
    first_as_of: date
    last_as_of: date
    training_folds: TrainingFolds

    @property
    def features(self) -> list[Feature]:
        return [Feature(*pair) for pair in self.feature_names]

    def record(self) -> ModelRecord:
        features = [feature._asdict() for feature in self.features]
        rows, events = self.reference.rows, self.reference.events
        return ModelRecord(self.name, self.first_as_of, self.last_as_of, features, rows, events)

    def importance(self) -> list[Row]:
        return [
            {**feature._asdict(), "importance": float(share)}
            for feature, share in zip(self.features, self.reference.importance, strict=True)
            if share > 0
        ]


PARTS = (
    Part(
        "risk",
        StoredModel,
        "name model feature_names reference first_as_of last_as_of training_folds",
    ),
    Part("risk.blend", RiskModel, "fits shares intercept slope event_scores births"),
    Part("risk.births", Births, "mothers model"),
    Part("risk.mothers", Mothers, "age_and_sex youngest oldest"),
    Part("risk.reference", Reference, "importance monitored profiles by_history rows events"),
    Part("risk.profile", Profile, "edges counts mean"),
    Part("risk.folds", TrainingFolds, "people folds last_days"),
    *LEARNER_PARTS,
)
