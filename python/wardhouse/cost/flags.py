"""Decide how far out of line a bill must be to be flagged."""

import numpy as np
from scipy import stats
from scipy.special import softmax

from wardhouse.cost.calibration import conformal_quantile

# A score is gross if the tail of the ordinary ones, carried on, gives it less than this chance.
GROSS_CHANCE = 2e-4
# That tail is exponential, and is measured between these shares of stays from the top.
BODY_TAIL = (0.25, 0.08)
# The tails that honest scores may have, from the exponential to that of Student's t with 3 degrees
# of freedom, and their scales as multiples of the exponential's.
SHAPES = np.linspace(0, 1 / 3, 9)
SCALES = np.geomspace(0.5, 2, 31)
TAIL_POINTS = 500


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
    is_beyond = as_high == 0
    start, scale = _tail(ordinary) if ordinary.size else (0.0, 0.0)
    if is_beyond.any() and scale and ordinary[-1] > start:
        chance[is_beyond] = np.fmin(chance[is_beyond], _carried_on(scores[is_beyond], ordinary))
    return chance


def _carried_on(scores: np.ndarray, ordinary: np.ndarray) -> np.ndarray:
    """A generalised Pareto tail, averaged over its likely shapes: honest costs can be heavy."""
    start, scale = _tail(ordinary)
    excess = ordinary[ordinary > start] - start
    shapes, scales = (each.reshape(-1, 1) for each in np.meshgrid(SHAPES, scale * SCALES))
    tails = stats.genpareto(shapes, scale=scales)
    # The gross scores were cut off, which the likelihood must not take for a light tail.
    spread = np.quantile(excess, (np.arange(TAIL_POINTS) + 0.5) / TAIL_POINTS)
    fit = tails.logpdf(spread).mean(axis=1) - tails.logcdf(excess[-1]).ravel()
    return BODY_TAIL[1] * softmax(excess.size * fit) @ tails.sf(scores - start)


def _tail(scores: np.ndarray) -> tuple[float, float]:
    """Where the exponential tail starts, and its scale."""
    wide, narrow = BODY_TAIL
    near, far = np.quantile(scores, [1 - wide, 1 - narrow])
    return far, (far - near) / np.log(wide / narrow)
