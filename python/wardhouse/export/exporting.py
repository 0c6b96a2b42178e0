"""Choose what to export and where, and put the files in place only when all are whole."""

import difflib
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import duckdb

from wardhouse.errors import DataError, UsageError
from wardhouse.export.flat_files import write_csv, write_parquet
from wardhouse.export.workbook import write_workbook
from wardhouse.sql import identifier
from wardhouse.storage.queries import answer, querying
from wardhouse.storage.workspace import OWNER_ONLY_FOLDER, Workspace, seal

FORMATS = ("parquet", "csv", "xlsx")

# Copying a table needs little, but DuckDB would keep every block it reads until memory is full.
TABLE_MEMORY = "512MB"

TABLES = """
    select table_schema, table_name from information_schema.tables
    where table_catalog = current_database() order by all
"""

Results = dict[str, duckdb.DuckDBPyRelation]


@dataclass(frozen=True)
class Exported:
    name: str
    rows: int
    path: Path


def export(
    workspace: Workspace, names: Sequence[str], query: str | None, to: Path, kind: str | None
) -> list[Exported]:
    """`to` is a file if it ends like one of the formats, and else a folder with a file a table."""
    if bool(names) == (query is not None):
        raise UsageError("Name tables, such as bi.worklist, or give --query, but not both.")
    kind, is_folder = _format_of(to, kind)
    with querying(workspace) as connection:
        if query is None:
            connection.execute(f"set memory_limit = '{TABLE_MEMORY}'")
            results = _tables(connection, names)
        else:
            results = {"query": _with_distinct_names(answer(connection, query))}
        if len(results) > 1 and not is_folder and kind != "xlsx":
            raise UsageError(
                f"{to} can hold one table, not {len(results)}. Give a folder, or an .xlsx file."
            )
        files = (
            {to / f"{quote(name, ' ')}.{kind}": {name: rows} for name, rows in results.items()}
            if is_folder
            else {to: results}
        )
        try:
            return _write_all(files, kind, to if is_folder else to.parent)
        except OSError as error:
            if error.errno is None:
                # Arrow passes on an error that the query meets part-way as one of these.
                raise UsageError(str(error)) from None
            raise DataError(
                f"Could not write {to}: {error.strerror}. Check the path, its permissions and its "
                "free space, and close any program that has the file open."
            ) from None


def _format_of(to: Path, requested: str | None) -> tuple[str, bool]:
    if requested is not None and requested not in FORMATS:
        raise UsageError(f"--format is {requested}. Give parquet, csv or xlsx.")
    ending = to.suffix.lower().removeprefix(".")
    if not ending or to.is_dir():
        return requested or "parquet", True
    if ending not in FORMATS:
        raise UsageError(f"{to}: end the name in .parquet, .csv or .xlsx, or give a folder.")
    if requested not in (None, ending):
        raise UsageError(f"{to} is not a name for {requested}. Change it, or leave out --format.")
    return ending, False


def _tables(connection: duckdb.DuckDBPyConnection, names: Sequence[str]) -> Results:
    tables = {".".join(table): table for table in connection.sql(TABLES).fetchall()}
    chosen: Results = {}
    for name in names:
        found = [full for full, (schema, _) in tables.items() if name in (full, schema)]
        if not found:
            near = [full for full, (_, table) in tables.items() if table == name.lower()]
            near += difflib.get_close_matches(name.lower(), tables, n=1)
            raise UsageError(
                f"The warehouse has no table or schema {name}. "
                + (f"Did you mean {near[0]}?" if near else "For a query, use --query.")
            )
        chosen |= {full: connection.sql(f"from {identifier(*tables[full])}") for full in found}
    return chosen


def _with_distinct_names(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    name, count = Counter(column.lower() for column in result.columns).most_common(1)[0]
    if count > 1:
        raise UsageError(f"The query has {count} columns named {name}. Rename them with AS.")
    return result


def _write_all(files: dict[Path, Results], kind: str, folder: Path) -> list[Exported]:
    folder.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
    # Private, and on the target's disk so that a rename is one step.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".wardhouse-export-") as drafts:
        exported = [
            Exported(name, rows, path)
            for path, results in files.items()
            for name, rows in _write(results, Path(drafts, path.name), kind).items()
        ]
        for path in files:
            seal(Path(drafts, path.name))
        for path in files:
            Path(drafts, path.name).replace(path)
    return exported


def _write(results: Results, path: Path, kind: str) -> dict[str, int]:
    if kind == "xlsx":
        return write_workbook(results, path)
    [(name, result)] = results.items()
    return {name: (write_csv if kind == "csv" else write_parquet)(result, path)}
