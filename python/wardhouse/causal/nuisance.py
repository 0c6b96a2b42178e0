"""The two models behind a doubly robust estimate. Neither predicts a person that it learnt from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from scipy import sparse

from wardhouse.causal.sample import Sample
from wardhouse.parallel import in_parallel

FOLDS = 4
# A few very large bills would otherwise be all that the trees learn. The estimate caps nothing.
CAP_QUANTILE = 0.995
_TREES = {"eta": 0.15, "max_depth": 3, "max_bin": 64, "nthread": 1, "lambda": 10}
_ENROLMENT = _TREES | {"objective": "binary:logistic", "min_child_weight": 3, "eta": 0.2}
_OUTCOME = _TREES | {"objective": "reg:tweedie", "tweedie_variance_power": 1.2}
_OUTCOME |= {"min_child_weight": 40, "colsample_bytree": 0.5}
_ENROLMENT_ROUNDS, _OUTCOME_ROUNDS = 60, 40


@dataclass(frozen=True)
class Predictions:
    # Of being enrolled: the propensity score, as odds.
    odds: np.ndarray
    # By outcome, what each row would have had without the programme: the prognostic score.
    expected: dict[str, np.ndarray]


def cross_fit(sample: Sample) -> Predictions:
    folds = sample.person % FOLDS
    seen = sparse.csr_array(np.column_stack([sample.history, sample.follow_up]))
    X = sparse.hstack([sample.X, seen], format="csr", dtype=np.float32)

    def predict(name: str | None) -> np.ndarray:
        if name is not None:
            return _expected(sample, X, folds, sample.outcomes[name].after)
        if sample.randomised_odds is not None:
            return sample.randomised_odds
        share = sample.is_enrolled.mean()
        start = np.full(folds.size, np.log(share / (1 - share)))
        rows = xgboost.QuantileDMatrix(X, sample.is_enrolled, base_margin=start, **_binning())
        return _out_of_fold(rows, folds, np.ones(folds.size, bool), _ENROLMENT, _ENROLMENT_ROUNDS)

    odds, *expected = in_parallel(predict, [None, *sample.outcomes])
    return Predictions(odds, dict(zip(sample.outcomes, expected, strict=True)))


def _expected(sample: Sample, X: sparse.csr_array, folds: np.ndarray, y: np.ndarray) -> np.ndarray:
    # A trial holds out few, and its two arms are alike, so both teach who is at risk.
    is_taught = ~sample.is_enrolled | sample.is_trial
    capped = y.clip(0, np.quantile(y, CAP_QUANTILE) or None)
    if (mean := capped[is_taught].mean()) <= 0:
        return np.zeros(y.size)
    start = np.log(sample.follow_up)
    rows = xgboost.QuantileDMatrix(X, capped / mean, base_margin=start, **_binning())
    return mean * _out_of_fold(rows, folds, is_taught, _OUTCOME, _OUTCOME_ROUNDS)


def _binning() -> dict[str, Any]:
    return {key: _TREES[key] for key in ("max_bin", "nthread")}


def _out_of_fold(
    rows: xgboost.DMatrix, folds: np.ndarray, is_taught: np.ndarray, options: dict, rounds: int
) -> np.ndarray:
    """Rows are left out by a weight of 0, so that the features are binned once."""
    margin = np.empty(folds.size)
    for fold in range(FOLDS):
        is_held = folds == fold
        rows.set_weight(is_taught & ~is_held)
        booster = xgboost.train(options, rows, rounds)
        margin[is_held] = booster.predict(rows, output_margin=True)[is_held]
    return np.exp(margin)
