"""The learners that are compared. Each fits a problem and predicts any of its rows.

Whole-number targets are classes. Others are numbers to regress on.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import xgboost
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from wardhouse.studies.cost.parts import Problem

Predictor = Callable[[Any], np.ndarray]

CLASSIFIER_LAYERS = 2
BATCH = 128
NETWORK = {"activation": "logistic", "learning_rate_init": 0.005, "alpha": 0.001}
TREES = {"max_depth": 6, "eta": 0.15, "min_child_weight": 2, "nthread": 1, "seed": 0}
MOST_TREES = 1500
TREE_PATIENCE = 30


def has_classes(problem: Problem) -> bool:
    return np.issubdtype(problem.y.dtype, np.integer)


def baseline(problem: Problem) -> Predictor:
    """The commonest class, or the mean."""
    learner = DummyClassifier() if has_classes(problem) else DummyRegressor()
    return learner.fit(problem.X[problem.train], problem.y[problem.train]).predict


def adaboost(problem: Problem, rounds: int, depth: int | None = None) -> Predictor:
    """Without `depth`, scikit-learn's own: stumps for classes, and 3 for numbers."""
    booster, tree = (
        (AdaBoostClassifier, DecisionTreeClassifier)
        if has_classes(problem)
        else (AdaBoostRegressor, DecisionTreeRegressor)
    )
    learner = booster(tree(max_depth=depth) if depth else None, n_estimators=rounds, random_state=0)
    return learner.fit(problem.X[problem.train], problem.y[problem.train]).predict


def boosted_trees(problem: Problem) -> Predictor:
    classes, y, goal = None, problem.y, {}
    if has_classes(problem):
        classes, y = np.unique(problem.y, return_inverse=True)
        goal = {"objective": "multi:softmax", "num_class": classes.size}
    train, stop = (
        xgboost.DMatrix(problem.X[rows], y[rows], nthread=1)
        for rows in (problem.train, problem.stop)
    )
    stopping = xgboost.callback.EarlyStopping(rounds=TREE_PATIENCE, save_best=True)
    trees = xgboost.train(
        TREES | goal,
        train,
        MOST_TREES,
        evals=[(stop, "stop")],
        callbacks=[stopping],
        verbose_eval=False,
    )

    def predict(X: Any) -> np.ndarray:
        found = trees.predict(xgboost.DMatrix(X, nthread=1))
        return found.astype(np.float64) if classes is None else classes[found.astype(int)]

    return predict


class _PaperStart:
    """The paper draws every first weight from (-1, 1). scikit-learn has no public way to."""

    _random_state: np.random.RandomState

    def _init_coef(self, fan_in: int, fan_out: int, dtype: Any) -> tuple[np.ndarray, np.ndarray]:
        drawn = self._random_state.uniform(-1, 1, (fan_in + 1, fan_out)).astype(dtype)
        return drawn[1:], drawn[0]


class _Classifier(_PaperStart, MLPClassifier):
    pass


class _Regressor(_PaperStart, MLPRegressor):
    pass


def network(problem: Problem, depth: int, width: int, most_steps: int) -> Predictor:
    """`depth` hidden layers and then the classifier stage, all of `width` sigmoid units."""
    is_classifier = has_classes(problem)
    learner = (_Classifier if is_classifier else _Regressor)(
        hidden_layer_sizes=(width,) * (depth + CLASSIFIER_LAYERS),
        batch_size=min(BATCH, problem.train.size),
        # A bare seed would repeat the first epoch's order of rows.
        random_state=np.random.RandomState(0),
        **NETWORK,
    )
    X, stop_X = problem.X[problem.train], problem.X[problem.stop]
    y, stop_y = problem.y[problem.train], problem.y[problem.stop]
    if is_classifier:
        classes = np.union1d(y, stop_y)
        return _best_epoch(
            lambda: learner.partial_fit(X, y, classes=classes),
            lambda: log_loss(stop_y, learner.predict_proba(stop_X), labels=classes),
            y.size,
            most_steps,
        ).predict
    mean, scale = y.mean(), y.std() or 1
    best = _best_epoch(
        lambda: learner.partial_fit(X, ((y - mean) / scale).astype(np.float32)),
        lambda: np.mean((mean + scale * learner.predict(stop_X) - stop_y) ** 2),
        y.size,
        most_steps,
    )
    return lambda X: mean + scale * best.predict(X).astype(np.float64)


def _best_epoch(
    epoch: Callable[[], Any], loss: Callable[[], float], rows: int, most_steps: int
) -> Any:
    # An epoch of few rows still costs about this many steps in checks.
    per_epoch = max(-(-rows // BATCH), 10)
    best, least, best_at = None, np.inf, 0
    for steps in range(0, most_steps, per_epoch):
        learner = epoch()
        if (now := loss()) < least:
            best, least, best_at = deepcopy(learner), now, steps
        elif steps - best_at > most_steps / 4:
            break
    return best
