"""Carry published scores into the new build, and judge those whose horizon has passed."""

from collections.abc import Iterator
from typing import Any

import duckdb
import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.rows import Row
from wardhouse.sql import literal
from wardhouse.storage.frames import spool
from wardhouse.storage.warehouse import open_warehouse

BATCH_ROWS = 250_000

HISTORY_COLUMNS = {
    "outcome": pl.String,
    "patient_id": pl.String,
    "as_of": pl.Date,
    "horizon_months": pl.Int32,
    "probability": pl.Float64,
    "is_high_risk": pl.Boolean,
    "risk_rank": pl.Int64,
    "percentile": pl.Float64,
    "tier": pl.String,
    "reasons": pl.String,
    "model": pl.String,
}
METRIC = {
    **dict.fromkeys(["model", "split", "metric"], pl.String),
    **dict.fromkeys(["value", "low", "high"], pl.Float64),
}


@step
def earlier_scores(session: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyRelation:
    return spool(session, HISTORY_COLUMNS, _published_scores(session))


def _published_scores(session: duckdb.DuckDBPyConnection) -> Iterator[pl.DataFrame]:
    build = current_build()
    workspace = build.workspace
    if not workspace.warehouse.exists():
        return
    with (
        session.cursor() as cursor,
        open_warehouse(cursor, workspace.warehouse, workspace.scratch) as published,
    ):
        # The demo's patients are no part of a real population's history.
        if published.is_demo == build.is_demo:
            history = cursor.sql(f"from {published.name_of('scores.patient_risk_history')}")
            batches = history.select(*HISTORY_COLUMNS).to_arrow_reader(BATCH_ROWS)
            yield from map(pl.DataFrame, batches)


def judge_scores(judged: Any, settings: Any) -> pl.DataFrame:
    """A history grows every month, so each outcome and as_of is read by itself."""
    rows: list[Row] = []
    for outcome, as_of in sorted(judged.select("outcome, as_of").distinct().fetchall()):
        from wardhouse.tasks.risk.assessment import judge_published

        scores = judged.filter(f"outcome = {literal(outcome)} and as_of = {literal(as_of)}")
        limit = stored_settings(settings).risk.max_missed_share
        rows += judge_published(scores.order("person_key").pl(), limit)
    return pl.DataFrame(rows, schema={"task": pl.String, **METRIC})
