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
from wardhouse.quality.results import RESULT_COLUMNS
from wardhouse.quality.suites import Suites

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
        config = result.expectation_config
        columns = [config.kwargs.get(key) for key in ("column", "column_A", "column_B")]
        crash = _crash(result.exception_info)
        yield (
            table,
            config.meta["position"],
            config.type,
            ", ".join(filter(None, columns + list(config.kwargs.get("column_list", [])))) or None,
            # A check that could not run has not passed, and must not pass for a warning.
            "critical" if crash else config.severity.value,
            bool(result.success),
            result.result.get("unexpected_count"),
            _detail(config, table, bool(result.success), crash),
        )


def _detail(config: Any, table: str, has_passed: bool, crash: str | None) -> str | None:
    """In words. The engine's own may quote a value."""
    suite = f"number {config.meta['position']} in expectations/{table}.yml"
    if crash and "Out of Memory" in crash:
        return "The check ran out of memory. Raise `memory_limit` in wardhouse.yml."
    if crash and "does not exist" in crash:
        return f"The check could not run, since there is no such column. Correct {suite}."
    if crash:
        return f"The check could not run on this column or engine. Correct {suite}."
    if config.description or has_passed:
        return config.description
    rule = config.type.removeprefix("expect_").replace("_", " ")
    terms = ", ".join(
        f"{name.replace('_', ' ')} {value}"
        for name, value in config.kwargs.items()
        if not name.startswith(("column", "batch", "result_")) and value is not None
    )
    return f"Expected {rule}{f' ({terms})' if terms else ''}. Correct the data, or {suite}."


def _crash(info: dict[str, Any]) -> str | None:
    """Great Expectations reports its own exceptions as plain failures, flat or by metric."""
    for entry in [info] if "raised_exception" in info else info.values():
        if entry["raised_exception"]:
            return str(entry["exception_message"]).strip().splitlines()[0]
    return None
