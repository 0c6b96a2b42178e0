"""Decide how far out of line a bill must be to be flagged."""

import numpy as np

from wardhouse.cost.calibration import conformal_quantile

# A score is gross if the tail of the ordinary ones, carried on, gives it less than this chance.
GROSS_CHANCE = 2e-4
# That tail is exponential, and is measured between these shares of stays from the top.
BODY_TAIL = (0.25, 0.08)


def ordinary_scores(scores: np.ndarray) -> np.ndarray:
    """All but the gross ones, sorted.

    Past bills include padded ones. Left in, they would use up the allowance for false flags, and
    the more padding there was, the less of it would be found.
    """
    start, scale = _tail(scores)
    fence = start + scale * np.log(BODY_TAIL[1] / GROSS_CHANCE) if scale else np.inf
    return np.sort(scores[scores <= fence])


def flag_limit(ordinary: np.ndarray, rate: float) -> float:
    """A bill like the ordinary ones scores above it with a chance of at most `rate`."""
    return conformal_quantile(ordinary, 1 - rate)


def p_values(scores: np.ndarray, ordinary: np.ndarray) -> np.ndarray:
    """The chance that an ordinary bill scores as high. `ordinary` is sorted.

    It is conformal, plus the chance of the honest scores that were set aside as gross. Beyond all
    the ordinary scores it follows their tail, or no lone bill could stand out among thousands.
    """
    as_high = ordinary.size - np.searchsorted(ordinary, scores)
    chance = np.minimum((as_high + 1) / (ordinary.size + 1) + GROSS_CHANCE, 1)
    start, scale = _tail(ordinary) if ordinary.size else (0.0, 0.0)
    if scale:
        carried_on = BODY_TAIL[1] * np.exp(-np.maximum(scores - start, 0) / scale)
        chance = np.where(as_high == 0, np.fmin(chance, carried_on), chance)
    return chance


def _tail(scores: np.ndarray) -> tuple[float, float]:
    """Where the exponential tail starts, and its scale."""
    wide, narrow = BODY_TAIL
    near, far = np.quantile(scores, [1 - wide, 1 - narrow])
    return far, (far - near) / np.log(wide / narrow)
