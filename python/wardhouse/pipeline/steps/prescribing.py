"""Train or reuse the prescribing model, and score with it."""

import json
from collections.abc import Iterator
from math import ceil
from typing import Any

import duckdb
import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.fitted import (
    NO_STORED_MODEL,
    TASK_COLUMNS,
    earlier_models,
    library_versions,
    rows_of,
)
from wardhouse.pipeline.steps.history import METRIC
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.quality.gate import require_passed
from wardhouse.settings import Settings
from wardhouse.settings.prescribing import TASK
from wardhouse.storage import artifacts
from wardhouse.storage.frames import spool
from wardhouse.tasks.population import people_between
from wardhouse.tasks.prescribing import task
from wardhouse.tasks.prescribing.model import NAME
from wardhouse.tasks.prescribing.stored import StoredModel, load_model
from wardhouse.tasks.prescribing.visits import Visits, main_level

BATCH_VISITS = 100_000

FIT_COLUMNS = TASK_COLUMNS | {"breakdown": rows_of(level=pl.String, subgroup=pl.String, **METRIC)}

SCORE_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["visit_id", "level", "drug"], pl.String),
    "rank": pl.Int32,
    **dict.fromkeys(["probability", "any_drug_probability"], pl.Float64),
    "is_suggested": pl.Boolean,
}


@step
def fit_prescribing(
    session: duckdb.DuckDBPyConnection, checks: Any, settings: Any, **tables: Any
) -> pl.DataFrame:
    require_passed(checks.pl(), current_build().workspace.working_copy)
    asked = stored_settings(settings)
    rows = [_fit(session, asked, tables) | {"task": TASK}] if asked.prescribing.enabled else []
    return pl.DataFrame(rows, schema=FIT_COLUMNS)


@step
def score_prescribing(
    session: duckdb.DuckDBPyConnection, fitted: Any, **tables: Any
) -> duckdb.DuckDBPyRelation:
    def batches() -> Iterator[pl.DataFrame]:
        for (artifact,) in fitted.filter("artifact is not null").select("artifact").fetchall():
            stored, count = load_model(artifact), ceil(_scored_count(tables) / BATCH_VISITS)
            for batch in range(count):
                visits = _visits(tables, f"is_scored and hash(visit_id) % {count} = {batch}")
                yield stored.score(visits).select(*SCORE_COLUMNS)

    return spool(session, SCORE_COLUMNS, batches())


def _scored_count(tables: dict[str, Any]) -> int:
    return tables["rows"].filter("is_scored").shape[0]


def _visits(tables: dict[str, Any], condition: str) -> Visits:
    rows = tables["rows"].filter(condition)
    ids = rows.select("visit_id").set_alias("wanted")
    parts = {name: table.join(ids, "visit_id", "semi") for name, table in tables.items()}
    return Visits.of(**{name: part.pl() for name, part in parts.items()})


def _fit(
    session: duckdb.DuckDBPyConnection, settings: Settings, tables: dict[str, Any]
) -> dict[str, Any]:
    earlier = earlier_models(session)
    if earlier is not None and TASK not in earlier:
        return _skipped(NO_STORED_MODEL)
    if not tables["rows"].limit(1).fetchall():
        lack = "recent visit" if earlier else "recent visits with a named drug"
        return _skipped(f"The data has no {lack}.")
    if earlier:
        # A stored model learnt from the first patients, so it is judged on the last as well.
        share = min(BATCH_VISITS / max(_scored_count(tables), 1), 1.0)
        visits = _visits(tables, f"is_learnt_from or {people_between(1 - share, 1)}")
        result = task.reuse(visits, load_model(earlier[TASK]["artifact"]))
    else:
        visits = _visits(tables, "is_learnt_from")
        result = task.train(visits)
    if result.stored is None:
        return _skipped(result.message)
    record = earlier[TASK] if earlier else _record(result.stored, visits, settings)
    findings = {key: value for key, value in vars(result).items() if key != "stored"}
    return record | findings | {"metrics": result.headline}


def _skipped(reason: str) -> dict[str, Any]:
    return {"status": "skipped", "message": reason}


def _record(stored: StoredModel, visits: Visits, settings: Settings) -> dict[str, Any]:
    has_drug = visits.column("is_learnt_from") & (visits.drug_counts() > 0)
    return {
        "model": NAME,
        "first_as_of": stored.first_day,
        "last_as_of": stored.last_day,
        "training_rows": stored.trained_on.size,
        "training_events": int(has_drug.sum()),
        "threshold": stored.thresholds[main_level(stored.thresholds)],
        "is_miss_limit_promised": False,
        "features": json.dumps(stored.model.encoder.terms, ensure_ascii=False),
        "settings": settings.model_dump_json(include={TASK}),
        "versions": library_versions(),
        "artifact": artifacts.dump(stored),
    }
