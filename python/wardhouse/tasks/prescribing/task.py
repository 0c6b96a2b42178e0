"""The prescribing task, which reads its visits a sample or a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any, Self

import duckdb
import polars as pl

from wardhouse.rows import METRIC, rows_of
from wardhouse.settings import Settings
from wardhouse.settings.prescribing import TASK
from wardhouse.tasks.population import people_between
from wardhouse.tasks.prescribing import training
from wardhouse.tasks.prescribing.stored import PARTS, StoredModel
from wardhouse.tasks.prescribing.visits import Visits
from wardhouse.tasks.protocol import Result, Task

BATCH_VISITS = 100_000
# A very busy patient has hundreds of earlier drugs at each visit.
BATCH_HISTORY_ROWS = 3_000_000
FINDING_COLUMNS = {"breakdown": rows_of(level=pl.String, subgroup=pl.String, **METRIC)}
SCORE_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["visit_id", "level", "drug"], pl.String),
    "rank": pl.Int32,
    **dict.fromkeys(["probability", "any_drug_probability"], pl.Float64),
    "is_suggested": pl.Boolean,
}


@dataclass(frozen=True)
class PrescribingTask(Task[StoredModel]):
    # The arguments of `Visits.of`, as relations.
    tables: dict[str, Any]

    name = TASK
    parts = PARTS
    finding_columns = FINDING_COLUMNS
    score_columns = SCORE_COLUMNS

    @classmethod
    def each(
        cls, settings: Settings, connection: duckdb.DuckDBPyConnection, tables: dict[str, Any]
    ) -> Iterator[Self]:
        if settings.prescribing.enabled:
            yield cls(tables)

    def train(self) -> Result[StoredModel]:
        if not self._count("true"):
            return Result("skipped", "The data has no recent visits with a named drug.")
        return training.train(self._visits("is_learnt_from"))

    def reuse(self, stored: StoredModel) -> Result[StoredModel]:
        if not self._count("true"):
            return Result("skipped", "The data has no recent visit.")
        # A stored model learnt from the first patients, so it is judged on the last as well.
        share = min(BATCH_VISITS / max(self._count("is_scored"), 1), 1.0)
        visits = self._visits(f"is_learnt_from or {people_between(1 - share, 1)}")
        return training.reuse(visits, stored)

    def score(self, stored: StoredModel) -> Iterator[pl.DataFrame]:
        visits, history = self._count("is_scored"), self.tables["history"].shape[0]
        batches = min(ceil(max(visits / BATCH_VISITS, history / BATCH_HISTORY_ROWS)), visits)
        for batch in range(batches):
            yield stored.score(self._visits(f"is_scored and hash(visit_id) % {batches} = {batch}"))

    def _count(self, condition: str) -> int:
        return self.tables["rows"].filter(condition).shape[0]

    def _visits(self, condition: str) -> Visits:
        wanted = self.tables["rows"].filter(condition).set_alias("wanted")
        parts = {
            name: table.join(wanted, "provider_id" if name == "habits" else "visit_id", "semi")
            for name, table in self.tables.items()
        }
        return Visits.of(**{name: part.pl() for name, part in parts.items()})
