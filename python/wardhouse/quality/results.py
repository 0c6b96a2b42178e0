"""The columns of `quality.expectation_results`, without importing Great Expectations."""

import polars as pl

RESULT_COLUMNS = {
    "table_name": pl.String,
    "position": pl.Int32,
    "expectation": pl.String,
    "column_name": pl.String,
    "severity": pl.String,
    "success": pl.Boolean,
    "unexpected_count": pl.Int64,
    "detail": pl.String,
}
