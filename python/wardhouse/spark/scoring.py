"""Score everyone on the workers: `xgboost.spark` gives log-odds, and the usual code the reasons."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from pyspark.ml.functions import vector_to_array
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import to_arrow_schema

from wardhouse.spark.catalog import distributed, plain_arrow, save
from wardhouse.spark.inputs import LEARNER
from wardhouse.spark.training import AllRows, SparkTask
from wardhouse.spark.vectors import as_matrix
from wardhouse.tasks.features import KEY
from wardhouse.tasks.reasons import top_factors
from wardhouse.tasks.risk.policy import head_count
from wardhouse.tasks.risk.scoring import EXACT_SHARE, SCORE_COLUMNS, with_factors
from wardhouse.tasks.risk.stored import FOLD_OF_ROW, UNSEEN, StoredModel


def score(task: SparkTask, stored: StoredModel, phrases: pl.DataFrame) -> DataFrame:
    """The rows of `score_risk`."""
    scored = save(_probabilities(task.everyone, stored), "computed.risk_probabilities")
    highest = scored.select("probability").orderBy(F.desc("probability"))
    next_highest = highest.offset(head_count(EXACT_SHARE, scored.count())).first()
    rows = scored.withColumn("vector", F.unwrap_udt("features")).select(
        *("outcome", *KEY, "probability", "fold", "vector.indices", "vector.values"),
        (F.col("probability") > (next_highest[0] if next_highest else -1)).alias("is_exact"),
    )
    return _with_factors(rows, stored, phrases)


def _probabilities(everyone: AllRows, stored: StoredModel) -> DataFrame:
    """Of the trees that Spark grew, which leave out childbirth."""
    training = everyone.training.groupBy("person_key").agg(
        F.min("fold").alias("fold"), F.max("ends").alias("last_day")
    )
    fold = F.expr(FOLD_OF_ROW)
    rows = everyone.vectors.filter("is_scored").join(training, "person_key", "left")
    margins = []
    for k, fit in enumerate(everyone.fits):
        outputs = {fit.rawPredictionCol: f"raw_{k}", fit.predictionCol: "", fit.probabilityCol: ""}
        rows = fit.transform(rows, outputs)
        margins.append(vector_to_array(F.col(f"raw_{k}"))[1])
    calibration = replace(stored.model, fits={}, births=None)

    @F.pandas_udf("double")  # type: ignore[call-overload]
    def probability(log_odds: pd.Series) -> pd.Series:
        return pd.Series(calibration.combine({LEARNER: log_odds.to_numpy()}))

    mean = sum(margins, F.lit(0.0)) / len(margins)
    log_odds = F.when(fold == UNSEEN, mean).otherwise(F.get(F.array(*margins), fold))
    return rows.select(
        "outcome",
        *KEY,
        "features",
        fold.alias("fold"),
        probability(log_odds).alias("probability"),
    )


def _with_factors(rows: DataFrame, stored: StoredModel, phrases: pl.DataFrame) -> DataFrame:
    spark = rows.sparkSession
    schema = distributed(spark, pl.DataFrame(schema=SCORE_COLUMNS)).schema
    arrow = to_arrow_schema(schema)
    shared = spark.sparkContext.broadcast((stored.model, stored.features, phrases))

    def explain(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        model, features, wording = shared.value
        for batch in batches:
            for (fold,), part in pl.DataFrame(batch).group_by("fold"):
                own = model.without_fold(fold)
                X = as_matrix(part["indices"], part["values"], len(features))
                factors = top_factors(own, X, features, wording, part["is_exact"].to_numpy())
                scores = part.with_columns(
                    row=np.arange(part.height),
                    probability=own.with_births(part["probability"].to_numpy(), X),
                    probability_non_birth="probability",
                )
                done = with_factors(scores, factors)
                yield from plain_arrow(done).cast(arrow).to_batches()

    # A small table is read as one partition.
    return rows.repartition(spark.sparkContext.defaultParallelism).mapInArrow(explain, schema)
