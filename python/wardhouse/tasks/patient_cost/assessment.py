"""How predicted costs compare with those that followed."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl
from scipy import stats

from wardhouse.evaluation.amounts import cumming_measure, measure_amounts, r_squared
from wardhouse.evaluation.bootstrap import Bootstrap
from wardhouse.evaluation.metrics import Metrics
from wardhouse.learners.examples import AGE_BANDS, person_numbers
from wardhouse.model_checks.events import ranked_parts
from wardhouse.rows import Row

MODEL, BASELINE = "ridge_and_trees", "age_sex_prior_cost"
RATIO: dict[str, Any] = {
    **dict.fromkeys(["split", "dimension", "subgroup"], pl.String),
    "patients": pl.Int64,
    **dict.fromkeys(["mean_expected", "mean_observed"], pl.Float64),
    **dict.fromkeys(["predictive_ratio", "low", "high", "coverage"], pl.Float64),
}
IS_COVERED = pl.col("label").is_between(pl.col("cost_low").round(2), pl.col("cost_high").round(2))
AGE_BAND = pl.coalesce(pl.when(pl.col("age") < end).then(pl.lit(b)) for b, end in AGE_BANDS.items())


def baseline(training: pl.DataFrame, test: pl.DataFrame) -> np.ndarray:
    """Least squares on age band by sex, and last year's cost."""

    def design(rows: pl.DataFrame) -> np.ndarray:
        cells = (
            (AGE_BAND.eq(band) & pl.col("sex").eq(sex)).alias(f"{band} {sex}")
            for band in AGE_BANDS
            for sex in ("female", "male")
        )
        return rows.select(*cells, "prior_cost", one=1).cast(pl.Float64).fill_null(0).to_numpy()

    return design(test) @ np.linalg.lstsq(design(training), training["label"].to_numpy())[0]


def metrics(rows: pl.DataFrame, split: str, cap: float) -> Iterator[Row]:
    """`rows` have their `label` and the predictions, and may have a `baseline`."""
    y, is_covered = rows["label"].to_numpy(), rows.select(IS_COVERED).to_series().to_numpy()
    bootstrap = Bootstrap(person_numbers(rows), np.ones(rows.height))
    yield {"model": MODEL, "split": split, "metric": "rows", "value": float(rows.height)}
    for model, column in ((MODEL, "expected_cost"), (BASELINE, "baseline")):
        if column not in rows.columns:
            continue

        def measure(at: np.ndarray, weights: np.ndarray, column: str = column) -> Metrics:
            actual, expected = y[at], rows[column].to_numpy()[at]
            found = measure_amounts(actual, expected, weights) | {
                "r2_capped": r_squared(actual.clip(max=cap), expected.clip(max=cap), weights),
                "cumming": cumming_measure(actual, expected, weights),
            }
            if column == "expected_cost":
                found["coverage"] = weights @ is_covered[at] / weights.sum(axis=1)
            return found

        for metric, estimate in bootstrap.estimate(measure).items():
            known = {key: value for key, value in vars(estimate).items() if np.isfinite(value)}
            if "value" in known:
                yield {"model": model, "split": split, "metric": metric, **known}


def predictive_ratios(
    rows: pl.DataFrame, split: str, own: Mapping[str, pl.Series] | None = None
) -> list[Row]:
    """Expected over observed cost in each group, with a 95% interval by the delta method."""
    subgroups: dict[str, pl.Expr | pl.Series] = {
        "all": pl.lit("everyone"),
        "tenth": ranked_parts(rows["expected_cost"].to_numpy(), 10),
        "prior_cost_fifth": ranked_parts(rows["prior_cost"].to_numpy(), 5),
        "age": AGE_BAND,
        "sex": pl.col("sex"),
        "cover": pl.when(pl.col("covered_share") < 1)
        .then(pl.lit("part of last year"))
        .otherwise(pl.lit("all of last year")),
        **(own or {}),
    }
    expected, observed = pl.col("expected_cost"), pl.col("label")
    ratio = pl.when(observed.sum() > 0).then(expected.sum() / observed.sum())
    error = (observed / observed.sum() - expected / expected.sum()).pow(2).sum().sqrt()
    margin = (float(stats.norm.ppf(0.975)) * error).exp()
    return [
        {"split": split, "dimension": dimension, **row}
        for dimension, subgroup in subgroups.items()
        for row in rows.with_columns(subgroup=subgroup)
        .group_by(pl.col("subgroup").fill_null("unknown"))
        .agg(
            patients=pl.len(),
            mean_expected=expected.mean(),
            mean_observed=observed.mean(),
            predictive_ratio=ratio,
            low=ratio / margin,
            high=ratio * margin,
            coverage=IS_COVERED.mean(),
        )
        .sort("subgroup")
        .to_dicts()
    ]
