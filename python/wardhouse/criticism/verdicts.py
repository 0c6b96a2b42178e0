"""From tail areas to a verdict that allows for how many checks were made."""

import numpy as np

ALARM_RATE = 0.05


def adjusted_p_values(at_least: np.ndarray, at_most: np.ndarray) -> np.ndarray:
    """Two-sided, by Holm's method, which holds however the checks depend on each other."""
    p = 2 * np.minimum(at_least, at_most)
    order = np.argsort(p, kind="stable")
    adjusted = np.empty(p.size)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(p.size, 0, -1))
    return adjusted.clip(max=1)
