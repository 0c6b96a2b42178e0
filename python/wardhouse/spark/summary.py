"""What a Spark build tells its user. It has no report."""

from pathlib import Path

import polars as pl
from pyspark.sql import SparkSession

from wardhouse.quality.gate import describe_failure
from wardhouse.rows import Row
from wardhouse.settings import Settings
from wardhouse.spark.catalog import RAW, collected


def summarise(spark: SparkSession, settings: Settings, checks: pl.DataFrame, release: Path) -> str:
    def read(table: str) -> list[Row]:
        return collected(spark.table(table)).to_dicts()

    [period] = read("quality.data_period")
    lines = [f"Data from {period['data_start']} to {period['as_of']}."]
    lines += [
        f"  {row['source_table']}: {row['rows_read']:,} rows read, "
        f"{row['rows_duplicate']:,} duplicate, {row['rows_rejected']:,} rejected"
        for row in sorted(read("quality.reconciliation"), key=lambda row: row["source_table"])
        if row["rows_read"]
    ]
    lines += _reading_notes(collected(spark.table(f"{RAW}.reading_notes")))
    warnings = checks.filter(~pl.col("success")).to_dicts()
    lines += [f"Warning: {describe_failure(row)}" for row in warnings]
    for task in sorted(read("ml.tasks"), key=lambda row: (row["status"] == "skipped", row["task"])):
        lines.append(f"{task['task']}: {task['status']}. {task['message']}")
        lines += [f"  {warning}" for warning in (task["warnings"] or "").splitlines()]
    if settings.memory_limit:
        lines.append("memory_limit does not bind Spark. Use --conf spark.executor.memory=SIZE.")
    return "\n".join([*lines, f"Published as Spark tables, with their files in {release}."])


def _reading_notes(notes: pl.DataFrame) -> list[str]:
    """Once each, since a table may come in thousands of files."""
    alike = notes.group_by("source_table", "topic", "detail").agg(
        pl.min("file"), others=pl.len() - 1
    )
    return sorted(
        f"  {file}{f' and {others:,} more' if others else ''}: {topic.replace('_', ' ')}: {detail}"
        for _, topic, detail, file, others in alike.iter_rows()
    )
