"""What each patient's events of one kind would cost, if they had any."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wardhouse.learners.examples import Examples
from wardhouse.tasks.features import FeatureMarts
from wardhouse.tasks.patient_cost.model import CostModel
from wardhouse.tasks.patient_cost.trend import STEP_SD, Trend

# Patients whose events have a cost.
MIN_TO_MODEL = 100
# Encounters with a cost: the fewest to take a mean of, and enough to use only the last year's.
FEWEST_BILLS, PLENTY_OF_BILLS = 30, 200


@dataclass(frozen=True)
class EventCosts:
    costs: np.ndarray
    # The standard error of their common level, as a share of it.
    error: float


def modelled_costs(past: pl.DataFrame, scored: pl.DataFrame, marts: FeatureMarts) -> EventCosts:
    """`past` are patient-years with events, whose `label` is what those cost in all."""
    label = pl.col("label")
    error = label.std().fill_null(label.mean()) / label.mean() / pl.len().sqrt()
    # The years that are too thin to show their own spread say little about the trend.
    levels = (
        past.group_by(pl.col("year_end").dt.offset_by("1y"))
        .agg(cost_level=label.mean(), relative_error=pl.max_horizontal(error, 1 / pl.len()))
        .sort("year_end")
    )
    features = marts.vocabulary(past)
    examples = Examples(past.with_columns(weight=1.0), marts.matrix(past, features))
    model, _ = CostModel.fit(examples, features, Trend.fit(levels))
    costs = model.predict_all(marts, scored, features)["expected_cost"].to_numpy()
    return EventCosts(costs, float(np.hypot(past.select(error).item(), STEP_SD)))


def mean_bill(bills: pl.DataFrame, patients: int) -> EventCosts | None:
    """For everyone alike, where too few patients had events to tell them apart."""
    recent = bills.filter("is_recent")
    costs = (recent if recent.height >= PLENTY_OF_BILLS else bills)["cost"].to_numpy()
    if costs.size < FEWEST_BILLS:
        return None
    error = costs.std(ddof=1) / np.sqrt(costs.size) / costs.mean()
    return EventCosts(np.full(patients, costs.mean()), float(error))
