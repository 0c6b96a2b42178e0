"""Decide whether checked data may go on to training and publishing."""

from pathlib import Path
from typing import Any

import polars as pl

from wardhouse.errors import DataError


def failures(results: pl.DataFrame) -> list[str]:
    """The failed expectations that are not mere warnings, in words."""
    failed = results.filter(~pl.col("success"), severity="critical").sort("table_name", "position")
    return [describe_failure(row) for row in failed.iter_rows(named=True)]


def require_passed(results: pl.DataFrame, working_copy: Path | str) -> None:
    if failed := failures(results):
        lines = [
            "The data failed its checks, so nothing was trained or published:",
            *(f"  {failure}" for failure in failed),
            f"To see the rows, query the marts and quality.rejected_rows in {working_copy}.",
        ]
        raise DataError("\n".join(lines))


def describe_failure(result: dict[str, Any]) -> str:
    place = result["table_name"] + (f", {result['column_name']}" if result["column_name"] else "")
    count = result["unexpected_count"]
    rows = f" on {count:,} row{'s' if count != 1 else ''}" if count else ""
    cure = result["detail"] or f"Correct the data, or expectations/{result['table_name']}.yml."
    return f"{place}: {result['expectation']} failed{rows}. {cure}"
