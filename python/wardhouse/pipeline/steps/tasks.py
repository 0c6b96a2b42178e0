"""Run any task: pass the gate, then train, reuse or skip, and score."""

import json
from collections.abc import Callable
from importlib.metadata import version
from itertools import chain
from typing import Any

import duckdb
import polars as pl
import xgboost

from wardhouse.parallel import in_parallel, one_blas_thread
from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import is_redefined, stored_settings
from wardhouse.quality.gate import require_passed
from wardhouse.rows import Row
from wardhouse.settings import Settings
from wardhouse.storage.frames import spool
from wardhouse.storage.models import stored_models
from wardhouse.tasks.protocol import TASK_COLUMNS, Result, Task
from wardhouse.tasks.registry import TASKS, kind_of

NO_STORED_MODEL = "The warehouse given with --models has no such model."
REDEFINED = "The model kept for it was trained for another event, horizon or cohort."


@step
def fit(
    name: str, session: duckdb.DuckDBPyConnection, checks: Any, settings: Any, **tables: Any
) -> pl.DataFrame:
    """One row a task. One that is off has a row, with no status, only if it has a model to keep."""
    kind, build, config = TASKS[name], current_build(), stored_settings(settings)
    # `dbt run` skips tests and `--select` skips parents, so the gate is read here.
    require_passed(checks.pl(), build.workspace.working_copy)
    given = {}
    if build.models:
        scratch = build.workspace.scratch
        given = stored_models(session, build.models, scratch, lambda t: kind_of(t) is kind).rows

    def run(task: Task) -> tuple[str, Row]:
        model = given.get(task.name)
        if not (build.models and task.parts):
            result = task.train()
        elif model and not is_redefined(model, config):
            result = task.reuse(task.load(model["artifact"]))
        else:
            result = Result("skipped", REDEFINED if model else NO_STORED_MODEL)
        return task.name, (model if model and result.stored else {}) | row_of(task, result, config)

    rows = dict(in_parallel(run, kind.each(config, session, tables)))

    def needs_keeping(task: str) -> bool:
        return kind_of(task) is kind and not rows.get(task, {}).get("artifact")

    earlier = given | _published_models(session, needs_keeping)
    keep_models(rows, {task: model for task, model in earlier.items() if kind_of(task) is kind})
    return pl.DataFrame(list(rows.values()), schema=TASK_COLUMNS | kind.finding_columns)


@step
def score(
    name: str, session: duckdb.DuckDBPyConnection, fitted: Any, settings: Any, **tables: Any
) -> duckdb.DuckDBPyRelation:
    kind = TASKS[name]
    stored = dict(fitted.filter("status <> 'skipped'").select("task, artifact").fetchall())
    tasks = [t for t in kind.each(stored_settings(settings), session, tables) if t.name in stored]
    with one_blas_thread():
        scores = in_parallel(lambda task: task.score(task.load(stored[task.name])), tasks)
        return spool(session, kind.score_columns, chain.from_iterable(scores))


def keep_models(rows: dict[str, Row], earlier: dict[str, Row]) -> None:
    """A task that is off or skipped keeps the model that it had."""
    for task, model in earlier.items():
        if not rows.get(task, {}).get("artifact"):
            rows[task] = rows.get(task, {}) | model


def row_of(task: Task, result: Result, settings: Settings) -> Row:
    row = {key: value for key, value in vars(result).items() if key in TASK_COLUMNS}
    if task.checked_quantity and not result.checks:
        reason = "There are too few outcomes that the model has not seen."
        row["checks"] = [
            {"quantity": task.checked_quantity, "dimension": "any", "subgroup": "any"}
            | {"status": "skipped", "message": reason if result.stored else "There is no model."}
        ]
    if record := result.record:
        row |= vars(record) | {
            "features": json.dumps(record.features, ensure_ascii=False),
            "settings": settings.model_dump_json(include=settings.model_sections(task.name)),
            "versions": _library_versions(),
            "artifact": task.dump(result.stored),
        }
    return row | result.findings | {"task": task.name}


def _published_models(
    session: duckdb.DuckDBPyConnection, is_wanted: Callable[[str], bool]
) -> dict[str, Row]:
    """Those of the warehouse that this build replaces, unless they are of another population."""
    build = current_build()
    if build.has_discarded_history or not build.workspace.warehouse.exists():
        return {}
    published = stored_models(
        session, build.workspace.warehouse, build.workspace.scratch, is_wanted
    )
    return published.rows if published.is_demo == build.is_demo else {}


def _library_versions() -> str:
    versions = {name: version(name) for name in ("wardhouse", "duckdb", "scikit-learn", "numpy")}
    return json.dumps(versions | {"xgboost": xgboost.__version__})
