"""Run the dbt project from any folder, with a progress bar in place of dbt's log."""

import json
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner, dbtRunnerResult
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from threadpoolctl import threadpool_limits

from wardhouse.errors import DataError
from wardhouse.pipeline.build import Build, running
from wardhouse.pipeline.parse_cache import shared_parse
from wardhouse.pipeline.stages import stage_of
from wardhouse.reading.layout import load_layout

MOST_FAILURES = 3
CURES = {
    "No space left on device": "The disk of {out} is full. Free some space and build again.",
    "Out of Memory": "The build ran out of memory. Raise `memory_limit` in wardhouse.yml.",
}


def run_dbt(build: Build, *selection: str) -> Build:
    """Run `dbt build` on DuckDB, raising the first problem that it meets."""
    workspace = build.workspace
    load_layout(build.layout, build.project)
    workspace.create()
    target = workspace.scratch / "target"
    options = {
        "--profiles-dir": build.project,
        "--target-path": target,
        "--log-path": workspace.scratch / "logs",
        "--vars": json.dumps(_variables(build), ensure_ascii=False),
        "--exclude-resource-type": "unit_test",
    }
    flags = [*selection, "--no-write-json", *(["--full-refresh"] if build.full_refresh else [])]
    with running(build), _process_restored():
        try:
            with shared_parse(build, target):
                result = invoke_dbt(build, options, *flags)
        finally:
            DuckDBConnectionManager.close_all_connections()
    if build.problems:
        raise build.problems[0]
    require_success(result, build, workspace.scratch / "logs")
    return build


def invoke_dbt(
    build: Build, options: Mapping[str, object], *flags: str, schema_prefix: str = ""
) -> dbtRunnerResult:
    quiet = {"--project-dir": build.project, "--log-level": "none", "--log-level-file": "info"}
    pairs = (str(part) for option in {**quiet, **options}.items() for part in option)
    with _progress(schema_prefix) as on_event:
        result = dbtRunner(callbacks=[on_event]).invoke(
            ["build", *pairs, *flags, "--no-use-colors"]
        )
    # dbt hands Ctrl-C back as a result.
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    return result


def _variables(build: Build) -> dict[str, object]:
    """Any change of vars makes dbt parse afresh, and only a user's model could need the paths."""
    paths = {
        "input": build.input,
        "out": build.workspace.out,
        "config": build.config,
        "models": build.models,
    }
    for_users = {name: str(path) for name, path in paths.items() if path}
    common = {"format": build.layout, "unit_tests": False}
    return common | ({"check_contracts": False} if build.has_shipped_project else for_users)


@contextmanager
def _process_restored() -> Iterator[None]:
    """A build changes these for its own sake, and the process may be somebody's notebook."""
    with ExitStack() as stack:
        stack.enter_context(threadpool_limits())
        stack.callback(setattr, logging, "raiseExceptions", logging.raiseExceptions)
        # On a full disk, each line that dbt cannot log would print a traceback.
        logging.raiseExceptions = False
        if "pyspark" not in sys.modules:
            stack.callback(sys.modules.pop, "pyspark", None)
        yield


@contextmanager
def _progress(schema_prefix: str) -> Iterator[Any]:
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
                schema = node.node_relation.schema.removeprefix(schema_prefix)
                bar.update(task, description=stage_of(node.unique_id, schema))
            elif event.info.name == "NodeFinished":
                bar.advance(task)

        yield on_event


def require_success(result: dbtRunnerResult, build: Build, logs: Path) -> None:
    """For a failure that is not one of our own messages: the machine's, or that of a model."""
    if result.success:
        return
    nodes = getattr(result.result, "results", [])
    errors = {n.node.name: n.message or "" for n in nodes if n.status in ("error", "fail")}
    gists = [f"{name}: {_gist(message)}" for name, message in errors.items()]
    engine_words = "\n".join(gists[:MOST_FAILURES]) or _gist(str(result.exception))
    for sign, cure in CURES.items():
        if sign in engine_words:
            raise DataError(f"{cure.format(out=build.workspace.out)} Nothing was published.")
    # The engine's words may quote a value, and help only someone who has changed the SQL.
    reason = engine_words
    if errors and build.has_shipped_project:
        reason = (
            f"wardhouse could not finish its step {', '.join(list(errors)[:MOST_FAILURES])} on "
            "this input. Look for an extreme value in the columns that the log names."
        )
    log = f"The whole error is in {logs / 'dbt.log'}."
    if build.is_temporary:
        log = "For the log, run `wardhouse build`, which keeps it."
    raise DataError(f"The build failed, and nothing was published.\n{reason}\n{log}") from (
        result.exception or RuntimeError(engine_words)
    )


def _gist(message: str) -> str:
    """A traceback's last line, or the first lines of any other error."""
    lines = [line.strip() for line in message.splitlines() if line.strip()]
    return " ".join(lines[-1:] if "Traceback" in message else lines[:3])
