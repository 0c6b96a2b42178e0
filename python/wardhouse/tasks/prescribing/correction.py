"""Combine first estimates into a calibrated chance, with a fit on each half of the folds.

Logistic regression adds up many weak signs, which trees cannot on a few thousand prescriptions.
Boosted trees then start from its log-odds, and split only where the data clearly asks for it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import xgboost
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

BINS = 48
ROUNDS = 20
PARAMETERS = {
    "objective": "binary:logistic",
    "max_depth": 4,
    "eta": 0.25,
    "gamma": 12,
    "min_child_weight": 10,
    "reg_lambda": 30,
    "max_bin": BINS,
    "nthread": 1,
}


@dataclass(frozen=True)
class Stack:
    intercept: float
    slopes: np.ndarray
    booster: xgboost.Booster

    @classmethod
    def learn(cls, X: np.ndarray, y: np.ndarray, weight: np.ndarray) -> Self:
        # Half a case of each outcome keeps the fit finite when the data has only one.
        typical = X.sum(axis=0, dtype=np.float64) / max(len(X), 1)
        X, y, weight = np.vstack([X, typical, typical]), np.r_[y, 0, 1], np.r_[weight, 0.5, 0.5]
        linear = LogisticRegression(solver="newton-cholesky", tol=1e-5).fit(X, y, weight)
        start = linear.decision_function(X)
        rows = xgboost.QuantileDMatrix(
            X, y, weight=weight, base_margin=start, max_bin=BINS, nthread=1
        )
        booster = xgboost.train(PARAMETERS, rows, ROUNDS)
        return cls(float(linear.intercept_[0]), linear.coef_[0], booster)

    def log_odds(self, X: np.ndarray) -> np.ndarray:
        # Not `@`, whose last digits depend on a row's place in the block.
        start = self.intercept + np.einsum("ij,j->i", X, self.slopes)
        if not start.size:
            return start
        return self.booster.inplace_predict(X, base_margin=start, predict_type="margin")


@dataclass(frozen=True)
class Correction:
    stacks: list[Stack]

    @classmethod
    def learn(cls, X: np.ndarray, y: np.ndarray, weight: np.ndarray, half: np.ndarray) -> Self:
        return cls([Stack.learn(X[rest], y[rest], weight[rest]) for rest in (half != 0, half != 1)])

    def without(self, half: int) -> Self:
        return type(self)([self.stacks[half]])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return expit(np.mean([stack.log_odds(X) for stack in self.stacks], axis=0))
