"""The columns of `fit_risk` that are a risk model's own, and the rows that its checks need."""

from typing import Any

import polars as pl

from wardhouse.decision.curves import decision_curve
from wardhouse.rows import METRIC, Row, rows_of
from wardhouse.tasks.risk.assessment import HELD_OUT

FINDING_COLUMNS: dict[str, Any] = {
    # The share on the worklist, and to flag where there is no threshold.
    "capacity_share": pl.Float64,
    "subgroups": rows_of(dimension=pl.String, subgroup=pl.String, **METRIC),
    "capacity": rows_of(
        **dict.fromkeys(["model", "split"], pl.String),
        **dict.fromkeys(["top_share", "precision", "caught_share"], pl.Float64),
        **dict.fromkeys(["patients", "events_caught"], pl.Int64),
        **dict.fromkeys(["non_birth_precision", "non_birth_caught_share"], pl.Float64),
        non_birth_events_caught=pl.Int64,
    ),
    "bands": rows_of(
        **dict.fromkeys(["band", "patients", "events"], pl.Int64),
        **dict.fromkeys(["weight", "predicted", "observed"], pl.Float64),
    ),
    "curves": rows_of(
        split=pl.String,
        **dict.fromkeys(["threshold", "flagged_share", "net_benefit"], pl.Float64),
        **dict.fromkeys(["net_benefit_of_all", "interventions_avoided"], pl.Float64),
    ),
    "drift": rows_of(
        **dict.fromkeys(["family", "name"], pl.String),
        **dict.fromkeys(["before", "now", "stability_index"], pl.Float64),
        is_drift=pl.Boolean,
        **dict.fromkeys(["recorded_before", "recorded_now"], pl.Float64),
    ),
    "importance": rows_of(family=pl.String, name=pl.String, importance=pl.Float64),
    # Patient rows, for the programme. They are not published.
    "held_out": rows_of(**HELD_OUT),
}


def attendances(encounters: Any) -> pl.DataFrame:
    return (
        encounters.filter("setting in ('inpatient', 'emergency')")
        .select("patient_id, end_date, setting, facility_id as hospital")
        .pl()
        .drop_nulls()
        # Of two on one day the later row is taken, which is the stay.
        .sort("end_date", "setting", "hospital")
    )


def with_hospitals(held_out: pl.DataFrame, attended: pl.DataFrame | None) -> pl.DataFrame:
    """A patient's hospital is that of their last stay or emergency visit to have ended by then."""
    rows = held_out.sort("as_of", "patient_id")
    if attended is None:
        return rows.with_columns(hospital=pl.lit(None, pl.String))
    return rows.join_asof(
        attended, left_on="as_of", right_on="end_date", by="patient_id", check_sortedness=False
    )


def decision_curve_rows(held_out: pl.DataFrame) -> list[Row]:
    if not held_out["label"].any():
        return []
    curve = decision_curve(*map(pl.Series.to_numpy, held_out["probability", "label", "weight"]))
    return curve.with_columns(split=pl.lit(held_out["split"][0])).to_dicts()
