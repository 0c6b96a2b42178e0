"""The default model: the chance of any prescription, times each drug's chance given one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from wardhouse.parallel import in_parallel
from wardhouse.tasks.prescribing.any_drug import AnyDrug
from wardhouse.tasks.prescribing.curve import SMALLEST, Curve
from wardhouse.tasks.prescribing.drugs import Drugs, History
from wardhouse.tasks.prescribing.encoding import Encoded, Encoder
from wardhouse.tasks.prescribing.levels import Examples, Parents
from wardhouse.tasks.prescribing.ranker import FOLDS, MAX_PAIR_VISITS, Ranker, blocks, fit_rankers
from wardhouse.tasks.prescribing.visits import LEVELS, Visits

NAME = "ranker"
CURVE_VISITS = 4000
MIN_VISITS = 100
MIN_PATIENTS = 30

# Some visits' places, and a score of every drug for each.
Block = tuple[np.ndarray, np.ndarray]


def learnable_levels(visits: Visits) -> list[str]:
    def is_enough(level: str) -> bool:
        rows = visits.rows.filter(visits.drug_counts(level) > 0)
        return rows.height >= MIN_VISITS and rows["person_key"].n_unique() >= MIN_PATIENTS

    return [level for level in LEVELS if is_enough(level)]


@dataclass(frozen=True)
class Model:
    """Each list holds a fit without each fold, then that of all folds; or only the last."""

    encoder: Encoder
    any_drug: list[AnyDrug]
    rankers: dict[str, list[Ranker]]
    # For each level that has one above it, from the widest down.
    parents: dict[str, Parents]
    curve: Curve | None = None

    @classmethod
    def fit(cls, visits: Visits, levels: Iterable[str]) -> tuple[Self, np.ndarray]:
        """Also gives each visit's fold."""
        encoder, encoded = Encoder.learn(visits)
        has_drug = visits.drug_counts() > 0
        cluster = visits.clusters()
        fold = assign_folds(cluster, has_drug)
        rows = np.flatnonzero(has_drug)
        named = {level: Drugs.learn(visits, level) for level in sorted(levels, key=LEVELS.index)}
        parents = {
            drugs.level: Parents.learn(visits, drugs, above)
            for above, drugs in pairwise(named.values())
        }

        def fit_part(level: str | None) -> list:
            if level is None:
                return AnyDrug.fit_folds(encoded, has_drug, fold)
            drugs, own = named[level], parents.get(level)
            # Whoever had one maker's product is likely to have another's of that substance next.
            group = (
                own.sibling_numbers() if own and own.level == "substance" else drugs.group_numbers()
            )
            history, prescribed = drugs.history(visits).take(rows), drugs.prescribed(visits)[rows]
            return fit_rankers(
                drugs, encoded.take(rows), history, prescribed, cluster[rows], fold[rows], group
            )

        *rankers, any_drug = in_parallel(fit_part, [*named, None])
        model = cls(encoder, any_drug, dict(zip(named, rankers, strict=True)), parents)
        is_sampled = has_drug.copy()
        is_sampled[rows] = np.random.default_rng(0).permutation(rows.size) < MAX_PAIR_VISITS
        if parents:
            model = model._calibrated(model.on(visits.where(is_sampled), fold[is_sampled]))
        is_drawn = np.random.default_rng(0).permutation(fold.size) < CURVE_VISITS
        curve = _curve(model.on(visits.where(is_drawn), fold[is_drawn]))
        return replace(model, curve=curve), fold

    def _calibrated(self, forecast: "Forecast") -> Self:
        """Learn, out of fold, what a drug's own chance and its parent's come to together."""
        histories, prescribed = forecast.histories(), forecast.prescribed()

        def examples(rows: np.ndarray) -> dict[str, Examples]:
            own, held = forecast.separate_chances(rows, histories), forecast.fold[rows[0]]
            return {
                level: each.examples(
                    own[level], own[each.level], prescribed[level][rows].toarray(), held
                )
                for level, each in self.parents.items()
            }

        parts = in_parallel(examples, forecast.blocks())
        parents = {
            level: each.calibrated([part[level] for part in parts])
            for level, each in self.parents.items()
        }
        return replace(self, parents=parents)

    def for_new_visits(self) -> Self:
        rankers = {level: fits[-1:] for level, fits in self.rankers.items()}
        return replace(self, any_drug=self.any_drug[-1:], rankers=rankers)

    def drugs(self, level: str) -> Drugs:
        return self.rankers[level][-1].drugs

    def on(self, visits: Visits, fold: np.ndarray | None = None) -> "Forecast":
        """`fold` is that of each visit that was learnt from, and -1 for a new one."""
        fold = np.full(len(visits), -1) if fold is None else fold
        encoded, any_drug = self.encoder.encode(visits), np.empty(len(visits))
        for held in np.unique(fold):
            rows = np.flatnonzero(fold == held)
            any_drug[rows] = self.any_drug[held].predict(encoded.take(rows))
        return Forecast(self, visits, encoded, fold, any_drug.clip(1e-6))


@dataclass(frozen=True)
class Forecast:
    model: Model
    visits: Visits
    encoded: Encoded
    fold: np.ndarray
    any_drug: np.ndarray

    def given_any(self, level: str) -> Iterator[Block]:
        histories = self.histories()
        return ((rows, self.chances(rows, histories)[level]) for rows in self.blocks())

    def histories(self) -> dict[str, History]:
        return {level: self.model.drugs(level).history(self.visits) for level in self.model.rankers}

    def prescribed(self) -> dict[str, sparse.csr_array]:
        return {
            level: self.model.drugs(level).prescribed(self.visits) for level in self.model.rankers
        }

    def blocks(self) -> Iterator[np.ndarray]:
        """The places of visits of one fold, few enough to score for every drug at once."""
        widest = max(len(self.model.drugs(level)) for level in self.model.rankers)
        for held in np.unique(self.fold):
            yield from blocks(np.flatnonzero(self.fold == held), widest)

    def chances(self, rows: np.ndarray, histories: dict[str, History]) -> dict[str, np.ndarray]:
        """For one block, at each level: each drug's chance given any."""
        own, links = self.separate_chances(rows, histories), self.model.parents.items()
        found = own | {
            level: parents.combined(own[level], own[parents.level], self.fold[rows[0]])
            for level, parents in links
        }
        for level, parents in reversed(links):
            found[parents.level] = parents.raised(found[level], found[parents.level])
        for level, parents in links:
            found[level] = parents.capped(found[level], found[parents.level])
        if curve := self.model.curve:
            return {level: curve.given_any(found[level], self.any_drug[rows]) for level in found}
        return found

    def separate_chances(
        self, rows: np.ndarray, histories: dict[str, History]
    ) -> dict[str, np.ndarray]:
        encoded, held = self.encoded.take(rows), self.fold[rows[0]]
        return {
            level: self.model.rankers[level][held].predict(encoded, history.take(rows))
            for level, history in histories.items()
        }


def _curve(forecast: Forecast) -> Curve:
    histories, prescribed = forecast.histories(), forecast.prescribed()

    def pairs(rows: np.ndarray) -> np.ndarray:
        found = []
        for level, given_any in forecast.chances(rows, histories).items():
            chance = given_any * forecast.any_drug[rows, None]
            is_likely = chance > SMALLEST
            found.append([chance[is_likely], prescribed[level][rows].toarray()[is_likely] > 0])
        return np.hstack(found)

    return Curve.learn(*np.hstack(in_parallel(pairs, forecast.blocks())))


def assign_folds(cluster: np.ndarray, has_drug: np.ndarray) -> np.ndarray:
    """Clusters with prescriptions are dealt out first, so that every fold has some."""
    prescribes = np.bincount(cluster, has_drug) > 0
    return (np.argsort(np.argsort(~prescribes, kind="stable")) % FOLDS)[cluster]
