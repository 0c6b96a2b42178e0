"""Fuzzy clusters of one disease's stays, over their cost, length and make-up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn import config_context

from wardhouse.cost.fuzzy import FuzzyCMeans
from wardhouse.settings.costs import CATEGORIES
from wardhouse.tasks.stay_cost.stays import SHARES, Stays

MOST_CLUSTERS = 5
STAYS_PER_CLUSTER = 25
# The number of clusters is chosen on this many stays at most, and from rougher fits.
STAYS_TO_CHOOSE_ON = 5000
ROUGH_TOLERANCE = 5e-3
# Standard deviations past which a stay pulls no harder on a centre.
FURTHEST = 4.0

# A profile remarks on a ratio to the disease's median beyond this, and on a share this far off.
NOTABLE_RATIO = 1.15
NOTABLE_SHARE = 0.03


def measures(stays: Stays) -> np.ndarray:
    """Stays by cost, nights and the shares; NaN where unknown."""
    nights = stays.rows["length_of_stay"].to_numpy()
    return np.column_stack([stays.cost, nights, stays.shares])


@dataclass(frozen=True)
class Clusters:
    """Log cost, log nights and the shares as a whole each have a variance of 1."""

    mean: np.ndarray
    scale: np.ndarray
    fuzzy: FuzzyCMeans

    @classmethod
    def fit(cls, measured: np.ndarray) -> Self | None:
        """None if the stays are all alike."""
        logged = _logged(measured)
        known = np.maximum((~np.isnan(logged)).sum(axis=0), 1)
        mean = np.nansum(logged, axis=0) / known
        variance = np.nansum((logged - mean) ** 2, axis=0) / known
        variance[2:] = variance[2:].sum()
        scale = np.where(variance > 1e-12, np.sqrt(variance), np.inf)
        X = _standardised(logged, mean, scale)
        sample = X[:: -(-len(X) // STAYS_TO_CHOOSE_ON)]
        most = min(MOST_CLUSTERS, max(len(sample) // STAYS_PER_CLUSTER, 2))
        most = min(most, np.unique(sample.sum(axis=1)).size)
        if most < 2:
            return None
        with config_context(assume_finite=True, skip_parameter_validation=True):
            tried = [FuzzyCMeans(k, tol=ROUGH_TOLERANCE).fit(sample) for k in range(2, most + 1)]
            centres = min(tried, key=lambda fuzzy: fuzzy.xie_beni_).cluster_centers_
            fuzzy = FuzzyCMeans(len(centres), init=centres).fit(X)
        fuzzy.cluster_centers_ = fuzzy.cluster_centers_[np.argsort(fuzzy.cluster_centers_[:, 0])]
        # It is stored, and the labels are about single stays.
        del fuzzy.labels_
        return cls(mean, scale, fuzzy)

    def memberships(self, measured: np.ndarray) -> np.ndarray:
        return self.fuzzy.predict_proba(_standardised(_logged(measured), self.mean, self.scale))

    def profiles(self, measured: np.ndarray, memberships: np.ndarray) -> Iterator[dict[str, Any]]:
        usual, nearest = _middle(measured), memberships.argmax(axis=1)
        for cluster in range(memberships.shape[1]):
            is_own = nearest == cluster
            own = _middle(measured[is_own])
            yield {
                "cluster": cluster + 1,
                "profile": _in_words(own, usual) if is_own.any() else "No stays",
                "stays": int(is_own.sum()),
                "mean_membership": memberships[is_own, cluster].mean() if is_own.any() else None,
                **dict(zip(["median_cost", "median_length_of_stay", *SHARES], own, strict=True)),
                "xie_beni": self.fuzzy.xie_beni_,
            }


def _logged(measured: np.ndarray) -> np.ndarray:
    return np.column_stack([np.log(measured[:, :2]), measured[:, 2:]])


def _standardised(logged: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    return np.nan_to_num((logged - mean) / scale).clip(-FURTHEST, FURTHEST)


def _middle(measured: np.ndarray) -> list[float | None]:
    """Median cost and nights, and mean shares."""
    known = [column[~np.isnan(column)] for column in measured.T]
    return [
        float(np.median(values) if place < 2 else values.mean()) if values.size else None
        for place, values in enumerate(known)
    ]


def _in_words(own: list[Any], usual: list[Any]) -> str:
    cost = _compared(own[0] / usual[0], "Low", "Usual", "High")
    parts = [f"{cost} cost ({own[0]:,.0f} against {usual[0]:,.0f})"]
    if own[1] is not None:
        length = _compared(own[1] / usual[1], "short", "usual", "long")
        parts.append(f"{length} stay ({own[1]:g} night{'s' * (own[1] != 1)} against {usual[1]:g})")
    if own[2] is not None:
        gaps = np.subtract(own[2:], usual[2:])
        parts += [
            f"{'more' if gaps[place] > 0 else 'less'} on {CATEGORIES[place]} "
            f"({own[2 + place]:.0%} against {usual[2 + place]:.0%})"
            for place in np.argsort(-np.abs(gaps), kind="stable")[:2]
            if abs(gaps[place]) >= NOTABLE_SHARE
        ]
    return ", ".join(parts)


def _compared(ratio: float, below: str, near: str, above: str) -> str:
    return above if ratio > NOTABLE_RATIO else below if ratio < 1 / NOTABLE_RATIO else near
