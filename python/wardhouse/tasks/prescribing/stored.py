"""A trained model with all that is needed to score visits in this build and in later ones."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from wardhouse.parallel import in_parallel
from wardhouse.storage.artifacts import Part
from wardhouse.tasks.prescribing.any_drug import AnyDrug
from wardhouse.tasks.prescribing.correction import Correction, Stack
from wardhouse.tasks.prescribing.curve import Curve
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.encoding import Encoder
from wardhouse.tasks.prescribing.evidence import Counts, Evidence
from wardhouse.tasks.prescribing.levels import Parents
from wardhouse.tasks.prescribing.model import Forecast, Model
from wardhouse.tasks.prescribing.ranker import Ranker
from wardhouse.tasks.prescribing.rankings import Rankings
from wardhouse.tasks.prescribing.visits import Visits


def rank(forecast: Forecast) -> dict[str, Rankings]:
    levels, blocks = forecast.model.rankers, list(forecast.blocks())
    histories, prescribed = forecast.histories(), forecast.prescribed()

    def of_block(rows: np.ndarray) -> dict[str, Rankings]:
        return {
            level: Rankings.of([(np.arange(rows.size), chance)], prescribed[level][rows])
            for level, chance in forecast.chances(rows, histories).items()
        }

    parts, places = in_parallel(of_block, blocks), np.concatenate(blocks)
    return {level: Rankings.joined([part[level] for part in parts], places) for level in levels}


@dataclass(frozen=True)
class TopDrugs:
    """Of some visits, by level: their best drugs, and the chances of those given any drug."""

    fingerprints: np.ndarray
    any_drug: np.ndarray
    levels: dict[str, tuple[np.ndarray, np.ndarray]]

    @classmethod
    def of(cls, forecast: Forecast, rankings: dict[str, Rankings]) -> "TopDrugs":
        levels = {level: (each.drug, each.score) for level, each in rankings.items()}
        return cls(forecast.visits.fingerprints(), forecast.any_drug, levels)


@dataclass(frozen=True)
class StoredModel:
    model: Model
    thresholds: dict[str, float]
    first_day: date
    last_day: date
    # Fingerprints of the training visits, which an external validation must leave out.
    trained_on: np.ndarray
    # Kept in place of the folds' own models, which would take five times the room.
    out_of_fold: TopDrugs
    # The shares of training visits with a diagnosis, and with an earlier prescription.
    diagnosed_share: float
    history_share: float

    def has_seen(self, visits: Visits) -> np.ndarray:
        return np.isin(visits.fingerprints(), self.trained_on)

    def score(self, visits: Visits) -> pl.DataFrame:
        """A training visit is scored out of fold or not at all."""
        parts = [self.out_of_fold]
        if len(new := visits.where(~self.has_seen(visits))):
            forecast = self.model.on(new)
            parts.append(TopDrugs.of(forecast, rank(forecast)))
        ids = visits.rows.select("visit_id", fingerprint=visits.fingerprints())
        tables = (self._table(part, level) for part in parts for level in part.levels)
        return pl.concat(tables).join(ids, on="fingerprint").drop("fingerprint")

    def _table(self, top: TopDrugs, level: str) -> pl.DataFrame:
        drug, given_any = top.levels[level]
        visits, ranks = drug.shape
        chance = (given_any * top.any_drug[:, None]).ravel()
        return pl.select(
            fingerprint=np.repeat(top.fingerprints, ranks),
            level=pl.lit(level),
            drug=pl.Series(self.model.drugs(level).names).gather(drug.ravel()),
            rank=np.tile(np.arange(1, ranks + 1, dtype=np.int32), visits),
            probability=chance,
            any_drug_probability=np.repeat(top.any_drug, ranks),
            is_suggested=chance >= self.thresholds[level],
        )


PARTS = (
    Part(
        "prescribing",
        StoredModel,
        "model thresholds first_day last_day trained_on out_of_fold diagnosed_share history_share",
    ),
    Part("prescribing.model", Model, "encoder any_drug rankers parents curve"),
    Part("prescribing.curve", Curve, "said seen"),
    Part("prescribing.parents", Parents, "level column drugs_per_visit correction"),
    Part("prescribing.encoder", Encoder, "terms nodes"),
    Part("prescribing.any_drug", AnyDrug, "weights correction"),
    Part("prescribing.correction", Correction, "stacks"),
    Part("prescribing.stack", Stack, "intercept slopes booster"),
    Part(
        "prescribing.ranker",
        Ranker,
        "drugs evidence correction tail_ratio named_share habit_correction habit_tail_ratio",
    ),
    Part("prescribing.drugs", Drugs, "level names groups"),
    Part("prescribing.evidence", Evidence, "prior repetition group weights counts"),
    Part("prescribing.counts", Counts, "visits parts drugs"),
    Part("prescribing.top_drugs", TopDrugs, "fingerprints any_drug levels"),
)
