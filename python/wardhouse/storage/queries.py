"""Run a user's own SQL, which may read the warehouse and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import polars as pl

from wardhouse.errors import DataError, UsageError
from wardhouse.sql import identifier
from wardhouse.storage.warehouse import reading
from wardhouse.storage.workspace import Workspace

Kind = duckdb.StatementType
# DuckDB parses PIVOT into several statements, and DESCRIBE, SHOW and SUMMARIZE into a SELECT.
READING_STATEMENTS = (Kind.SELECT, Kind.EXPLAIN, Kind.MULTI, Kind.PRAGMA, Kind.CALL)


@contextmanager
def querying(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    with reading(workspace) as connection:
        connection.execute("set enable_external_access = false")
        # It would be drawn on standard output, among the results.
        connection.execute("set enable_progress_bar = false")
        try:
            yield connection
        except duckdb.PermissionException:
            raise UsageError(
                "A query can read the warehouse and no other file. To write a result to a file, "
                "use `wardhouse export`."
            ) from None
        except duckdb.CatalogException as error:
            raise UsageError(
                f'{error}\nTo list the tables: wardhouse sql "from meta.published_tables"'
            ) from None
        except (duckdb.OutOfMemoryException, duckdb.IOException) as error:
            raise DataError(f"{error}\nFree some memory or disk, or ask for less.") from None
        except duckdb.Error as error:
            raise UsageError(str(error)) from None


def answer(connection: duckdb.DuckDBPyConnection, query: str) -> duckdb.DuckDBPyRelation:
    """The result of one statement that only reads. Of several, all but one would go unseen."""
    statements = connection.extract_statements(query)
    if len(statements) != 1:
        raise UsageError(f"That is {len(statements)} statements. Give exactly one query.")
    is_reading = statements[0].type in READING_STATEMENTS
    result = connection.sql(_without_semicolons(query)) if is_reading else None
    if result is None:
        raise UsageError(
            "The warehouse is opened read-only, so give a query that returns rows, such as SELECT. "
            "To keep a table of your own, add a dbt model."
        )
    return result


def as_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """Polars takes no months in a duration, so an interval comes as text."""
    if any(kind.id == "interval" for kind in result.types):
        columns = (
            f"#{place}{'::varchar' * (kind.id == 'interval')} as {identifier(name)}"
            for place, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1)
        )
        result = result.project(", ".join(columns))
    return result.pl()


def _without_semicolons(query: str) -> str:
    """DuckDB pastes a relation's text into later SQL, where a closing semicolon is an error."""
    text = bytearray(query.encode())
    for start, _ in duckdb.tokenize(query):
        if text[start : start + 1] == b";":
            text[start] = ord(" ")
    return text.decode() + "\n"
