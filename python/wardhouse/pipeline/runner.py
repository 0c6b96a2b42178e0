"""Run the dbt project from any folder, with a progress bar in place of dbt's log."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner, dbtRunnerResult
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from wardhouse.errors import DataError, WardhouseError
from wardhouse.pipeline.build import Build, take_build
from wardhouse.pipeline.stages import stage_of
from wardhouse.reading.layout import load_layout

MOST_FAILURES = 3
CURES = {
    "No space left on device": "The disk of {out} is full. Free some space and build again.",
    "Out of Memory": "The build ran out of memory. Raise `memory_limit` in wardhouse.yml.",
}


def run_dbt(asked: Build, *selection: str) -> Build:
    """Run `dbt build`, raising the first problem that it meets. Returns the finished build."""
    workspace = asked.workspace
    load_layout(asked.layout, asked.project)
    workspace.create()
    # On a full disk, each line that dbt cannot log would print a traceback.
    logging.raiseExceptions = False
    with progress() as on_event:
        try:
            result = dbtRunner(callbacks=[on_event]).invoke([*_arguments(asked), *selection])
        finally:
            DuckDBConnectionManager.close_all_connections()
    build = take_build() or asked
    # dbt hands Ctrl-C back as a result.
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    if build.problems:
        raise build.problems[0]
    if not result.success:
        raise unexpected(result, workspace.out, workspace.scratch / "logs")
    return build


def _arguments(build: Build) -> list[str]:
    paths: dict[str, Path | None] = {
        "input": build.input,
        "out": build.workspace.out,
        "config": build.config,
        "models": build.models,
    }
    variables = {name: str(path) for name, path in paths.items() if path}
    options = {
        "--project-dir": build.project,
        "--profiles-dir": build.project,
        "--target-path": build.workspace.scratch / "target",
        "--log-path": build.workspace.scratch / "logs",
        "--vars": json.dumps(variables | {"format": build.layout}, ensure_ascii=False),
        "--log-level": "none",
        "--log-level-file": "info",
        "--exclude-resource-type": "unit_test",
    }
    pairs = (str(part) for option in options.items() for part in option)
    refresh = ["--full-refresh"] if build.full_refresh else []
    return ["build", *pairs, *refresh, "--no-write-json", "--no-use-colors"]


@contextmanager
def progress() -> Iterator[Any]:
    console = Console(stderr=True)
    columns = TextColumn("{task.description:<11}"), BarColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("starting", total=None)

        def on_event(event: Any) -> None:
            if event.info.name == "ConcurrencyLine":
                # One more than dbt's nodes, for publishing.
                bar.update(task, total=event.data.node_count + 1)
            elif event.info.name == "NodeStart":
                node = event.data.node_info
                bar.update(task, description=stage_of(node.unique_id, node.node_relation.schema))
            elif event.info.name == "NodeFinished":
                bar.advance(task)

        yield on_event


def unexpected(result: dbtRunnerResult, out: Path, logs: Path) -> WardhouseError:
    """A failure that is not one of our own messages: the machine's, or that of a user's model."""
    failures = [
        f"{node.node.name}: {_gist(node.message or '')}"
        for node in getattr(result.result, "results", [])
        if node.status in ("error", "fail")
    ]
    reason = "\n".join(failures[:MOST_FAILURES]) or _gist(str(result.exception))
    for sign, cure in CURES.items():
        if sign in reason:
            return DataError(f"{cure.format(out=out)} Nothing was published.")
    return DataError(
        f"The build failed, and nothing was published.\n{reason}\n"
        f"The whole error is in {logs / 'dbt.log'}."
    )


def _gist(message: str) -> str:
    """A traceback's last line, or the first lines of any other error."""
    lines = [line.strip() for line in message.splitlines() if line.strip()]
    return " ".join(lines[-1:] if "Traceback" in message else lines[:3])
