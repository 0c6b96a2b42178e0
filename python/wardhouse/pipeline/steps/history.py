"""Carry published scores into the new build, and judge those whose horizon has passed."""

from collections.abc import Iterator
from typing import Any

import duckdb
import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.history import keeps_history
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.rows import METRIC, Row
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


@step
def earlier_scores(
    session: duckdb.DuckDBPyConnection, patients: Any, period: Any
) -> duckdb.DuckDBPyRelation:
    return spool(session, HISTORY_COLUMNS, _published_scores(session, patients, period))


def _published_scores(
    session: duckdb.DuckDBPyConnection, patients: Any, period: Any
) -> Iterator[pl.DataFrame]:
    build = current_build()
    workspace = build.workspace
    if not workspace.warehouse.exists():
        return
    with (
        session.cursor() as cursor,
        open_warehouse(cursor, workspace.warehouse, workspace.scratch) as published,
    ):
        # The demo's patients are no part of a real population's history.
        if published.is_demo != build.is_demo:
            return
        history = published.name_of("scores.patient_risk_history")
        build.has_discarded_history = not keeps_history(
            cursor,
            history=history,
            published=published.name_of("marts.patients"),
            incoming=f"({patients.sql_query()})",
            as_of=period.pl()["as_of"].item(),
            place=workspace.warehouse,
            replace=build.replace or build.is_demo,
        )
        if not build.has_discarded_history:
            scores = cursor.sql(f"from {history}").select(*HISTORY_COLUMNS)
            yield from map(pl.DataFrame, scores.to_arrow_reader(BATCH_ROWS))


def judge_scores(judged: Any, settings: Any) -> pl.DataFrame:
    """A history grows every month, so each outcome and as_of is read by itself."""
    rows: list[Row] = []
    limit = stored_settings(settings).risk.max_missed_share
    for outcome, as_of in sorted(judged.select("outcome, as_of").distinct().fetchall()):
        from wardhouse.tasks.risk.assessment import judge_published

        scores = judged.filter(f"outcome = {literal(outcome)} and as_of = {literal(as_of)}")
        rows += judge_published(scores.order("person_key").pl(), limit)
    return pl.DataFrame(rows, schema={"task": pl.String, **METRIC})
