"""One row per stay: what it should have cost, and whether its bill is out of line."""

from typing import Any

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control

from wardhouse.cost.flags import flag_limit, p_values
from wardhouse.rows import Row
from wardhouse.settings.costs import CATEGORIES
from wardhouse.tasks.stay_cost.clusters import measures
from wardhouse.tasks.stay_cost.factors import LENGTH_OF_STAY
from wardhouse.tasks.stay_cost.model import Prediction
from wardhouse.tasks.stay_cost.stays import Stays
from wardhouse.tasks.stay_cost.stored import StoredModel

# Under a fixed tariff any cent is unusual, so an excess must also be this share of the expected.
MATERIAL = 0.05
# Only bills with a q-value this low count towards a stated excess.
FALSE_DISCOVERY_RATE = 0.05
SCORE_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["visit_id", "outlier_reason", "outlier_category"], pl.String),
    **dict.fromkeys(["expected_cost", "typical_cost", "cost_low", "cost_high"], pl.Float64),
    **dict.fromkeys(["case_mix_cost", "case_mix_index", "with_stay_index"], pl.Float64),
    **dict.fromkeys(["excess_amount", "q_value"], pl.Float64),
    "is_outlier": pl.Boolean,
    # In each of its disease's clusters, if that has any.
    "memberships": pl.List(pl.Float64),
}


def scores_table(
    stays: Stays, stored: StoredModel, prediction: Prediction, rate: float
) -> pl.DataFrame:
    is_itemised = ~np.isnan(prediction.share_score)
    excess, inflated = np.nan_to_num(prediction.excess), prediction.share_residuals.argmax(axis=1)
    every, is_tested = np.arange(len(stays)), ~_is_unfinished(stays, stored)
    is_share_material = excess[every, inflated] > MATERIAL * prediction.expected
    is_total_material = stays.cost > _least_material_total(prediction)
    by_share = is_share_material & (
        prediction.share_score > flag_limit(stored.ordinary_shares, rate / 2)
    )
    by_total = is_total_material & (
        prediction.total_score > _total_limits(stored, prediction, rate)
    )
    is_outlier = (by_total | by_share) & is_tested
    smallest_p = np.minimum(
        np.where(is_total_material, p_values(prediction.total_score, stored.ordinary_totals), 1),
        np.where(is_share_material, p_values(prediction.share_score, stored.ordinary_shares), 1),
    )
    # Bonferroni over a bill's two tests, then Benjamini and Hochberg over the bills.
    p, q = np.minimum(smallest_p * (1 + is_itemised), 1), np.full(len(stays), np.nan)
    q[is_tested] = false_discovery_control(p[is_tested])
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
            "q_value": pl.Series(q, nan_to_null=True),
        }
    )


def flag_summary(
    stays: Stays, stored: StoredModel, prediction: Prediction, scores: pl.DataFrame, rate: float
) -> Row:
    """How many flags chance explains, and how much padding it takes to raise one."""
    is_tested = scores["q_value"].is_not_null().to_numpy()
    flagged = scores.filter("is_outlier")
    clear = flagged.filter(pl.col("q_value") <= FALSE_DISCOVERY_RATE)
    limit = prediction.fitted.log_cost + prediction.spread * _total_limits(stored, prediction, rate)
    needed = np.maximum(np.exp(limit), _least_material_total(prediction)) / stays.cost - 1
    needed = needed[is_tested & np.isfinite(needed)].clip(0)
    half, most = np.quantile(needed, [0.5, 0.8]) if needed.size else (None, None)
    return {
        "stays": int(is_tested.sum()),
        "flagged": flagged.height,
        "flagged_by_chance": min(round(rate * is_tested.sum()), flagged.height - clear.height),
        "beyond_chance": clear.height,
        "excess_amount": clear["excess_amount"].sum() if clear.height else None,
        "padding_found_50": half,
        "padding_found_80": most,
    }


def with_memberships(scores: pl.DataFrame, stays: Stays, stored: StoredModel) -> pl.DataFrame:
    measured, column = measures(stays), SCORE_COLUMNS["memberships"]
    parts = []
    for disease, rows in stays.positions_by("disease").items():
        clusters = stored.clusters.get(disease)
        own = pl.Series(clusters.memberships(measured[rows])) if clusters else None
        parts.append(scores[rows].with_columns(memberships=pl.lit(own).cast(column)))
    return pl.concat(parts).sort("visit_id")


def _total_limits(stored: StoredModel, prediction: Prediction, rate: float) -> np.ndarray:
    """An itemised bill takes two tests, and has half of the allowance for each."""
    alone, shared = (flag_limit(stored.ordinary_totals, each) for each in (rate, rate / 2))
    return np.where(np.isnan(prediction.share_score), alone, shared)


def _least_material_total(prediction: Prediction) -> np.ndarray:
    return np.maximum((1 + MATERIAL) * prediction.expected, prediction.high)


def _is_unfinished(stays: Stays, stored: StoredModel) -> np.ndarray:
    """A stay of unknown length cannot be held against those whose length explains their cost."""
    has_no_length = stays.rows["length_of_stay"].is_null().to_numpy()
    return has_no_length & (LENGTH_OF_STAY in stored.model.vocabulary.numbers)
