"""A feed-forward network, trained by scikit-learn and kept as plain arrays."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.neural_network import MLPClassifier

from wardhouse.learners.base import (
    Learner,
)
from wardhouse.learners.design import LinearDesign
from wardhouse.settings.learners import HYPERPARAMETERS, listed

# Hidden layers are dense, so rows are scored this many at a time.
SCORING_ROWS = 20_000
DEFAULT_STEPS = 1000


class _LayerwisePerceptron(MLPClassifier):
    """scikit-learn's network has one penalty for all layers, and no public way to change that."""

    penalties: np.ndarray
    base_log_odds: float

    def _initialize(self, *arguments: Any) -> None:
        super()._initialize(*arguments)
        # Otherwise the first epochs go on learning that the outcome is rare.
        self.intercepts_[-1][:] = self.base_log_odds

    def _compute_loss_grad(self, layer: int, batch_weight: float, *arguments: Any) -> None:
        self.alpha = float(2 * self.penalties[layer] * batch_weight)
        super()._compute_loss_grad(layer, batch_weight, *arguments)


class Network(Learner):
    """Rectified hidden layers of the given `widths`, fitted by Adam.

    `l2` times a layer's summed squared weights is added to the mean loss, as in Keras. It is one
    number, or one for each hidden layer and then one for the output. By default there are
    `epochs` enough for about a thousand batches.
    """

    hyperparameters = HYPERPARAMETERS["network"]

    def __init__(
        self,
        widths: Any = (45,),
        l2: Any = 0.001,
        batch_size: int = 64,
        epochs: int | None = None,
        learning_rate: float = 0.001,
        age_and_sex: tuple[int, int] | None = None,
        random_state: int = 0,
    ) -> None:
        self.widths = widths
        self.l2 = l2
        self.batch_size = batch_size
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.age_and_sex = age_and_sex
        self.random_state = random_state

    def fit_by_epoch(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[Self]:
        """Yields itself after each epoch, as `fit` would leave it with that many, without end."""
        return self._epochs(*self._training_rows(X, y, sample_weight))

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        enough = int(np.clip(DEFAULT_STEPS * self.batch_size // y.size, 3, 50))
        for _ in islice(self._epochs(X, y, weight), self.epochs or enough):
            pass

    def _epochs(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> Iterator[Self]:
        # A batch of weightless rows would divide by zero.
        if not weight.all():
            X, y, weight = X[weight > 0], y[weight > 0], weight[weight > 0]
        self.design_ = LinearDesign(self.age_and_sex).fit(X)
        design = self._inputs(X).astype(np.float32)
        self.centre_ = design.mean(axis=0)
        widths = listed(self.widths)
        trained = _LayerwisePerceptron(
            widths,
            batch_size=min(self.batch_size, y.size),
            learning_rate_init=self.learning_rate,
            # A bare seed would repeat the first epoch's order of rows.
            random_state=np.random.RandomState(self.random_state),
        )
        trained.penalties = np.broadcast_to(self.l2, len(widths) + 1)
        trained.base_log_odds = logit(np.average(y, weights=weight))
        while True:
            trained.partial_fit(design, y, weight.astype(np.float32), classes=[0, 1])
            self.weights_, self.biases_ = trained.coefs_, trained.intercepts_
            yield self

    def _inputs(self, X: sparse.csr_array) -> sparse.csr_array:
        return self.design_.transform(X).astype(np.float64)

    def _sums(self, inputs: Any) -> list[np.ndarray]:
        """What each layer receives, before it is rectified."""
        sums = []
        for weights, bias in zip(self.weights_, self.biases_, strict=True):
            sums.append(inputs @ weights + bias)
            inputs = np.maximum(sums[-1], 0)
        return sums

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        parts = (X[start : start + SCORING_ROWS] for start in range(0, X.shape[0], SCORING_ROWS))
        return np.concatenate([self._sums(self._inputs(part))[-1][:, 0] for part in parts])

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        """DeepLIFT's rescale rule: each unit is the straight line from the typical row to this."""
        inputs = self._inputs(X)
        own, typical = self._sums(inputs), self._sums(self.centre_.astype(np.float64))
        slope = np.ones((X.shape[0], 1))
        for layer in reversed(range(len(own) - 1)):
            moved = own[layer] - typical[layer]
            passed = np.maximum(own[layer], 0) - np.maximum(typical[layer], 0)
            share = np.divide(passed, moved, out=np.zeros_like(moved), where=moved != 0)
            slope = slope @ self.weights_[layer + 1].T * share
        by_input = slope @ self.weights_[0].T * (inputs.toarray() - self.centre_)
        return self.design_.by_feature(by_input)
