"""Copy the finished tables into a new file, and swap it for the published one in one step."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import duckdb

from wardhouse.errors import DataError
from wardhouse.sql import identifier, literal
from wardhouse.storage.studies import read_studies, tables_of, write_studies
from wardhouse.storage.study_tables import Study
from wardhouse.storage.warehouse import (
    FORMAT_VERSION,
    Warehouse,
    attached,
    is_locked,
    log_of,
    open_warehouse,
)
from wardhouse.storage.workspace import Workspace

Table = tuple[str, str]

META_TABLES = {("meta", "warehouse"), ("meta", "published_tables")}

# BI drivers are DuckDB 1.x clients, which cannot open the default format.
CLIENT_FORMAT = "storage_version 'v1.0.0'"

COPY_THREADS = 3

DRAFT = "publishing.duckdb"

OBJECTS = """
    select schema_name, name
    from (
        select database_name, schema_name, table_name as name from duckdb_tables()
        union all
        select database_name, schema_name, view_name from duckdb_views() where not internal
        union all
        select database_name, schema_name, function_name from duckdb_functions() where not internal
        union all
        select database_name, schema_name, sequence_name from duckdb_sequences()
        union all
        select database_name, schema_name, type_name from duckdb_types() where not internal
    )
    where database_name = $catalog
"""

COMMENTS = """
    select schema_name, name, column_name, comment
    from (
        select database_name, schema_name, table_name as name, null as column_name, comment
        from duckdb_tables()
        union all
        select database_name, schema_name, view_name, null, comment from duckdb_views()
        union all
        select database_name, schema_name, table_name, column_name, comment from duckdb_columns()
    )
    where database_name = current_database() and comment <> ''
"""


@dataclass(frozen=True)
class Predecessor:
    """What the file being replaced holds: tables that we published, and the user's own objects."""

    built: frozenset[Table] = frozenset()
    studied: frozenset[Table] = frozenset()
    theirs: frozenset[Table] = frozenset()
    stamp: tuple[int, int] | None = None


def publish(
    connection: duckdb.DuckDBPyConnection,
    workspace: Workspace,
    tables: list[Table],
    is_demo: bool,
    studies: list[Study],
    before_swap: Callable[[], object] = lambda: None,
) -> None:
    """Publish `tables` of the working copy."""
    old = _predecessor(connection, workspace)
    _require_free(workspace, old.theirs | tables_of(studies), tables, "a model")
    with _draft(connection, workspace, old, old.built | old.studied) as catalog:
        _copy_tables(connection, catalog, tables)
        _write_meta(connection, catalog, tables, is_demo)
        write_studies(connection, catalog, studies)
    before_swap()
    _replace(workspace, old)


def publish_studies(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, studies: list[Study]
) -> None:
    """Replace the studies and nothing else. The caller holds the working copy."""
    old = _predecessor(connection, workspace)
    _require_free(workspace, old.theirs | old.built, tables_of(studies), "a study's table")
    with _draft(connection, workspace, old, old.studied) as catalog:
        write_studies(connection, catalog, studies)
    _replace(workspace, old)


def _require_free(
    workspace: Workspace, kept: frozenset[Table], wanted: Iterable[Table], newcomer: str
) -> None:
    if taken := kept.intersection(wanted):
        names = ", ".join(sorted(".".join(table) for table in taken))
        raise DataError(
            f"{workspace.warehouse} holds your own {names}, and {newcomer} now has that name. "
            "Rename one of them and try again."
        )


@contextmanager
def _draft(
    connection: duckdb.DuckDBPyConnection,
    workspace: Workspace,
    old: Predecessor,
    replaced: frozenset[Table],
) -> Iterator[str]:
    """The catalog of the next file, which holds all of the old one but the `replaced` tables."""
    draft = workspace.scratch / DRAFT
    for leftover in (draft, log_of(draft)):
        leftover.unlink(missing_ok=True)
    keeps_some = bool((old.built | old.studied | old.theirs) - replaced)
    if keeps_some:
        # Starting from the old file keeps the user's objects whole, with their keys and indexes.
        shutil.copyfile(workspace.warehouse, draft)
    with attached(connection, draft, "read_write" if keeps_some else CLIENT_FORMAT) as catalog:
        for table in replaced:
            connection.execute(f"drop table if exists {identifier(catalog, *table)}")
        yield catalog
        connection.execute(f"checkpoint {catalog}")


def _replace(workspace: Workspace, old: Predecessor) -> None:
    if old.stamp:
        _shut_out_writers(workspace.warehouse)
    if _stamp(workspace.warehouse) != old.stamp:
        raise DataError(
            f"{workspace.warehouse} was changed while its successor was being written. Nothing was "
            "published, so that the change is not lost. Try again."
        )
    _swap(workspace, workspace.scratch / DRAFT)


def _predecessor(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> Predecessor:
    if not workspace.warehouse.exists():
        return Predecessor()
    _shut_out_writers(workspace.warehouse)
    with open_warehouse(connection, workspace.warehouse, workspace.scratch) as warehouse:
        built = frozenset(warehouse.read("meta.published_tables").rows()) | META_TABLES
        studied = frozenset(tables_of(read_studies(warehouse)))
        theirs = _objects(warehouse) - built - studied
        return Predecessor(built, studied, theirs, _stamp(workspace.warehouse))


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None


def _objects(warehouse: Warehouse) -> frozenset[Table]:
    return frozenset(
        warehouse.connection.execute(OBJECTS, {"catalog": warehouse.catalog}).fetchall()
    )


def _shut_out_writers(path: Path) -> None:
    """A writer's log lies beside the file under its name, and would be replayed into the new one.

    So a live writer stops the swap, and a dead one's log is folded into the old file.
    """
    mode = "read_write" if log_of(path).exists() else "read_only"
    try:
        with duckdb.connect() as connection, attached(connection, path, mode) as catalog:
            if mode == "read_write":
                connection.execute(f"checkpoint {catalog}")
    except duckdb.IOException as error:
        # Any other fault is reported when the file is opened as a warehouse.
        if is_locked(error):
            raise DataError(
                f"Another program has {path} open for writing, and replacing the file could lose "
                "its changes. Close it, or connect it read-only, and try again."
            ) from None


def _copy_tables(connection: duckdb.DuckDBPyConnection, catalog: str, tables: list[Table]) -> None:
    def copy(table: Table) -> None:
        # Views become tables too: a view would run in the client's older engine.
        with connection.cursor() as cursor:
            cursor.execute(
                f"create table {identifier(catalog, *table)} as from {identifier(*table)}"
            )

    for schema in sorted({schema for schema, _ in tables}):
        connection.execute(f"create schema if not exists {identifier(catalog, schema)}")
    # Compressing one table keeps about one core busy.
    with ThreadPoolExecutor(COPY_THREADS) as pool:
        list(pool.map(copy, tables))
    connection.begin()
    for schema, name, column, comment in connection.execute(COMMENTS).fetchall():
        if (schema, name) in tables:
            target = identifier(catalog, schema, name, *([column] if column else []))
            kind = "column" if column else "table"
            connection.execute(f"comment on {kind} {target} is {literal(comment)}")
    connection.commit()


def _write_meta(
    connection: duckdb.DuckDBPyConnection, catalog: str, tables: list[Table], is_demo: bool
) -> None:
    connection.execute(f"create schema if not exists {catalog}.meta")
    connection.execute(
        f"create table {catalog}.meta.warehouse as "
        "select ? as format_version, ? as wardhouse_version, ? as is_demo",
        [FORMAT_VERSION, version("wardhouse"), is_demo],
    )
    connection.execute(
        f"create table {catalog}.meta.published_tables as "
        "select unnest(?) as schema_name, unnest(?) as table_name",
        [list(names) for names in zip(*tables, strict=True)],
    )
    for target, comment in {
        "table {}.warehouse": "One row: what made this file.",
        "column {}.warehouse.format_version": "The version of the stored format.",
        "column {}.warehouse.wardhouse_version": "The release that published the file.",
        "column {}.warehouse.is_demo": "Whether it holds the synthetic demo population.",
        "table {}.published_tables": "One row per table that the next build will replace.",
        "column {}.published_tables.schema_name": "The table's schema.",
        "column {}.published_tables.table_name": "The table's name.",
    }.items():
        connection.execute(f"comment on {target.format(f'{catalog}.meta')} is {literal(comment)}")


def _swap(workspace: Workspace, draft: Path) -> None:
    try:
        workspace.put(draft, workspace.warehouse)
    except PermissionError:
        raise DataError(
            f"The system will not replace {workspace.warehouse}, probably because it is open. The "
            f"finished build is {draft}: close the programs that use the warehouse, then move that "
            "file over it."
        ) from None
