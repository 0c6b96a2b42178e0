"""Open a published warehouse beside the build's own database."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import duckdb
import polars as pl

from wardhouse.errors import DataError, UsageError
from wardhouse.sql import identifier, literal
from wardhouse.storage.workspace import Workspace

FORMAT_VERSION = 2


def is_locked(error: duckdb.Error) -> bool:
    """Whether another program holds the file, in the words of POSIX systems or of Windows."""
    return any(words in str(error) for words in ("Could not set lock", "already open in"))


def log_of(database: Path) -> Path:
    """DuckDB's write-ahead log, which holds changes not yet in the file."""
    return database.with_name(database.name + ".wal")


@contextmanager
def attached(
    connection: duckdb.DuckDBPyConnection, path: Path, options: str, name: str | None = None
) -> Iterator[str]:
    catalog = name or f"file_{uuid4().hex}"
    try:
        connection.execute(f"attach {literal(path)} as {catalog} (type duckdb, {options})")
    except duckdb.ResourceInUseException:
        raise DataError(
            f"This program has {path} open for writing. Close that connection, or make it with "
            "read_only=True, and try again."
        ) from None
    try:
        yield catalog
    finally:
        connection.execute(f"detach {catalog}")


@dataclass(frozen=True)
class Warehouse:
    connection: duckdb.DuckDBPyConnection
    catalog: str

    def name_of(self, table: str) -> str:
        return identifier(self.catalog, *table.split("."))

    def read(self, table: str, *columns: str) -> pl.DataFrame:
        wanted = ", ".join(map(identifier, columns)) or "*"
        return self.connection.sql(f"select {wanted} from {self.name_of(table)}").pl()

    @property
    def is_demo(self) -> bool:
        return self.read("meta.warehouse")["is_demo"].item()


@contextmanager
def open_warehouse(
    connection: duckdb.DuckDBPyConnection, path: Path, scratch: Path, name: str | None = None
) -> Iterator[Warehouse]:
    """Attach `path` for reading; through a copy in `scratch` if a program has it open to write."""
    with ExitStack() as stack:
        try:
            warehouse = _attach(stack, connection, path, scratch, name)
            version = warehouse.read("meta.warehouse")["format_version"].item()
        except (duckdb.IOException, duckdb.CatalogException, duckdb.SerializationException):
            raise UsageError(
                f"{path} is not a warehouse that wardhouse published, or it is damaged. "
                "Check the path, or move the file away."
            ) from None
        if version > FORMAT_VERSION:
            raise UsageError(
                f"{path} has format version {version}, and this wardhouse reads up to "
                f"{FORMAT_VERSION}. Upgrade wardhouse."
            )
        yield warehouse


@contextmanager
def reading(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    """A read-only connection to the published warehouse, which never downloads an extension."""
    if not workspace.warehouse.is_file():
        raise UsageError(
            f"There is no {workspace.warehouse}. Build it first, or give its folder with --out."
        )
    # A reader may have been given the file alone, or a folder that is not theirs to write in.
    parent = workspace.scratch if os.access(workspace.scratch, os.W_OK) else None
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix="wardhouse-reading-") as scratch,
        duckdb.connect(
            config={"autoinstall_known_extensions": False, "temp_directory": scratch}
        ) as connection,
        open_warehouse(connection, workspace.warehouse, Path(scratch), "warehouse") as warehouse,
    ):
        connection.execute(f"use {warehouse.catalog}")
        try:
            yield connection
        finally:
            connection.execute("use memory")


def _attach(
    stack: ExitStack,
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    scratch: Path,
    name: str | None,
) -> Warehouse:
    try:
        catalog = stack.enter_context(attached(connection, path, "read_only", name))
        return Warehouse(connection, catalog)
    except duckdb.IOException as error:
        if not is_locked(error):
            raise
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=scratch))) / path.name
    shutil.copyfile(path, copy)
    catalog = stack.enter_context(attached(connection, copy, "read_only", name))
    return Warehouse(connection, catalog)
