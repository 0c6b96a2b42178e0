"""One row per stay: what it should have cost, and whether its bill is out of line."""

import numpy as np
import polars as pl

from wardhouse.cost.flags import is_beyond
from wardhouse.settings.costs import CATEGORIES
from wardhouse.tasks.stay_cost.factors import LENGTH_OF_STAY
from wardhouse.tasks.stay_cost.model import Prediction
from wardhouse.tasks.stay_cost.stays import Stays
from wardhouse.tasks.stay_cost.stored import StoredCosts

# Under a fixed tariff any cent is unusual, so an excess must also be this share of the expected.
MATERIAL = 0.05


def scores_table(stays: Stays, stored: StoredCosts, said: Prediction, rate: float) -> pl.DataFrame:
    # A bill that takes two tests has half of the allowance for each.
    is_itemised = ~np.isnan(said.share_score)
    excess, swollen = np.nan_to_num(said.excess), said.swelling.argmax(axis=1)
    every, least = np.arange(len(stays)), MATERIAL * said.expected
    by_share = excess[every, swollen] > least
    by_share &= is_beyond(said.share_score, stored.ordinary_shares, rate / 2)
    by_total = stays.cost > np.maximum(said.expected + least, said.high)
    by_total &= np.where(
        is_itemised,
        is_beyond(said.total_score, stored.ordinary_totals, rate / 2),
        is_beyond(said.total_score, stored.ordinary_totals, rate),
    )
    is_outlier = (by_total | by_share) & ~_is_unfinished(stays, stored)
    reason = pl.Series([None, "total", "share", "total and share"]).gather(
        is_outlier * (by_total + 2 * by_share)
    )
    # A swollen share names its own category, and a high total the one with most money over.
    category = np.where(by_share, swollen, excess.argmax(axis=1))
    amount = np.where(is_itemised, excess[every, category], stays.cost - said.expected)
    return pl.DataFrame(
        {
            "visit_id": stays.rows["visit_id"],
            "expected_cost": said.expected,
            "typical_cost": np.exp(said.fitted.log_cost),
            "cost_low": said.low,
            "cost_high": said.high,
            "case_mix_cost": said.case_mix,
            "case_mix_index": np.exp(said.fitted.case_mix_undated),
            "with_stay_index": np.exp(said.fitted.with_stay_undated),
            "is_outlier": is_outlier,
            "outlier_reason": reason,
            "outlier_category": pl.Series([None, *CATEGORIES]).gather(
                (is_outlier & is_itemised) * (category + 1)
            ),
            "excess_amount": pl.Series(np.where(is_outlier, amount, np.nan), nan_to_null=True),
        }
    )


def _is_unfinished(stays: Stays, stored: StoredCosts) -> np.ndarray:
    """A stay of unknown length cannot be held against those whose length explains their cost."""
    has_no_length = stays.rows["length_of_stay"].is_null().to_numpy()
    return has_no_length & (LENGTH_OF_STAY in stored.model.words.numbers)
