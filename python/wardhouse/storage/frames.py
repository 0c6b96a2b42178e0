"""Move rows into DuckDB a batch at a time, so that a whole table is never in memory."""

from collections.abc import Iterable, Mapping
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa


def append(connection: duckdb.DuckDBPyConnection, table: str, rows: pl.DataFrame) -> None:
    if not rows.height:
        return
    # A transaction keeps all that was registered in it until it ends. A stream that has been read
    # to its end holds no rows.
    arrow = rows.to_arrow()
    stream = pa.RecordBatchReader.from_batches(arrow.schema, iter(arrow.to_batches()))
    connection.register("new_rows", stream)
    connection.execute(f"insert into {table} by name select * from new_rows")
    connection.unregister("new_rows")


def spool(
    connection: duckdb.DuckDBPyConnection,
    columns: Mapping[str, Any],
    batches: Iterable[pl.DataFrame],
) -> duckdb.DuckDBPyRelation:
    """The batches as a temporary table, which DuckDB can spill. It goes with `connection`."""
    connection.register("no_rows", pl.DataFrame(schema=columns))
    connection.execute("create or replace temp table spooled as from no_rows")
    for batch in batches:
        append(connection, "spooled", batch)
    return connection.table("spooled")
