"""Fit recipes and score them on validation, keeping each result for a resumed run."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from time import monotonic
from typing import Any, Self, TypeVar

import numpy as np
from scipy.special import expit

from wardhouse.evaluation.metrics import measure
from wardhouse.learners.base import Learner
from wardhouse.learners.catalogue import members_of
from wardhouse.learners.cross_fitting import cross_fit
from wardhouse.learners.examples import Examples
from wardhouse.parallel import in_parallel
from wardhouse.storage.checkpoints import Checkpoints
from wardhouse.storage.study_tables import Progress
from wardhouse.studies.risk.imbalance import UNTREATED, Imbalance
from wardhouse.studies.risk.parts import Parts
from wardhouse.studies.risk.plan import Options
from wardhouse.tasks.risk.model import assemble
from wardhouse.tasks.risk.training import Trainer

T = TypeVar("T")
R = TypeVar("R")

ENSEMBLE = "ensemble"
SECONDS_BETWEEN_LINES = 15


@dataclass(frozen=True)
class Recipe:
    # What the tables call it.
    model: str
    learner: str
    options: Options
    imbalance: Imbalance = UNTREATED

    def __str__(self) -> str:
        return self.model if self.imbalance == UNTREATED else f"{self.model} + {self.imbalance}"

    def having(self, **options: Any) -> Self:
        return replace(self, options=self.options | options)

    @property
    def options_text(self) -> str:
        """As a settings file takes them."""
        return json.dumps(self.options).replace('"', "")


@dataclass(frozen=True, eq=False)
class Attempt:
    """A recipe fitted on the training rows, and how it did on validation."""

    recipe: Recipe
    as_fitted: np.ndarray
    probability: np.ndarray
    auc: float
    fpr: float
    features_kept: int | None = None


def best(attempts: Sequence[Attempt]) -> Attempt:
    """The thesis's criterion: the fewest false alarms within the limit on missed events."""
    return min(attempts, key=lambda attempt: (attempt.fpr, -attempt.auc))


@dataclass(frozen=True)
class Evaluator:
    parts: Parts
    checkpoints: Checkpoints
    progress: Progress

    def make(self, recipe: Recipe) -> Learner:
        return self._trainer(recipe).make(recipe.learner)

    def fit(self, recipe: Recipe, seen: Examples, *unseen: Examples) -> dict[str, Any]:
        """Its `probabilities` for each of `unseen`, and whatever else the tables need of it."""
        if recipe.learner == ENSEMBLE:
            shares = members_of(ENSEMBLE)
            blend = assemble(
                cross_fit(seen, list(shares), self._trainer(recipe).make), shares, seen
            )
            probabilities = [blend.predict(part.X) for part in unseen]
            return {"probabilities": probabilities, "event_scores": blend.event_scores}
        treated, correction = recipe.imbalance.apply(seen)
        learner = self.make(recipe).fit(treated.X, treated.y, treated.weight)
        return {
            "probabilities": [expit(learner.decision_function(p.X) + correction) for p in unseen],
            "weights": learner.feature_weights() if recipe.learner == "lasso" else None,
        }

    def validate(self, recipe: Recipe) -> np.ndarray:
        def compute() -> np.ndarray:
            return self.fit(recipe, self.parts.training, self.parts.validation)["probabilities"][0]

        return self.checkpoints.recall(f"validate {recipe!r}", compute)

    def attempt(self, recipe: Recipe, as_fitted: np.ndarray) -> Attempt:
        rows, limit = self.parts.validation, self.parts.settings.max_missed_share
        probability = recipe.imbalance.levelled(as_fitted, rows, as_fitted)
        found = measure(rows.y, probability, rows.weight[None, :], max_missed=limit)
        return Attempt(
            recipe, as_fitted, probability, found["auc"][0], found["fpr_at_miss_limit"][0]
        )

    def each(self, stage: str, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """Run a stage's jobs side by side, saying now and then how far it has come."""
        self.progress(f"{stage}: {len(items)} to fit")
        finished, started = count(1), monotonic()
        last_said = started

        def job(item: T) -> R:
            nonlocal last_said
            result, done, now = function(item), next(finished), monotonic()
            if now - last_said >= SECONDS_BETWEEN_LINES and done < len(items):
                last_said = now
                self.progress(f"  {done} of {len(items)} after {now - started:.0f} s")
            return result

        return in_parallel(job, items)

    def _trainer(self, recipe: Recipe) -> Trainer:
        own = {"learner": recipe.learner, "options": recipe.options}
        return Trainer(self.parts.features, self.parts.settings.model_copy(update=own), 0)
