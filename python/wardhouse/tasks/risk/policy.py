"""Who would be flagged among held-out rows. Scores get their rank, tier and flag in SQL."""

import math

import numpy as np
import polars as pl

from wardhouse.evaluation.threshold import Threshold, choose_threshold
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.risk.model import RiskModel


def places(probability: np.ndarray) -> np.ndarray:
    """1 for the highest risk. Ties go by row order, so that a capacity is met exactly."""
    return pl.Series(probability).rank("ordinal", descending=True).to_numpy().astype(np.int64)


def head_count(share: float, patients: int) -> int:
    # Rounded first, since 0.07 * 100 is a little over 7.
    return math.ceil(round(share * patients, 6))


def threshold_of(model: RiskModel, settings: RiskSettings) -> Threshold:
    return choose_threshold(model.event_scores, settings.max_missed_share, settings.confidence)


def flags(
    probability: np.ndarray, model: RiskModel, settings: RiskSettings, population: int
) -> np.ndarray:
    """`population` is the number scored, of which a capacity given as a count is a share."""
    if settings.capacity is None:
        return probability >= threshold_of(model, settings).value
    return is_top(probability, settings.capacity_share(population))


def is_top(probability: np.ndarray, share: float) -> np.ndarray:
    return places(probability) <= head_count(share, probability.size)
