"""Grow the trees of one fold, on the cluster or, with a local master, in this process."""

from typing import Any
from urllib.parse import unquote, urlparse

import polars as pl
from pyspark.sql import DataFrame
from xgboost import XGBClassifier
from xgboost.spark import SparkXGBClassifier, SparkXGBClassifierModel

from wardhouse.learners.trees import BINS
from wardhouse.spark.session import is_local
from wardhouse.spark.vectors import ZERO, as_matrix

# Each tree draws rows by their place, so a fixed order makes a build repeatable.
_ORDER = "person_key", "as_of"


def grow_without_fold(
    training: DataFrame, fold: int, rounds: int, growth: dict[str, Any], workers: int
) -> SparkXGBClassifierModel:
    """`training` is a working table, with `fold`, `label`, `weight` and `features`."""
    parameters = {"n_estimators": rounds, "max_bin": BINS, **growth}
    classifier = SparkXGBClassifier(
        weight_col="weight",
        num_workers=workers,
        enable_sparse_data_optim=True,
        missing=0.0,
        verbose=False,
        **parameters,
    )
    if is_local(str(training.sparkSession.sparkContext.master)):
        # As any of Spark's estimators hands its parameters to its model.
        return classifier._copyValues(_grow_here(training, fold, parameters))
    rows = training.filter(f"fold <> {fold}").repartition(workers, "person_key")
    return classifier.fit(rows.sortWithinPartitions(*_ORDER))


def _grow_here(
    training: DataFrame, fold: int, parameters: dict[str, Any]
) -> SparkXGBClassifierModel:
    """A task of `xgboost.spark` listens on every interface, and has no setting against it."""
    files = [unquote(urlparse(file).path) for file in training.inputFiles()]
    rows = pl.scan_parquet(files).filter(pl.col("fold") != fold).sort(_ORDER).collect()
    vectors = rows["features"].struct.unnest()
    matrix = as_matrix(vectors["indices"], vectors["values"], vectors["size"][0])
    # As the workers will see them when they score.
    matrix.data[matrix.data == 0] = ZERO
    classifier = XGBClassifier(**parameters)
    classifier.fit(matrix, rows["label"].to_numpy(), sample_weight=rows["weight"].to_numpy())
    return SparkXGBClassifierModel(classifier.set_params(n_jobs=1))
