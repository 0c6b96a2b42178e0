"""Decide whether checked data may go on to training and publishing."""

from pathlib import Path
from typing import Any

import polars as pl

from wardhouse.errors import DataError
from wardhouse.quality.rejections import REQUIRED_TABLES, WorkingTables, rejection_results

# A rejected patient takes their visits along, and a visit its diagnoses, so causes come first.
_CAUSES_FIRST = {f"input.{name}": place for place, name in enumerate(REQUIRED_TABLES)}


class ChecksFailed(DataError):
    def __init__(self, problems: list[str], working_copy: Path | str) -> None:
        super().__init__(problems, working_copy)
        self.problems, self.working_copy = problems, working_copy

    def __str__(self) -> str:
        lines = [
            "The data failed its checks, so nothing was trained or published:",
            *(f"  {problem}" for problem in self.problems),
            f"To see the rows, query the marts and quality.rejected_rows in {self.working_copy}.",
        ]
        return "\n".join(lines)


def failures(results: pl.DataFrame) -> list[str]:
    """The failed expectations that are not mere warnings, in words."""
    rank = pl.col("table_name").replace_strict(_CAUSES_FIRST, default=len(_CAUSES_FIRST))
    failed = results.filter(~pl.col("success"), severity="critical")
    return list(map(describe_failure, failed.sort(rank, "table_name", "position").to_dicts()))


def require_passed(results: pl.DataFrame, working_copy: Path | str) -> None:
    if failed := failures(results):
        raise ChecksFailed(failed, working_copy)


def require_few_rejected(tables: WorkingTables, max_share: float, working_copy: Path | str) -> None:
    require_passed(rejection_results(tables, max_share), working_copy)


def describe_failure(result: dict[str, Any]) -> str:
    place = result["table_name"] + (f", {result['column_name']}" if result["column_name"] else "")
    count = result["unexpected_count"]
    if count and result["expectation"] != "max_rejected_share":
        place += f" ({count:,} row{'s' if count != 1 else ''})"
    # A warehouse of the first release has no detail where the suite had no description.
    return f"{place}: {result['detail'] or 'A check failed.'}"
