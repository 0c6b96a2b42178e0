"""The two ways to part visits into training, validation and test."""

from dataclasses import dataclass

import numpy as np

from wardhouse.learners.examples import person_numbers
from wardhouse.studies.prescribing.plan import Plan
from wardhouse.tasks.prescribing.visits import Visits

RANDOM, BY_TIME = "random 90/10", "time and patient"


@dataclass(frozen=True)
class Split:
    train: Visits
    # Chooses thresholds, and when to stop training.
    validation: Visits
    test: Visits


def at_random(visits: Visits, plan: Plan) -> Split:
    """As published: by visit, so a patient may be on both sides."""
    tenth = np.random.default_rng(0).permutation(len(visits)) % 10
    return _split(visits, tenth != 0, tenth == 0, plan)


def by_time_and_patient(visits: Visits, plan: Plan) -> Split:
    """The last 12 months are the test, or the last quarter of the visits if few come before them.

    Half the patients seen in both periods lose their earlier visits, and the others their later.
    """
    is_later, day = visits.column("is_scored"), visits.column("start_date")
    if not 0.1 <= is_later.mean() <= 0.7:
        is_later = day > np.sort(day)[day.size * 3 // 4]
    person = person_numbers(visits.rows)
    is_in_both = np.isin(person, np.intersect1d(person[is_later], person[~is_later]))
    is_tested = np.where(is_in_both, person % 2 == 0, is_later)
    return _split(visits, ~is_later & ~is_tested, is_later & is_tested, plan)


def _split(visits: Visits, is_train: np.ndarray, is_test: np.ndarray, plan: Plan) -> Split:
    def at_most(mask: np.ndarray, limit: int | None) -> np.ndarray:
        # Visits are in the order of their patients' hashes, so the first are a random sample.
        return mask & (np.cumsum(mask) <= (limit or mask.size))

    known = visits.where(at_most(is_train, plan.training_visits))
    is_validation = known.clusters() % 10 == 0
    test = visits.where(at_most(is_test, plan.test_visits))
    return Split(known.where(~is_validation), known.where(is_validation), test)


SPLITS = {RANDOM: at_random, BY_TIME: by_time_and_patient}
