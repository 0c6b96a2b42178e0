"""Helpers for tests that run builds. A build costs ten seconds or more, so tests share them."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import polars as pl
import pytest

from wardhouse.pipeline.build import Build
from wardhouse.pipeline.runner import run_dbt
from wardhouse.project import project_dir

PUBLIC_DATA = Path(
    os.environ.get("WARDHOUSE_PUBLIC_DATA", project_dir().parent / "shared" / "data")
)


def public_data(name):
    path = PUBLIC_DATA / name
    if not path.exists():
        pytest.skip(f"{name} is not in {PUBLIC_DATA}; set WARDHOUSE_PUBLIC_DATA")
    return path


def write_input(folder, settings=None, **tables):
    """Each table is CSV text, which may be indented, or a DataFrame."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        if isinstance(table, pl.DataFrame):
            table.write_csv(folder / f"{name}.csv")
        else:
            lines = (line.lstrip() for line in table.strip().splitlines())
            (folder / f"{name}.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    if settings:
        (folder / "wardhouse.yml").write_text(settings, encoding="utf-8")
    return folder


def build(folder, out, select=None, format="native", **variables):
    """Build in this process. With `select`, which is quicker, only the working copy is made."""
    request = Build.from_vars(
        project_dir(), {"input": folder, "out": out, "format": format, **variables}
    )
    selection = ["--select", select, "--indirect-selection", "empty"] if select else []
    workspace = run_dbt(request, *selection).workspace
    return Database(workspace.working_copy if select else workspace.warehouse)


def run(program, *arguments, cwd=None):
    """Run `wardhouse` or `dbt` as a user does."""
    return subprocess.run(
        [Path(sys.executable).with_name(program), *map(str, arguments)],
        cwd=cwd or project_dir(),
        capture_output=True,
        text=True,
        check=False,
    )


class Database:
    """Opens the file for each query, so that it never holds up the next build."""

    def __init__(self, path):
        self.path = path

    def frame(self, query, *parameters):
        with duckdb.connect(self.path, read_only=True) as connection:
            return connection.sql(query, params=parameters).pl()

    def rows(self, query, *parameters):
        return self.frame(query, *parameters).rows()

    def value(self, query, *parameters):
        return self.frame(query, *parameters).item()
