"""What a Spark build tells its user. It has no report."""

from pathlib import Path

import duckdb
import polars as pl
from pyspark.sql import SparkSession

from wardhouse.report.contents import gather
from wardhouse.report.summary import summarise
from wardhouse.settings import Settings
from wardhouse.spark.catalog import RAW, collected, parquet_table
from wardhouse.sql import identifier

_ONLY_ON_ONE_NODE = ("notices", "failed_checks", "programme")


def summarise_release(
    spark: SparkSession, local: duckdb.DuckDBPyConnection, settings: Settings, release: Path
) -> str:
    """The usual summary, which DuckDB counts from the release's files."""
    for table in release.glob("*/*/"):
        local.execute(f"create schema if not exists {identifier(table.parent.name)}")
        local.execute(f"create view {identifier(*table.parts[-2:])} as from {parquet_table(table)}")
    contents = gather(local, without=_ONLY_ON_ONE_NODE)
    lines = [summarise(contents, f"Spark tables, with their files in {release}", report=None)]
    if notes := _reading_notes(collected(spark.table(f"{RAW}.reading_notes"))):
        lines += ["Notes", *notes]
    if settings.memory_limit:
        lines.append("memory_limit does not bind Spark. Use --conf spark.executor.memory=SIZE.")
    return "\n".join(lines)


def _reading_notes(notes: pl.DataFrame) -> list[str]:
    """Once each, since a table may come in thousands of files."""
    alike = notes.group_by("source_table", "topic", "detail").agg(
        pl.min("file"), others=pl.len() - 1
    )
    return sorted(
        f"  {file}{f' and {others:,} more' if others else ''}: {topic.replace('_', ' ')}: {detail}"
        for _, topic, detail, file, others in alike.iter_rows()
    )
