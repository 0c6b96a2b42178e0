"""The simulated people: their fixed traits, and the state that each year changes."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue, condition_index
from wardhouse.demo.days import DAYS_IN_YEAR, NEVER, first_day, last_day

BIRTHS_A_YEAR = 0.012
JOINERS_A_YEAR = 0.028
PRACTICES = 20
AGE_QUANTILES = {0.0: 0, 0.21: 18, 0.55: 45, 0.81: 65, 0.96: 80, 1.0: 94}
TYPICAL_BMI_BY_AGE = {0: 16.0, 6: 15.5, 18: 22.5, 50: 27.5, 90: 26.0}

Day = np.ndarray | int


@dataclass
class Cohort:
    """Arrays with one row a patient. A day that has not come is NEVER."""

    birth: np.ndarray
    sex: np.ndarray
    practice: np.ndarray
    # Standard normal and never recorded. Only the last two show, through noisy measurements.
    frailty: np.ndarray
    bmi_trait: np.ndarray
    glucose_trait: np.ndarray
    cover_start: np.ndarray
    cover_end: np.ndarray
    death: np.ndarray
    # One column for each row of the conditions catalogue.
    onset: np.ndarray
    admissible_from: np.ndarray
    unplanned_stays_last_year: np.ndarray
    emergencies_last_year: np.ndarray
    # For each long-term row of the treatments catalogue, the draw that picks the patient's drug.
    drug_habits: dict[int, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.birth)

    def covered_in(self, year: int) -> np.ndarray:
        return np.flatnonzero(
            (self.cover_start <= last_day(year)) & (self.cover_end >= first_day(year))
        )

    def cover_within(self, who: np.ndarray, year: int) -> tuple[np.ndarray, np.ndarray]:
        return (
            np.maximum(self.cover_start[who], first_day(year)),
            np.minimum(self.cover_end[who], last_day(year)),
        )

    def age(self, who: np.ndarray, day: Day) -> np.ndarray:
        return (day - self.birth[who]) / DAYS_IN_YEAR

    def has(self, condition: str, who: np.ndarray, day: Day) -> np.ndarray:
        return self.onset[who, condition_index(condition)] <= day

    def can_have(self, entry: dict, who: np.ndarray, day: Day) -> np.ndarray:
        """Whether each has the sex and the condition, if any, that a catalogue entry needs."""
        eligible = np.ones(len(who), dtype=bool)
        if entry["sex"]:
            eligible &= self.sex[who] == entry["sex"]
        if entry.get("needs"):
            eligible &= self.has(entry["needs"], who, day)
        return eligible

    def bmi(self, who: np.ndarray, day: Day) -> np.ndarray:
        age = self.age(who, day)
        typical = np.interp(age, list(TYPICAL_BMI_BY_AGE), list(TYPICAL_BMI_BY_AGE.values()))
        return typical * np.exp(np.interp(age, [0, 18], [0.07, 0.16]) * self.bmi_trait[who])

    def glucose(self, who: np.ndarray, day: Day) -> np.ndarray:
        """Fasting glucose in mg/dL, as it would be without diabetes."""
        age = self.age(who, day)
        return 86 + 0.15 * age + 3 * self.bmi_trait[who] + 8 * self.glucose_trait[who]


def draw_cohort(rng: Generator, size: int, years: range) -> Cohort:
    """People covered from the first day, later joiners and newborns, all still healthy."""
    shares = np.array([1, JOINERS_A_YEAR * len(years), BIRTHS_A_YEAR * len(years)])
    origin = rng.choice(["founder", "joiner", "newborn"], size, p=shares / shares.sum())
    opening = first_day(years[0])
    arrival = rng.integers(opening, last_day(years[-1]), size, endpoint=True)
    cover_start = np.where(origin == "founder", opening, arrival)
    age = np.interp(rng.random(size), list(AGE_QUANTILES), list(AGE_QUANTILES.values()))
    days_old = np.where(origin == "newborn", 0, 1 + (age * DAYS_IN_YEAR).astype(int))
    return Cohort(
        birth=cover_start - days_old,
        sex=rng.choice(["female", "male"], size),
        practice=rng.integers(PRACTICES, size=size),
        frailty=rng.standard_normal(size),
        bmi_trait=rng.standard_normal(size),
        glucose_trait=rng.standard_normal(size),
        cover_start=cover_start,
        cover_end=np.full(size, NEVER),
        death=np.full(size, NEVER),
        onset=np.full((size, len(catalogue("conditions"))), NEVER, dtype=np.int32, order="F"),
        admissible_from=cover_start.copy(),
        unplanned_stays_last_year=np.zeros(size, dtype=int),
        emergencies_last_year=np.zeros(size, dtype=int),
    )
