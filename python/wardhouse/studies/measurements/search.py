"""Search the subsets of measurements for the least cross-validated cost.

The search is itself repeated without each fold and judged on that fold, since the cost of the
subset that won is flattered by its having won.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from wardhouse.learners.examples import assign_folds
from wardhouse.studies.measurements.cases import Cases
from wardhouse.studies.measurements.prices import Prices

Subset = frozenset[str]

FOLDS = 5
# With up to this many measurements, every subset is tried.
MOST_FOR_EVERY_SUBSET = 6
# The ridge grows with the columns, so that all of them together are expected to matter as much.
COLUMNS_FOR_EACH_RIDGE = 20


class Search:
    def __init__(self, cases: Cases, prices: Prices) -> None:
        self.cases, self.prices = cases, prices
        self.y, self.weight = cases.rows["label"].to_numpy(), cases.rows["weight"].to_numpy()
        self.fold = assign_folds(cases.rows, FOLDS)
        self.everything = frozenset(cases.designs)
        self._flags: dict[tuple[Subset, frozenset[int]], np.ndarray] = {}

    def price(self, subset: Subset) -> float:
        return sum(self.cases.prices[name] for name in sorted(subset))

    def errors(self, subset: Subset, without: int | None = None) -> np.ndarray:
        """What each row's wrong decision costs, out of fold. No fit sees fold `without`."""
        flagged = np.zeros(self.y.size, bool)
        for fold in set(range(FOLDS)) - {without}:
            unseen = frozenset({fold} if without is None else {fold, without})
            flagged |= self._flagged(subset, unseen) & (self.fold == fold)
        missed, false_alarm = self.y & ~flagged, ~self.y & flagged
        return missed * self.prices.cost_of_a_miss + false_alarm * self.prices.cost_of_a_false_alarm

    def cost(self, subset: Subset, without: int | None = None) -> float:
        weight = self.weight * (self.fold != without)
        return self.price(subset) + float(np.average(self.errors(subset, without), weights=weight))

    def tried(self, without: int | None = None) -> list[Subset]:
        """The subsets that the search looks at, the best first."""
        costs: dict[Subset, tuple[float, int, list[str]]] = {}

        def rank(subset: Subset) -> tuple[float, int, list[str]]:
            if subset not in costs:
                costs[subset] = self.cost(subset, without), len(subset), sorted(subset)
            return costs[subset]

        if len(self.everything) <= MOST_FOR_EVERY_SUBSET:
            sizes = range(len(self.everything) + 1)
            return sorted(
                (frozenset(part) for n in sizes for part in combinations(self.everything, n)),
                key=rank,
            )
        for start in (frozenset[str](), self.everything):
            self._descend(start, rank)
        return sorted(costs, key=rank)

    def costs_of_searching(self, progress: Callable[[str], None]) -> np.ndarray:
        """Each row's cost under the subset that a search without its fold chooses."""
        costs = np.empty(self.y.size)
        for fold in range(FOLDS):
            progress(f"Repeating the search without fold {fold + 1} of {FOLDS}")
            chosen, is_unseen = self.tried(without=fold)[0], self.fold == fold
            costs[is_unseen] = self.price(chosen) + self.errors(chosen)[is_unseen]
        return costs

    def _descend(self, subset: Subset, rank: Callable[[Subset], tuple]) -> None:
        """Add or drop one measurement while that helps, and then try swapping one."""
        while True:
            best = min([subset, *(subset ^ {name} for name in self.everything)], key=rank)
            if best == subset:
                swaps = (subset ^ {out, new} for out in subset for new in self.everything - subset)
                best = min([subset, *swaps], key=rank)
            if best == subset:
                return
            subset = best

    def _flagged(self, subset: Subset, unseen: frozenset[int]) -> np.ndarray:
        """Whom a model of these measurements would act on, had it never seen those folds."""
        if (subset, unseen) not in self._flags:
            risk = self._risks(subset, ~np.isin(self.fold, list(unseen)))
            self._flags[subset, unseen] = np.packbits(risk >= self.prices.threshold)
        return np.unpackbits(self._flags[subset, unseen], count=self.y.size).astype(bool)

    def _risks(self, subset: Subset, is_seen: np.ndarray) -> np.ndarray:
        blocks = [self.cases.free, *(self.cases.designs[name] for name in sorted(subset))]
        X, y, weight = sparse.hstack(blocks, format="csr"), self.y[is_seen], self.weight[is_seen]
        if not X.shape[1]:
            return np.full(self.y.size, np.average(y, weights=weight))
        ridge = max(1, X.shape[1] / COLUMNS_FOR_EACH_RIDGE)
        model = LogisticRegression(C=1 / ridge, max_iter=2000).fit(X[is_seen], y, weight)
        return model.predict_proba(X)[:, 1]
