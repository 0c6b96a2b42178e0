"""Turn held-out probabilities into rows of the `ml` tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np
import polars as pl

from wardhouse.display.counts import SMALLEST_COUNT
from wardhouse.evaluation.bootstrap import Bootstrap, Estimate
from wardhouse.evaluation.metrics import exact_limits, measure, measure_list, share_masks
from wardhouse.learners.examples import (
    MIN_TO_TEST,
    age_bands,
    person_numbers,
    rarer_class_size,
    weighted_labels,
)
from wardhouse.parallel import one_blas_thread
from wardhouse.rows import Row
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.risk.model import RiskModel
from wardhouse.tasks.risk.policy import flags, head_count, is_top, places

CAPACITIES = [0.01, 0.02, 0.05, 0.10, 0.20, 0.30, 0.50, 0.75, 1.0]
MOST_BANDS = 25

HELD_OUT: dict[str, Any] = {
    **dict.fromkeys(["split", "patient_id", "sex"], pl.String),
    **dict.fromkeys(["probability", "probability_non_birth", "weight"], pl.Float64),
    "as_of": pl.Date,
    "age": pl.Int32,
    **dict.fromkeys(["label", "label_non_birth"], pl.Boolean),
}


@dataclass(frozen=True)
class Prediction:
    probability: np.ndarray
    flagged: np.ndarray
    # Earlier published scores have neither.
    non_birth: np.ndarray | None = None
    listed: np.ndarray | None = None

    @classmethod
    def of(
        cls,
        model: RiskModel,
        probability: np.ndarray,
        non_birth: np.ndarray,
        settings: RiskSettings,
        population: int,
    ) -> Self:
        flagged = flags(probability, model, settings, population)
        listed = is_top(non_birth, settings.capacity_share(population))
        return cls(probability, flagged, non_birth, listed)

    def where(self, mask: np.ndarray) -> Self:
        parts = {name: part[mask] for name, part in vars(self).items() if part is not None}
        return replace(self, **parts)


@dataclass(frozen=True)
class Holdout:
    """Labelled rows, and what each model said of them without having seen them."""

    split: str
    rows: pl.DataFrame
    # The first is the model in use.
    predictions: dict[str, Prediction]
    max_missed: float

    def where(self, mask: np.ndarray) -> Self:
        predictions = {name: each.where(mask) for name, each in self.predictions.items()}
        return replace(self, rows=self.rows.filter(mask), predictions=predictions)

    def leading(self) -> Self:
        return replace(self, predictions=dict([next(iter(self.predictions.items()))]))


def overall_metrics(holdout: Holdout) -> Iterator[Row]:
    y, weight = holdout.rows["label"].to_numpy(), holdout.rows["weight"].to_numpy()
    can_measure = rarer_class_size(holdout.rows) >= MIN_TO_TEST
    bootstrap = Bootstrap(person_numbers(holdout.rows), weight)
    for model, prediction in holdout.predictions.items():
        place = {"model": model, "split": holdout.split}
        for metric, count in (("rows", y.size), ("events", y.sum())):
            yield place | {"metric": metric, "value": float(count), "low": None, "high": None}
        if not can_measure:
            continue

        def metrics(
            rows: np.ndarray, weights: np.ndarray, prediction: Prediction = prediction
        ) -> Any:
            return measure(
                y[rows],
                prediction.probability[rows],
                weights,
                prediction.flagged[rows],
                holdout.max_missed,
            )

        estimates, shares_of = bootstrap.estimate(metrics), share_masks(y, prediction.flagged)
        if model == next(iter(holdout.predictions)):
            estimates |= _list_estimates(holdout.rows, prediction, bootstrap)
        for metric, estimate in estimates.items():
            if np.isfinite(estimate.value):
                if metric in shares_of:
                    estimate = _at_least_exact(estimate, weight[shares_of[metric]])
                numbers = {k: v if np.isfinite(v) else None for k, v in vars(estimate).items()}
                yield place | {"metric": metric} | numbers


def _list_estimates(
    rows: pl.DataFrame, prediction: Prediction, bootstrap: Bootstrap
) -> dict[str, Estimate]:
    chance, listed = prediction.non_birth, prediction.listed
    if chance is None or listed is None or rows["label_non_birth"].sum() < MIN_TO_TEST:
        return {}
    y, weight = rows["label_non_birth"].to_numpy(), rows["weight"].to_numpy()
    found = bootstrap.estimate(lambda at, by: measure_list(y[at], chance[at], by, listed[at]))
    shares_of = {
        "listed_share": np.ones_like(y),
        "listed_precision": listed,
        "listed_caught_share": y,
    }
    for name, mask in shares_of.items():
        if mask.any():
            found[name] = _at_least_exact(found[name], weight[mask])
    return found


def _at_least_exact(estimate: Estimate, weight: np.ndarray) -> Estimate:
    """Resampling gives none of 66 the interval 0 to 0, but it does allow for repeated patients."""
    low, high = exact_limits(estimate.value, weight)
    return replace(estimate, low=np.fmin(estimate.low, low), high=np.fmax(estimate.high, high))


def subgroup_metrics(
    holdout: Holdout, *dimensions: str, own: Mapping[str, pl.Series] | None = None
) -> Iterator[Row]:
    """`own` has the user's dimensions, with each row's value, or null to leave the row out."""
    own = own or {}
    groups = {
        "year": holdout.rows["year_end"].dt.year().cast(pl.String).to_numpy(),
        "sex": holdout.rows["sex"].fill_null("unknown").to_numpy(),
        "age": age_bands(holdout.rows),
    }
    groups |= {name: values.to_numpy() for name, values in own.items()}
    for dimension in (*dimensions, *own):
        for group in sorted(set(groups[dimension]) - {None}):
            part = holdout.leading().where(groups[dimension] == group)
            if rarer_class_size(part.rows) >= SMALLEST_COUNT:
                for row in overall_metrics(part):
                    yield row | {"dimension": dimension, "subgroup": str(group)}


def capacity_table(holdout: Holdout) -> Iterator[Row]:
    """What contacting the top share of patients would have caught."""
    model, prediction = next(iter(holdout.predictions.items()))
    rows, weight = holdout.rows, holdout.rows["weight"].to_numpy()
    if not rows["label"].any() or prediction.non_birth is None:
        return
    orders = {
        "": (places(prediction.probability), rows["label"].to_numpy()),
        "non_birth_": (places(prediction.non_birth), rows["label_non_birth"].to_numpy()),
    }
    for share in CAPACITIES:
        count = head_count(share, rows.height)
        row: Row = {"model": model, "split": holdout.split, "top_share": share, "patients": count}
        for kind, (place, y) in orders.items():
            top = place <= count
            caught = weight[top] @ y[top]
            row |= {
                f"{kind}events_caught": int(y[top].sum()),
                f"{kind}precision": caught / weight[top].sum(),
                f"{kind}caught_share": caught / (weight @ y) if y.any() else None,
            }
        yield row


def held_out_scores(holdout: Holdout) -> pl.DataFrame:
    """What the model in use said of each row, beside what happened."""
    prediction = next(iter(holdout.predictions.values()))
    rows = holdout.rows.with_columns(
        split=pl.lit(holdout.split),
        probability=prediction.probability,
        probability_non_birth=prediction.non_birth,
    )
    return rows.select(*HELD_OUT).cast(pl.Schema(HELD_OUT))


def risk_bands(holdout: Holdout) -> Iterator[Row]:
    """Patients in falling order of risk, cut into bands that are each large enough to show."""
    probability = next(iter(holdout.predictions.values())).probability
    ranked = holdout.rows.with_columns(p=probability).sort(
        "p", descending=True, maintain_order=True
    )
    events = np.cumulative_sum(ranked["label"].to_numpy(), include_initial=True)
    others = np.arange(events.size) - events

    def end_of_band(start: int) -> int:
        enough = (np.searchsorted(n, n[start] + SMALLEST_COUNT) for n in (events, others))
        return int(max(start + ranked.height // MOST_BANDS, *enough))

    edges = [0]
    while edges[-1] < ranked.height:
        edges.append(end_of_band(edges[-1]))
    # A last band that ran out of patients joins the one before it.
    starts = edges[:-1] if edges[-1] == ranked.height else edges[:-2]
    for band, (start, end) in enumerate(pairwise([*starts, ranked.height]), 1):
        rows = ranked[start:end]
        yield {
            "band": band,
            "patients": rows.height,
            "events": rows["label"].sum(),
            "weight": rows["weight"].sum(),
            "predicted": np.average(rows["p"], weights=rows["weight"]),
            "observed": np.average(rows["label"], weights=rows["weight"]),
        }


def judge_published(scores: pl.DataFrame, max_missed: float) -> Iterator[Row]:
    """Metrics of each outcome's scores at each earlier as_of, against what then happened."""
    for (outcome, as_of, model), part in scores.group_by(
        "outcome", "as_of", "model", maintain_order=True
    ):
        rows = weighted_labels(part)
        if rows.height:
            prediction = Prediction(rows["probability"].to_numpy(), rows["is_high_risk"].to_numpy())
            holdout = Holdout(f"published {as_of}", rows, {model: prediction}, max_missed)
            with one_blas_thread():
                metrics = list(overall_metrics(holdout))
            yield from (row | {"task": outcome} for row in metrics)
