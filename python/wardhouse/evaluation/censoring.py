"""Inverse probability of censoring weights (IPCW): those who stayed stand in for leavers."""

import numpy as np
from scipy import stats


def censoring_weights(days: np.ndarray, is_censored: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """One over each row's chance of having stayed until its outcome was settled; 0 if it left.

    The chance is the Kaplan-Meier estimate within the row's group. `days` is the last day watched,
    so an outcome on the day that someone else leaves was seen in time.
    """
    weights = np.where(is_censored, 0.0, 1.0)
    for group in np.unique(groups[is_censored]):
        left, settled = (groups == group) & is_censored, (groups == group) & ~is_censored
        leaving = stats.CensoredData(uncensored=days[left] + 0.5, right=days[settled])
        weights[settled] = 1 / stats.ecdf(leaving).sf.evaluate(days[settled])
    return weights
