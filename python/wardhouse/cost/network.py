"""A network of one hidden layer for an amount, trained by scikit-learn and kept as plain arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPRegressor

UNITS = 64
BATCH = 128
LEARNING_RATE = 0.003
# There are fewer epochs where these would take more updates than this, but never under two.
MOST_EPOCHS = 12
MOST_UPDATES = 2000
# The precision of each weight before seeing the data, with the target scaled to a variance of 1.
PRIOR_PRECISION = 60.0


@dataclass(frozen=True)
class Network:
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    weights: np.ndarray
    bias: float
    # The mean row of the training data, from which contributions are measured.
    centre: np.ndarray

    @classmethod
    def fit(cls, X: sparse.csr_array, y: np.ndarray, noise: float) -> Self:
        """`noise` is the standard deviation that no model explains. It sets the penalty."""
        mean, scale = y.mean(), max(y.std(), noise)
        learner = MLPRegressor(
            hidden_layer_sizes=(UNITS,),
            # scikit-learn divides the penalty by the batch's size, not the data's.
            alpha=PRIOR_PRECISION * (noise / scale) ** 2 * BATCH / y.size,
            batch_size=BATCH,
            learning_rate_init=LEARNING_RATE,
            # A bare seed would repeat the first epoch's order of rows.
            random_state=np.random.RandomState(0),
        )
        inputs, target = X.astype(np.float32), ((y - mean) / scale).astype(np.float32)
        epochs, states = int(np.clip(MOST_UPDATES * BATCH // y.size, 2, MOST_EPOCHS)), []
        for _ in range(epochs):
            learner.partial_fit(inputs, target)
            states.append([part.astype(float) for part in learner.coefs_ + learner.intercepts_])
        # The mean of the later epochs' weights is steadier than the last (Polyak averaging).
        first, second, biases, bias = (
            np.mean(part, axis=0) for part in zip(*states[epochs // 2 :], strict=True)
        )
        weights = scale * second.ravel()
        return cls(
            first.astype(np.float32), biases, weights, mean + scale * bias.item(), X.mean(axis=0)
        )

    def __call__(self, X: sparse.csr_array) -> np.ndarray:
        hidden = np.maximum(X @ self.hidden_weights + self.hidden_biases, 0)
        # Not `@`, whose last digits depend on a row's place among the others.
        return np.einsum("ij,j->i", hidden, self.weights) + self.bias

    def contributions(self, X: sparse.csr_array, factor: np.ndarray, factors: int) -> np.ndarray:
        """Rows by factors, given each column's. A row adds up to its prediction less the centre's.

        DeepLIFT's rescale rule: each unit is the straight line from the mean row to this one.
        """
        usual = self.centre @ self.hidden_weights + self.hidden_biases
        own = X @ self.hidden_weights + self.hidden_biases
        passed, moved = np.maximum(own, 0) - np.maximum(usual, 0), own - usual
        slopes = self.weights * np.divide(passed, moved, out=np.zeros_like(own), where=moved != 0)
        found, by_column = np.empty((X.shape[0], factors)), X.tocsc()
        for place in range(factors):
            columns = np.flatnonzero(factor == place)
            weights = self.hidden_weights[columns]
            sums = by_column[:, columns] @ weights - self.centre[columns] @ weights
            found[:, place] = np.einsum("ij,ij->i", sums, slopes)
        return found
