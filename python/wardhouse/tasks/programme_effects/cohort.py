"""One programme's cohort and follow-up, as the arrays that the statistics take."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.causal import Outcome, Sample
from wardhouse.tasks.features import KEY, Feature, FeatureMarts

OUTCOMES = ("cost", "admission", "emergency")
QUARTERS = (-4, -3, -2, -1, 1, 2, 3, 4)
STRATUM = "stratum"
# What the sample was drawn by, which the weights must therefore know.
_STRATA = [
    "start_day",
    "cost_band",
    "hospital_band",
    "is_seen_that_day",
    "has_hallmark",
    "is_in_another",
]


@dataclass(frozen=True)
class Cohort:
    sample: Sample
    # One for each column of the sample's X.
    features: list[Feature]
    has_died: np.ndarray
    # By outcome, a column for each of QUARTERS.
    quarters: dict[str, np.ndarray]

    @classmethod
    def of(cls, members: pl.DataFrame, follow_up: pl.DataFrame, marts: FeatureMarts) -> Self:
        seen = follow_up.select(*KEY, "has_died", "history", "follow_up").unique(KEY)
        rows = members.join(seen, on=KEY).sort(KEY).with_row_index("row")
        rows = rows.with_columns(start_day=pl.col("as_of") - pl.min("as_of")).with_columns(
            pl.col("start_day").dt.total_days()
        )
        events = follow_up.join(rows.select(*KEY, "row"), on=KEY).sort("row", "quarter")
        quarters, outcomes = {}, {}
        for name in OUTCOMES:
            own = events.filter(outcome=name)
            at = own["row"].to_numpy()
            totals = quarters[name] = np.zeros((rows.height, len(QUARTERS)))
            totals[at, np.searchsorted(QUARTERS, own["quarter"])] = own["amount"].fill_null(0)
            later = np.bincount(at, own["once_enrolled"].fill_null(0), rows.height)
            outcomes[name] = Outcome(totals[:, :4].sum(axis=1), totals[:, 4:].sum(axis=1), later)

        features = marts.vocabulary(rows)
        strata = sparse.csr_array(rows.select(pl.col(_STRATA).cast(pl.Float32)).to_numpy())
        sample = Sample(
            X=sparse.hstack([marts.matrix(rows, features), strata], format="csr"),
            is_enrolled=rows["is_enrolled"].to_numpy(),
            person=rows["patient_id"].rle_id().to_numpy().astype(np.int64),
            history=rows["history"].to_numpy(),
            follow_up=rows["follow_up"].to_numpy(),
            outcomes=outcomes,
            levels=[at for at, own in enumerate(features) if not own.is_zero_if_unrecorded],
            randomised_odds=_randomised_odds(rows) if rows["is_trial"].any() else None,
        )
        features += [Feature(STRATUM, name) for name in _STRATA]
        return cls(sample, features, rows["has_died"].to_numpy(), quarters)

    @property
    def seen(self) -> np.ndarray:
        """The share of each of QUARTERS that each row was followed for."""
        before = 4 * self.sample.history[:, None] - np.arange(3, -1, -1)
        after = 4 * self.sample.follow_up[:, None] - np.arange(4)
        return np.hstack([before, after]).clip(0, 1)


def _randomised_odds(rows: pl.DataFrame) -> np.ndarray:
    """By month, since the share held out may change from one list to the next."""
    offered = pl.col("is_enrolled")
    odds = (offered.sum() / (~offered).sum()).over(pl.col("as_of").dt.month_start())
    return rows.select(odds).to_series().to_numpy()
