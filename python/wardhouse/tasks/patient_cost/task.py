"""From members' years to next year's cost: train a model or take a stored one, and judge it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import duckdb
import numpy as np
import polars as pl

from wardhouse.learners.examples import Examples, choose_test_rows, rarer_class_size
from wardhouse.rows import rows_of
from wardhouse.settings import Settings
from wardhouse.settings.patient_cost import TASK, PatientCostSettings
from wardhouse.tasks.dimensions import Dimensions
from wardhouse.tasks.features import Feature, FeatureMarts
from wardhouse.tasks.patient_cost.assessment import (
    MODEL,
    RATIO,
    baseline,
    metrics,
    predictive_ratios,
)
from wardhouse.tasks.patient_cost.model import PREDICTED, CostModel, Explainer
from wardhouse.tasks.patient_cost.stored import PARTS, StoredModel
from wardhouse.tasks.patient_cost.trend import Trend, in_years
from wardhouse.tasks.population import Population
from wardhouse.tasks.protocol import MAX_MISSING_IMPORTANCE, ModelRecord, Result, Task
from wardhouse.tasks.reasons import top_factors
from wardhouse.tasks.risk.scoring import FACTOR

# Members with a cost in a labelled year.
MIN_TO_TRAIN, MIN_TO_VALIDATE = 200, 30
# A total on unseen data is worth a warning when it is surely off by more than this.
TOLERANCE = 0.05
NO_COSTS = "The data has no charges, or nobody with cover."

FINDING_COLUMNS: dict[str, Any] = {"trend": pl.Float64, "ratios": rows_of(**RATIO)}
SCORE_COLUMNS: dict[str, Any] = {
    "patient_id": pl.String,
    "as_of": pl.Date,
    **dict.fromkeys(PREDICTED, pl.Float64),
    "factors": rows_of(**FACTOR),
}


@dataclass(frozen=True)
class PatientCostTask(Task[StoredModel]):
    population: Population
    marts: FeatureMarts
    settings: PatientCostSettings
    levels: pl.DataFrame
    phrases: pl.DataFrame
    dimensions: Dimensions | None = None

    name = TASK
    parts = PARTS
    finding_columns = FINDING_COLUMNS
    score_columns = SCORE_COLUMNS

    @classmethod
    def each(
        cls, settings: Settings, connection: duckdb.DuckDBPyConnection, tables: dict[str, Any]
    ) -> Iterator[Self]:
        if settings.patient_cost.enabled:
            cursor = connection.cursor()
            examples = tables["examples"].select("*, false as is_censored, 1.0::double as weight")
            wide, long = (f"({tables[mart].sql_query()})" for mart in ("wide", "long"))
            yield cls(
                Population(cursor, f"({examples.sql_query()})"),
                FeatureMarts(cursor, wide, long),
                settings.patient_cost,
                tables["levels"].order("year_end").pl() if "levels" in tables else pl.DataFrame(),
                tables["phrases"].pl() if "phrases" in tables else pl.DataFrame(),
                Dimensions.among(tables, cursor),
            )

    def train(self) -> Result[StoredModel]:
        rows = self.population.to_learn_from()
        if reason := self._too_little(rows):
            return Result("skipped", reason)
        features = self.marts.vocabulary(rows)
        examples = Examples(rows, self.marts.matrix(rows, features))
        tested, tested_on = self._test(examples, features)
        trend = Trend.fit(self.levels).rising_by(self.settings.trend)
        model, learnt = CostModel.fit(examples, features, trend)
        if self.population.latest_size:
            latest = self.population.latest_sample().filter("is_known")
            model = model.normalised(learnt, model.predict_all(self.marts, latest, features))
        stored = StoredModel.of(model, features, examples)
        named = [feature._asdict() for feature in features]
        record = ModelRecord(MODEL, rows["as_of"].sort()[0], stored.last_as_of, named, rows.height)
        message = f"Tested on {tested_on}, then fitted on everything."
        return self._judged(Result("trained", message, stored, record), model, tested, "test")

    def reuse(self, stored: StoredModel) -> Result[StoredModel]:
        if not self.population.size:
            return Result("skipped", NO_COSTS)
        if self.population.latest_size:
            latest = self.marts.matrix(self.population.latest_sample(), stored.features)
            gone = stored.missing_features(latest)
            if sum(gone.values()) > MAX_MISSING_IMPORTANCE:
                return Result.lacking(list(gone)[:5])
        model, rows = self._in_use(stored), stored.unseen(self.population.to_validate_on())
        result = Result("stored", "Scored with a stored model.", stored)
        if rarer_class_size(rows) < MIN_TO_VALIDATE:
            return self._judged(result, model, None, "external")
        result.message += " Validated on the years of cost that it had not seen."
        rows = model.predict_all(self.marts, rows, stored.features)
        return self._judged(result, model, rows, "external")

    def score(self, stored: StoredModel) -> Iterator[pl.DataFrame]:
        if not self.population.latest_size:
            return
        model, rows, features = self._in_use(stored), self.population.to_score(), stored.features
        year_end = self.population.latest_sample()["year_end"].head(1)
        explainer = Explainer(model, in_years(year_end)[0])
        # Earlier costs are one topic, which leaves room for the conditions and drugs behind them.
        is_money = pl.col("feature").str.contains("cost")
        phrases = self.phrases.with_columns(
            topic=pl.when(is_money).then(pl.lit("cost")).otherwise("topic")
        )
        for start, X in self.marts.batches(rows, features):
            size = X.shape[0]
            found = top_factors(explainer, X, features, phrases, np.zeros(size, bool))
            yield (
                rows.slice(start, size)
                .hstack(model.predict(X, year_end.new_from_index(0, size)))
                .with_columns(row=np.arange(size))
                .join(found.group_by("row").agg(factors=pl.struct(*FACTOR)), on="row", how="left")
                .select(*SCORE_COLUMNS)
            )

    def _test(self, examples: Examples, features: list[Feature]) -> tuple[pl.DataFrame, str]:
        """The whole recipe without the test rows. A later year is forecast, its level too."""
        is_training, is_test, description = choose_test_rows(examples.rows)
        training, test = examples.where(is_training), examples.where(is_test)
        is_later = training.rows["year_end"].sort()[-1] < test.rows["year_end"].sort()[0]
        levels = self.levels
        if is_later:
            levels = levels.filter(pl.col("year_end") <= test.rows["year_end"][0])
        trend = Trend.fit(levels).rising_by(self.settings.trend)
        model, learnt = CostModel.fit(training, features, trend)
        predicted = model.predict(test.X, test.rows["year_end"])
        if is_later:
            predicted *= model.normalised(learnt, test.rows.hstack(predicted)).factor
        rows = test.rows.hstack(predicted)
        return rows.with_columns(baseline=baseline(training.rows, test.rows)), description

    def _in_use(self, stored: StoredModel) -> CostModel:
        return replace(stored.model, trend=stored.model.trend.rising_by(self.settings.trend))

    def _judged(
        self, result: Result[StoredModel], model: CostModel, rows: pl.DataFrame | None, split: str
    ) -> Result[StoredModel]:
        rise = model.trend.yearly_rise
        result.findings = {"trend": rise, "ratios": []}
        source = "estimated" if self.settings.trend is None else "as you set it"
        result.message += f" It allows for a trend of {rise:+.1%} a year, {source}."
        if rows is None:
            return result
        result.metrics = list(metrics(rows, split, self.settings.r2_cap))
        own = self.dimensions.of(rows) if self.dimensions else {}
        result.findings["ratios"] = predictive_ratios(rows, split, own)
        whole = result.findings["ratios"][0]
        if whole["low"] and (whole["low"] > 1 + TOLERANCE or whole["high"] < 1 - TOLERANCE):
            result.warnings.append(
                f"On unseen data the expected total was {whole['predictive_ratio']:.2f} times the "
                "actual one, so next year's may be off too. See ml.predictive_ratios."
            )
        return result

    def _too_little(self, rows: pl.DataFrame) -> str | None:
        if not self.population.size:
            return NO_COSTS
        if rows.is_empty():
            return "It takes two years of data: one of history, and the next to learn costs from."
        if rarer_class_size(rows) < MIN_TO_TRAIN:
            return (
                f"It takes {MIN_TO_TRAIN} patients with a year of history and a cost in the next, "
                "and the data has fewer."
            )
        return None
