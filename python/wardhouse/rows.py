"""Rows of tables, and the types of their columns."""

from typing import Any

import polars as pl

Row = dict[str, Any]

# A row of ml.metrics, less its task.
METRIC: dict[str, Any] = {
    **dict.fromkeys(["model", "split", "metric"], pl.String),
    **dict.fromkeys(["value", "low", "high"], pl.Float64),
}


def rows_of(**fields: Any) -> pl.List:
    """The type of a cell that holds a small table."""
    return pl.List(pl.Struct(fields))
