"""What is kept of a fitted model of next year's cost."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.learners.amount_blend import AmountBlend, Calibration
from wardhouse.learners.examples import Examples, person_numbers
from wardhouse.storage.artifacts import Part
from wardhouse.tasks.features import Feature
from wardhouse.tasks.patient_cost.model import CostModel
from wardhouse.tasks.patient_cost.trend import Trend, in_years
from wardhouse.tasks.stored_learners import LEARNER_PARTS

IMPORTANCE_ROWS = 2000
# A feature that this many members should have had, and none has, is missing from the input.
EXPECTED_TO_BE_SEEN = 20


@dataclass(frozen=True)
class StoredModel:
    model: CostModel
    feature_names: list[tuple[str, str]]
    importance: np.ndarray
    # For each feature, the share of examples in which it is not 0.
    prevalence: np.ndarray
    people: np.ndarray
    last_as_of: date

    @classmethod
    def of(cls, model: CostModel, features: list[Feature], examples: Examples) -> Self:
        rows, X = examples.rows, examples.X
        sample = np.random.default_rng(0).permutation(rows.height)[:IMPORTANCE_ROWS]
        deflated = model.deflated(X[sample], in_years(rows["year_end"])[sample])
        moved = np.abs(model.blend.contributions(deflated)).mean(axis=0)
        return cls(
            model,
            [(family, name) for family, name in features],
            moved / (moved.sum() or 1),
            X.count_nonzero(axis=0) / rows.height,
            np.unique(examples.person),
            rows["as_of"].sort()[-1],
        )

    @property
    def features(self) -> list[Feature]:
        return [Feature(*named) for named in self.feature_names]

    def unseen(self, rows: pl.DataFrame) -> pl.DataFrame:
        is_new = pl.Series(~np.isin(person_numbers(rows), self.people))
        return rows.filter(is_new | (rows["as_of"] > self.last_as_of))

    def missing_features(self, X: sparse.csr_array) -> dict[str, float]:
        """The importance of each that `X` lacks altogether, the highest first."""
        is_due = self.prevalence * X.shape[0] >= EXPECTED_TO_BE_SEEN
        is_gone = is_due & (X.count_nonzero(axis=0) == 0)
        order = np.argsort(-self.importance, kind="stable")
        return {" ".join(self.feature_names[k]): self.importance[k] for k in order if is_gone[k]}


PARTS = (
    Part(
        "patient_cost.stored",
        StoredModel,
        "model feature_names importance prevalence people last_as_of",
    ),
    Part("patient_cost.model", CostModel, "blend trend money factor"),
    Part("patient_cost.trend", Trend, "years log_levels drift"),
    Part("amount.blend", AmountBlend, "fits shares calibration"),
    Part("amount.calibration", Calibration, "scores means edges ratios"),
    *LEARNER_PARTS,
)
