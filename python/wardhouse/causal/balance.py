"""How far apart the two groups are in each feature, before and after weighting."""

from typing import NamedTuple

import numpy as np
import polars as pl

from wardhouse.causal.comparison import Comparison
from wardhouse.causal.sample import Sample

# The mean of a measurement that fewer have in either group is noise, and is left out.
MIN_RECORDED = 100


class _Moments(NamedTuple):
    mean: np.ndarray
    variance: np.ndarray
    # One over the effective number of people.
    noise: np.ndarray


def effective_people(sample: Sample, weights: np.ndarray) -> float:
    """Kish's effective sample size, with each person's rows taken together."""
    return float(weights.sum() ** 2 / np.square(sample.by_person(weights)).sum())


def balance(sample: Sample, comparison: Comparison) -> pl.DataFrame:
    """A row for each column of X. Differences are in the unweighted groups' standard deviations."""
    with np.errstate(divide="ignore", invalid="ignore"):
        enrolled, compared, all_enrolled, all_compared = (
            _moments(sample, weights.astype(float))
            for weights in (
                comparison.enrolled,
                comparison.compared,
                sample.is_enrolled,
                ~sample.is_enrolled,
            )
        )
        spread = np.sqrt((all_enrolled.variance + all_compared.variance) / 2)
        # Rounding leaves a constant some spread.
        spread[spread <= 1e-6 * np.abs(all_enrolled.mean)] = np.nan
        return pl.DataFrame(
            {
                "enrolled_mean": enrolled.mean,
                "compared_mean": compared.mean,
                "difference_before": (all_enrolled.mean - all_compared.mean) / spread,
                "difference_after": (enrolled.mean - compared.mean) / spread,
                "standard_error": np.sqrt(enrolled.noise + compared.noise),
            }
        ).fill_nan(None)


def _moments(sample: Sample, weights: np.ndarray) -> _Moments:
    """A level is described among those who have it recorded."""
    X = sample.X.astype(float)
    recorded = X[:, sample.levels]
    recorded.data[:] = 1
    total = np.full(X.shape[1], weights.sum())
    is_known = (weights > 0) @ recorded >= MIN_RECORDED
    total[sample.levels] = np.where(is_known, weights @ recorded, np.nan)
    mean = weights @ X / total
    variance = (weights @ X.power(2) / total - mean**2).clip(0)
    return _Moments(mean, variance, weights.sum() / total / effective_people(sample, weights))
