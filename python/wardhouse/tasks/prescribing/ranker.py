"""Shortlist drugs for each visit, and rank the pairs with a model that knows no drug by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from wardhouse.tasks.prescribing.correction import Correction
from wardhouse.tasks.prescribing.drugs import Drugs, History
from wardhouse.tasks.prescribing.encoding import NEVER, TRAITS, Encoded
from wardhouse.tasks.prescribing.evidence import Estimates, Evidence
from wardhouse.tasks.prescribing.habits import Counted

FOLDS = 4
SHORTLIST = 40
SHORTLIST_FLOOR = 0.002
# A pair has few features, so more visits than this add little.
MAX_PAIR_VISITS = 6000
# Scores are dense only this many at a time.
BLOCK_CELLS = 500_000

# Pairs less likely than this are sampled for training, unless prescribed, and weigh more.
SURE_TO_BE_KEPT = 0.025

# The doctor's own rate of a drug and the first estimate weigh the same at this many visits.
HABIT_PRIOR = 4.0
# Doctors' habits are used if this many training visits in each half of the folds have some.
MIN_VISITS_WITH_HABITS = 100

# The estimates whose logs are a pair's features, each with what is added to keep it above 0.
FLOORS = {
    **dict.fromkeys(["blend", "counted", "prior", "share", "repetition"], 1e-5),
    **dict.fromkeys([*TRAITS, *(f"group_{trait}" for trait in TRAITS)], 1e-3),
    **dict.fromkeys(["main", "context", "by_group"], 0.002),
    **dict.fromkeys(["group_counted", "group_main", "group_context"], 0.002),
    "linear": 0.005,
    "group_linear": 0.01,
    "unknown": 0.05,
}


def blocks(rows: np.ndarray, drugs: int) -> Iterator[np.ndarray]:
    size = max(BLOCK_CELLS // drugs, 1)
    return (rows[start : start + size] for start in range(0, rows.size, size))


@dataclass(frozen=True)
class Pairs:
    """The first estimate of every drug, and the features of those on the shortlist."""

    first: np.ndarray
    is_listed: np.ndarray
    X: np.ndarray

    @classmethod
    def of(cls, evidence: Evidence, visits: Encoded, history: History, with_habits: bool) -> Self:
        found = evidence.estimate(visits)
        first, times = found["blend"], history.times.toarray()
        counted = history.habits.counted() if with_habits and history.habits else []
        for each in counted:
            first = (each.drugs + HABIT_PRIOR * first) / (each.visits + HABIT_PRIOR) / 2 + first / 2
        last = max(first.shape[1] - SHORTLIST, 0)
        cut = np.partition(first, last, axis=1)[:, [last]]
        is_listed = (first >= np.maximum(cut, SHORTLIST_FLOOR)) | (times > 0)
        visit, drug = np.nonzero(is_listed)

        def listed(values: np.ndarray) -> np.ndarray:
            return np.broadcast_to(values, first.shape)[visit, drug]

        own_times = listed(times)
        had_it = own_times > 0
        columns = [
            *(np.log(listed(found[name]).clip(0) + floor) for name, floor in FLOORS.items()),
            listed(first),
            had_it,
            np.log1p(own_times),
            np.log(np.where(had_it, listed(history.days_since.toarray()), NEVER)),
            (listed(evidence.of_group(times)) > own_times) & ~had_it,
            had_it * np.log(listed(found["group_counted"]) + 0.002),
        ]
        for each in counted:
            columns += _habit_features(each, evidence, found, listed)
        X = np.column_stack([*columns, visits.numbers[visit]]).astype(np.float32, copy=False)
        return cls(first, is_listed, X)


def _habit_features(
    counted: Counted, evidence: Evidence, found: Estimates, listed: Callable[[Any], np.ndarray]
) -> list[np.ndarray]:
    """How far the doctor departs from the usual: in the drug, its group, and the choice in that."""
    given, visits = listed(counted.drugs), listed(counted.visits)
    in_group = listed(evidence.of_group(counted.drugs))
    usual, usual_group = (
        listed(each) + 1e-4 for each in (found["blend"], evidence.of_group(found["blend"]))
    )
    return [
        given > 0,
        np.log1p(given),
        np.log((given / usual + HABIT_PRIOR) / (visits + HABIT_PRIOR)),
        np.log((in_group / usual_group + HABIT_PRIOR) / (visits + HABIT_PRIOR)),
        np.log((given * usual_group / usual + 1) / (in_group + 1)),
        np.log1p(visits),
    ]


@dataclass(frozen=True)
class Ranker:
    drugs: Drugs
    evidence: Evidence
    correction: Correction
    # Prescriptions off the shortlist, for each one that the first estimate expects there.
    tail_ratio: float
    # The share of visits with a prescription that name a drug at this level.
    named_share: float
    # The same two for visits whose doctor has a past. None if too few did in training.
    habit_correction: Correction | None
    habit_tail_ratio: float

    def predict(self, visits: Encoded, history: History) -> np.ndarray:
        """For a block of visits, each drug's chance given that something is prescribed."""
        chance = np.empty(history.times.shape, np.float32)
        has_habits = history.has_habits() & (self.habit_correction is not None)
        for rows, correction, tail_ratio, with_habits in (
            (np.flatnonzero(~has_habits), self.correction, self.tail_ratio, False),
            (np.flatnonzero(has_habits), self.habit_correction, self.habit_tail_ratio, True),
        ):
            if rows.size and correction:
                pairs = Pairs.of(self.evidence, visits.take(rows), history.take(rows), with_habits)
                own = (pairs.first * tail_ratio * self.evidence.has_met()).clip(1e-9, 1)
                own[pairs.is_listed] = correction.predict(pairs.X)
                chance[rows] = own
        # Something is prescribed, so the chances cannot add up to less than that one drug.
        return chance * np.maximum(self.named_share / chance.sum(axis=1, keepdims=True), 1)


def fit_rankers(
    drugs: Drugs,
    visits: Encoded,
    history: History,
    prescribed: sparse.csr_array,
    cluster: np.ndarray,
    fold: np.ndarray,
    group: np.ndarray,
) -> list[Ranker]:
    """From visits with a prescription: a ranker without each fold, and last the one of them all.

    Drugs with the same number in `group` may stand in for each other, and share their evidence.
    """

    def evidence_of(rows: np.ndarray) -> Evidence:
        return Evidence.learn(visits.take(rows), prescribed[rows], cluster[rows], group)

    without = [evidence_of(np.flatnonzero(fold != held)) for held in range(FOLDS)]

    def learn(is_usable: np.ndarray, with_habits: bool) -> tuple[Correction, float]:
        random, is_paired = np.random.default_rng(0), is_usable.copy()
        is_paired[is_usable] = random.permutation(is_usable.sum()) < MAX_PAIR_VISITS
        parts, tail_seen, tail_expected = [], 1.0, 1.0
        for held, evidence in enumerate(without):
            for rows in blocks(np.flatnonzero(is_paired & (fold == held)), len(drugs)):
                pairs = Pairs.of(evidence, visits.take(rows), history.take(rows), with_habits)
                y, is_listed = prescribed[rows].toarray(), pairs.is_listed
                is_given = y[is_listed] > 0
                chance = (pairs.first[is_listed] / SURE_TO_BE_KEPT + is_given).clip(0.1, 1)
                kept = np.flatnonzero(random.random(chance.size) < chance)
                half = np.full(kept.size, held % 2)
                parts.append((pairs.X[kept], is_given[kept], 1 / chance[kept], half))
                tail_seen += float(y[~is_listed].sum())
                tail_expected += float(pairs.first[~is_listed].sum())
        correction = Correction.learn(*map(np.concatenate, zip(*parts, strict=True)))
        return correction, tail_seen / tail_expected

    # Learnt apart, so that a new doctor's visits lose nothing by what is known of the others.
    correction, tail_ratio = learn(np.ones(fold.size, bool), with_habits=False)
    has_habits = history.has_habits()
    is_enough = np.bincount(fold[has_habits] % 2, minlength=2).min() >= MIN_VISITS_WITH_HABITS
    by_habit, habit_tail_ratio = learn(has_habits, with_habits=True) if is_enough else (None, 1.0)
    named_share = float(np.mean(prescribed.sum(axis=1) > 0))
    whole = Ranker(
        drugs,
        Evidence.mean(without),
        correction,
        tail_ratio,
        named_share,
        by_habit,
        habit_tail_ratio,
    )
    return [
        *(
            replace(
                whole,
                evidence=evidence,
                correction=correction.without(held % 2),
                habit_correction=by_habit and by_habit.without(held % 2),
            )
            for held, evidence in enumerate(without)
        ),
        whole,
    ]
