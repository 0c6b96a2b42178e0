"""Run a change of the case mix on the last 12 months, and check the method on the same months."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wardhouse.scenarios.case_mix import weights_of
from wardhouse.scenarios.demand import Basket, expected_demand, interval, recorded_demand
from wardhouse.settings.scenario import Change
from wardhouse.tasks.prescribing.model import Forecast, Model, learnable_levels
from wardhouse.tasks.prescribing.stored import StoredModel
from wardhouse.tasks.prescribing.visits import Visits

# Items expected less often than this are left out of the check, as their error is mostly chance.
MIN_CHECKED = 20


@dataclass(frozen=True)
class Simulation:
    summary: dict[str, Any]
    demand: pl.DataFrame
    check: pl.DataFrame | None


def simulate(visits: Visits, stored: StoredModel, level: str, changes: list[Change]) -> Simulation:
    is_scored = visits.column("is_scored")
    period = visits.where(is_scored)
    weight, touched = weights_of(period, changes)
    forecast = _unseen_forecast(visits, is_scored, stored, level)
    basket = Basket.learn(visits, forecast.model.drugs(level))
    weights = {"baseline": np.ones(weight.size), "scenario": weight, "change": weight - 1}
    tables = expected_demand(forecast, basket, weights)
    demand = tables["baseline"].select("level", "drug", "drug_group")
    for measure in basket.amounts:
        for name, table in tables.items():
            low, high = interval(table, measure, is_signed=name == "change")
            figures = {"": table[measure].to_numpy(), "_low": low, "_high": high}
            demand = demand.with_columns(
                pl.Series(f"{name}_{measure}{end}", values).round(2) + 0.0
                for end, values in figures.items()
            )
    check, findings = _check(visits, stored, level)
    summary = {
        "level": level,
        "first_day": str(period.rows["start_date"].min()),
        "last_day": str(period.rows["start_date"].max()),
        "visits_changed": touched,
        "visits": {name: float(each.sum()) for name, each in weights.items()},
        "visits_without_prescription": {
            name: float(each @ (1 - forecast.any_drug)) for name, each in weights.items()
        },
        "unpriced_drugs": basket.unpriced_drugs if "cost" in basket.amounts else None,
        "check": findings,
    }
    return Simulation(summary, demand, check)


def _unseen_forecast(
    visits: Visits, is_wanted: np.ndarray, stored: StoredModel, level: str
) -> Forecast:
    """A model overrates the drugs of the visits it learnt from, so those are fitted out of fold."""
    wanted = visits.where(is_wanted)
    is_learnt = visits.column("is_learnt_from")
    learnt = visits.where(is_learnt)
    if not stored.has_seen(wanted).any() or level not in learnable_levels(learnt):
        return stored.model.on(wanted)
    fold = np.full(len(visits), -1)
    model, fold[is_learnt] = Model.fit(learnt, [level])
    return model.on(wanted, fold[is_wanted])


def _check(
    visits: Visits, stored: StoredModel, level: str
) -> tuple[pl.DataFrame | None, dict[str, Any] | None]:
    """The unchanged scenario of a period, from a model that knows only what came before it."""
    is_labelled, day = visits.column("is_labelled"), visits.column("start_date")
    is_held_out = visits.column("is_scored") & is_labelled
    if not visits.drug_counts(level)[is_held_out].any():
        return None, None
    model, earlier = stored.model, visits.where(is_labelled & ~is_held_out)
    if stored.has_seen(visits.where(is_held_out)).any():
        if level not in learnable_levels(earlier):
            is_held_out &= day > np.sort(day[is_held_out])[is_held_out.sum() * 3 // 4]
            earlier = visits.where(is_labelled & ~is_held_out)
        if level not in learnable_levels(earlier) or not is_held_out.any():
            return None, None
        model = Model.fit(earlier, [level])[0]
    held_out = visits.where(is_held_out)
    basket = Basket.learn(earlier, model.drugs(level))
    table = expected_demand(model.on(held_out), basket, {"": np.ones(len(held_out))})[""]
    low, high = interval(table, "prescriptions")
    check = table.select(
        "level",
        "drug",
        expected=pl.col("prescriptions").round(2),
        expected_low=low,
        expected_high=high,
        recorded=recorded_demand(held_out, basket),
    )
    findings = {
        "first_day": str(held_out.rows["start_date"].min()),
        "last_day": str(held_out.rows["start_date"].max()),
        "prescriptions": check.drop("level", "drug").row(0, named=True),
        "cost": _cost_check(held_out, level, table),
        "levels": _closeness(check).to_dicts(),
    }
    return check, findings


def _cost_check(held_out: Visits, level: str, table: pl.DataFrame) -> dict[str, float] | None:
    labels = held_out.labels.filter(level=level)
    # Unless every line has a price, the recorded sum is not the cost.
    if "cost" not in table or (labels["priced_prescriptions"] < labels["prescriptions"]).any():
        return None
    low, high = interval(table, "cost")[:, 0]
    recorded = float(labels["cost"].sum())
    return {
        "expected": table["cost"][0],
        "expected_low": float(low),
        "expected_high": float(high),
        "recorded": recorded,
    }


def _closeness(check: pl.DataFrame) -> pl.DataFrame:
    expected, recorded = pl.col("expected"), pl.col("recorded")
    return (
        check.filter(pl.col("level") != "total", expected >= MIN_CHECKED)
        .group_by("level", maintain_order=True)
        .agg(
            items=pl.len(),
            median_error=((recorded - expected).abs() / expected).median(),
            within_interval=recorded.is_between("expected_low", "expected_high").mean(),
        )
    )
