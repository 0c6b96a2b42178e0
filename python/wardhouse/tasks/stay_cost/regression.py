"""The fits of one fold: log cost from everything, from the case mix, and the bill's make-up."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import xgboost
from scipy import sparse

from wardhouse.cost.network import Network
from wardhouse.cost.ridge import Line, Moments, Ridge
from wardhouse.tasks.stay_cost.factors import CASE_MIX, COURSE, Design, Vocabulary

# How far one level is expected to move log cost, before seeing the data.
PRIOR_EFFECT = 0.15
FIRST_PENALTY = 5.0
SMALLEST_NOISE = 0.01
# A bill counts as no further than this many standard deviations from the fit, as in Huber's loss.
CLIP = 3.5
SHARE_PENALTY = 5.0
SPREAD_PENALTY = 100.0

TREES = {
    "nthread": 1,
    "base_score": 0,
    "max_depth": 6,
    "eta": 0.1,
    "reg_lambda": 30,
    "min_child_weight": 5,
    "colsample_bynode": 0.5,
    "max_bin": 128,
    "seed": 0,
}
STAYS_PER_TREE = 300
MOST_TREES = 150

MIN_STAYS_FOR_NETWORK = 2000
# A network blurs an exact tariff, so it is dropped if its squared error on the training stays
# is more than this many times the regression's.
MAX_NETWORK_ERROR = 1.1


@dataclass(frozen=True)
class LogCost:
    """A ridge regression, and boosted trees on what it leaves, averaged with a network.

    The trees see each factor's effect in the regression, so a hospital is one number to them.
    """

    line: Line
    trees: xgboost.Booster
    noise: float
    network: Network | None

    @classmethod
    def fit(cls, vocabulary: Vocabulary, design: Design, y: np.ndarray, moments: Moments) -> Self:
        residual = y - Ridge(moments, FIRST_PENALTY).fit(y)(design.X)
        noise = max(float(residual.std()), SMALLEST_NOISE)
        ridge, clipped = Ridge(moments, penalty_for(noise)), y
        for _ in range(3):
            line = ridge.fit(clipped)
            fitted = line(design.X)
            clipped = fitted + (y - fitted).clip(-CLIP * noise, CLIP * noise)
        rows = xgboost.QuantileDMatrix(
            _tree_inputs(vocabulary, design, line),
            clipped - fitted,
            max_bin=TREES["max_bin"],
            nthread=1,
        )
        rounds = int(np.clip(y.size // STAYS_PER_TREE, 10, MOST_TREES))
        # A split must gain more than noise alone usually offers.
        trees = xgboost.train(TREES | {"gamma": 2 * noise**2}, rows, rounds)
        network = None
        if y.size >= MIN_STAYS_FOR_NETWORK:
            network = Network.fit(design.X, clipped, noise)
            own, usual = (np.mean((clipped - each) ** 2) for each in (network(design.X), fitted))
            if own > MAX_NETWORK_ERROR * usual:
                network = None
        return cls(line, trees, noise, network)

    def predict(self, vocabulary: Vocabulary, design: Design) -> np.ndarray:
        inputs = _tree_inputs(vocabulary, design, self.line)
        boosted = self.line(design.X) + self.trees.inplace_predict(inputs)
        return (boosted + self.network(design.X)) / 2 if self.network else boosted

    def contributions(self, vocabulary: Vocabulary, design: Design) -> np.ndarray:
        """Stays by factors, in log cost. With a constant, each row adds up to the prediction."""
        inputs = xgboost.DMatrix(_tree_inputs(vocabulary, design, self.line), nthread=1)
        credit = self.trees.predict(inputs, pred_contribs=True, approx_contribs=True)
        factors = len(vocabulary.groups)
        total = _effects(vocabulary, design.X, self.line) + credit[:, :factors]
        total[:, vocabulary.positions(list(vocabulary.numbers))] += credit[:, factors:-1]
        if not self.network:
            return total
        own = self.network.contributions(design.X, vocabulary.factor_of_column, factors)
        # On the same origin, so that folds with and without a network can be compared.
        origin = _effects(vocabulary, sparse.csr_array(self.network.centre[None, :]), self.line)
        return (total + own + origin) / 2


@dataclass(frozen=True)
class Composition:
    """Each category's share, on the arcsine scale that evens out its variance, and its spread."""

    angles: Line
    spreads: Line
    least_spread: np.ndarray

    @classmethod
    def fit(cls, X: sparse.csr_array, shares: np.ndarray, moments: Moments) -> Self:
        angles = as_angles(shares)
        line = Ridge(moments, SHARE_PENALTY).fit(angles)
        error = np.abs(angles - line(X))
        error = np.minimum(error, np.quantile(error, 0.98, axis=0))
        least = np.maximum(error.mean(axis=0) / 2, SMALLEST_NOISE)
        return cls(line, Ridge(moments, SPREAD_PENALTY).fit(error), least)

    def predict(self, X: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        return self.angles(X).clip(0, np.pi / 2), np.maximum(self.spreads(X), self.least_spread)


@dataclass(frozen=True)
class FoldFit:
    log_cost: LogCost
    # Both are at the average hospital, and know the date, so that inflation is not case mix.
    case_mix: Line
    case_mix_and_stay: Line
    composition: Composition | None

    @classmethod
    def fit(
        cls, vocabulary: Vocabulary, design: Design, y: np.ndarray, shares: np.ndarray | None
    ) -> Self:
        moments = Moments(design.X)
        log_cost = LogCost.fit(vocabulary, design, y, moments)
        case_mix = vocabulary.columns_of(*CASE_MIX, "time")
        is_course = np.isin(vocabulary.factors, COURSE)[vocabulary.factor_of_column]
        with_stay = case_mix | (is_course & vocabulary.columns_of(*CASE_MIX, "stay"))
        # Left out of the fit, a referral centre's prices would be put down to the diseases that it
        # treats. Specialty and clinician stay out, since they would take the diseases' own cost.
        hospitals = vocabulary.hospital_columns
        rough = Ridge(moments, FIRST_PENALTY, case_mix | hospitals).fit(y)
        penalty = penalty_for(max(float(np.std(y - rough(design.X))), SMALLEST_NOISE))
        lines = [
            Ridge(moments, penalty, columns | hospitals).fit(y).averaged_over(hospitals, moments)
            for columns in (case_mix, with_stay)
        ]
        composition = None
        if shares is not None:
            itemised = np.flatnonzero(~np.isnan(shares[:, 0]))
            X = design.X[itemised]
            composition = Composition.fit(
                X, shares[itemised], moments if itemised.size == y.size else Moments(X)
            )
        return cls(log_cost, lines[0], lines[1], composition)


def penalty_for(noise: float) -> float:
    return (noise / PRIOR_EFFECT) ** 2


def as_angles(shares: np.ndarray) -> np.ndarray:
    return np.arcsin(np.sqrt(shares))


def _effects(vocabulary: Vocabulary, X: sparse.csr_array, line: Line) -> np.ndarray:
    factor = vocabulary.factor_of_column
    by_factor = sparse.csr_array(
        (line.coefficients, (np.arange(factor.size), factor)), (factor.size, len(vocabulary.groups))
    )
    return (X @ by_factor).toarray()


def _tree_inputs(vocabulary: Vocabulary, design: Design, line: Line) -> np.ndarray:
    return np.hstack([_effects(vocabulary, design.X, line), design.numbers], dtype=np.float32)
