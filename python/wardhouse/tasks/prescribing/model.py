"""The default model: the chance of any prescription, times each drug's chance given one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from wardhouse.parallel import in_parallel
from wardhouse.tasks.prescribing.any_drug import AnyDrug
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.encoding import Encoded, Encoder
from wardhouse.tasks.prescribing.ranker import FOLDS, Ranker, blocks, fit_rankers
from wardhouse.tasks.prescribing.visits import LEVELS, Visits

NAME = "ranker"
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

    @classmethod
    def fit(cls, visits: Visits, levels: Iterable[str]) -> tuple[Self, np.ndarray]:
        """Also gives each visit's fold."""
        encoder, encoded = Encoder.learn(visits)
        has_drug = visits.drug_counts() > 0
        cluster = visits.clusters()
        fold = assign_folds(cluster, has_drug)
        rows = np.flatnonzero(has_drug)

        def fit_part(level: str | None) -> list:
            if level is None:
                return AnyDrug.fit_folds(encoded, has_drug, fold)
            drugs = Drugs.learn(visits, level)
            history, prescribed = drugs.history(visits).take(rows), drugs.prescribed(visits)[rows]
            return fit_rankers(
                drugs, encoded.take(rows), history, prescribed, cluster[rows], fold[rows]
            )

        levels = list(levels)
        *rankers, any_drug = in_parallel(fit_part, [*levels, None])
        return cls(encoder, any_drug, dict(zip(levels, rankers, strict=True))), fold

    def for_new_visits(self) -> Self:
        rankers = {level: fits[-1:] for level, fits in self.rankers.items()}
        return type(self)(self.encoder, self.any_drug[-1:], rankers)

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
        drugs = self.model.drugs(level)
        history = drugs.history(self.visits)
        for held in np.unique(self.fold):
            ranker = self.model.rankers[level][held]
            for rows in blocks(np.flatnonzero(self.fold == held), len(drugs)):
                yield rows, ranker.predict(self.encoded.take(rows), history.take(rows))


def assign_folds(cluster: np.ndarray, has_drug: np.ndarray) -> np.ndarray:
    """Clusters with prescriptions are dealt out first, so that every fold has some."""
    prescribes = np.bincount(cluster, has_drug) > 0
    return (np.argsort(np.argsort(~prescribes, kind="stable")) % FOLDS)[cluster]
