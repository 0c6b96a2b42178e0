"""Train or reuse the risk models, and score with them."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

import duckdb
import polars as pl

from wardhouse.parallel import in_parallel
from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.fitted import (
    NO_STORED_MODEL,
    TASK_COLUMNS,
    earlier_models,
    library_versions,
    rows_of,
)
from wardhouse.pipeline.steps.history import METRIC
from wardhouse.pipeline.steps.settings import MODEL_SECTIONS, stored_settings
from wardhouse.quality.gate import require_passed
from wardhouse.settings import Settings
from wardhouse.sql import literal
from wardhouse.storage import artifacts
from wardhouse.storage.frames import spool
from wardhouse.tasks.features import FeatureMarts
from wardhouse.tasks.population import Population
from wardhouse.tasks.risk.assessment import HELD_OUT
from wardhouse.tasks.risk.policy import threshold_of
from wardhouse.tasks.risk.scoring import SCORE_COLUMNS, score
from wardhouse.tasks.risk.stored import StoredModel, load_model
from wardhouse.tasks.risk.task import Result, RiskTask

# One row a task. The `ml` models publish its parts.
FIT_COLUMNS = TASK_COLUMNS | {
    "subgroups": rows_of(dimension=pl.String, subgroup=pl.String, **METRIC),
    "capacity": rows_of(
        **dict.fromkeys(["model", "split"], pl.String),
        **dict.fromkeys(["top_share", "precision", "caught_share"], pl.Float64),
        **dict.fromkeys(["patients", "events_caught"], pl.Int64),
    ),
    "bands": rows_of(
        **dict.fromkeys(["band", "patients", "events"], pl.Int64),
        **dict.fromkeys(["weight", "predicted", "observed"], pl.Float64),
    ),
    "drift": rows_of(
        **dict.fromkeys(["family", "name"], pl.String),
        **dict.fromkeys(["before", "now", "stability_index"], pl.Float64),
        is_drift=pl.Boolean,
    ),
    "importance": rows_of(family=pl.String, name=pl.String, importance=pl.Float64),
    # Patient rows, for the model checks and the programme. They are not published.
    "held_out": rows_of(**HELD_OUT),
}


@step
def fit_risk(
    session: duckdb.DuckDBPyConnection, checks: Any, settings: Any, **tables: Any
) -> pl.DataFrame:
    # `dbt run` skips tests and `--select` skips parents, so the gate is read here.
    require_passed(checks.pl(), current_build().workspace.working_copy)
    asked = stored_settings(settings)
    earlier = earlier_models(session)

    def fit(task: RiskTask) -> dict[str, Any]:
        if earlier is None:
            result = task.train()
            record = model_record(result.stored, asked) if result.stored else {}
        elif record := earlier.get(task.outcome, {}):
            result = task.reuse(load_model(record["artifact"]))
        else:
            result = Result("skipped", NO_STORED_MODEL)
        return record | task_findings(task, result)

    return pl.DataFrame(in_parallel(fit, _tasks(session, asked, **tables)), schema=FIT_COLUMNS)


@step
def score_risk(
    session: duckdb.DuckDBPyConnection, fitted: Any, phrases: Any, settings: Any, **tables: Any
) -> duckdb.DuckDBPyRelation:
    stored = dict(fitted.filter("artifact is not null").select("task, artifact").fetchall())
    words = phrases.pl()
    tasks = _tasks(session, stored_settings(settings), **tables)
    scores = in_parallel(
        lambda task: score(task, load_model(stored[task.outcome]), words),
        [task for task in tasks if task.outcome in stored and task.population.latest_size],
    )
    return spool(session, SCORE_COLUMNS, chain.from_iterable(scores))


def _tasks(
    session: duckdb.DuckDBPyConnection, settings: Settings, examples: Any, wide: Any, long: Any
) -> Iterator[RiskTask]:
    queries = f"({wide.sql_query()})", f"({long.sql_query()})"
    for name, outcome in settings.active_outcomes.items():
        cursor, own = session.cursor(), examples.filter(f"outcome = {literal(name)}")
        population, marts = (
            Population(cursor, f"({own.sql_query()})"),
            FeatureMarts(cursor, *queries),
        )
        yield RiskTask(name, outcome.horizon_months, population, marts, settings.risk_of(name))


def model_record(stored: StoredModel, settings: Settings) -> dict[str, Any]:
    """What is fixed when a model is trained, and travels with it."""
    return {
        "model": stored.name,
        "first_as_of": stored.first_as_of,
        "last_as_of": stored.last_as_of,
        "training_rows": stored.reference.rows,
        "training_events": stored.reference.events,
        "features": json.dumps([f._asdict() for f in stored.features], ensure_ascii=False),
        "settings": settings.model_dump_json(include=MODEL_SECTIONS),
        "versions": library_versions(),
        "artifact": artifacts.dump(stored),
    }


def task_findings(task: RiskTask, result: Result) -> dict[str, Any]:
    row = {key: value for key, value in vars(result).items() if key != "stored"}
    if stored := result.stored:
        threshold = threshold_of(stored.model, task.settings)
        is_used = task.settings.capacity is None
        row |= {
            "threshold": threshold.value if is_used else None,
            "is_miss_limit_promised": is_used and threshold.is_promised and not result.has_drift,
            "importance": [
                {**feature._asdict(), "importance": float(share)}
                for feature, share in zip(stored.features, stored.reference.importance, strict=True)
                if share > 0
            ],
        }
    return row | {"task": task.outcome}
