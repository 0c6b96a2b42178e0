"""The gate: the usual suites on Great Expectations' Spark engine, and the rejected shares."""

from pathlib import Path
from typing import Any

import polars as pl
from pyspark.sql import SparkSession

from wardhouse.quality.rejections import rejection_results
from wardhouse.quality.suites import load_suites
from wardhouse.quality.unmatched_ids import unmatched_id_results
from wardhouse.quality.validation import data_sources, run_suites
from wardhouse.settings import Settings
from wardhouse.spark.catalog import SCHEMA_PREFIX, working, working_tables


def expectation_results(spark: SparkSession, project: Path, settings: Settings) -> pl.DataFrame:
    schemas = [row[0] for row in spark.sql(f"show schemas like '{SCHEMA_PREFIX}*'").collect()]
    built = {row[1] for name in schemas for row in spark.sql(f"show tables in {name}").collect()}
    suites = load_suites(project / "expectations", ready=built)
    source = data_sources().add_spark("warehouse", persist=False)

    def batch_of(table: str) -> Any:
        whole = source.add_dataframe_asset(table).add_batch_definition_whole_dataframe(table)
        return whole.get_batch({"dataframe": spark.table(working(table))})

    rejections = rejection_results(working_tables(spark), settings.max_rejected_share)
    unmatched = unmatched_id_results(working_tables(spark), settings)
    return pl.concat([rejections, unmatched, run_suites(batch_of, suites)])
