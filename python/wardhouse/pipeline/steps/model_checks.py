"""Give the model checks of all tasks their verdicts, which allow for how many there are."""

from typing import Any

import polars as pl

from wardhouse.model_checks.events import with_verdicts
from wardhouse.model_checks.scores import describe_misfit
from wardhouse.tasks.protocol import CHECK

COLUMNS = {"task": pl.String, **CHECK, "adjusted_p": pl.Float64}


def run_model_checks(tasks: Any) -> pl.DataFrame:
    checks = tasks.select("task, unnest(checks, recursive := true)").pl()
    judged = with_verdicts(checks.filter(pl.col("status").is_null()).to_dicts())
    for row in judged:
        row["message"] = None if row["status"] == "passed" else describe_misfit(row)
    return pl.DataFrame(judged + checks.filter(status="skipped").to_dicts(), schema=COLUMNS)
