"""What drives cost: by the model's contributions, and by association with the fuzzy clusters."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg import lapack, solve_triangular

from wardhouse.cost.ridge import Moments
from wardhouse.rows import Row
from wardhouse.tasks.stay_cost.factors import MIN_PATIENTS, Design, Vocabulary

# A level takes part in an association if this many of the disease's stays have it.
MIN_STAYS = 5
# A number has a direction if it follows its own contribution at least this closely.
MIN_CORRELATION = 0.3


@dataclass(frozen=True)
class Drivers:
    vocabulary: Vocabulary
    design: Design
    contributions: np.ndarray
    expected: np.ndarray

    @cached_property
    def subjects(self) -> list[Row]:
        """Every factor, and then every group."""
        groups = self.vocabulary.groups
        return [
            {"kind": kind, "name": name, "factor_group": group}
            for kind, named in (("factor", groups), ("group", {g: g for g in groups.values()}))
            for name, group in named.items()
        ]

    @cached_property
    def _members(self) -> np.ndarray:
        """Factors by subjects."""
        groups = list(self.vocabulary.groups.values())
        of_groups = [[s["name"] == g for s in self.subjects[len(groups) :]] for g in groups]
        return np.hstack([np.eye(len(groups)), of_groups])

    @cached_property
    def _indicators(self) -> tuple[Any, np.ndarray, list[str]]:
        names = [name for _, name in self.vocabulary.indicators]
        return self.design.X[:, : len(names)], self.vocabulary.factor_of_column[: len(names)], names

    def associations(self, rows: np.ndarray, memberships: np.ndarray) -> np.ndarray:
        """For each subject, the adjusted R² of the memberships on its levels."""
        X, factor, _ = self._indicators
        X = X[rows]
        sizes = X.sum(axis=0)
        kept = np.flatnonzero((sizes >= MIN_STAYS) & (sizes < rows.size))
        moments, centred = Moments(X[:, kept]), memberships - memberships.mean(axis=0)
        targets, total = moments.transposed @ centred, (centred**2).sum()
        found = np.zeros(len(self.subjects))
        for subject, is_member in enumerate(self._members[factor[kept]].T):
            if (own := np.flatnonzero(is_member)).size and total > 0:
                explained, rank = _explained(moments.products[own][:, own], targets[own])
                # With more levels than half the stays, what is left is too little to judge by.
                if rank <= rows.size / 2:
                    left = (1 - explained / total) * (rows.size - 1) / (rows.size - 1 - rank)
                    found[subject] = np.clip(1 - left, 0, 1)
        return found

    def table(self, rows: np.ndarray, associations: np.ndarray | None) -> Iterator[Row]:
        """Each subject's weight among `rows`, against the average of those same stays."""
        own = self.contributions[rows]
        moved = (own - own.mean(axis=0)) @ self._members
        money = self.expected[rows].mean() * (np.exp(moved) / np.exp(moved).mean(axis=0) - 1)
        weights = self._within_kind(np.abs(moved).mean(axis=0))
        shares = None if associations is None else self._within_kind(associations)
        effects, details = np.abs(money).mean(axis=0), self._details(rows, money)
        for place, subject in enumerate(self.subjects):
            row = subject | {"contribution_weight": weights[place], "mean_effect": effects[place]}
            if associations is not None and shares is not None:
                row["membership_association"] = associations[place]
                row["membership_weight"] = shares[place]
            yield row | details.get(place, {})

    def factor_weights(self) -> np.ndarray:
        sizes = np.abs(self.contributions - self.contributions.mean(axis=0)).mean(axis=0)
        return sizes / (sizes.sum() or 1)

    def _within_kind(self, sizes: np.ndarray) -> np.ndarray:
        kinds = np.split(sizes, [len(self.vocabulary.groups)])
        return np.concatenate([kind / (kind.sum() or 1) for kind in kinds])

    def _details(self, rows: np.ndarray, money: np.ndarray) -> dict[int, Row]:
        X, factor, names = self._indicators
        X = X[rows]
        sizes = X.sum(axis=0)
        means = (X.T @ money)[np.arange(factor.size), factor] / np.maximum(sizes, 1)
        is_shown = (sizes >= MIN_PATIENTS) & (sizes < rows.size)
        details: dict[int, Row] = {place: {} for place in range(len(self.vocabulary.groups))}
        for place in np.unique(factor[is_shown]):
            own = np.flatnonzero(is_shown & (factor == place))
            for end, column in (
                ("dearest", means[own].argmax()),
                ("cheapest", means[own].argmin()),
            ):
                details[place][f"{end}_level"] = names[own[column]]
                details[place][f"{end}_effect"] = means[own[column]]
        places = self.vocabulary.positions(list(self.vocabulary.numbers))
        for place, values in zip(places, self.design.numbers[rows].T, strict=True):
            details[place]["direction"] = _direction(values, money[:, place])
        return details


def _explained(products: np.ndarray, targets: np.ndarray) -> tuple[float, int]:
    """The sum of squares that least squares explains, and the degrees of freedom that it uses."""
    factor, order, rank, _ = lapack.dpstrf(products, tol=1e-6, lower=True)
    projected = solve_triangular(
        factor[:rank, :rank], targets[order[:rank] - 1], lower=True, check_finite=False
    )
    return float((projected**2).sum()), rank


def _direction(values: np.ndarray, money: np.ndarray) -> str | None:
    is_known = ~np.isnan(values)
    values, money = values[is_known], money[is_known]
    if values.size < MIN_PATIENTS or not np.ptp(values) or not np.ptp(money):
        return None
    values, money = values - values.mean(), money - money.mean()
    correlation = values @ money / np.sqrt((values @ values) * (money @ money))
    return None if abs(correlation) < MIN_CORRELATION else "raises" if correlation > 0 else "lowers"
