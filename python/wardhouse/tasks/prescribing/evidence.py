"""Cheap first estimates for every drug at once: smoothed counts and one linear solve."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import linalg, sparse

from wardhouse.tasks.prescribing.encoding import LADDERS, Encoded, Ladder

RIDGE_PENALTY = 25.0
# A node's own counts and its parent's estimate weigh the same at this many visits.
PRIOR_VISITS = 8.0
# Added to both the seen and the expected count of a lift.
LIFT_PRIOR = 2.0

Estimates = dict[str, np.ndarray]


def ridge_weights(terms: sparse.csr_array, targets: sparse.csr_array) -> np.ndarray:
    """One factorisation serves all targets, which stay sparse; scikit-learn needs them dense."""
    gram = (terms.T @ terms).toarray()
    gram[np.diag_indices_from(gram)] += RIDGE_PENALTY
    factor = linalg.cho_factor(gram, overwrite_a=True, check_finite=False)
    solved = linalg.cho_solve(factor, (terms.T @ targets).toarray(), check_finite=False)
    return np.ascontiguousarray(solved, np.float32)


@dataclass(frozen=True)
class Counts:
    """Visits and prescriptions at each node of a ladder. The last node stands for any new one."""

    visits: np.ndarray
    # A sparse matrix of nodes by drugs, in parts, since only arrays are stored.
    parts: tuple[np.ndarray, np.ndarray, np.ndarray]
    drugs: int

    @classmethod
    def learn(cls, ladder: Ladder, prescribed: sparse.csr_array) -> Self:
        nodes = int(ladder.steps.max(initial=-1)) + 2
        passing = ladder.weights @ _by_node(ladder.steps, np.ones(ladder.steps.shape), nodes)
        return cls.of(passing.sum(axis=0), passing.T @ prescribed)

    @classmethod
    def of(cls, visits: np.ndarray, counts: sparse.sparray) -> Self:
        counts = sparse.csr_array(counts)
        return cls(visits, (counts.data, counts.indices, counts.indptr), counts.shape[1])

    @classmethod
    def mean(cls, fits: list[Self]) -> Self:
        visits = np.mean([fit.visits for fit in fits], axis=0)
        return cls.of(visits, sum(fit.table() for fit in fits) / len(fits))

    def table(self) -> sparse.csr_array:
        return sparse.csr_array(self.parts, (self.visits.size, self.drugs))

    def smoothed(self, ladder: Ladder, prior: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each drug's rate, and the share of it that rests on the prior alone."""
        seen = self.visits[ladder.steps] + PRIOR_VISITS
        passed_on = np.cumprod(PRIOR_VISITS / seen, axis=1)
        own = ladder.weights @ self._totals(ladder.steps, passed_on / PRIOR_VISITS)
        unknown = (1 - ladder.weights @ (1 - passed_on[:, -1])).clip(0).astype(np.float32)
        return own.toarray() + np.outer(unknown + 0.05, prior), unknown

    def lifts(
        self, ladder: Ladder, prior: np.ndarray, of_group: Callable[[np.ndarray], np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray]:
        """How many times likelier each drug, and its group, is at the visit's node than at all."""
        seen = self._totals(ladder.steps, np.ones(ladder.steps.shape)).toarray()
        expected = np.outer(self.visits[ladder.steps[:, 0]], prior)
        own = (seen + LIFT_PRIOR) / (expected + LIFT_PRIOR)
        group = of_group(own * prior) / of_group(prior[None, :])
        return ladder.weights @ own, ladder.weights @ group

    def _totals(self, steps: np.ndarray, weight: np.ndarray) -> sparse.csr_array:
        return _by_node(steps, weight, self.visits.size) @ self.table()


def _by_node(steps: np.ndarray, weight: np.ndarray, nodes: int) -> sparse.csr_array:
    cases = np.repeat(np.arange(len(steps)), steps.shape[1])
    values = weight.ravel().astype(np.float32)
    return sparse.csr_array((values, (cases, steps.ravel() % nodes)), shape=(len(steps), nodes))


@dataclass(frozen=True)
class Evidence:
    """Learnt from visits with a prescription, so its rates are given that there is one."""

    prior: np.ndarray
    # How far a drug's prescriptions are owed to a few patients or doctors.
    repetition: np.ndarray
    group: np.ndarray
    weights: np.ndarray
    counts: dict[str, Counts]

    @classmethod
    def learn(
        cls, visits: Encoded, prescribed: sparse.csr_array, cluster: np.ndarray, group: np.ndarray
    ) -> Self:
        votes = _damped(prescribed, cluster)
        prior = ((votes.sum(axis=0) + 0.05) / (len(visits) + 1)).astype(np.float32)
        counts = {name: Counts.learn(ladder, votes) for name, ladder in visits.ladders.items()}
        repetition = (prescribed.sum(axis=0) + 0.5) / (votes.sum(axis=0) + 0.5)
        return cls(prior, repetition, group, ridge_weights(visits.terms, prescribed), counts)

    @classmethod
    def mean(cls, fits: list[Self]) -> Self:
        """One fit on all folds would shrink less than those that the correction was taught on."""
        prior, repetition, weights = (
            sum(getattr(fit, name) for fit in fits) / len(fits)
            for name in ("prior", "repetition", "weights")
        )
        counts = {name: Counts.mean([fit.counts[name] for fit in fits]) for name in fits[0].counts}
        return cls(prior, repetition, fits[0].group, weights, counts)

    def estimate(self, visits: Encoded) -> Estimates:
        """Arrays that broadcast to visits by drugs, so give it a block of visits at a time."""
        found: Estimates = {}
        for name, counts in self.counts.items():
            ladder = _narrowed(visits.ladders[name])
            if name in LADDERS:
                found[name], unknown = counts.smoothed(ladder, self.prior)
                found.setdefault("unknown", unknown[:, None])
            else:
                found[name], found[f"group_{name}"] = counts.lifts(
                    ladder, self.prior, self.of_group
                )
        counted = found.pop("diagnoses") * np.sqrt(
            found["band"] * found["specialty"] * found["sex"]
        )
        linear = visits.terms @ self.weights
        share = self.prior / self.of_group(self.prior[None, :])
        group_linear = self.of_group(linear)
        by_group = group_linear.clip(0) * share
        return found | {
            "blend": (linear.clip(0) + 1.3 * counted + 0.4 * by_group) / 2.4,
            "counted": counted,
            "linear": linear,
            "by_group": by_group,
            "group_linear": group_linear,
            "group_counted": self.of_group(counted),
            "group_main": self.of_group(found["main"]),
            "group_context": self.of_group(found["context"]),
            "repetition": self.repetition[None, :],
            "prior": self.prior[None, :],
            "share": share,
        }

    def has_met(self) -> np.ndarray:
        """False for a drug that only the held-out fold has, which must not be known by name."""
        return self.counts["band"].table().sum(axis=0) > 0

    def of_group(self, values: np.ndarray) -> np.ndarray:
        """For each drug, the sum over the drugs of its group."""
        drugs = np.arange(self.group.size)
        members = sparse.csr_array((np.ones(drugs.size, np.float32), (drugs, self.group)))
        return np.take(values @ members, self.group, axis=1)


def _damped(prescribed: sparse.csr_array, cluster: np.ndarray) -> sparse.csr_array:
    """A drug given n times to one patient, or by one doctor, counts as the square root of n."""
    given = prescribed.tocoo()
    pairs = cluster[given.row] * prescribed.shape[1] + given.col
    _, pair, times = np.unique(pairs, return_inverse=True, return_counts=True)
    votes = (times[pair] ** -0.5).astype(np.float32)
    return sparse.csr_array((votes, (given.row, given.col)), shape=prescribed.shape)


def _narrowed(ladder: Ladder) -> Ladder:
    used = np.unique(ladder.weights.indices)
    return Ladder(ladder.weights[:, used], ladder.steps[used])
