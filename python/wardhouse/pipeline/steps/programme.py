"""Appraise the programme in the settings, if there is one."""

from typing import Any

import duckdb
import numpy as np
import polars as pl

from wardhouse.decision.programme import RISK_LEVEL, Appraisal
from wardhouse.evaluation.recalibration import Recalibration
from wardhouse.model_checks.events import FEWEST_EXPECTED, independent_rows
from wardhouse.parallel import one_blas_thread
from wardhouse.pipeline.build import step
from wardhouse.pipeline.steps.event_costs import event_costs
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.rows import Row
from wardhouse.settings.programme import Programme
from wardhouse.sql import literal
from wardhouse.tasks.event_costs import FEWEST_BILLS, EventCosts

PATIENT_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["patient_id", "outcome"], pl.String),
    "as_of": pl.Date,
    **dict.fromkeys(["risk_rank", "priority"], pl.Int64),
    **dict.fromkeys(["probability", "calibrated_probability"], pl.Float64),
    **dict.fromkeys(["event_cost", "cost_error", "expected_net_benefit"], pl.Float64),
}
SENSITIVITY_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["assumption", "source"], pl.String),
    **dict.fromkeys(["value", "low", "high", "break_even"], pl.Float64),
    **dict.fromkeys(["net_benefit_at_low", "net_benefit_at_high"], pl.Float64),
    **dict.fromkeys(["enrolled_at_low", "enrolled_at_high"], pl.Int64),
}
SIZE_COLUMNS: dict[str, Any] = {
    "enrolled": pl.Int64,
    **dict.fromkeys(["is_chosen", "is_best"], pl.Boolean),
    **dict.fromkeys(["total_cost", "events_prevented"], pl.Float64),
    **dict.fromkeys(["net_benefit", "net_benefit_low", "net_benefit_high"], pl.Float64),
}
PROGRAMME_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["programme", "outcome", "status", "message"], pl.String),
    **dict.fromkeys(["patients", "enrolled"], pl.Int64),
    **dict.fromkeys(["effect", "cost_per_patient", "event_cost", "budget"], pl.Float64),
    **dict.fromkeys(["break_even_risk", "total_cost"], pl.Float64),
    **dict.fromkeys(["expected_events", "events_prevented"], pl.Float64),
    **dict.fromkeys(["net_benefit", "net_benefit_low", "net_benefit_high"], pl.Float64),
    **dict.fromkeys(["probability_pays", "value_of_information"], pl.Float64),
    "sensitivity": pl.List(pl.Struct(SENSITIVITY_COLUMNS)),
    "sizes": pl.List(pl.Struct(SIZE_COLUMNS)),
}


@step
@one_blas_thread()
def rank_patients(
    session: duckdb.DuckDBPyConnection, settings: Any, scores: Any, fitted: Any, **tables: Any
) -> pl.DataFrame:
    """What enrolling each patient is worth. No rows if that cannot be told."""
    config, nobody = stored_settings(settings), pl.DataFrame(schema=PATIENT_COLUMNS)
    if not (programme := config.programme):
        return nobody
    patients = (
        _scores_of(programme, scores)
        .order("list_rank")
        .select("patient_id, outcome, as_of, risk_rank, probability_non_birth as probability")
        .pl()
    )
    if patients.is_empty():
        return nobody
    found: EventCosts | None
    if programme.event_cost:
        found = EventCosts(np.full(patients.height, float(programme.event_cost.expected)), 0.0)
    else:
        found = event_costs(session, programme.outcome, patients, tables)
    if not found:
        return nobody
    patients = patients.with_columns(event_cost=found.costs, cost_error=found.error)
    appraisal = _appraisal(programme, patients, fitted)
    return patients.with_columns(
        priority=np.argsort(appraisal.order) + 1,
        calibrated_probability=appraisal.risks,
        expected_net_benefit=appraisal.net_benefits,
    ).select(*PATIENT_COLUMNS)


@step
@one_blas_thread()
def score_programme(settings: Any, patients: Any, scores: Any, fitted: Any) -> pl.DataFrame:
    if not (programme := stored_settings(settings).programme):
        return pl.DataFrame(schema=PROGRAMME_COLUMNS)
    row: Row = {"programme": programme.name, "outcome": programme.outcome, "status": "skipped"}
    ranked = patients.order("priority").select("probability, event_cost, cost_error").pl()
    if ranked.height:
        appraisal = _appraisal(programme, ranked, fitted)
        sensitivity = list(appraisal.sensitivity())
        row |= appraisal.total() | {"status": "appraised", "sensitivity": sensitivity}
        row["sizes"] = list(appraisal.sizes())
        row["message"] = _caveats(programme, sensitivity)
    elif _scores_of(programme, scores).limit(1).fetchall():
        row["message"] = (
            f"Fewer than {FEWEST_BILLS} encounters of its outcome's kind have a cost. "
            "Give programme.event_cost in the settings."
        )
    else:
        row["message"] = f"Nobody has a score for {programme.outcome}. See ml.tasks."
    return pl.DataFrame([row], schema=PROGRAMME_COLUMNS)


def _scores_of(programme: Programme, scores: Any) -> Any:
    return scores.filter(f"outcome = {literal(programme.outcome)}")


def _appraisal(programme: Programme, patients: pl.DataFrame, fitted: Any) -> Appraisal:
    own = fitted.filter(f"task = {literal(programme.outcome)}")
    held_out = own.select("unnest(held_out, recursive := true)").order("as_of, patient_id").pl()
    scores, costs = (patients[column].to_numpy() for column in ("probability", "event_cost"))
    return Appraisal(programme, scores, costs, _fit(held_out), patients["cost_error"][0])


def _fit(held_out: pl.DataFrame) -> Recalibration | None:
    """Care management prevents no births, so neither the scores nor the events include them."""
    if held_out["probability_non_birth"].sum() < FEWEST_EXPECTED:
        return None
    rows = independent_rows(held_out)
    scores, events = (rows[f"{column}_non_birth"].to_numpy() for column in ("probability", "label"))
    return Recalibration.of(scores, events, bends=True)


def _caveats(programme: Programme, sensitivity: list[Row]) -> str:
    caveats = [f"The effect ({programme.effect.expected:.1%}) is your assumption, not a finding."]
    if programme.effect.is_fixed:
        caveats.append("It is given as certain, so the interval is too narrow.")
    level = next((row for row in sensitivity if row["assumption"] == RISK_LEVEL), None)
    if level is None:
        caveats.append(
            "No unseen outcomes could test the risks, so the interval takes them as exact."
        )
    elif not level["low"] <= 1 <= level["high"]:
        caveats.append(
            "On unseen data such risks came true {low:.2f} to {high:.2f} times as often as scored, "
            "and the list and the figures allow for that.".format(**level)
        )
    return " ".join(caveats)
