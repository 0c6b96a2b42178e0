"""The gate: the usual suites on Great Expectations' Spark engine, and the rejected shares."""

from pathlib import Path
from typing import Any

import polars as pl
from pyspark.sql import SparkSession

from wardhouse.quality.rejections import rejection_results
from wardhouse.quality.suites import load_suites
from wardhouse.quality.validation import RESULT_COLUMNS, data_sources, run_suites
from wardhouse.settings import Settings
from wardhouse.spark.catalog import WORKING, collected, working


def expectation_results(spark: SparkSession, project: Path, settings: Settings) -> pl.DataFrame:
    schemas = [row[0] for row in spark.sql(f"show schemas like '{WORKING}*'").collect()]
    built = {row[1] for name in schemas for row in spark.sql(f"show tables in {name}").collect()}
    suites = load_suites(project / "expectations", ready=built)
    source = data_sources().add_spark("warehouse", persist=False)

    def batch_of(table: str) -> Any:
        whole = source.add_dataframe_asset(table).add_batch_definition_whole_dataframe(table)
        return whole.get_batch({"dataframe": spark.table(working(table))})

    rejections = rejection_results(
        collected(spark.table(working("quality.reconciliation"))).sort("source_table"),
        _rejection_reasons(spark),
        settings.max_rejected_share,
    )
    own = pl.DataFrame(list(rejections), schema=RESULT_COLUMNS)
    return pl.concat([own, run_suites(batch_of, suites)])


def _rejection_reasons(spark: SparkSession) -> pl.DataFrame:
    return collected(
        spark.sql(f"""
            select source_table, reason, sum(row_count) as row_count,
                min(struct(file, line)).file as file, min(struct(file, line)).line as line
            from {working("quality.rejected_rows")}
            group by source_table, reason
            order by source_table, row_count desc, reason
        """)
    )
