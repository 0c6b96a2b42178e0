"""Lives the cohort through the years, noting the true risks on each 31 December."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo import true_models
from wardhouse.demo.ambulatory import draw_ambulatory_visits
from wardhouse.demo.catalogue import condition_index
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.days import NEVER, first_day, last_day
from wardhouse.demo.draws import day_between, happens
from wardhouse.demo.stays import draw_exits_and_stays

PAST_YEARS = 30
PAST_STEP = 5


def live_through(rng: Generator, cohort: Cohort, years: range) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns the encounters and the true risks; leaves the cohort as it is at the end."""
    _draw_past(rng, cohort, years[0])
    encounters: list[pl.DataFrame] = []
    risks = []
    for year in years:
        encounters.append(live_a_year(rng, cohort, year, encounters[-1:]))
        risks.append(_true_risks(cohort, year))
    return pl.concat(encounters), pl.concat(risks)


def live_a_year(
    rng: Generator, cohort: Cohort, year: int, earlier: list[pl.DataFrame]
) -> pl.DataFrame:
    """The year's encounters, given those before it."""
    stays = draw_exits_and_stays(rng, cohort, year)
    _draw_onsets(rng, cohort, year)
    # A stay over New Year keeps its patient from other visits in January too.
    in_hospital = pl.concat([*earlier, stays], how="diagonal").filter(setting="inpatient")
    visits = draw_ambulatory_visits(rng, cohort, year, in_hospital)
    cohort.unplanned_stays_last_year = _count(cohort, stays.filter(admission_type="unplanned"))
    cohort.emergencies_last_year = _count(cohort, visits.filter(setting="emergency"))
    return pl.concat([stays, visits], how="diagonal")


def _count(cohort: Cohort, encounters: pl.DataFrame) -> np.ndarray:
    return np.bincount(encounters["patient"].to_numpy(), minlength=len(cohort))


def _draw_past(rng: Generator, cohort: Cohort, first_year: int) -> None:
    """Gives people the conditions and recent stays that they had before the data begins."""
    everyone = np.arange(len(cohort))
    for year in range(first_year - PAST_YEARS, first_year, PAST_STEP):
        for condition, chance in true_models.onset_chances(cohort, everyone, year).items():
            begins = happens(rng, 1 - (1 - chance) ** PAST_STEP)
            onset = cohort.onset[:, condition_index(condition)]
            onset[begins & (onset == NEVER)] = first_day(year)
    admitted = happens(rng, true_models.admission_chance(cohort, everyone, first_year - 1))
    cohort.unplanned_stays_last_year = admitted.astype(int)


def _draw_onsets(rng: Generator, cohort: Cohort, year: int) -> None:
    """People fall ill before they join, too. While they are covered, the day is a covered one."""
    who = np.flatnonzero(cohort.cover_end >= first_day(year))
    first, last = cohort.cover_within(who, year)
    first = np.minimum(first, last)
    for condition, chance in true_models.onset_chances(cohort, who, year).items():
        onset = cohort.onset[:, condition_index(condition)]
        begins = happens(rng, chance) & (onset[who] == NEVER)
        onset[who[begins]] = day_between(rng, first[begins], last[begins])


def _true_risks(cohort: Cohort, year: int) -> pl.DataFrame:
    day = last_day(year)
    who = np.flatnonzero((cohort.cover_start <= day) & (cohort.cover_end > day))
    diabetes = true_models.five_year_diabetes_chance(cohort, who, year + 1)
    return pl.DataFrame(
        {
            "patient": who,
            "year": np.full(len(who), year),
            "admission_probability": true_models.recorded_admission_chance(cohort, who, year + 1),
            "diabetes_probability": np.where(cohort.has("diabetes", who, day), np.nan, diabetes),
        }
    ).fill_nan(None)
