"""Appraise the programme in the settings, if there is one."""

from typing import Any

import duckdb
import numpy as np
import polars as pl

from wardhouse.decision.programme import RISK_LEVEL, Appraisal, Row, mean_cost
from wardhouse.evaluation.recalibration import Recalibration
from wardhouse.model_checks.events import FEWEST_EXPECTED, independent_rows
from wardhouse.parallel import one_blas_thread
from wardhouse.pipeline.build import step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.settings.outcomes import Event
from wardhouse.settings.programme import Programme
from wardhouse.sql import literal

# Encounters with a cost: the fewest to take a mean of, and enough to use only the last year's.
FEWEST_COSTS, PLENTY_OF_COSTS = 30, 200

SENSITIVITY_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["assumption", "source"], pl.String),
    **dict.fromkeys(["value", "low", "high", "break_even"], pl.Float64),
    **dict.fromkeys(["net_benefit_at_low", "net_benefit_at_high"], pl.Float64),
    **dict.fromkeys(["enrolled_at_low", "enrolled_at_high"], pl.Int64),
}
PROGRAMME_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["programme", "outcome", "status", "message"], pl.String),
    **dict.fromkeys(["patients", "enrolled"], pl.Int64),
    **dict.fromkeys(["effect", "cost_per_patient", "event_cost", "budget"], pl.Float64),
    **dict.fromkeys(["benefit_per_event", "break_even_risk", "total_cost"], pl.Float64),
    **dict.fromkeys(["expected_events", "events_prevented"], pl.Float64),
    **dict.fromkeys(["net_benefit", "net_benefit_low", "net_benefit_high"], pl.Float64),
    **dict.fromkeys(["probability_pays", "value_of_information"], pl.Float64),
    "sensitivity": pl.List(pl.Struct(SENSITIVITY_COLUMNS)),
}


@step
@one_blas_thread()
def score_programme(
    session: duckdb.DuckDBPyConnection, settings: Any, **tables: Any
) -> pl.DataFrame:
    config, rows = stored_settings(settings), []
    if programme := config.programme:
        event = config.active_outcomes[programme.outcome].event
        named = {"programme": programme.name, "outcome": programme.outcome, "status": "skipped"}
        rows.append(named | _appraise(session, programme, event, **tables))
    return pl.DataFrame(rows, schema=PROGRAMME_COLUMNS)


def _appraise(
    session: duckdb.DuckDBPyConnection,
    programme: Programme,
    event: Event,
    scores: Any,
    fitted: Any,
    encounters: Any,
    period: Any,
) -> Row:
    outcome = literal(programme.outcome)
    risks = scores.filter(f"outcome = {outcome}").order("risk_rank").select("probability").pl()
    if risks.is_empty():
        return {"message": f"Nobody has a score for {programme.outcome}. See ml.tasks."}
    event_cost = programme.event_cost
    if event_cost is None:
        costs = _costs_of(session, event, encounters, period)
        if costs.size < FEWEST_COSTS:
            return {
                "message": f"Fewer than {FEWEST_COSTS} {event.setting} encounters have a cost. "
                "Give programme.event_cost in the settings."
            }
        event_cost = mean_cost(costs)
    own = fitted.filter(f"task = {outcome}").select("unnest(held_out, recursive := true)")
    held_out = own.order("as_of, patient_id").pl()
    appraisal = Appraisal(programme, event_cost, risks["probability"].to_numpy(), _fit(held_out))
    sensitivity = list(appraisal.sensitivity())
    message = _caveats(programme, sensitivity)
    return appraisal.total() | {
        "status": "appraised",
        "message": message,
        "sensitivity": sensitivity,
    }


def _costs_of(
    session: duckdb.DuckDBPyConnection, event: Event, encounters: Any, period: Any
) -> np.ndarray:
    """Of finished encounters of the event's kind. One with no bill would understate the mean."""
    found = session.sql(
        f"""
        select total_cost::double as cost, start_date > as_of - interval 1 year as is_recent
        from ({encounters.sql_query()}) cross join ({period.sql_query()})
        where setting = $setting and ($type is null or admission_type = $type)
            and total_cost > 0 and end_date <= as_of
        order by cost
        """,
        params={"setting": event.setting, "type": event.admission_type},
    ).pl()
    recent = found.filter("is_recent")
    return (recent if recent.height >= PLENTY_OF_COSTS else found)["cost"].to_numpy()


def _fit(held_out: pl.DataFrame) -> Recalibration | None:
    if held_out["probability"].sum() < FEWEST_EXPECTED:
        return None
    rows = independent_rows(held_out)
    return Recalibration.of(rows["probability"].to_numpy(), rows["label"].to_numpy())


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
            "which would make the net benefit {net_benefit_at_low:,.0f} to "
            "{net_benefit_at_high:,.0f}.".format(**level)
        )
    return " ".join(caveats)
