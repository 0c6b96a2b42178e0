"""Test quantities. Each takes data with a row a draw, and the distribution under each draw."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from wardhouse.criticism.posterior import Sample, log_density
from wardhouse.decision.formula import parse_formula

TestQuantity = Callable[[np.ndarray, Any, Sample], np.ndarray]


def _group_spread(y: np.ndarray, _: Any, sample: Sample) -> np.ndarray:
    _, group, size = np.unique(sample.group, return_inverse=True, return_counts=True)
    averaging = sparse.csr_array((1 / size[group], (np.arange(group.size), group)))
    return (y @ averaging).std(axis=1)


def _percentile(level: int) -> TestQuantity:
    return lambda y, *_: np.percentile(y, level, axis=1)


QUANTITIES: dict[str, TestQuantity] = {
    "mean": lambda y, *_: y.mean(axis=1),
    "median": _percentile(50),
    "variance": lambda y, *_: y.var(axis=1, ddof=1),
    "min": lambda y, *_: y.min(axis=1),
    "max": lambda y, *_: y.max(axis=1),
    "zeros": lambda y, *_: (y == 0).sum(axis=1),
    "switches": lambda y, *_: (np.diff(y, axis=1) != 0).sum(axis=1),
    "group_spread": _group_spread,
    "centre": lambda y, model, _: model.mean().mean(axis=1),
    "chi_square": lambda y, model, _: ((y - model.mean()) ** 2 / model.var()).sum(axis=1),
    "deviance": lambda y, model, _: -2 * log_density(model, y).sum(axis=1),
    "worst_deviance": lambda y, model, _: -2 * log_density(model, y).min(axis=1),
}


def parse_quantity(text: str) -> TestQuantity:
    """A name from `QUANTITIES`, a percentile such as `q90`, or a formula of them."""
    known = QUANTITIES | {f"q{level}": _percentile(level) for level in range(1, 100)}
    formula = parse_formula(text, known)
    used = known.keys() & set(re.findall(r"\w+", text))
    return lambda *data: formula({name: known[name](*data) for name in used})
