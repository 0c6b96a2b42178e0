"""Learners of an amount's mean, such as next year's cost."""

from typing import ClassVar

import numpy as np
from scipy import sparse, special
from sklearn.linear_model import Ridge
from sklearn.utils import Tags

from wardhouse.learners.base import AmountLearner
from wardhouse.learners.design import LinearDesign
from wardhouse.learners.trees import grow, margin, tree_contributions
from wardhouse.parameters import AT_LEAST_ZERO, COUNT, SHARE, WHOLE_NUMBER, Constraints, number

# An earlier amount enters the ridge as it is up to each of these multiples of the mean label.
AMOUNT_CAPS = (3, 12, 50)
AMOUNT_SCALE = 1.75
MODIFIED_CAP = 20
# A tree chooses among at least this many.
FEWEST_FEATURES = 30


class RidgeAmount(AmountLearner):
    """Ridge regression. It may predict less than 0.

    `amounts` names, by position, the features in the label's own unit. The design takes their
    logarithms, but money carries over in proportion, so each also gets a broken line. `modifier`
    names a count that changes how much carries over, such as the months that it was spread over.
    """

    hyperparameters: ClassVar[Constraints] = {"ridge": AT_LEAST_ZERO}

    def __init__(
        self,
        ridge: float = 30.0,
        age_and_sex: tuple[int, int] | None = None,
        amounts: tuple[int, ...] = (),
        modifier: int | None = None,
    ) -> None:
        self.ridge = ridge
        self.age_and_sex = age_and_sex
        self.amounts = amounts
        self.modifier = modifier

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        mean = float(np.average(y, weights=weight))
        self.unit_ = abs(mean) or 1.0
        self.design_ = LinearDesign(self.age_and_sex).fit(X)
        design = self._columns(X)
        self.centre_, self.coef_, self.intercept_ = design.mean(axis=0), np.zeros(0), mean
        if design.shape[1]:
            model = Ridge(self.ridge, solver="lsqr", tol=1e-5).fit(design, y, weight)
            self.coef_, self.intercept_ = model.coef_, float(model.intercept_)

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        usual, of_lines = np.split(self.coef_, [self._usual_width])
        return self.design_.times(X, usual) + self._lines(X) @ of_lines + self.intercept_

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        def by_feature(columns: sparse.csr_array) -> np.ndarray:
            shares = columns @ sparse.diags_array(self.coef_)
            found = self.design_.by_feature(shares[:, : self._usual_width]).toarray()
            lines = shares[:, self._usual_width :].toarray()
            found[:, list(self.amounts)] += sum(np.hsplit(lines, len(AMOUNT_CAPS) + 1))
            return found

        return by_feature(self._columns(X)) - by_feature(sparse.csr_array(self.centre_[None]))

    @property
    def _usual_width(self) -> int:
        return self.coef_.size - (len(AMOUNT_CAPS) + 1) * len(self.amounts)

    def _columns(self, X: sparse.csr_array) -> sparse.csr_array:
        return sparse.hstack([self.design_.transform(X), self._lines(X)], "csr", np.float64)

    def _lines(self, X: sparse.csr_array) -> sparse.csr_array:
        amounts = (X[:, list(self.amounts)] / self.unit_).maximum(0)
        share = np.zeros(X.shape[0])
        if self.modifier is not None and (most := self.design_.high_[self.modifier]) > 0:
            share = X[:, [self.modifier]].toarray().ravel().clip(0, most) / most
        modified = sparse.diags_array(share) @ amounts.minimum(MODIFIED_CAP)
        return AMOUNT_SCALE * sparse.hstack([*map(amounts.minimum, AMOUNT_CAPS), modified], "csr")


class TweedieTrees(AmountLearner):
    """Gradient boosting with a log link, for amounts that are often 0 and never below it."""

    hyperparameters: ClassVar[Constraints] = {
        "rounds": COUNT,
        "depth": COUNT,
        "learning_rate": SHARE,
        "power": number("at least 1 and under 2", lambda power: 1 <= power < 2),
        "random_state": WHOLE_NUMBER,
    }

    def __init__(
        self,
        rounds: int = 80,
        depth: int = 4,
        learning_rate: float = 0.1,
        power: float = 1.5,
        random_state: int = 0,
    ) -> None:
        self.rounds = rounds
        self.depth = depth
        self.learning_rate = learning_rate
        self.power = power
        self.random_state = random_state

    def _fit(self, X: sparse.csr_array, y: np.ndarray, weight: np.ndarray) -> None:
        if y.min() < 0:
            raise ValueError("Negative values in y: a Tweedie amount is at least 0.")
        # In units of the mean, so that the penalties do not depend on the currency.
        self.unit_ = float(np.average(y, weights=weight)) or 1.0
        self.booster_ = grow(
            X,
            y / self.unit_,
            weight,
            self.rounds,
            objective="reg:tweedie",
            tweedie_variance_power=self.power,
            base_score=1,
            learning_rate=self.learning_rate,
            max_depth=self.depth,
            min_child_weight=10,
            reg_lambda=10,
            subsample=0.7,
            colsample_bytree=float(np.clip(FEWEST_FEATURES / X.shape[1], 0.3, 1)),
            random_state=self.random_state,
        )

    def _raw_score(self, X: sparse.csr_array) -> np.ndarray:
        return self.unit_ * np.exp(margin(self.booster_, X))

    def _contributions(self, X: sparse.csr_array, exact: bool) -> np.ndarray:
        """Shares of the logarithm, stretched to add up as amounts."""
        shares = tree_contributions(self.booster_, X, exact)
        return shares * (self._raw_score(X) * special.exprel(-shares.sum(axis=1)))[:, None]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = True
        return tags
