"""Estimate each outcome's effect, and withhold those that a check speaks against."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from statistics import NormalDist

import numpy as np
import polars as pl

from wardhouse.causal.balance import balance, effective_people
from wardhouse.causal.comparison import Comparison, has_overlap
from wardhouse.causal.effect import Effect, Interval, effect_on, year_before
from wardhouse.causal.nuisance import cross_fit
from wardhouse.causal.sample import Sample

# In each group. With fewer, skewed costs leave the intervals too narrow.
MIN_PEOPLE, MIN_WITH_OUTCOME = 100, 20
MAX_WITHOUT_OVERLAP = 0.2
# In standard deviations. A difference must also be beyond chance, at FALSE_ALARMS over all tests.
MAX_IMBALANCE, MAX_YEAR_BEFORE = 0.25, 0.1
FALSE_ALARMS = 0.01
MAX_ONCE_ENROLLED = 0.5


class Check(Enum):
    ENROLLED = auto()
    COMPARED = auto()
    OVERLAP = auto()
    BALANCE = auto()
    YEAR_BEFORE = auto()
    EVENTS = auto()
    ONCE_ENROLLED = auto()


@dataclass(frozen=True)
class Failure:
    check: Check
    # How many enrolled would do, where numbers are the trouble.
    needed: int | None = None
    # The column of X, or the outcome, that failed.
    subject: int | str | None = None


@dataclass
class Study:
    sample: Sample
    # Every outcome is in one of these two.
    effects: dict[str, Effect] = field(default_factory=dict)
    failures: dict[str, Failure] = field(default_factory=dict)
    # The rest is there only as far as the study got.
    without_overlap: int = 0
    comparison: Comparison | None = None
    balance: pl.DataFrame | None = None
    year_before: dict[str, Interval] = field(default_factory=dict)


def measure(sample: Sample) -> Study:
    study = Study(sample)
    shared = _compare(study)
    for name in sample.outcomes:
        found = shared or _effect(study, name)
        if isinstance(found, Failure):
            study.failures[name] = found
        else:
            study.effects[name] = found
    return study


def _compare(study: Study) -> Failure | None:
    """Weights the groups, and returns what stands against every outcome's estimate."""
    sample = study.sample
    enrolled = int(sample.is_enrolled.sum())
    if enrolled < MIN_PEOPLE:
        return Failure(Check.ENROLLED, MIN_PEOPLE)
    if (others := sample.people_among(~sample.is_enrolled)) < MIN_PEOPLE:
        return _too_few_compared(sample, others)

    predicted = cross_fit(sample)
    is_kept = has_overlap(sample, predicted)
    study.without_overlap = int((sample.is_enrolled & ~is_kept).sum())
    if study.without_overlap > MAX_WITHOUT_OVERLAP * enrolled or sample.is_enrolled[is_kept].all():
        return Failure(Check.OVERLAP)
    if enrolled - study.without_overlap < MIN_PEOPLE:
        return Failure(Check.ENROLLED, _scaled(sample, enrolled - study.without_overlap))

    comparison = study.comparison = Comparison.of(sample, predicted, is_kept)
    study.balance = balance(sample, comparison)
    study.year_before = {
        name: year_before(outcome, sample, comparison) for name, outcome in sample.outcomes.items()
    }
    if (effective := effective_people(sample, comparison.compared)) < MIN_PEOPLE:
        return _too_few_compared(sample, effective)
    # In a trial, whatever differs does so by chance, which the interval allows for.
    return None if sample.is_trial else _imbalance(study.balance) or _earlier_difference(study)


def _effect(study: Study, name: str) -> Effect | Failure:
    sample, comparison, outcome = study.sample, study.comparison, study.sample.outcomes[name]
    assert comparison
    fewest = min(
        sample.people_among((weights > 0) & (outcome.after > 0))
        for weights in (comparison.enrolled, comparison.compared)
    )
    if fewest < MIN_WITH_OUTCOME:
        return Failure(Check.EVENTS, _scaled(sample, fewest, MIN_WITH_OUTCOME))
    if once_enrolled_share(study, name) > MAX_ONCE_ENROLLED:
        return Failure(Check.ONCE_ENROLLED)
    return effect_on(outcome, sample, comparison) or Failure(Check.EVENTS)


def once_enrolled_share(study: Study, name: str) -> float:
    """Of the compared group's outcome, what came after they had enrolled too."""
    outcome = study.sample.outcomes[name]
    assert study.comparison
    total = study.comparison.compared @ outcome.after
    return float(study.comparison.compared @ outcome.once_enrolled / total) if total else 0.0


def _too_few_compared(sample: Sample, people: float) -> Failure:
    """A larger trial holds out more. A larger programme only leaves fewer to compare with."""
    return Failure(Check.COMPARED, _scaled(sample, people) if sample.is_trial else None)


def _scaled(sample: Sample, found: float, wanted: int = MIN_PEOPLE) -> int | None:
    """Rounded up to one figure, so that a small count cannot be worked back from it."""
    if not found:
        return None
    needed = sample.is_enrolled.sum() * wanted / found
    step = 10 ** math.floor(math.log10(needed))
    return math.ceil(needed / step) * step


def _imbalance(table: pl.DataFrame) -> Failure | None:
    size = pl.col("difference_after").abs()
    is_sure = size > _beyond_chance(table.height) * pl.col("standard_error")
    failed = table.with_row_index().filter(size > MAX_IMBALANCE, is_sure).sort(size)
    return Failure(Check.BALANCE, subject=failed["index"][-1]) if failed.height else None


def _earlier_difference(study: Study) -> Failure | None:
    sample = study.sample
    for name, found in study.year_before.items():
        least = max(
            MAX_YEAR_BEFORE * np.std(sample.outcomes[name].before[sample.is_enrolled]),
            _beyond_chance(len(sample.outcomes)) * found.standard_error,
        )
        if abs(found.value) > least + 1e-9:
            return Failure(Check.YEAR_BEFORE, subject=name)
    return None


def _beyond_chance(tests: int) -> float:
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / tests)
