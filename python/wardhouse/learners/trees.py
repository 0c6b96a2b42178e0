"""Tree ensembles, grown by XGBoost on one thread so that any machine gives the same trees."""

from typing import Any

import numpy as np
import xgboost
from scipy import sparse
from scipy.special import logit

from wardhouse.learners.base import Learner
from wardhouse.settings.learners import HYPERPARAMETERS

BINS = 32


def grow(
    X: sparse.csr_array, y: np.ndarray, weight: np.ndarray, rounds: int, **parameters: Any
) -> xgboost.Booster:
    rows = xgboost.QuantileDMatrix(X, y, weight=weight, max_bin=BINS, nthread=1)
    return xgboost.train({"max_bin": BINS, "nthread": 1, **parameters}, rows, rounds)


def margin(booster: xgboost.Booster, X: sparse.csr_array) -> np.ndarray:
    return booster.inplace_predict(sparse.csr_matrix(X), predict_type="margin")


def tree_contributions(booster: xgboost.Booster, X: sparse.csr_array, exact: bool) -> np.ndarray:
    """SHAP values if exact, which take a millisecond a row; else credit along each path."""
    rows = xgboost.DMatrix(X, nthread=1)
    return booster.predict(rows, pred_contribs=True, approx_contribs=not exact)[:, :-1]


class BoostedTrees(Learner):
    """Gradient boosting. By default the learning rate grows with the events there are to fit."""

    hyperparameters = HYPERPARAMETERS["xgboost"]

    def __init__(
        self,
        rounds: int = 130,
        depth: int = 5,
        learning_rate: float | None = None,
        min_gain: float = 4.0,
        random_state: int = 0,
    ) -> None:
        self.rounds = rounds
        self.depth = depth
        self.learning_rate = learning_rate
        self.min_gain = min_gain
        self.random_state = random_state

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        events = min(y.sum(), y.size - y.sum())
        self.booster_ = grow(
            X, y, weight, self.rounds, objective="binary:logistic", **self.growth(events)
        )

    def growth(self, events: int) -> dict[str, Any]:
        """XGBoost's parameters, for rows whose rarer class has this many."""
        rate = float(np.clip(0.07 * (events / 1000) ** 0.2, 0.03, 0.2))
        return {
            "learning_rate": self.learning_rate or rate,
            "max_depth": self.depth,
            "gamma": self.min_gain,
            "min_child_weight": 2,
            "reg_lambda": 10,
            "subsample": 0.7,
            "colsample_bytree": 0.5,
            "random_state": self.random_state,
        }

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        return margin(self.booster_, X)

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        return tree_contributions(self.booster_, X, exact)


class Forest(Learner):
    """A random forest of probabilities: each leaf holds its rows' share of events.

    `features_per_split` is a count, or a share if it is a float. `node_size` is the fewest rows in
    a leaf. Each tree sees `sample_fraction` of the rows, drawn without replacement. A `depth` of 0
    sets no limit.
    """

    hyperparameters = HYPERPARAMETERS["forest"]

    def __init__(
        self,
        trees: int = 20,
        features_per_split: float = 0.15,
        node_size: int = 30,
        sample_fraction: float = 0.63,
        depth: int = 9,
        random_state: int = 0,
    ) -> None:
        self.trees = trees
        self.features_per_split = features_per_split
        self.node_size = node_size
        self.sample_fraction = sample_fraction
        self.depth = depth
        self.random_state = random_state

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        share = self.features_per_split
        if isinstance(share, int):
            # XGBoost rounds the share of columns down.
            share = min(1.0, (share + 0.5) / X.shape[1])
        # Pure leaves would give infinite log-odds.
        rate = float(np.average(y, weights=weight))
        self.floor_ = min(rate, 1 - rate) / 20
        self.booster_ = grow(
            X,
            y,
            weight / weight.mean(),
            1,
            objective="reg:squarederror",
            eta=1,
            reg_lambda=0,
            num_parallel_tree=self.trees,
            colsample_bynode=share,
            min_child_weight=self.node_size,
            subsample=self.sample_fraction,
            max_depth=self.depth or X.shape[0],
            seed=self.random_state,
        )

    def _probability(self, X: sparse.csr_array) -> np.ndarray:
        return margin(self.booster_, X).clip(self.floor_, 1 - self.floor_)

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        return logit(self._probability(X))

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        probability = self._probability(X)[:, None]
        return tree_contributions(self.booster_, X, exact) / (probability * (1 - probability))
