"""The end of a dbt run: publish if it was whole and clean, and say what happened."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from time import time
from typing import Any

import duckdb

from wardhouse.errors import DataError, WardhouseError
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.stages import spans_of, timings
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.quality.gate import require_few_rejected, require_passed
from wardhouse.quality.rejections import WorkingTables
from wardhouse.report.contents import Contents, gather
from wardhouse.report.html import render_failure
from wardhouse.report.summary import summarise
from wardhouse.storage.publish import Table, publish
from wardhouse.storage.studies import kept_studies
from wardhouse.storage.study_tables import Study

# Everything else is published: our other schemas, and all models of a project that uses ours.
WORKING_SCHEMAS = {"input", "staging", "intermediate", "computed", "reference"}


@dataclass(frozen=True)
class Run:
    """What the `finish_build` macro reports."""

    nodes: list[dict[str, Any]]
    models: list[dict[str, Any]]
    narrowed_by: list[str]

    @property
    def failed(self) -> bool:
        return any(node["status"] in ("error", "fail", "skipped") for node in self.nodes)

    @property
    def failed_nodes(self) -> list[str]:
        return [node["id"] for node in self.nodes if node["status"] in ("error", "fail")]

    @property
    def is_whole(self) -> bool:
        built = {node["id"] for node in self.nodes}
        wanted = {model["id"] for model in self.models if model["id"].startswith("model.")}
        return not self.narrowed_by and wanted <= built

    @property
    def tables_to_publish(self) -> list[Table]:
        return sorted(
            (model["schema"], model["name"])
            for model in self.models
            if model["is_in_working_copy"]
            and not (model["package"] == "wardhouse" and model["schema"] in WORKING_SCHEMAS)
        )

    def has_built(self, *names: str) -> bool:
        built = {node["id"] for node in self.nodes if node["status"] == "success"}
        return built.issuperset(f"model.wardhouse.{name}" for name in names)


def finish(build: Build, connection: duckdb.DuckDBPyConnection, reported: str) -> str:
    """Takes and returns JSON, since it is called from SQL."""
    try:
        message = _conclude(build, connection, Run(**json.loads(reported)))
    except (WardhouseError, OSError, duckdb.IOException) as error:
        problem = error if isinstance(error, WardhouseError) else _disk_problem(build, error)
        build.problems.insert(0, problem)
        _report_failure(build, [])
        return json.dumps({"failed": True, "message": str(problem)})
    return json.dumps({"failed": False, "message": message})


def _disk_problem(build: Build, error: Exception) -> DataError:
    return DataError(
        f"Could not write to {build.workspace.out}: {error}. Check its free space and permissions, "
        "then build again."
    )


def _report(connection: duckdb.DuckDBPyConnection, contents: Contents, studies: list[Study]) -> str:
    # Imported late, since only a run that publishes needs the charting library.
    from wardhouse.report.document import write_report

    return write_report(connection, contents, studies)


def _report_failure(build: Build, nodes: list[str]) -> None:
    """An engine's own error may quote a value, so for those only the node is named."""
    reasons = list(map(str, build.problems)) or [f"{node} failed. See dbt's log." for node in nodes]
    # If the disk is the cause, the terminal's message has to do.
    with suppress(OSError):
        build.workspace.write(build.workspace.failure_report, render_failure(reasons))


def _raise_hidden_cause(build: Build, connection: duckdb.DuckDBPyConnection, run: Run) -> None:
    """With a table's rows rejected, some model or test fails before the gate can say why."""
    is_explained = any(isinstance(problem, DataError) for problem in build.problems)
    if not is_explained and run.has_built("input_settings", "reconciliation", "rejected_rows"):
        limit = stored_settings(connection.table("input.input_settings")).max_rejected_share
        tables = WorkingTables.on_duckdb(connection)
        tables = replace(tables, has_encounters=run.has_built("encounters"))
        require_few_rejected(tables, limit, build.workspace.working_copy)


def _conclude(build: Build, connection: duckdb.DuckDBPyConnection, run: Run) -> str:
    workspace = build.workspace
    if run.failed:
        _raise_hidden_cause(build, connection, run)
        _report_failure(build, run.failed_nodes)
        return f"The build failed and did not publish. {workspace.warehouse} is untouched."
    if not run.is_whole:
        return (
            f"This run covered part of the project, so it did not publish. Its tables are in "
            f"{workspace.working_copy}. Run a plain `dbt build` to publish."
        )
    started = time()
    require_passed(connection.table("quality.expectation_results").pl(), workspace.working_copy)
    contents = gather(connection)
    studies = kept_studies(connection, workspace, build.is_demo)
    if build.has_discarded_history:
        studies = []
    build.inputs.require_unchanged()
    with ThreadPoolExecutor(1) as pool:
        # Drawn while the tables are copied, and waited for so that a fault in it publishes nothing.
        report = pool.submit(_report, connection.cursor(), contents, studies)
        publish(connection, workspace, run.tables_to_publish, build.is_demo, studies, report.result)
    workspace.write(workspace.report, report.result())
    workspace.failure_report.unlink(missing_ok=True)
    stages = timings([*spans_of(run.nodes), ("publish", started, time())], build.memory.samples)
    workspace.write(workspace.timings, json.dumps(stages, indent=2) + "\n")
    build.summary = summarise(contents, workspace.warehouse, workspace.report)
    build.has_warnings = any(node["status"] == "warn" for node in run.nodes)
    return build.summary
