"""The feature marts as one sparse vector a row, equal to the rows of `FeatureMarts.matrix`."""

from urllib.parse import unquote

import numpy as np
import polars as pl
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import StructField, StructType
from scipy import sparse

from wardhouse.spark.catalog import distributed, save, working
from wardhouse.tasks.features import KEY, SUMMARY, ZERO_IF_UNKNOWN, Feature

# xgboost.spark drops the zeros of a sparse vector, but a recorded zero is not a missing value.
# Trees split at values that they saw, and send `value < split` left. So a number just below zero
# goes wherever zero would, and the trees can be used on the usual matrix too.
ZERO = -1e-30


def with_vectors(rows: DataFrame, features: list[Feature], table: str) -> DataFrame:
    """`rows` with a column `features`, kept in a working table."""
    spark = rows.sparkSession
    wide = spark.table(working("marts.patient_features")).fillna(0, ZERO_IF_UNKNOWN)
    summary = [name for family, name in features if family == SUMMARY]
    recorded = (
        wide.select(*KEY, *(F.col(name).cast("double") for name in summary))
        .unpivot([*KEY], [*summary], "name", "value")
        .withColumn("family", F.lit(SUMMARY))
        .unionByName(spark.table(working("marts.patient_code_features")))
        .dropna(subset=["value"])
    )
    named = pl.DataFrame(features, schema=["family", "name"], orient="row")
    vocabulary = distributed(spark, named.with_columns(at=pl.int_range(pl.len(), dtype=pl.Int32)))
    value = F.when(F.col("value") == 0, ZERO).otherwise(F.col("value")).alias("value")
    entries = (
        recorded.join(F.broadcast(vocabulary), ["family", "name"])
        .join(rows, KEY, "semi")
        .groupBy(*KEY)
        .agg(F.sort_array(F.collect_list(F.struct("at", value))).alias("entries"))
    )
    # This is how Spark stores a vector, so reading it back as one spares a pass through Python.
    stored = F.struct(
        F.lit(0).cast("tinyint").alias("type"),
        F.lit(len(features)).alias("size"),
        F.col("entries.at").alias("indices"),
        F.col("entries.value").alias("values"),
    )
    saved = save(rows.join(entries, KEY).select(*rows.columns, stored.alias("features")), table)
    schema = StructType([*rows.schema.fields, StructField("features", VectorUDT())])
    return spark.read.schema(schema).parquet(*map(unquote, saved.inputFiles()))


def as_matrix(indices: pl.Series, values: pl.Series, width: int) -> sparse.csr_array:
    starts = np.cumulative_sum(indices.list.len().to_numpy(), include_initial=True, dtype=np.int32)
    entries = values.explode().replace(ZERO, 0).cast(pl.Float32).to_numpy(writable=True)
    columns = indices.explode().to_numpy(writable=True)
    return sparse.csr_array((entries, columns, starts), shape=(indices.len(), width))
