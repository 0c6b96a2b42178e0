"""What is compared: a row for each person and index date, enrolled on it or not."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Outcome:
    """Totals for each row, such as a cost or a count."""

    # In the year up to the index date, and in the year after it.
    before: np.ndarray
    after: np.ndarray
    # The part of `after` that came once someone compared had enrolled too.
    once_enrolled: np.ndarray


@dataclass(frozen=True)
class Sample:
    # Known at the index date. What was not recorded has no entry.
    X: sparse.csr_array
    is_enrolled: np.ndarray
    # From 0. A person may have many rows, and may be compared before they are enrolled.
    person: np.ndarray
    # The shares of the two years that were seen. Death ends nothing: the rest is known to be 0.
    history: np.ndarray
    follow_up: np.ndarray
    outcomes: dict[str, Outcome]
    # The columns of X in which no entry is not a zero, as with a measurement.
    levels: list[int] = field(default_factory=list)
    # In a trial, each row's known odds of being enrolled.
    randomised_odds: np.ndarray | None = None

    @property
    def is_trial(self) -> bool:
        return self.randomised_odds is not None

    def by_person(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.person, values)

    def people_among(self, rows: np.ndarray) -> int:
        return np.unique(self.person[rows]).size
