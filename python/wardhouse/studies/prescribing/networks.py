"""The two published neural networks, through Keras on JAX, which is an optional extra."""

import os
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import logit

from wardhouse.studies.prescribing.comparators import Problem

BATCH = 64
PATIENCE = 3


def is_installed() -> bool:
    return all(find_spec(name) for name in ("keras", "jax"))


def dense(problem: Problem) -> np.ndarray:
    layers = _keras().layers
    return _fit(problem, [layers.Dense(width, "relu") for width in (256, 128, 64)])


def convolutional(problem: Problem) -> np.ndarray:
    layers = _keras().layers
    return _fit(
        problem,
        [
            layers.Reshape((-1, 1)),
            layers.Conv1D(64, 3, activation="relu"),
            layers.MaxPooling1D(2),
            layers.Flatten(),
            *(layers.Dense(width, "relu") for width in (128, 64)),
        ],
    )


def _keras() -> Any:
    os.environ["KERAS_BACKEND"] = "jax"
    os.environ.setdefault("JAX_PLATFORMS", "cpu")
    import keras

    keras.utils.set_random_seed(0)
    return keras


def _fit(problem: Problem, hidden: list[Any]) -> np.ndarray:
    keras = _keras()
    output = keras.layers.Dense(problem.Y.shape[1], "sigmoid", kernel_initializer="zeros")
    model = keras.Sequential([keras.Input(problem.X.shape[1:]), *hidden, output])
    # Starting from the drugs' frequencies saves the epochs that would go on learning them.
    output.bias.assign(logit(problem.Y.mean(axis=0).clip(1e-6, 1 - 1e-6)))
    model.compile("adam", "binary_crossentropy")
    model.fit(
        _batches(keras, problem.X, problem.Y, is_shuffled=True),
        validation_data=_batches(keras, problem.X_validation, problem.Y_validation),
        epochs=problem.plan.epochs,
        callbacks=[keras.callbacks.EarlyStopping(patience=PATIENCE, restore_best_weights=True)],
        verbose=0,
    )
    return np.asarray(model.predict(_batches(keras, problem.X_test), verbose=0))


def _batches(keras: Any, *matrices: sparse.csr_array, is_shuffled: bool = False) -> Any:
    """Only one batch at a time is dense."""
    size = matrices[0].shape[0]
    order = np.random.default_rng(0).permutation(size) if is_shuffled else np.arange(size)

    class Batches(keras.utils.PyDataset):
        def __len__(self) -> int:
            return -(-size // BATCH)

        def __getitem__(self, index: int) -> tuple[np.ndarray, ...]:
            rows = order[index * BATCH : (index + 1) * BATCH]
            return tuple(each[rows].toarray() for each in matrices)

    return Batches()
