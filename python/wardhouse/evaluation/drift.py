"""Whether new patients still look like those that a model learnt from."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import chi2, fisher_exact

# A shift counts when it is both beyond chance and large enough to matter.
SIGNIFICANCE = 1e-4
MAX_STABILITY_INDEX = 0.1
MAX_FEATURE_RATIO = 1.4
MAX_RATE_RATIO = 1.2


@dataclass(frozen=True)
class Shift:
    before: float | None
    now: float | None
    stability_index: float | None
    is_drift: bool
    recorded_before: float | None = None
    recorded_now: float | None = None


@dataclass(frozen=True)
class Profile:
    """A feature's distribution: counts in up to ten bins, after one for unrecorded values."""

    edges: np.ndarray
    counts: np.ndarray
    # Per row, with an unrecorded value as 0.
    mean: float

    @classmethod
    def of(cls, recorded: np.ndarray, rows: int) -> Self:
        deciles = np.linspace(0.1, 0.9, 9)
        edges = recorded
        if recorded.size:
            edges = np.unique(np.quantile(recorded, deciles, method="lower"))
        return cls(edges, _binned(recorded, rows, edges), _mean(recorded, rows))

    def of_part(self, recorded: np.ndarray, rows: int) -> Self:
        """Some of the same rows, in the same bins."""
        return type(self)(self.edges, _binned(recorded, rows, self.edges), _mean(recorded, rows))

    @classmethod
    def mixed(cls, parts: list[Self], rows: np.ndarray) -> Self:
        """The parts in the proportions of `rows` (direct standardisation).

        It counts as many rows as would give the same sampling error (Kish).
        """
        share, sizes = rows / rows.sum(), np.array([part.counts.sum() for part in parts])
        bins = (share / sizes) @ np.array([part.counts for part in parts])
        mean = float(share @ [part.mean for part in parts])
        return cls(parts[0].edges, bins / np.sum(share**2 / sizes), mean)

    @property
    def recorded_share(self) -> float:
        return float(1 - self.counts[0] / self.counts.sum())

    def compare(self, recorded: np.ndarray, rows: int, unrecorded_is_zero: bool = True) -> Shift:
        counts = _binned(recorded, rows, self.edges)
        used = (counts + self.counts) > 0
        # Half a row in each bin keeps an empty one finite.
        old, new = ((c[used] + 0.5) / (c[used] + 0.5).sum() for c in (self.counts, counts))
        index = float(np.sum((new - old) * np.log(new / old)))
        # With no drift, the index over 1/n + 1/m is close to chi-squared.
        statistic = index / (1 / rows + 1 / self.counts.sum())
        is_real = rows >= 100 and chi2.sf(statistic, max(used.sum() - 1, 1)) < SIGNIFICANCE
        shares = self.recorded_share, recorded.size / rows
        before, now = (
            mean if unrecorded_is_zero else mean / share if share else None
            for mean, share in zip((self.mean, _mean(recorded, rows)), shares, strict=True)
        )
        # The index barely moves when something uncommon halves, so means are compared too.
        # A ratio says nothing of a signed score, whose mean may lie near 0.
        is_amount = not (self.edges < 0).any() and not (recorded < 0).any()
        is_large = (
            index > MAX_STABILITY_INDEX
            or (not unrecorded_is_zero and _differ(*shares, MAX_FEATURE_RATIO))
            or (is_amount and _differ(before or 0, now or 0, MAX_FEATURE_RATIO))
        )
        return Shift(before, now, index, bool(is_real and is_large), *shares)


def compare_rates(events_before: int, rows_before: int, events: int, rows: int) -> Shift:
    table = [[events_before, rows_before - events_before], [events, rows - events]]
    before, now = events_before / rows_before, events / rows
    is_real = fisher_exact(table).pvalue < SIGNIFICANCE
    return Shift(before, now, None, bool(is_real and _differ(before, now, MAX_RATE_RATIO)))


def _binned(recorded: np.ndarray, rows: int, edges: np.ndarray) -> np.ndarray:
    counts = np.bincount(np.searchsorted(edges, recorded), minlength=edges.size + 1)
    return np.concatenate([[rows - recorded.size], counts])


def _mean(recorded: np.ndarray, rows: int) -> float:
    return float(recorded.sum(dtype=np.float64) / max(rows, 1))


def _differ(a: float, b: float, ratio: float) -> bool:
    return max(a, b) > ratio * min(a, b)
