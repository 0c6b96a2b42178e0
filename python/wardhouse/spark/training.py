"""The usual recipe, run on a sample of people, with its trees grown on everyone by Spark."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from sklearn.base import clone
from xgboost.spark import SparkXGBClassifierModel

from wardhouse.learners.base import BaseLearner
from wardhouse.learners.cross_fitting import CrossFits
from wardhouse.learners.examples import Examples, age_bands
from wardhouse.learners.trees import BoostedTrees
from wardhouse.spark.boosting import grow_without_fold
from wardhouse.spark.catalog import collected, distributed, save, whole_number
from wardhouse.spark.inputs import LEARNER
from wardhouse.spark.vectors import with_vectors
from wardhouse.tasks.features import Feature
from wardhouse.tasks.risk.task import RiskTask
from wardhouse.tasks.risk.training import Trainer

WORKERS = "spark.wardhouse.xgboost.workers"
_ROWS_A_WORKER = 500_000


@dataclass
class AllRows:
    """One outcome's rows of `int_risk_examples`, and what the last cross-fit made of them."""

    rows: DataFrame
    is_sampled: Column
    vectors: DataFrame = field(init=False)
    # The rows learnt from, with each one's `fold`.
    training: DataFrame = field(init=False)
    training_rows: int = 0
    training_events: int = 0
    fits: list[SparkXGBClassifierModel] = field(default_factory=list)

    def cross_fit(
        self, examples: Examples, fold: np.ndarray, like: BoostedTrees, label: str
    ) -> list[BaseLearner]:
        self.training = save(self._like(examples, fold, label), "computed.risk_training")
        counts = collected(self.training.groupBy("fold", "label", "has_outcome").count())
        self.training_rows = int(counts.drop_nulls("has_outcome")["count"].sum())
        self.training_events = int(counts.filter("has_outcome")["count"].sum())
        spark = self.rows.sparkSession
        needed = math.ceil(int(counts["count"].sum()) / _ROWS_A_WORKER)
        cores = whole_number(spark, "spark.task.cpus") or 1
        slots = max(spark.sparkContext.defaultParallelism // cores, 1)
        workers = whole_number(spark, WORKERS) or min(needed, slots)
        self.fits, learners = [], []
        for k in range(fold.max() + 1):
            learner: Any = clone(like).set_params(random_state=like.random_state + k)
            classes = counts.filter(pl.col("fold") != k).group_by("label").agg(pl.sum("count"))
            growth = learner.growth(min(classes["count"]))
            self.fits.append(grow_without_fold(self.training, k, like.rounds, growth, workers))
            learner.booster_ = self.fits[-1].get_booster().copy()
            learner.booster_.set_param({"nthread": 1})
            learner.classes_, learner.n_features_in_ = np.arange(2), examples.X.shape[1]
            learners.append(learner)
        return learners

    def _like(self, examples: Examples, fold: np.ndarray, label: str) -> DataFrame:
        """The sample's own rows in their folds, and everyone else's from no later a time."""
        spark, seen = self.rows.sparkSession, examples.rows
        sample_fold = distributed(
            spark, seen.select("patient_id", "as_of", sample_fold=fold.astype(np.int32))
        )
        last_end, last_year = seen.select(pl.max("ends", "year_end")).row(0)
        is_in_time = (F.col("ends") <= last_end) & (F.col("year_end") <= last_year)
        folds = int(fold.max()) + 1
        by_key = F.conv(F.right("person_key", F.lit(4)), 16, 10).cast("int") % folds
        rows = (
            self.vectors.filter(F.col(label).isNotNull())
            .join(F.broadcast(sample_fold), ["patient_id", "as_of"], "left")
            .withColumn(
                "fold", F.when(self.is_sampled, F.col("sample_fold")).when(is_in_time, by_key)
            )
            .dropna(subset=["fold"])
        )
        return _weighted(rows, seen).select(
            *("person_key", "as_of", "ends", "fold", "weight", "features"),
            F.col("label").alias("has_outcome"),
            F.col(label).cast("int").alias("label"),
        )


def _weighted(rows: DataFrame, sample: pl.DataFrame) -> DataFrame:
    """Within an age band, the weight for censoring is a step function of the days observed."""
    if (sample["weight"] == 1).all():
        return rows.withColumn("weight", F.lit(1.0))
    kind = ["age", "days_observed"]
    kinds, steps = (
        part.with_columns(band=age_bands(part)).sort("days_observed")
        for part in (collected(rows.select(*kind).distinct()), sample.select(*kind, "weight"))
    )
    weights = kinds.join_asof(steps, on="days_observed", by="band", check_sortedness=False)
    weights = weights.select(*kind, pl.col("weight").fill_null(1.0))
    return rows.join(F.broadcast(distributed(rows.sparkSession, weights)), kind)


@dataclass(frozen=True)
class SparkTrainer(Trainer):
    everyone: AllRows

    def cross_fit(self, examples: Examples, names: list[str], label: str = "label") -> CrossFits:
        baseline = super().cross_fit(examples, [name for name in names if name != LEARNER], label)
        like = self.make(LEARNER)
        assert isinstance(like, BoostedTrees)
        fits = self.everyone.cross_fit(examples, baseline.fold, like, label)
        held_out = np.empty(baseline.fold.size)
        for k, fit in enumerate(fits):
            unseen = np.flatnonzero(baseline.fold == k)
            held_out[unseen] = fit.raw_score(examples.X[unseen])
        return CrossFits(
            baseline.fits | {LEARNER: fits}, baseline.held_out | {LEARNER: held_out}, baseline.fold
        )


@dataclass(frozen=True)
class SparkTask(RiskTask):
    everyone: AllRows

    def trainer(self, features: list[Feature]) -> Trainer:
        self.everyone.vectors = with_vectors(self.everyone.rows, features, "computed.risk_vectors")
        return SparkTrainer(features, self.settings, self.population.latest_size, self.everyone)

    def _sample_note(self) -> str:
        share = self.population.share
        note = f" A random {100 * share:.3g}% of the patients calibrated and judged it."
        return note if share < 1 else ""
