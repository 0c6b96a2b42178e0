"""Run expectation suites inside the database."""

from collections.abc import Callable, Iterator
from typing import Any

import duckdb
import great_expectations as gx
import polars as pl
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from wardhouse.quality.engine import BorrowedConnection
from wardhouse.quality.suites import Suites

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

# Counts only: a failing value is patient data.
NO_VALUES = {"result_format": "BASIC", "partial_unexpected_count": 0}


def validate(connection: duckdb.DuckDBPyConnection, suites: Suites) -> pl.DataFrame:
    source = data_sources().add_sql(
        "warehouse",
        connection_string="duckdb://",
        kwargs={"creator": lambda: BorrowedConnection(connection)},
    )

    def batch_of(table: str) -> Any:
        schema, name = table.split(".")
        asset = source.add_table_asset(table, schema_name=schema, table_name=name)
        return asset.add_batch_definition_whole_table(table).get_batch()

    return run_suites(batch_of, suites)


def data_sources() -> Any:
    """Those of a context that stores and sends nothing."""
    context = gx.get_context(
        mode="ephemeral",
        project_config=DataContextConfig(
            store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
            progress_bars=ProgressBarsConfig(globally=False),
        ),
    )
    return context.data_sources


def run_suites(batch_of: Callable[[str], Any], suites: Suites) -> pl.DataFrame:
    """One row per expectation."""
    rows = [row for table, suite in suites.items() for row in _run(batch_of(table), table, suite)]
    return pl.DataFrame(rows, schema=RESULT_COLUMNS, orient="row").sort("table_name", "position")


def _run(batch: Any, table: str, expectations: list[Any]) -> Iterator[tuple[Any, ...]]:
    for position, expectation in enumerate(expectations, 1):
        expectation.meta = {"position": position}
    suite = gx.ExpectationSuite(table, expectations=expectations)
    for result in batch.validate(suite, result_format=NO_VALUES).results:
        asked = result.expectation_config
        columns = [asked.kwargs.get(key) for key in ("column", "column_A", "column_B")]
        crash = _crash(result.exception_info)
        yield (
            table,
            asked.meta["position"],
            asked.type,
            ", ".join(filter(None, columns + list(asked.kwargs.get("column_list", [])))) or None,
            # A check that could not run has not passed, and must not pass for a warning.
            "critical" if crash else asked.severity.value,
            bool(result.success),
            result.result.get("unexpected_count"),
            f"It could not run: {crash}" if crash else asked.description,
        )


def _crash(info: dict[str, Any]) -> str | None:
    """Great Expectations reports its own exceptions as plain failures, flat or by metric."""
    for entry in [info] if "raised_exception" in info else info.values():
        if entry["raised_exception"]:
            return str(entry["exception_message"]).strip().splitlines()[0]
    return None
