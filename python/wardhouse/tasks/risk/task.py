"""One outcome, from examples to results: train a model or take a stored one, and judge it."""

from dataclasses import dataclass, field

import polars as pl

from wardhouse.errors import DataError
from wardhouse.evaluation.threshold import events_needed
from wardhouse.learners.examples import MIN_TO_TRAIN, Examples, rarer_class_size, weighted_labels
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.features import Feature, FeatureMarts
from wardhouse.tasks.population import Population
from wardhouse.tasks.risk.assessment import (
    Holdout,
    Prediction,
    Row,
    capacity_table,
    held_out_scores,
    overall_metrics,
    risk_bands,
    subgroup_metrics,
)
from wardhouse.tasks.risk.monitoring import rate_drift
from wardhouse.tasks.risk.policy import flags, threshold_of
from wardhouse.tasks.risk.stored import StoredModel
from wardhouse.tasks.risk.training import Trainer

# A stored model is refused when new data lacks features that carry this much of it.
MAX_MISSING_IMPORTANCE = 1 / 3


@dataclass
class Result:
    status: str
    message: str
    stored: StoredModel | None = None
    metrics: list[Row] = field(default_factory=list)
    subgroups: list[Row] = field(default_factory=list)
    capacity: list[Row] = field(default_factory=list)
    bands: list[Row] = field(default_factory=list)
    drift: list[Row] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    held_out: pl.Series | None = None

    @property
    def has_drift(self) -> bool:
        return any(row["is_drift"] for row in self.drift)

    def add(self, holdout: Holdout, *dimensions: str) -> None:
        self.metrics += overall_metrics(holdout)
        self.subgroups += subgroup_metrics(holdout, *dimensions)


@dataclass(frozen=True)
class RiskTask:
    outcome: str
    horizon_months: int
    population: Population
    marts: FeatureMarts
    settings: RiskSettings

    def train(self) -> Result:
        rows = weighted_labels(self.population.to_learn_from())
        if reason := self._too_little(rows):
            return Result("skipped", reason)
        features = self.marts.vocabulary(rows)
        examples = Examples(rows, self.marts.matrix(rows, features))
        trainer = self.trainer(features)
        test, tested_on = trainer.test(examples)
        stored, out_of_fold = trainer.fit(examples)
        result = Result("trained", f"Tested on {tested_on}, then fitted on everything.", stored)
        result.message += self._sample_note()
        result.add(test, "sex", "age")
        result.add(out_of_fold, "year")
        result.capacity += capacity_table(test)
        result.held_out = held_out_scores(test)
        result.bands += risk_bands(test)
        result.drift += rate_drift(rows)
        return self._monitored(result, stored)

    def trainer(self, features: list[Feature]) -> Trainer:
        return Trainer(features, self.settings, self.population.latest_size)

    def reuse(self, stored: StoredModel) -> Result:
        labelled = weighted_labels(self.population.to_validate_on())
        rows = labelled.filter(stored.training_folds.fold_of(labelled) < 0)
        message = f"Scored with a stored model of {stored.first_as_of} to {stored.last_as_of}."
        result = Result("stored", message, stored)
        if rows.height:
            probability = stored.model.predict(self.marts.matrix(rows, stored.features))
            flagged = flags(probability, stored.model, self.settings, self.population.latest_size)
            prediction = {stored.name: Prediction(probability, flagged)}
            holdout = Holdout("external", rows, prediction, self.settings.max_missed_share)
            result.add(holdout, "year", "sex", "age")
            result.capacity += capacity_table(holdout)
            result.held_out = held_out_scores(holdout)
            result.bands += risk_bands(holdout)
            result.drift += rate_drift(rows, stored.reference.events, stored.reference.rows)
            result.message += " Validated on the outcomes in this data that it had not seen."
            result.message += self._sample_note()
        else:
            result.message += " This data has no outcomes that it had not seen."
        return self._monitored(result, stored)

    def _sample_note(self) -> str:
        share = self.population.share
        note = f" That took a random {100 * share:.3g}% of the patients, and everyone is scored."
        return note if share < 1 else ""

    def _too_little(self, rows: pl.DataFrame) -> str | None:
        if not self.population.size:
            return "Nobody in the data is eligible. See ml.attrition."
        if rows.is_empty():
            return (
                f"The horizon of {self.horizon_months} month(s) is too long for this data: no "
                "patient in the cohort has a year of history and then all of it, in consecutive "
                "years of data and cover."
            )
        if not rows["label"].any():
            return f"No patient has the outcome ({self.outcome}) in any labelled year."
        if rarer_class_size(rows) < MIN_TO_TRAIN:
            return (
                f"It takes {MIN_TO_TRAIN} patients with the outcome ({self.outcome}) and as many "
                "without it to learn from, and the data has fewer."
            )
        return None

    def _monitored(self, result: Result, stored: StoredModel) -> Result:
        """Add what the user must know before trusting the scores."""
        if not self.population.latest_size:
            result.warnings.append("Nobody is scored: no one in the cohort is covered at as_of.")
        else:
            X = self.marts.matrix(self.population.latest_sample(), stored.features)
            if result.status == "stored":
                self._require_its_features(stored, stored.reference.missing_features(X))
            result.drift += stored.reference.feature_drift(X, stored.features)
        result.warnings += _drift_warnings([row for row in result.drift if row["is_drift"]])
        settings = self.settings
        if settings.capacity is None and not threshold_of(stored.model, settings).is_promised:
            result.warnings.append(
                f"Too few events to promise missing at most {settings.max_missed_share:.0%}: that "
                f"takes {events_needed(settings.max_missed_share, settings.confidence)} patients "
                "with the outcome. The threshold is the lowest score that any of them had."
            )
        if any(_is_chance(row, stored.name) for row in result.metrics):
            result.warnings.append("The model is not clearly better than chance. Do not act on it.")
        return result

    def _require_its_features(self, stored: StoredModel, gone: list[int]) -> None:
        if stored.reference.importance[gone].sum() > MAX_MISSING_IMPORTANCE:
            names = ", ".join(" ".join(stored.features[column]) for column in gone[:5])
            raise DataError(
                f"The stored {self.outcome} model leans on data that this input lacks ({names}), "
                "so its scores would be wrong. Supply the same tables, code systems and attributes "
                "as it was trained on, or build without --models."
            )


def _is_chance(row: Row, model: str) -> bool:
    is_held_out_auc = row["metric"] == "auc" and row["split"] in ("cross_validation", "external")
    return is_held_out_auc and row["model"] == model and (row["low"] or 0) <= 0.5


def _drift_warnings(drifted: list[Row]) -> list[str]:
    changes = [
        f"the outcome rate went from {row['before']:.1%} to {row['now']:.1%} after {row['name']}"
        for row in drifted
        if row["family"] == "outcome_rate"
    ]
    if features := len(drifted) - len(changes):
        changes.append(f"{features} of the features that the model leans on moved since training")
    if not changes:
        return []
    return [
        f"Drift: {'; '.join(changes)}. Probabilities may be off, and the limit on missed events "
        "no longer holds. See ml.drift."
    ]
