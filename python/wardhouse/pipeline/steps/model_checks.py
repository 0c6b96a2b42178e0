"""Check the build's models against held-out outcomes, and draw their decision curves."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from wardhouse.decision.curves import decision_curve
from wardhouse.model_checks.events import Row, with_verdicts
from wardhouse.model_checks.scores import (
    EVENTS,
    FEWEST_STAYS,
    check_cost_tails,
    check_risks,
    describe_misfit,
)
from wardhouse.pipeline.build import step
from wardhouse.settings.costs import TASK as COST_TASK

CHECK_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["task", "quantity", "dimension", "subgroup", "status", "message"], pl.String),
    **dict.fromkeys(["patients", "observed"], pl.Int64),
    **dict.fromkeys(["expected", "low", "high", "p_at_least", "p_at_most"], pl.Float64),
    "adjusted_p": pl.Float64,
}
CURVE_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["task", "split"], pl.String),
    **dict.fromkeys(["threshold", "flagged_share", "net_benefit"], pl.Float64),
    **dict.fromkeys(["net_benefit_of_all", "interventions_avoided"], pl.Float64),
}


def held_out_rows(fitted: Any) -> Any:
    return fitted.select("task, unnest(held_out, recursive := true)")


@step
def run_model_checks(fitted: Any, stay_costs: Any, encounters: Any) -> pl.DataFrame:
    """One row, with the checks and the curves nested in it."""
    held_out = _with_hospitals(held_out_rows(fitted).pl(), encounters)
    tasks = fitted.select("task, status, training_events").order("task").fetchall()
    checks: list[Row] = []
    curves: list[Row] = []
    for task, status, training_events in tasks:
        rows = held_out.filter(task=task)
        if status == "trained":
            # The model that was tested had not learnt from these.
            training_events -= rows["label"].sum()
        reason = "There are too few outcomes that the model has not seen."
        found = check_risks(rows, training_events)
        checks += _or_skipped(task, found, "There is no model." if status == "skipped" else reason)
        if rows["label"].any():
            curve = decision_curve(*map(pl.Series.to_numpy, rows["probability", "label", "weight"]))
            curves += [row | {"task": task, "split": rows["split"][0]} for row in curve.to_dicts()]
    reason = f"Fewer than {FEWEST_STAYS} patients have a stay with an expected cost."
    tails = check_cost_tails(_stays(stay_costs, encounters))
    checks += _or_skipped(COST_TASK, tails, reason, "costs")
    nested = {"checks": CHECK_COLUMNS, "curves": CURVE_COLUMNS}
    return pl.DataFrame(
        [{"checks": _judged(checks), "curves": curves}],
        schema={name: pl.List(pl.Struct(columns)) for name, columns in nested.items()},
    )


def _with_hospitals(held_out: pl.DataFrame, encounters: Any) -> pl.DataFrame:
    """A patient's hospital is that of their last stay or emergency visit to have ended by then."""
    attended = (
        encounters.filter("setting in ('inpatient', 'emergency')")
        .select("patient_id, end_date, setting, facility_id as hospital")
        .pl()
        .drop_nulls()
        # Of two on one day the later row is taken, which is the stay.
        .sort("end_date", "setting", "hospital")
    )
    return held_out.sort("as_of", "patient_id").join_asof(
        attended, left_on="as_of", right_on="end_date", by="patient_id", check_sortedness=False
    )


def _stays(stay_costs: Any, encounters: Any) -> pl.DataFrame:
    costs = ("actual_cost", "expected_cost", "cost_low", "cost_high")
    columns = "visit_id, patient_id, disease, facility_id as hospital"
    stays = stay_costs.select(", ".join([columns, *(f"{c}::double as {c}" for c in costs)])).pl()
    starts = encounters.filter("setting = 'inpatient'").select("visit_id, start_date").pl()
    return stays.drop_nulls(costs).join(starts, on="visit_id").sort("start_date", "visit_id")


def _or_skipped(task: str, found: Iterable[Row], reason: str, quantity: str = EVENTS) -> list[Row]:
    skipped = {"quantity": quantity, "dimension": "any", "subgroup": "any", "status": "skipped"}
    return [row | {"task": task} for row in list(found) or [skipped | {"message": reason}]]


def _judged(checks: list[Row]) -> list[Row]:
    judged = with_verdicts([row for row in checks if "status" not in row])
    for row in judged:
        row["message"] = None if row["status"] == "passed" else describe_misfit(row)
    return judged + [row for row in checks if "status" in row]
