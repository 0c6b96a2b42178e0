"""Train or reuse the cost model, and analyse the stays with it."""

import json
from typing import Any

import duckdb
import polars as pl
from threadpoolctl import threadpool_limits

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.fitted import (
    NO_STORED_MODEL,
    TASK_COLUMNS,
    earlier_models,
    library_versions,
    rows_of,
)
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.quality.gate import require_passed
from wardhouse.settings import Settings
from wardhouse.settings.costs import TASK
from wardhouse.storage import artifacts
from wardhouse.tasks.stay_cost.assessment import MODEL
from wardhouse.tasks.stay_cost.stays import SHARES, Stays
from wardhouse.tasks.stay_cost.stored import StoredModel, load_costs
from wardhouse.tasks.stay_cost.task import CostTask, Result


def _all(kind: Any, *names: str) -> dict[str, Any]:
    return dict.fromkeys(names, kind)


FIT_COLUMNS = TASK_COLUMNS | {
    "clusters": rows_of(
        **_all(pl.String, "disease", "profile"),
        **_all(pl.Int64, "cluster", "stays"),
        **_all(pl.Float64, "mean_membership", "median_cost", "median_length_of_stay", "xie_beni"),
        **_all(pl.Float64, *SHARES),
    ),
    "drivers": rows_of(
        **_all(pl.String, "disease_group", "kind", "name", "factor_group", "direction"),
        **_all(pl.String, "dearest_level", "cheapest_level"),
        **_all(pl.Float64, "contribution_weight", "membership_association", "membership_weight"),
        **_all(pl.Float64, "mean_effect", "dearest_effect", "cheapest_effect"),
    ),
}
# These have a row for each stay, so they go in as columns and never as Python objects.
LARGE_PARTS = {
    "scores": {
        **_all(pl.String, "visit_id", "outlier_reason", "outlier_category"),
        **_all(pl.Float64, "expected_cost", "typical_cost", "cost_low", "cost_high"),
        **_all(pl.Float64, "case_mix_cost", "case_mix_index", "with_stay_index", "excess_amount"),
        "is_outlier": pl.Boolean,
    },
    "memberships": {
        "visit_id": pl.String,
        "cluster": pl.Int64,
        "membership": pl.Float64,
        "is_nearest": pl.Boolean,
    },
}


@step
def fit_costs(
    session: duckdb.DuckDBPyConnection, checks: Any, settings: Any, stays: Any, factors: Any
) -> pl.DataFrame:
    """One row, or none if the task is switched off."""
    require_passed(checks.pl(), current_build().workspace.working_copy)
    asked = stored_settings(settings)
    if not asked.costs.enabled:
        return _as_table({}, Result("", "")).clear()
    earlier = earlier_models(session)
    with session.cursor() as cursor:
        read = Stays.read(cursor, f"({stays.sql_query()})", f"({factors.sql_query()})")
    task = CostTask(read, asked.costs)
    # With more threads, sums would depend on the number of cores.
    with threadpool_limits(1, user_api="blas"):
        if earlier is None:
            result = task.train()
            record = _record(result.stored, read, asked) if result.stored else {}
        elif record := earlier.get(TASK, {}):
            result = task.reuse(load_costs(record["artifact"]))
        else:
            result = Result("skipped", NO_STORED_MODEL)
    return _as_table(record, result)


def _record(stored: StoredModel, stays: Stays, settings: Settings) -> dict[str, Any]:
    features = [
        {"family": group, "name": name} for name, group in stored.model.vocabulary.groups.items()
    ]
    return {
        "model": MODEL,
        "first_as_of": stays.rows["start_date"].min(),
        "last_as_of": stays.rows["start_date"].max(),
        "training_rows": len(stays),
        "features": json.dumps(features, ensure_ascii=False),
        "settings": settings.model_dump_json(include={"costs"}),
        "versions": library_versions(),
        "artifact": artifacts.dump(stored),
    }


def _as_table(record: dict[str, Any], result: Result) -> pl.DataFrame:
    findings = {name: value for name, value in vars(result).items() if name in FIT_COLUMNS}
    table = pl.DataFrame([record | findings | {"task": TASK}], schema=FIT_COLUMNS)
    for name, schema in LARGE_PARTS.items():
        part = getattr(result, name)
        rows = pl.DataFrame(schema=schema) if part is None else part.select(*schema)
        table = table.with_columns(rows.to_struct(name).implode())
    return table
