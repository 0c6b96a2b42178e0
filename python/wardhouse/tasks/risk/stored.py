"""A trained model with all that is needed to use it on other data."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
import polars as pl

from wardhouse.evaluation.drift import Profile
from wardhouse.learners.catalogue import LEARNERS
from wardhouse.learners.design import LinearDesign
from wardhouse.learners.examples import person_numbers
from wardhouse.storage import artifacts
from wardhouse.tasks.features import Feature
from wardhouse.tasks.risk.model import RiskModel
from wardhouse.tasks.risk.monitoring import Reference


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
        """The fold whose fits know nothing of the row's outcome, or -1 if that is all of them.

        The cut-off need not be one that was trained on: a month later, the horizons still overlap.
        """
        person = person_numbers(rows)
        place = np.searchsorted(self.people, person).clip(max=self.people.size - 1)
        overlaps = rows["as_of"].cast(pl.Int32).to_numpy() < self.last_days[place]
        return np.where((self.people[place] == person) & overlaps, self.folds[place], -1)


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


def load_model(artifact: bytes) -> StoredModel:
    parts = [
        StoredModel,
        TrainingFolds,
        RiskModel,
        Reference,
        Profile,
        LinearDesign,
        *LEARNERS.values(),
    ]
    return artifacts.load_model(artifact, parts)
