"""Observations, and draws from the posterior of a model of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Sample:
    y: np.ndarray
    # Each row's group, counted from 0, out of `groups`.
    group: np.ndarray
    groups: int
    # Standard errors, where they are known and not to be estimated.
    se: np.ndarray | None = None

    @classmethod
    def of(cls, y: Any, group: Any = None, se: Any = None) -> Self:
        values = np.asarray(y, float)
        labels, codes = np.unique(values * 0 if group is None else group, return_inverse=True)
        return cls(values, codes, labels.size, None if se is None else np.asarray(se, float))

    @property
    def precision(self) -> np.ndarray:
        return np.ones(self.y.size) if self.se is None else self.se**-2.0

    def where(self, mask: np.ndarray) -> Self:
        se = None if self.se is None else self.se[mask]
        return replace(self, y=self.y[mask], group=self.group[mask], se=se)


@dataclass(frozen=True)
class Posterior:
    """`family` is from SciPy. A parameter has a row a draw, and one column or one a group."""

    family: Any
    parameters: dict[str, np.ndarray]
    # Draws of what the model is asked: the overall centre, chance or rate.
    estimand: np.ndarray

    def distributions(self, sample: Sample) -> Iterator[Any]:
        """The distribution of each row of `sample` under each draw, some draws at a time."""
        step = max(1, CELLS_AT_ONCE // sample.y.size)
        for start in range(0, self.estimand.size, step):
            parameters = {
                name: draws[start : start + step, sample.group * (draws.shape[1] > 1)]
                for name, draws in self.parameters.items()
            }
            if sample.se is not None:
                parameters["scale"] = parameters["scale"] * sample.se
            yield self.family(**parameters)


def is_discrete(distribution: Any) -> bool:
    return hasattr(distribution.dist, "pmf")


def log_density(distribution: Any, y: np.ndarray) -> np.ndarray:
    return distribution.logpmf(y) if is_discrete(distribution) else distribution.logpdf(y)
