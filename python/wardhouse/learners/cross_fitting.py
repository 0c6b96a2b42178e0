"""Cross-fitting, for yes-or-no outcomes and amounts alike.

Each learner is fitted once for each fold of patients, without that fold. So every training row
gets a score from fits that never saw its patient. New patients get the average of all the fits,
which together have seen every row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from scipy import sparse

from wardhouse.learners.base import BaseLearner
from wardhouse.learners.examples import Examples, assign_folds, fold_count
from wardhouse.parallel import in_parallel

LearnerMaker = Callable[[str], BaseLearner]


@dataclass(frozen=True)
class CrossFits:
    """For each learner's name, its fit for each fold and its out-of-fold raw scores."""

    fits: dict[str, list[BaseLearner]]
    held_out: dict[str, np.ndarray]
    fold: np.ndarray

    def at(self, rows: np.ndarray) -> Self:
        held_out = {name: scores[rows] for name, scores in self.held_out.items()}
        return type(self)(self.fits, held_out, self.fold[rows])


def cross_fit(
    examples: Examples, names: list[str], make: LearnerMaker, fold: np.ndarray | None = None
) -> CrossFits:
    """Give each row's `fold` where two models must leave out the same people."""
    fold = assign_folds(examples.rows, fold_count(examples.rows)) if fold is None else fold
    folds = range(fold.max() + 1)
    held_out = {name: np.empty(fold.size) for name in names}

    def fit(job: tuple[str, int]) -> BaseLearner:
        name, k = job
        seen, unseen = examples.sample(fold != k, seed=k), np.flatnonzero(fold == k)
        learner = make(name)
        if "random_state" in learner.get_params():
            learner.set_params(random_state=learner.get_params()["random_state"] + k)
        learner.fit(seen.X, seen.y, seen.weight)
        held_out[name][unseen] = learner.raw_score(examples.X[unseen])
        return learner

    fitted = iter(in_parallel(fit, product(names, folds)))
    return CrossFits({name: [next(fitted) for _ in folds] for name in names}, held_out, fold)


def raw_scores_by_learner(
    fits: dict[str, list[BaseLearner]], X: sparse.csr_array
) -> dict[str, np.ndarray]:
    every_fit = [fit for folds in fits.values() for fit in folds]
    scores = iter(in_parallel(lambda fit: fit.raw_score(X), every_fit))
    return {name: np.mean([next(scores) for _ in folds], axis=0) for name, folds in fits.items()}


def blend(shares: dict[str, float], raw_scores: dict[str, np.ndarray]) -> np.ndarray:
    return np.sum([share * raw_scores[name] for name, share in shares.items()], axis=0)
