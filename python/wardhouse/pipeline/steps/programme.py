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
from wardhouse.pipeline.steps.measured_effect import KnownEffect, known_effect
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.rows import Row
from wardhouse.settings.programme import Programme
from wardhouse.sql import literal
from wardhouse.tasks.event_costs import FEWEST_BILLS, EventCosts

# The share held out in the trial that is valued, unless the settings have their own.
USUAL_HOLDOUT = 0.2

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
    "effect_source": pl.String,
    **dict.fromkeys(["effect_low", "effect_high"], pl.Float64),
    **dict.fromkeys(["value_of_knowing_effect", "value_of_trial"], pl.Float64),
    "sensitivity": pl.List(pl.Struct(SENSITIVITY_COLUMNS)),
    "sizes": pl.List(pl.Struct(SIZE_COLUMNS)),
}


@step
@one_blas_thread()
def rank_patients(
    session: duckdb.DuckDBPyConnection,
    settings: Any,
    scores: Any,
    fitted: Any,
    effects: Any,
    **tables: Any,
) -> pl.DataFrame:
    """What enrolling each patient is worth. No rows if that cannot be told."""
    config, nobody = stored_settings(settings), pl.DataFrame(schema=PATIENT_COLUMNS)
    if not (programme := config.programme):
        return nobody
    if not (known := known_effect(programme, config, effects)).programme:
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
    appraisal = _appraisal(known, patients, fitted)
    return patients.with_columns(
        priority=np.argsort(appraisal.order) + 1,
        calibrated_probability=appraisal.risks,
        expected_net_benefit=appraisal.net_benefits,
    ).select(*PATIENT_COLUMNS)


@step
@one_blas_thread()
def score_programme(
    settings: Any, patients: Any, scores: Any, fitted: Any, effects: Any
) -> pl.DataFrame:
    config = stored_settings(settings)
    if not (programme := config.programme):
        return pl.DataFrame(schema=PROGRAMME_COLUMNS)
    known = known_effect(programme, config, effects)
    row: Row = {"programme": programme.name, "outcome": programme.outcome, "status": "skipped"}
    ranked = patients.order("priority").select("probability, event_cost, cost_error").pl()
    if not known.programme:
        row["message"] = known.message
    elif ranked.height:
        appraisal = _appraisal(known, ranked, fitted)
        sensitivity = list(appraisal.sensitivity())
        row |= appraisal.total() | {"status": "appraised", "sensitivity": sensitivity}
        row["sizes"] = list(appraisal.sizes())
        row["value_of_trial"] = appraisal.value_of_trial(config.holdout.share or USUAL_HOLDOUT)
        row["message"] = _caveats(known, sensitivity, config.holdout.share)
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


def _appraisal(known: KnownEffect, patients: pl.DataFrame, fitted: Any) -> Appraisal:
    programme = known.programme
    assert programme
    own = fitted.filter(f"task = {literal(programme.outcome)}")
    held_out = own.select("unnest(held_out, recursive := true)").order("as_of, patient_id").pl()
    scores, costs = (patients[column].to_numpy() for column in ("probability", "event_cost"))
    return Appraisal(
        programme, scores, costs, _fit(held_out), patients["cost_error"][0], known.source
    )


def _fit(held_out: pl.DataFrame) -> Recalibration | None:
    """Care management prevents no births, so neither the scores nor the events include them."""
    if held_out["probability_non_birth"].sum() < FEWEST_EXPECTED:
        return None
    rows = independent_rows(held_out)
    scores, events = (rows[f"{column}_non_birth"].to_numpy() for column in ("probability", "label"))
    return Recalibration.of(scores, events, bends=True)


def _caveats(known: KnownEffect, sensitivity: list[Row], held_out: float) -> str:
    caveats = [known.message]
    if held_out:
        caveats.append(f"The totals include the {held_out:.0%} who are held out for the trial.")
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
