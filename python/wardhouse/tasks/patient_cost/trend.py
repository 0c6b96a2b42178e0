"""How a member's cost moves from year to year, and where it will stand next year."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from scipy import stats
from scipy.special import softmax

# The logarithm of the level is a random walk with drift. A year's own step, such as a new contract
# or a change in recording, stays in the level but does not come again.
STEP_SD = 0.03
# The prior of the drift has heavy tails, so that a steep trend is believed once it is plain.
PRIOR = stats.t(df=3, loc=0.03, scale=0.04)
DRIFTS = np.linspace(-1, 1, 2001)
# The first year's level is as good as unknown.
START_SD = 10.0


def in_years(dates: pl.Series) -> np.ndarray:
    return dates.cast(pl.Int32).to_numpy() / 365.25


@dataclass(frozen=True)
class Trend:
    """Of the cost of a member of a given age and sex, in the 12 months that end at a time."""

    years: np.ndarray
    log_levels: np.ndarray
    drift: float

    @classmethod
    def fit(cls, levels: pl.DataFrame) -> Self:
        """From rows of `patient_cost_levels`, in order of time. The last level becomes 1."""
        if levels.is_empty():
            return cls(np.zeros(1), np.zeros(1), 0.0)
        years, seen = in_years(levels["year_end"]), np.log(levels["cost_level"].to_numpy())
        elapsed = years - years[0]
        walk = START_SD**2 + STEP_SD**2 * np.minimum.outer(elapsed, elapsed)
        precision = np.linalg.inv(walk + np.diag(levels["relative_error"].to_numpy() ** 2))
        left = seen - np.outer(DRIFTS, elapsed)
        posterior = softmax(PRIOR.logpdf(DRIFTS) - (left @ precision * left).sum(axis=1) / 2)
        drift = float(posterior @ DRIFTS)
        smooth = drift * elapsed + walk @ precision @ (seen - drift * elapsed)
        return cls(years, smooth - smooth[-1], drift)

    @property
    def yearly_rise(self) -> float:
        return float(np.expm1(self.drift))

    def rising_by(self, yearly_rise: float | None) -> Self:
        return self if yearly_rise is None else replace(self, drift=float(np.log1p(yearly_rise)))

    def level(self, years: np.ndarray) -> np.ndarray:
        beyond = years - years.clip(self.years[0], self.years[-1])
        return np.exp(np.interp(years, self.years, self.log_levels) + self.drift * beyond)
