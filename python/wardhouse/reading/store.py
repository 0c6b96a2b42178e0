"""The schema `raw` in DuckDB."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import duckdb
import polars as pl

from wardhouse.reading.findings import Note
from wardhouse.reading.layout import Layout
from wardhouse.sql import identifier
from wardhouse.storage.frames import append

ATTRIBUTES = "attributes"
NOTES = "reading_notes"
_COUNTS = ("source_line", "row_count")


def raw_tables(layout: Layout) -> dict[str, dict[str, str]]:
    """Each table's columns, with their SQL types."""
    origin = ["source_file", "source_line"]
    tables = {
        **{
            table.name: [*(column.name for column in table.stored_columns), *origin, "defect"]
            for table in layout.tables
        },
        ATTRIBUTES: ["source_table", *origin, "name", "value", "kind"],
        NOTES: list(Note._fields),
    }
    return {
        table: {name: "bigint" if name in _COUNTS else "string" for name in names}
        for table, names in tables.items()
    }


class RawSchema:
    def __init__(self, connection: duckdb.DuckDBPyConnection, database: str | None = None) -> None:
        self._connection = connection
        # A new cursor starts in the default database, so the name travels with it.
        self._database = database or connection.sql("select current_database()").fetchall()[0][0]
        self._name = f"{identifier(self._database)}.raw"

    def recreate(self, layout: Layout) -> None:
        with self.transaction() as schema:
            run = schema._connection.execute
            run(f"drop schema if exists {self._name} cascade")
            run(f"create schema {self._name}")
            for table, types in raw_tables(layout).items():
                columns = ", ".join(f"{identifier(name)} {kind}" for name, kind in types.items())
                run(f"create table {self._name}.{identifier(table)} ({columns})")

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """The schema through a cursor of its own, which keeps nothing if the block fails."""
        with self._connection.cursor() as cursor:
            cursor.begin()
            yield type(self)(cursor, self._database)
            cursor.commit()

    def start_over(self) -> None:
        """Forget what this transaction has written."""
        self._connection.rollback()
        self._connection.begin()

    def append(self, table: str, rows: pl.DataFrame) -> None:
        append(self._connection, f"{self._name}.{identifier(table)}", rows)

    def append_notes(self, notes: list[Note]) -> None:
        types = {name: pl.Int64 if name in _COUNTS else pl.String for name in Note._fields}
        self.append(NOTES, pl.DataFrame(notes, schema=types, orient="row"))
