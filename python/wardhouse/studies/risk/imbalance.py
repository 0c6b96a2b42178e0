"""Ways to make a rare outcome weigh more in training, and how far each inflates the odds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.optimize import brentq
from scipy.special import expit, logit

from wardhouse.evaluation.calibration import log_odds_of
from wardhouse.learners.examples import Examples

# From the sizes of the two classes, the size that both are brought to.
SAMPLINGS: dict[str, Callable[[np.ndarray], Any]] = {
    "undersampling": np.min,
    "oversampling": np.max,
    "mixed sampling": np.mean,
}


@dataclass(frozen=True)
class Imbalance:
    sampling: str | None = None
    case_weight: int = 1

    def __str__(self) -> str:
        return self.sampling or (f"weight {self.case_weight}" if self.case_weight != 1 else "none")

    @property
    def approach(self) -> str:
        return "sampling" if self.sampling else "weights" if self.case_weight != 1 else "threshold"

    def apply(self, examples: Examples) -> tuple[Examples, float]:
        """The rows to fit on, and what to add to the fit's log-odds to undo the change."""
        rows, X = examples.rows, examples.X
        if self.sampling:
            drawn = _balanced(examples.y, self.sampling)
            rows, X = rows[drawn], X[drawn]
        factor = pl.when("label").then(self.case_weight).otherwise(1)
        treated = Examples(rows.with_columns(pl.col("weight") * factor), X)
        return treated, _base_log_odds(examples) - _base_log_odds(treated)

    def levelled(
        self, probability: np.ndarray, held_out: Examples, held_out_probability: np.ndarray
    ) -> np.ndarray:
        """Shift the log-odds by what makes the held-out rows' probabilities sum to their events.

        Trees learn repeated or heavy rows by heart rather than raise everyone's odds, so for them
        the correction from `apply` goes too far.
        """
        if self == UNTREATED:
            return probability
        log_odds = log_odds_of(held_out_probability)
        shift = brentq(lambda by: held_out.weight @ (expit(log_odds + by) - held_out.y), -50, 50)
        return expit(logit(probability) + shift)


UNTREATED = Imbalance()


def _balanced(y: np.ndarray, sampling: str) -> np.ndarray:
    """A class that grows keeps all its rows, and each is repeated about equally often."""
    random = np.random.default_rng(0)
    size = int(SAMPLINGS[sampling](np.bincount(y)))
    classes = [np.resize(random.permutation(np.flatnonzero(y == label)), size) for label in (0, 1)]
    return np.sort(np.concatenate(classes))


def _base_log_odds(examples: Examples) -> float:
    return float(logit(np.average(examples.y, weights=examples.weight)))
