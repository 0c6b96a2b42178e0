"""wardhouse from Python. Each function imports what it needs, so that the import is instant."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self

from wardhouse.errors import UsageError, file_errors

if TYPE_CHECKING:
    import duckdb
    import polars as pl

StrPath = str | PathLike[str]

# dbt keeps a run's state in its modules, so a process's builds take turns.
_one_build = Lock()


class Warehouse:
    """A published warehouse. It is open only during a query, so each sees the latest build."""

    def __init__(self, out: Path, summary: str | None = None) -> None:
        from wardhouse.storage.workspace import Workspace

        self._workspace = Workspace(out)
        self.path = self._workspace.warehouse
        self.report = self._workspace.report
        # What `wardhouse build` prints; None for a warehouse that was only opened.
        self.summary = summary

    def sql(self, query: str) -> "pl.DataFrame":
        """The result of one query that only reads, in DuckDB's SQL."""
        from wardhouse.storage.queries import as_frame

        with self.relation(query) as result:
            return as_frame(result)

    @contextmanager
    def relation(self, query: str) -> Iterator["duckdb.DuckDBPyRelation"]:
        """The same result as DuckDB's lazy relation, for one too large to hold whole."""
        from wardhouse.storage.queries import answer, querying

        with file_errors(), querying(self._workspace) as connection:
            yield answer(connection, query)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Nothing is held open."""

    def __repr__(self) -> str:
        return f"<wardhouse.Warehouse {self.path}>"


@contextmanager
def collecting_garbage_rarely() -> Iterator[None]:
    """Importing and parsing make millions of lasting objects, which the collector would rescan."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@collecting_garbage_rarely()
def build(
    input: StrPath | None,
    out: StrPath = "out",
    *,
    format: str | None = None,
    config: StrPath | None = None,
    models: StrPath | None = None,
    full_refresh: bool = False,
    replace: bool = False,
) -> Warehouse:
    """Clean, check, train, score and publish the folder `input`, or the demo if it is None.

    The other arguments are the options of `wardhouse build`. Raises UsageError for a wrong call or
    setting, and DataError when the data, a check or the disk stops the build.
    """
    from wardhouse.pipeline.build import Build
    from wardhouse.pipeline.freshness import input_signature, leave_stamp, unchanged_summary
    from wardhouse.project import project_dir

    paths = {"input": input, "out": out, "config": config, "models": models}
    for name, path in paths.items():
        is_left_out = path is None and name != "out"
        if not (is_left_out or (isinstance(path, str | PathLike) and str(path))):
            raise UsageError(f"`{name}` is a path, as text or as a Path, and cannot be empty.")
    with _one_build, file_errors():
        variables = paths | {"format": format, "replace": replace}
        request = Build.from_vars(project_dir(), variables, full_refresh)
        inputs = input_signature(request)
        if not (summary := unchanged_summary(request, inputs)):
            from wardhouse.pipeline.runner import run_dbt

            summary = run_dbt(request).summary
            leave_stamp(request, inputs)
    return Warehouse(request.workspace.out, summary)


def open(out: StrPath = "out") -> Warehouse:
    """The warehouse that was published in the folder `out`."""
    folder = Path(out).expanduser().absolute()
    warehouse = Warehouse(folder)
    if folder.is_file() and folder.name == warehouse.path.name:
        warehouse = Warehouse(folder.parent)
    # So that a missing or damaged file is reported here, and not by the first query.
    with warehouse.relation("select 1"):
        return warehouse
