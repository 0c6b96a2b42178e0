"""One row per stay: what it should have cost, and whether its bill is out of line."""

from typing import Any

import numpy as np
import polars as pl

from wardhouse.cost.flags import is_beyond
from wardhouse.settings.costs import CATEGORIES
from wardhouse.tasks.stay_cost.clusters import measures
from wardhouse.tasks.stay_cost.factors import LENGTH_OF_STAY
from wardhouse.tasks.stay_cost.model import Prediction
from wardhouse.tasks.stay_cost.stays import Stays
from wardhouse.tasks.stay_cost.stored import StoredModel

# Under a fixed tariff any cent is unusual, so an excess must also be this share of the expected.
MATERIAL = 0.05
SCORE_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["visit_id", "outlier_reason", "outlier_category"], pl.String),
    **dict.fromkeys(["expected_cost", "typical_cost", "cost_low", "cost_high"], pl.Float64),
    **dict.fromkeys(["case_mix_cost", "case_mix_index", "with_stay_index"], pl.Float64),
    "excess_amount": pl.Float64,
    "is_outlier": pl.Boolean,
    # In each of its disease's clusters, if that has any.
    "memberships": pl.List(pl.Float64),
}


def scores_table(
    stays: Stays, stored: StoredModel, prediction: Prediction, rate: float
) -> pl.DataFrame:
    # A bill that takes two tests has half of the allowance for each.
    is_itemised = ~np.isnan(prediction.share_score)
    excess, inflated = np.nan_to_num(prediction.excess), prediction.share_residuals.argmax(axis=1)
    every, least = np.arange(len(stays)), MATERIAL * prediction.expected
    by_share = excess[every, inflated] > least
    by_share &= is_beyond(prediction.share_score, stored.ordinary_shares, rate / 2)
    by_total = stays.cost > np.maximum(prediction.expected + least, prediction.high)
    by_total &= np.where(
        is_itemised,
        is_beyond(prediction.total_score, stored.ordinary_totals, rate / 2),
        is_beyond(prediction.total_score, stored.ordinary_totals, rate),
    )
    is_outlier = (by_total | by_share) & ~_is_unfinished(stays, stored)
    reason = pl.Series([None, "total", "share", "total and share"]).gather(
        is_outlier * (by_total + 2 * by_share)
    )
    # A swollen share names its own category, and a high total the one with most money over.
    category = np.where(by_share, inflated, excess.argmax(axis=1))
    amount = np.where(is_itemised, excess[every, category], stays.cost - prediction.expected)
    return pl.DataFrame(
        {
            "visit_id": stays.rows["visit_id"],
            "expected_cost": prediction.expected,
            "typical_cost": np.exp(prediction.fitted.log_cost),
            "cost_low": prediction.low,
            "cost_high": prediction.high,
            "case_mix_cost": prediction.case_mix,
            "case_mix_index": np.exp(prediction.fitted.case_mix_undated),
            "with_stay_index": np.exp(prediction.fitted.with_stay_undated),
            "is_outlier": is_outlier,
            "outlier_reason": reason,
            "outlier_category": pl.Series([None, *CATEGORIES]).gather(
                (is_outlier & is_itemised) * (category + 1)
            ),
            "excess_amount": pl.Series(np.where(is_outlier, amount, np.nan), nan_to_null=True),
        }
    )


def with_memberships(scores: pl.DataFrame, stays: Stays, stored: StoredModel) -> pl.DataFrame:
    measured, column = measures(stays), SCORE_COLUMNS["memberships"]
    parts = []
    for disease, rows in stays.positions_by("disease").items():
        clusters = stored.clusters.get(disease)
        own = pl.Series(clusters.memberships(measured[rows])) if clusters else None
        parts.append(scores[rows].with_columns(memberships=pl.lit(own).cast(column)))
    return pl.concat(parts).sort("visit_id")


def _is_unfinished(stays: Stays, stored: StoredModel) -> np.ndarray:
    """A stay of unknown length cannot be held against those whose length explains their cost."""
    has_no_length = stays.rows["length_of_stay"].is_null().to_numpy()
    return has_no_length & (LENGTH_OF_STAY in stored.model.vocabulary.numbers)
