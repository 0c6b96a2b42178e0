"""The published designs that fit one model for each drug, or a forest for all."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from scipy import sparse
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LogisticRegression

from wardhouse.parallel import in_parallel
from wardhouse.studies.prescribing.plan import Plan

FOREST_TREES = 20
XGBOOST_TREES = 100
XGBOOST = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.3, "nthread": 1}
TUNED_XGBOOST = XGBOOST | {"max_depth": 10, "subsample": 0.9}


@dataclass(frozen=True)
class Problem:
    """The columns of `Y` are drugs, the commonest first. A rival scores each row of `asked`."""

    X: sparse.csr_array
    Y: sparse.csr_array
    X_validation: sparse.csr_array
    Y_validation: sparse.csr_array
    X_test: sparse.csr_array
    plan: Plan

    def frequencies(self) -> np.ndarray:
        return np.tile(self.Y.mean(axis=0).astype(np.float32), (self.X_test.shape[0], 1))

    def for_each_drug(
        self, limit: int | None, fit: Callable[[np.ndarray, np.ndarray], np.ndarray]
    ) -> np.ndarray:
        """`fit` takes a drug's training and validation labels, and scores the asked rows."""
        scores, labels = self.frequencies(), [self.Y.tocsc(), self.Y_validation.tocsc()]

        def score(drug: int) -> None:
            y, y_validation = (each[:, [drug]].toarray().ravel() for each in labels)
            if not y.all():
                scores[:, drug] = fit(y, y_validation)

        in_parallel(score, range(scores.shape[1])[:limit])
        return scores


def commonest(problem: Problem) -> np.ndarray:
    return problem.frequencies()


def one_vs_rest(problem: Problem) -> np.ndarray:
    def fit(y: np.ndarray, _: np.ndarray) -> np.ndarray:
        model = LogisticRegression(max_iter=1000).fit(problem.X, y)
        return model.predict_proba(problem.X_test)[:, 1]

    return problem.for_each_drug(None, fit)


def forest(problem: Problem) -> np.ndarray:
    """On 0 and 1, squared error splits as Gini does. A tree is large, so none is kept."""
    scores = problem.frequencies()
    Y = problem.Y[:, : problem.plan.tree_drugs].toarray()
    total = np.zeros((len(scores), Y.shape[1]))
    for seed in range(FOREST_TREES):
        tree = RandomForestRegressor(1, max_features="sqrt", random_state=seed)
        tree.fit(problem.X, Y if Y.shape[1] > 1 else Y.ravel())
        total += tree.predict(problem.X_test).reshape(total.shape)
    scores[:, : Y.shape[1]] = total / FOREST_TREES
    return scores


def xgboost_for_each(problem: Problem) -> np.ndarray:
    def fit(y: np.ndarray, _: np.ndarray) -> np.ndarray:
        booster = xgboost.train(XGBOOST, _rows(problem.X, y), XGBOOST_TREES)
        return booster.inplace_predict(sparse.csr_matrix(problem.X_test))

    return problem.for_each_drug(problem.plan.tree_drugs, fit)


def tuned_xgboost_for_each(problem: Problem) -> np.ndarray:
    def fit(y: np.ndarray, y_validation: np.ndarray) -> np.ndarray:
        rows = _rows(problem.X, y)
        booster = xgboost.train(
            TUNED_XGBOOST,
            rows,
            500,
            evals=[(_rows(problem.X_validation, y_validation, ref=rows), "validation")],
            early_stopping_rounds=10,
            verbose_eval=False,
        )
        return booster[: booster.best_iteration + 1].inplace_predict(
            sparse.csr_matrix(problem.X_test)
        )

    return problem.for_each_drug(problem.plan.tree_drugs, fit)


def _rows(X: sparse.csr_array, y: np.ndarray, **options: Any) -> xgboost.DMatrix:
    return xgboost.QuantileDMatrix(X, y, nthread=1, **options)
