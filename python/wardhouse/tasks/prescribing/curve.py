"""One last calibration of the chance that a drug is prescribed, shared by the levels.

That chance is a product: of any prescription, and of this drug given one. Each is calibrated, but
their errors go together, since a visit with one obvious drug is also likelier to have any.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import isotonic_regression

# Smaller chances stay as they are.
SMALLEST = 0.1
BANDS = 10
# Each band starts from this many drugs that were prescribed just as often as expected.
PRIOR_DRUGS = 200
# A trace of the chance itself keeps the curve rising, and so every ranking as it was.
TRACE = 0.01


@dataclass(frozen=True)
class Curve:
    said: np.ndarray
    seen: np.ndarray

    @classmethod
    def learn(cls, chance: np.ndarray, is_prescribed: np.ndarray) -> Self:
        """From out-of-fold chances above `SMALLEST`."""
        _, band = np.unique((chance * BANDS).astype(int), return_inverse=True)
        size = np.bincount(band)
        said = np.bincount(band, chance) / size
        seen = (np.bincount(band, is_prescribed) + PRIOR_DRUGS * said) / (size + PRIOR_DRUGS)
        if size.size:
            seen = isotonic_regression(seen, weights=size).x.clip(SMALLEST)
        said, seen = np.r_[0, SMALLEST, said], np.r_[0, SMALLEST, seen]
        said, seen = np.r_[said, 1], np.r_[seen, min(seen[-1] + 1 - said[-1], 1)]
        return cls(said, TRACE * said + (1 - TRACE) * seen)

    def given_any(self, chance: np.ndarray, any_drug: np.ndarray) -> np.ndarray:
        """`chance` is visits by drugs, given any prescription, and so is the result."""
        visit, drug = np.nonzero(chance * any_drug[:, None] > SMALLEST)
        own, found = any_drug[visit], chance.copy()
        whole = np.interp(chance[visit, drug] * own, self.said, self.seen)
        found[visit, drug] = np.minimum(whole / own, 1 - TRACE + TRACE * chance[visit, drug])
        return found
