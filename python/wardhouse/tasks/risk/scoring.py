"""Score the patients of as_of."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.tasks.features import BATCH_ROWS, FeatureMarts
from wardhouse.tasks.reasons import REASONS, top_factors
from wardhouse.tasks.risk.model import RiskModel
from wardhouse.tasks.risk.policy import head_count
from wardhouse.tasks.risk.stored import StoredModel

# The riskiest get exact SHAP values, which are too slow for everyone.
EXACT_SHARE = 0.01
# A smaller chance of childbirth is not given as a reason.
LIKELY_BIRTH = 0.1
FACTOR = {"family": pl.String, "name": pl.String, "value": pl.Float64, "contribution": pl.Float64}
SCORE_COLUMNS: dict[str, Any] = {
    "outcome": pl.String,
    "patient_id": pl.String,
    "as_of": pl.Date,
    "probability": pl.Float64,
    "probability_non_birth": pl.Float64,
    "factors": pl.List(pl.Struct(FACTOR)),
}


def score(
    outcome: str,
    rows: pl.DataFrame,
    marts: FeatureMarts,
    stored: StoredModel,
    phrases: pl.DataFrame,
) -> Iterator[pl.DataFrame]:
    """All the work is done at the call. The result is put together a batch at a time."""
    features = stored.features
    # A row that the model learnt from, such as a past discharge, is scored without its own fold.
    fold = stored.training_folds.fold_of(rows)
    rows, (probability, non_birth) = rows.drop("person_key"), np.empty((2, rows.height))

    def parts(wanted: np.ndarray) -> Iterator[tuple[np.ndarray, RiskModel, sparse.csr_array]]:
        for start, X in marts.batches(rows[wanted], features):
            batch = wanted[start : start + X.shape[0]]
            for k in np.unique(fold[batch]):
                own = np.flatnonzero(fold[batch] == k)
                yield batch[own], stored.model.without_fold(k), X[own]

    def explain(at: np.ndarray, model: RiskModel, X: sparse.csr_array, exact: bool) -> pl.DataFrame:
        found = top_factors(model, X, features, phrases, np.full(at.size, exact))
        return found.with_columns(row=pl.lit(pl.Series(at)).gather("row"))

    rough = []
    for at, model, X in parts(np.arange(rows.height)):
        non_birth[at] = model.predict_non_birth(X)
        probability[at] = model.with_births(non_birth[at], X)
        rough.append(explain(at, model, X, exact=False))
    at_least_as_high = pl.Series(non_birth).rank("max", descending=True).to_numpy()
    top = np.flatnonzero(at_least_as_high <= head_count(EXACT_SHARE, rows.height))
    factors = pl.concat(
        [
            pl.concat(rough).filter(~pl.col("row").is_in(pl.Series(top).implode())),
            *(explain(*part, exact=True) for part in parts(top)),
        ]
    )
    scores = rows.with_columns(
        outcome=pl.lit(outcome),
        row=np.arange(rows.height),
        probability=probability,
        probability_non_birth=non_birth,
    )
    return (with_factors(batch, factors) for batch in scores.iter_slices(BATCH_ROWS))


def with_factors(scores: pl.DataFrame, factors: pl.DataFrame) -> pl.DataFrame:
    own = factors.filter(pl.col("row").is_between(scores["row"][0], scores["row"][-1]))
    by_row = (
        pl.concat([own, _birth_factors(scores)], how="diagonal_relaxed")
        .sort("contribution", descending=True, maintain_order=True)
        .group_by("row")
        .agg(factors=pl.struct(*FACTOR).head(REASONS))
    )
    return scores.join(by_row, on="row", how="left").select(*SCORE_COLUMNS)


def _birth_factors(scores: pl.DataFrame) -> pl.DataFrame:
    """The other factors explain only the stays that are not for childbirth."""
    either, other = pl.col("probability"), pl.col("probability_non_birth")
    return scores.filter(either - other >= LIKELY_BIRTH).select(
        "row",
        family=pl.lit("birth"),
        name=pl.lit("birth"),
        value=(either - other) / (1 - other),
        contribution=(either * (1 - other) / (other * (1 - either))).log(),
    )
