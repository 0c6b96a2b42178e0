"""One outcome, from examples to results: train a model or take a stored one, and judge it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import duckdb
import polars as pl

from wardhouse.evaluation.threshold import events_needed
from wardhouse.learners.examples import MIN_TO_TRAIN, Examples, rarer_class_size, weighted_labels
from wardhouse.model_checks.scores import EVENTS, check_risks
from wardhouse.rows import Row
from wardhouse.settings import Settings
from wardhouse.settings.risk import RiskSettings
from wardhouse.sql import literal
from wardhouse.tasks.dimensions import Dimensions
from wardhouse.tasks.features import Feature, FeatureMarts
from wardhouse.tasks.population import Population
from wardhouse.tasks.protocol import MAX_MISSING_IMPORTANCE, Result, Task
from wardhouse.tasks.risk.assessment import (
    Holdout,
    Prediction,
    capacity_table,
    held_out_scores,
    overall_metrics,
    risk_bands,
    subgroup_metrics,
)
from wardhouse.tasks.risk.cautions import (
    auc_warnings,
    drift_warnings,
    groups_over_limit,
    history_warnings,
)
from wardhouse.tasks.risk.findings import (
    FINDING_COLUMNS,
    attendances,
    decision_curve_rows,
    with_hospitals,
)
from wardhouse.tasks.risk.monitoring import rate_drift
from wardhouse.tasks.risk.policy import threshold_of
from wardhouse.tasks.risk.scoring import SCORE_COLUMNS, score
from wardhouse.tasks.risk.stored import PARTS, UNSEEN, StoredModel
from wardhouse.tasks.risk.training import Trainer


@dataclass(frozen=True)
class RiskTask(Task[StoredModel]):
    name: str
    horizon_months: int
    population: Population
    marts: FeatureMarts
    settings: RiskSettings
    # For the reasons, and for the model checks by hospital.
    phrases: pl.DataFrame = field(default_factory=pl.DataFrame, kw_only=True)
    attendances: pl.DataFrame | None = field(default=None, kw_only=True)
    dimensions: Dimensions | None = field(default=None, kw_only=True)

    parts = PARTS
    finding_columns = FINDING_COLUMNS
    score_columns = SCORE_COLUMNS
    checked_quantity = EVENTS

    @classmethod
    def each(
        cls, settings: Settings, connection: duckdb.DuckDBPyConnection, tables: dict[str, Any]
    ) -> Iterator[Self]:
        wide, long = (f"({tables[mart].sql_query()})" for mart in ("wide", "long"))
        phrases = tables["phrases"].pl() if "phrases" in tables else pl.DataFrame()
        attended = attendances(tables["encounters"]) if "encounters" in tables else None
        for name, outcome in settings.active_outcomes.items():
            cursor = connection.cursor()
            own = tables["examples"].filter(f"outcome = {literal(name)}")
            yield cls(
                name,
                outcome.horizon_months,
                Population(cursor, f"({own.sql_query()})"),
                FeatureMarts(cursor, wide, long),
                settings.risk_of(name),
                phrases=phrases,
                attendances=attended,
                dimensions=Dimensions.among(tables, cursor),
            )

    def train(self) -> Result[StoredModel]:
        rows = weighted_labels(self.population.to_learn_from())
        if reason := self._too_little(rows):
            return Result("skipped", reason)
        person_years = self.population.person_years().with_columns(weight=1.0)
        features = self.marts.vocabulary(person_years if person_years.height else rows)
        examples, years = Examples(rows, self.marts.matrix(rows, features)), None
        if person_years.height:
            years = Examples(person_years, self.marts.matrix(person_years, features))
        trainer = self.trainer(features)
        test, tested_on = trainer.test(examples, years)
        stored, out_of_fold = trainer.fit(examples, years)

        message = f"Tested on {tested_on}, then fitted on everything.{self._sample_note()}"
        result = Result("trained", message, stored, stored.record())
        # The model that was tested had not learnt from the test's events.
        training_events = stored.reference.events - int(test.rows["label"].sum())
        self._evaluate(result, test, training_events, "sex", "age")
        result.metrics += overall_metrics(out_of_fold)
        untested = self._untested_groups(rows, result.findings["subgroups"])
        result.findings["subgroups"] += subgroup_metrics(out_of_fold, "year", own=untested)
        # A programme corrects the scores in use, and the model that was tested is another.
        last_year = out_of_fold.where((rows["year_end"] == rows["year_end"].max()).to_numpy())
        result.findings["held_out"] = held_out_scores(last_year).to_struct()
        return self._monitored(result, stored, self._latest(stored), list(rate_drift(rows)))

    def trainer(self, features: list[Feature]) -> Trainer:
        return Trainer(features, self.settings, self.population.latest_size)

    def reuse(self, stored: StoredModel) -> Result[StoredModel]:
        latest, reference = self._latest(stored), stored.reference
        missing = [] if latest is None else reference.missing_features(latest.X)
        if reference.importance[missing].sum() > MAX_MISSING_IMPORTANCE:
            return Result.lacking(" ".join(stored.features[column]) for column in missing[:5])
        labelled = weighted_labels(self.population.to_validate_on())
        rows = labelled.filter(stored.training_folds.fold_of(labelled) == UNSEEN)
        message = f"Scored with a stored model of {stored.first_as_of} to {stored.last_as_of}."
        result = Result("stored", message, stored)
        if rows.height:
            model, X = stored.model, self.marts.matrix(rows, stored.features)
            non_birth = model.predict_non_birth(X)
            chances = model.with_births(non_birth, X), non_birth
            scored = self.population.latest_size
            predictions = {stored.name: Prediction.of(model, *chances, self.settings, scored)}
            holdout = Holdout("external", rows, predictions, self.settings.max_missed_share)
            self._evaluate(result, holdout, reference.events, "year", "sex", "age")
            result.message += " Validated on the outcomes in this data that it had not seen."
            result.message += self._sample_note()
        else:
            result.message += " This data has no outcomes that it had not seen."
        drift = list(rate_drift(rows, reference.events, reference.rows))
        return self._monitored(result, stored, latest, drift)

    def score(self, stored: StoredModel) -> Iterable[pl.DataFrame]:
        if not self.population.latest_size:
            return ()
        return score(self.name, self.population.to_score(), self.marts, stored, self.phrases)

    def _evaluate(
        self, result: Result, holdout: Holdout, training_events: int, *dimensions: str
    ) -> None:
        held_out = held_out_scores(holdout)
        rows = with_hospitals(held_out, self.attendances)
        result.metrics += overall_metrics(holdout)
        result.checks += check_risks(rows, training_events)
        own = self.dimensions.of(holdout.rows) if self.dimensions else {}
        result.findings |= {
            "subgroups": list(subgroup_metrics(holdout, *dimensions, own=own)),
            "capacity": list(capacity_table(holdout)),
            "bands": list(risk_bands(holdout)),
            "curves": decision_curve_rows(rows),
            "held_out": held_out.to_struct(),
        }

    def _untested_groups(self, rows: pl.DataFrame, tested: list[Row]) -> dict[str, pl.Series]:
        """The test is too small for minorities, who are those that an audit is for."""
        own = self.dimensions.of(rows) if self.dimensions else {}
        return {
            name: values.replace({r["subgroup"]: None for r in tested if r["dimension"] == name})
            for name, values in own.items()
        }

    def _latest(self, stored: StoredModel) -> Examples | None:
        """The features of a sample of those who are scored now."""
        if not self.population.latest_size:
            return None
        rows = self.population.latest_sample()
        return Examples(rows, self.marts.matrix(rows, stored.features))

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
            return f"No patient has the outcome ({self.name}) in any labelled year."
        if rarer_class_size(rows) < MIN_TO_TRAIN:
            return (
                f"It takes {MIN_TO_TRAIN} patients with the outcome ({self.name}) and as many "
                "without it to learn from, and the data has fewer."
            )
        return None

    def _note_missed_groups(self, result: Result) -> None:
        groups, limit = result.findings.get("subgroups", []), self.settings.max_missed_share
        if over := groups_over_limit(groups, limit, "value"):
            result.message += f" The flag missed more than {limit:.0%} of the events for {over}."
        if surely_over := groups_over_limit(groups, limit, "low"):
            result.warnings.append(
                f"Missed events exceed the limit of {limit:.0%}, beyond chance, for {surely_over}. "
                "The limit holds for all patients together, not for each group. See "
                "ml.subgroup_metrics."
            )

    def _monitored(
        self, result: Result, stored: StoredModel, latest: Examples | None, drift: list[Row]
    ) -> Result[StoredModel]:
        """Add the rule for flags, and what the user must know before trusting the scores."""
        if latest is None:
            result.warnings.append("Nobody is scored: no one in the cohort is covered at as_of.")
        else:
            drift += stored.reference.feature_drift(latest, stored.features)
            result.warnings += history_warnings(
                stored.reference.importance_beyond_training(latest, stored.features)
            )
        drifted = [row for row in drift if row["is_drift"]]
        result.warnings += drift_warnings(drifted)
        settings, threshold = self.settings, threshold_of(stored.model, self.settings)
        by_threshold = settings.capacity is None
        if by_threshold and not threshold.is_promised:
            result.warnings.append(
                f"Too few events to promise missing at most {settings.max_missed_share:.0%}: that "
                f"takes {events_needed(settings.max_missed_share, settings.confidence)} patients "
                "with the outcome. The threshold is the lowest score that any of them had."
            )
        if by_threshold:
            self._note_missed_groups(result)
        result.warnings += auc_warnings(result.metrics, stored)
        result.findings |= {
            "drift": drift,
            "importance": stored.importance(),
            "threshold": threshold.value if by_threshold else None,
            "capacity_share": settings.capacity_share(self.population.latest_size),
            "is_miss_limit_promised": by_threshold and threshold.is_promised and not drifted,
        }
        return result
