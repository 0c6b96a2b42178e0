"""Model averaging over the few features that screening finds."""

import numpy as np
from scipy import sparse

from wardhouse.averaging.fitting import Penalty, Recipe, Weighting, fit_average
from wardhouse.averaging.screening import forward_order
from wardhouse.learners.base import Learner
from wardhouse.learners.design import LinearDesign
from wardhouse.learners.linear import LinearModel
from wardhouse.settings.learners import HYPERPARAMETERS


class Averaged(LinearModel, Learner):
    """Age and sex are in every candidate, and each subset of the screened features gives one.

    A feature brings its value and whether it was recorded, so no row is lost to a missing value.
    `measurements` gives the positions of the features that are expected to matter.
    """

    selects_features = True
    hyperparameters = HYPERPARAMETERS["averaging"]

    def __init__(
        self,
        max_optional: int = 8,
        weighting: Weighting = "optimal",
        penalty: Penalty = "aic",
        age_and_sex: tuple[int, int] | None = None,
        measurements: tuple[int, ...] = (),
    ) -> None:
        self.max_optional = max_optional
        self.weighting = weighting
        self.penalty = penalty
        self.age_and_sex = age_and_sex
        self.measurements = measurements

    def _new_design(self) -> LinearDesign:
        # A curve for each sex has too many columns to fit without a penalty.
        return LinearDesign()

    def _solve(
        self, design: sparse.csr_array, y: np.ndarray, weight: np.ndarray
    ) -> tuple[np.ndarray, float]:
        counts = weight > 0
        X, y, weight = sparse.csc_array(design[counts], dtype=np.float64), y[counts], weight[counts]
        source = np.concatenate([self.design_.valued_, self.design_.flagged_])
        always = np.flatnonzero(np.isin(source, self.age_and_sex or ())).tolist()
        features = np.setdiff1d(source, self.age_and_sex or ())
        groups = [np.flatnonzero(source == feature).tolist() for feature in features]
        hurdles = _hurdles(np.isin(features, self.measurements))
        order = forward_order(X, y, weight, always, groups, self.max_optional, hurdles)

        columns = np.array([*always, *(column for at in order for column in groups[at])], np.intp)
        recipe = Recipe(
            range(len(always)),
            [np.flatnonzero(source[columns] == features[at]).tolist() for at in order],
            self.weighting,
            self.penalty,
            max_optional=self.max_optional,
        )
        average = fit_average(X[:, columns].toarray(), y, weight, recipe)
        coef = np.zeros(source.size)
        coef[columns[average.used]] = average.coef[1:]
        return coef, float(average.coef[0])


def _hurdles(is_measurement: np.ndarray) -> np.ndarray:
    """The best of m useless features gains about 2 log m, which the weights cannot know.

    A measurement is held against the other measurements only, not against thousands of codes.
    """
    return 2 * np.log(np.where(is_measurement, is_measurement.sum(), is_measurement.size))
