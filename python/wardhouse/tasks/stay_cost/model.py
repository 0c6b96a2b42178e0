"""The cost model: five sets of fits, of which a stay meets the one that never saw its patient."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from wardhouse.cost.calibration import Bounds, Smearing, conformal_margins
from wardhouse.cost.ridge import Moments, Ridge
from wardhouse.parallel import in_parallel
from wardhouse.tasks.stay_cost.factors import CASE_MIX, Design, Vocabulary, indicator_matrix
from wardhouse.tasks.stay_cost.regression import FIRST_PENALTY, FoldFit, as_angles
from wardhouse.tasks.stay_cost.stays import FOLDS, Stays

MIN_ITEMISED = 100
# Errors are calibrated within each level that has this many stays, and each fifth by prediction.
MIN_GROUP = 50
MAX_GROUPS = 500
FIFTHS = [0.2, 0.4, 0.6, 0.8]
# A small hospital's prices are ill known, so those under each of these sizes are a group together.
HOSPITAL_SIZES = [5, 20, MIN_GROUP]
# Their stays are few and do differ, so on this scale the penalties hold them back less.
SIZE_SCALE = 3.0


@dataclass(frozen=True)
class Fitted:
    """What the regressions say of each stay. The costs are logarithms."""

    log_cost: np.ndarray
    case_mix: np.ndarray
    # These two leave out the date's effect, so they are at constant prices.
    case_mix_undated: np.ndarray
    with_stay_undated: np.ndarray
    # Stays by categories; NaN where the model knows no make-up.
    angles: np.ndarray
    angle_spreads: np.ndarray


@dataclass(frozen=True)
class Prediction:
    fitted: Fitted
    expected: np.ndarray
    case_mix: np.ndarray
    low: np.ndarray
    high: np.ndarray
    # The usual size of the error in log cost, and how many of those each total is over.
    spread: np.ndarray
    total_score: np.ndarray
    # Stays by categories: the same for each share, and the amount billed less that expected.
    share_residuals: np.ndarray
    excess: np.ndarray

    @property
    def share_score(self) -> np.ndarray:
        return self.share_residuals.max(axis=1)


@dataclass(frozen=True)
class Groups:
    """The groups of stays within which errors are calibrated."""

    columns: np.ndarray
    edges: np.ndarray
    # For each column that is a hospital, its stays in training. None if size makes no group.
    hospital_sizes: np.ndarray | None

    @classmethod
    def of(
        cls, vocabulary: Vocabulary, design: Design, mask: np.ndarray, predicted: np.ndarray
    ) -> Self:
        count = len(vocabulary.indicators)
        totals, hospitals = design.X.sum(axis=0), vocabulary.hospital_columns & mask
        sizes = totals[:count] * mask[:count]
        largest = np.argsort(-sizes, kind="stable")[:MAX_GROUPS]
        return cls(
            np.sort(largest[sizes[largest] >= MIN_GROUP]),
            np.quantile(predicted, FIFTHS),
            totals * hospitals if hospitals.any() else None,
        )

    def matrix(self, design: Design, predicted: np.ndarray) -> sparse.csr_array:
        fifth, shape = np.searchsorted(self.edges, predicted), (predicted.size, len(FIFTHS) + 1)
        fifths = indicator_matrix(np.arange(predicted.size), fifth, shape)
        blocks = [design.X[:, self.columns], fifths]
        if self.hospital_sizes is not None:
            is_under = (design.X @ self.hospital_sizes)[:, None] < HOSPITAL_SIZES
            blocks.append(sparse.csr_array(SIZE_SCALE * is_under))
        return sparse.hstack(blocks, format="csr")


@dataclass(frozen=True)
class FoldCalibration:
    bounds: Bounds
    smearing: Smearing
    case_mix_smearing: Smearing


@dataclass
class CostModel:
    vocabulary: Vocabulary
    fits: list[FoldFit]
    groups: Groups
    case_mix_groups: Groups
    # Each is learnt from the errors of the other folds.
    calibrations: list[FoldCalibration]
    margins: np.ndarray

    @classmethod
    def fit(cls, vocabulary: Vocabulary, stays: Stays, design: Design) -> tuple[Self, Prediction]:
        y, others = np.log(stays.cost), [np.flatnonzero(stays.fold != k) for k in range(FOLDS)]
        is_itemised = ~np.isnan(stays.shares[:, 0])
        has_shares = min(is_itemised[rows].sum() for rows in others) >= MIN_ITEMISED
        fits = in_parallel(
            lambda rows: FoldFit.fit(
                vocabulary, design[rows], y[rows], stays.shares[rows] if has_shares else None
            ),
            others,
        )
        fitted = _apply(vocabulary, fits, stays, design)
        everything = np.ones(design.X.shape[1], bool)
        groups = Groups.of(vocabulary, design, everything, fitted.log_cost)
        mix_groups = Groups.of(
            vocabulary, design, vocabulary.columns_of(*CASE_MIX), fitted.case_mix
        )
        Z = groups.matrix(design, fitted.log_cost)
        mix_Z = mix_groups.matrix(design, fitted.case_mix)
        mix_y = _at_average_prices(y, fitted.case_mix, design.X[:, vocabulary.hospital_columns])

        def calibrate(rows: np.ndarray) -> FoldCalibration:
            bounds = Bounds.fit(Z[rows], (y - fitted.log_cost)[rows])
            return FoldCalibration(
                bounds,
                Smearing.fit(bounds.with_spread(Z[rows]), y[rows], fitted.log_cost[rows]),
                Smearing.fit(mix_Z[rows], mix_y[rows], fitted.case_mix[rows]),
            )

        calibrations = in_parallel(calibrate, others)
        spread, tails = _bounds(calibrations, stays, Z)
        scores = (y - fitted.log_cost) / spread
        margins = np.array([conformal_margins(scores[rows], tails[rows]) for rows in others])
        model = cls(vocabulary, fits, groups, mix_groups, calibrations, margins)
        return model, model._finish(stays, design, fitted)

    def predict(self, stays: Stays, design: Design) -> Prediction:
        return self._finish(stays, design, _apply(self.vocabulary, self.fits, stays, design))

    def contributions(self, stays: Stays, design: Design) -> np.ndarray:
        """Stays by factors, in log cost."""
        found = np.empty((len(stays), len(self.vocabulary.groups)))
        for fold, rows in stays.rows_of_folds.items():
            found[rows] = self.fits[fold].log_cost.contributions(self.vocabulary, design[rows])
        return found

    def _finish(self, stays: Stays, design: Design, fitted: Fitted) -> Prediction:
        Z = self.groups.matrix(design, fitted.log_cost)
        mix_Z = self.case_mix_groups.matrix(design, fitted.case_mix)
        expected, case_mix = np.empty((2, len(stays)))
        for fold, rows in stays.rows_of_folds.items():
            own = self.calibrations[fold]
            expected[rows] = own.smearing.mean(
                own.bounds.with_spread(Z[rows]), fitted.log_cost[rows]
            )
            case_mix[rows] = own.case_mix_smearing.mean(mix_Z[rows], fitted.case_mix[rows])
        spread, tails = _bounds(self.calibrations, stays, Z)
        reach = np.sort(tails + self.margins[stays.fold], axis=1) * spread[:, None]
        low, high = np.exp(fitted.log_cost[:, None] + reach).T
        shares = np.sin(fitted.angles) ** 2
        shares /= shares.sum(axis=1, keepdims=True)
        excess = stays.shares * stays.cost[:, None] - shares * expected[:, None]
        share_residuals = (as_angles(stays.shares) - fitted.angles) / fitted.angle_spreads
        # A share that is large only because the rest of the bill is small is no excess.
        share_residuals[excess <= 0] = 0
        total_score = (np.log(stays.cost) - fitted.log_cost) / spread
        return Prediction(
            fitted, expected, case_mix, low, high, spread, total_score, share_residuals, excess
        )


def _at_average_prices(
    y: np.ndarray, case_mix: np.ndarray, hospitals: sparse.csr_array
) -> np.ndarray:
    """Log costs with the same sum of money, but no hospital's prices for smearing to pick up."""
    if not hospitals.shape[1]:
        return y
    levelled = y - Ridge(Moments(hospitals), FIRST_PENALTY).fit(y - case_mix)(hospitals)
    return levelled + np.log(np.exp(y).sum() / np.exp(levelled).sum())


def _apply(vocabulary: Vocabulary, fits: list[FoldFit], stays: Stays, design: Design) -> Fitted:
    costs = np.empty((4, len(stays)))
    composition = np.full((2, *stays.shares.shape), np.nan)
    undated = sparse.diags_array(1.0 - vocabulary.columns_of("time"))
    for fold, rows in stays.rows_of_folds.items():
        fit, own = fits[fold], design[rows]
        timeless = own.X @ undated
        costs[:, rows] = (
            fit.log_cost.predict(vocabulary, own),
            fit.case_mix(own.X),
            fit.case_mix(timeless),
            fit.case_mix_and_stay(timeless),
        )
        if fit.composition:
            composition[:, rows] = fit.composition.predict(own.X)
    return Fitted(*costs, *composition)


def _bounds(
    calibrations: list[FoldCalibration], stays: Stays, Z: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray]:
    spread, tails = np.empty(len(stays)), np.empty((len(stays), 2))
    for fold, rows in stays.rows_of_folds.items():
        spread[rows], tails[rows] = calibrations[fold].bounds.predict(Z[rows])
    return spread, tails
