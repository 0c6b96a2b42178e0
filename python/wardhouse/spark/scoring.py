"""Score everyone on the workers: `xgboost.spark` gives log-odds, and the usual code the reasons."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from pyspark.ml.functions import vector_to_array
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import to_arrow_schema

from wardhouse.spark.catalog import distributed, plain_arrow, save
from wardhouse.spark.inputs import LEARNER
from wardhouse.spark.training import Everyone, SparkTask
from wardhouse.spark.vectors import as_matrix
from wardhouse.tasks.features import KEY
from wardhouse.tasks.reasons import top_factors
from wardhouse.tasks.risk.policy import TIERS, head_count, threshold_of
from wardhouse.tasks.risk.scoring import FACTOR, SCORE_COLUMNS
from wardhouse.tasks.risk.stored import StoredModel

# The fold of a row whose outcome no fit has seen.
_UNSEEN = -1


def score(task: SparkTask, stored: StoredModel, phrases: pl.DataFrame) -> DataFrame:
    """The rows of `score_risk`."""
    scored = save(_probabilities(task.everyone, stored), "computed.risk_probabilities")
    ranked = _ranked(scored.drop("features"), task, stored)
    entries = scored.withColumn("vector", F.unwrap_udt("features"))
    rows = ranked.join(entries.select(*KEY, "vector.indices", "vector.values"), KEY)
    return _with_factors(rows.withColumn("model", F.lit(stored.name)), stored, phrases)


def _probabilities(everyone: Everyone, stored: StoredModel) -> DataFrame:
    """As in `Learnt.fold_of`, a row that was learnt from is scored without its own fold."""
    learnt = everyone.learnt.groupBy("person_key").agg(
        F.min("fold").alias("fold"), F.max("ends").alias("last_day")
    )
    fold = F.when(F.col("as_of") < F.col("last_day"), F.col("fold")).otherwise(_UNSEEN)
    rows = everyone.vectors.filter("is_scored").join(learnt, "person_key", "left")
    margins = []
    for k, fit in enumerate(everyone.fits):
        outputs = {fit.rawPredictionCol: f"raw_{k}", fit.predictionCol: "", fit.probabilityCol: ""}
        rows = fit.transform(rows, outputs)
        margins.append(vector_to_array(F.col(f"raw_{k}"))[1])
    calibration = replace(stored.model, fits={})

    @F.pandas_udf("double")  # type: ignore[call-overload]
    def probability(log_odds: pd.Series) -> pd.Series:
        return pd.Series(calibration.combine({LEARNER: log_odds.to_numpy()}))

    mean = sum(margins, F.lit(0.0)) / len(margins)
    log_odds = F.when(fold == _UNSEEN, mean).otherwise(F.get(F.array(*margins), fold))
    return rows.select(
        "outcome",
        *KEY,
        "year_end",
        "person_key",
        "features",
        fold.alias("fold"),
        probability(log_odds).alias("probability"),
    )


def _ranked(rows: DataFrame, task: SparkTask, stored: StoredModel) -> DataFrame:
    """What `risk.policy` does with arrays. One task sorts these few columns."""
    count, probability, settings = rows.count(), F.col("probability"), task.settings
    falling = Window.partitionBy("outcome").orderBy(probability.desc())
    in_turn = falling.orderBy(probability.desc(), "year_end", "person_key", "as_of")
    place, at_least_as_high = F.row_number().over(in_turn), F.count("*").over(falling)
    tiers = (
        F.when(at_least_as_high <= head_count(share, count), tier) for tier, share in TIERS.items()
    )
    is_high_risk: Column = (
        probability >= float(threshold_of(stored.model, settings).value)
        if settings.capacity is None
        else place <= head_count(settings.capacity_share(task.population.latest_size), count)
    )
    return rows.withColumns(
        {
            "is_high_risk": is_high_risk,
            "risk_rank": place.cast("bigint"),
            "percentile": 100.0 * (count + 1 - F.rank().over(falling)) / count,
            "tier": F.coalesce(*tiers),
        }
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
                factors = top_factors(
                    model if fold == _UNSEEN else model.without_fold(fold),
                    as_matrix(part["indices"], part["values"], len(features)),
                    features,
                    wording,
                    exact=(part["tier"] == next(iter(TIERS))).to_numpy(),
                )
                by_row = factors.group_by("row").agg(factors=pl.struct(*FACTOR))
                part = part.with_columns(row=np.arange(part.height))
                done = part.join(by_row, on="row", how="left").select(*SCORE_COLUMNS)
                yield from plain_arrow(done).cast(arrow).to_batches()

    # The ranking left one partition, and a join with few rows would keep it so.
    return rows.repartition(spark.sparkContext.defaultParallelism).mapInArrow(explain, schema)
