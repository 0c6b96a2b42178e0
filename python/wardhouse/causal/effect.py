"""One outcome's effect, with the figures that say whether to believe it."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from wardhouse.causal.comparison import Comparison, Estimate
from wardhouse.causal.sample import Outcome, Sample

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Interval:
    value: float
    standard_error: float

    @property
    def low(self) -> float:
        return self.value - Z_95 * self.standard_error

    @property
    def high(self) -> float:
        return self.value + Z_95 * self.standard_error


@dataclass(frozen=True)
class Effect:
    # For an enrollee, over a whole year.
    change: Interval
    # Of the enrolled's mean to what it would have been.
    log_ratio: Interval

    @property
    def e_values(self) -> tuple[float, float]:
        """Of the estimate, and of the end of its interval that is nearer to no effect."""
        nearer = max(self.log_ratio.low, -self.log_ratio.high, 0)
        return e_value(math.exp(self.log_ratio.value)), e_value(math.exp(nearer))


def e_value(ratio: float) -> float:
    """The least ratio that a hidden cause must have, with enrolment and outcome, to explain it."""
    ratio = max(ratio, 1 / ratio)
    return ratio + math.sqrt(ratio * (ratio - 1))


def effect_on(outcome: Outcome, sample: Sample, comparison: Comparison) -> Effect | None:
    """None unless both means are above 0, as a ratio needs.

    Some of those compared enrol within the year. Dropping them would drop those who fell ill, so
    they stay, and the programme is taken to change their outcome by the same ratio r from then on.
    With E the enrolled's mean, and A and B the others' before and after they enrol,
    E = r (A + B / r), and so r = (E - B) / A.
    """
    observed = comparison.among_enrolled(outcome.after)
    treated = observed - comparison.among_compared(outcome.once_enrolled)
    untreated = treated - comparison.difference(outcome.after)
    if min(treated.value, untreated.value) <= 0:
        return None
    ratio = treated / untreated
    change = (observed - observed / ratio) / comparison.among_enrolled(sample.follow_up)
    log_ratio = Estimate(math.log(ratio.value), ratio.influence / ratio.value)
    return Effect(_interval(change, sample), _interval(log_ratio, sample))


def year_before(outcome: Outcome, sample: Sample, comparison: Comparison) -> Interval:
    """The same estimate on a year that the programme cannot have changed."""
    seen = comparison.among_enrolled(sample.history)
    value = comparison.difference(outcome.before).value
    # The features hold that year, and would explain all its spread. So the interval is what chance
    # would give two such groups drawn at random.
    gap = comparison.among_enrolled(outcome.before) - comparison.among_compared(outcome.before)
    return _interval(Estimate(value, gap.influence) / seen, sample)


def yearly_mean(totals: np.ndarray, seen: np.ndarray, weights: np.ndarray) -> float:
    return float(weights @ totals / (weights @ seen))


def _interval(estimate: Estimate, sample: Sample) -> Interval:
    return Interval(estimate.value, estimate.standard_error(sample.person))
