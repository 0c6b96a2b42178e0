"""A study's results, as rows of the tables in `ml`."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from wardhouse.causal import Study
from wardhouse.causal.balance import effective_people
from wardhouse.causal.effect import Effect, yearly_mean
from wardhouse.causal.study import MIN_PEOPLE, once_enrolled_share
from wardhouse.rows import Row
from wardhouse.tasks.programme_effects.cohort import OUTCOMES, QUARTERS, Cohort
from wardhouse.tasks.programme_effects.wording import finding, why_withheld

_FIGURES = [
    *("estimate", "low", "high", "relative_change", "relative_low", "relative_high"),
    *("mean_without", "mean_before", "mean_after", "naive_change"),
    *("year_before", "year_before_low", "year_before_high"),
    *("largest_imbalance", "effective_compared", "later_enrolled_share"),
    *("e_value", "e_value_interval", "died_share", "died_share_compared"),
]
_MEANS = dict.fromkeys(["enrolled_mean", "compared_mean"], pl.Float64)
# By the column of the task's row, the columns of a table, less the programme.
TABLES: dict[str, dict[str, Any]] = {
    "effects": {
        **dict.fromkeys(["outcome", "design", "status", "message"], pl.String),
        **dict.fromkeys(["enrolled", "compared"], pl.Int64),
        **dict.fromkeys(_FIGURES, pl.Float64),
        "enrolled_needed": pl.Int64,
    },
    "balance": {
        **dict.fromkeys(["family", "name"], pl.String),
        **_MEANS,
        **dict.fromkeys(["difference_before", "difference_after"], pl.Float64),
    },
    "course": {"outcome": pl.String, "quarter": pl.Int64, **_MEANS},
    "attrition": {"reason": pl.String, "enrolments": pl.Int64},
}


def effect_rows(study: Study, cohort: Cohort) -> Iterator[Row]:
    sample, comparison = study.sample, study.comparison
    enrolled = comparison.enrolled if comparison else sample.is_enrolled
    is_compared = comparison.compared > 0 if comparison else ~sample.is_enrolled
    size = int(np.count_nonzero(enrolled))
    for name, outcome in sample.outcomes.items():
        row: Row = {"outcome": name, "enrolled": size, "compared": sample.people_among(is_compared)}
        if size >= MIN_PEOPLE:
            before = yearly_mean(outcome.before, sample.history, enrolled)
            after = yearly_mean(outcome.after, sample.follow_up, enrolled)
            row |= {"mean_before": before, "mean_after": after, "naive_change": after - before}
        row |= _checks(study, cohort, name)
        if effect := study.effects.get(name):
            row |= _estimate(effect, row["mean_after"])
            yield row | {"message": finding(row, effect, sample.is_trial)}
        else:
            failure = study.failures[name]
            message = why_withheld(failure, name, study, cohort.features)
            yield row | withheld(message, failure.needed)


def nobody_rows(message: str) -> list[Row]:
    row = {"enrolled": 0, "compared": 0} | withheld(message, MIN_PEOPLE)
    return [row | {"outcome": name} for name in OUTCOMES]


def withheld(message: str, needed: int | None) -> Row:
    return {"status": "withheld", "message": message, "enrolled_needed": needed}


def balance_rows(study: Study, cohort: Cohort) -> list[Row]:
    if study.balance is None:
        return []
    names = pl.DataFrame(cohort.features, schema=["family", "name"], orient="row")
    return names.hstack(study.balance).drop_nulls("difference_after").to_dicts()


def course_rows(study: Study, cohort: Cohort) -> Iterator[Row]:
    if not (comparison := study.comparison):
        return
    groups = {"enrolled_mean": comparison.enrolled, "compared_mean": comparison.compared}
    for name, totals in cohort.quarters.items():
        for quarter, amounts, seen in zip(QUARTERS, totals.T, cohort.seen.T, strict=True):
            yield {"outcome": name, "quarter": quarter} | {
                column: yearly_mean(amounts, seen, weights)
                for column, weights in groups.items()
                # A mean of a few would be noise, and could show what they cost.
                if np.count_nonzero(weights * (seen > 0.5)) >= MIN_PEOPLE / 2
            }


def _checks(study: Study, cohort: Cohort, outcome: str) -> Row:
    if not (comparison := study.comparison) or study.balance is None:
        return {}
    earlier = study.year_before[outcome]
    return {
        "year_before": earlier.value,
        "year_before_low": earlier.low,
        "year_before_high": earlier.high,
        "largest_imbalance": study.balance["difference_after"].abs().max(),
        "effective_compared": effective_people(study.sample, comparison.compared),
        "later_enrolled_share": once_enrolled_share(study, outcome),
        "died_share": comparison.enrolled @ cohort.has_died,
        "died_share_compared": comparison.compared @ cohort.has_died,
    }


def _estimate(effect: Effect, mean_after: float) -> Row:
    change, ratio = effect.change, effect.log_ratio
    return {
        "status": "estimated",
        "estimate": change.value,
        "low": change.low,
        "high": change.high,
        "relative_change": math.expm1(ratio.value),
        "relative_low": math.expm1(ratio.low),
        "relative_high": math.expm1(ratio.high),
        "mean_without": mean_after - change.value,
        **dict(zip(("e_value", "e_value_interval"), effect.e_values, strict=True)),
    }
