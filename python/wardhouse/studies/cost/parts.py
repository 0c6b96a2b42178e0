"""The stays that the study learns from, stops early on, and is tested on."""

from dataclasses import dataclass
from typing import Self

import duckdb
import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.errors import DataError, UsageError
from wardhouse.settings.base import suggestion
from wardhouse.settings.costs import TASK
from wardhouse.tasks.stay_cost.factors import LENGTH_OF_STAY, Vocabulary
from wardhouse.tasks.stay_cost.stays import Stays
from wardhouse.tasks.stay_cost.task import CostTask

# The build's own folds, so that its predictions can be tested on the same stays.
TEST_FOLD, STOPPING_FOLD = 0, 1
MIN_STAYS = 150


@dataclass(frozen=True)
class Problem:
    """`X` has the factors' levels, bands and numbers. The rest are positions of its rows."""

    X: sparse.csr_array
    y: np.ndarray
    train: np.ndarray
    stop: np.ndarray
    test: np.ndarray

    def thinned(self, most: int) -> Self:
        def keep(rows: np.ndarray, count: int) -> np.ndarray:
            return rows[np.linspace(0, rows.size - 1, min(rows.size, count)).astype(int)]

        return type(self)(
            self.X, self.y, keep(self.train, most), keep(self.stop, most // 3), self.test
        )


@dataclass(frozen=True)
class Parts:
    stays: Stays
    vocabulary: Vocabulary
    # For each stay: the build's typical_cost and expected_cost, and its nearest cluster.
    built: pl.DataFrame
    disease: str

    @classmethod
    def read(cls, connection: duckdb.DuckDBPyConnection, disease: str | None) -> Self:
        sizes = dict(
            connection.sql(
                "select disease, sum(stays) from ml.cost_clusters group by disease "
                f"having sum(stays) >= {MIN_STAYS} order by sum(stays) desc, disease"
            ).fetchall()
        )
        if not sizes:
            raise DataError(
                f"The study needs a clustered disease with {MIN_STAYS} stays, and the warehouse "
                "has none. See marts.diseases, and the stay_cost row of ml.tasks."
            )
        if disease is not None and disease not in sizes:
            raise UsageError(
                f"'{disease}' is not a clustered disease with {MIN_STAYS} stays. "
                + suggestion(disease, sizes)
            )
        stays = Stays.read(connection, "marts.stays", "marts.stay_factors")
        built = connection.sql("""
            select typical_cost::double as typical, expected_cost::double as expected, cluster
            from scores.stay_costs
            left join (from scores.stay_clusters where is_nearest) using (visit_id)
            order by visit_id
        """).pl()
        stored = connection.sql("select artifact from ml.models where task = ?", params=[TASK])
        vocabulary = CostTask.load(stored.fetchall()[0][0]).model.vocabulary
        return cls(stays, vocabulary, built, disease or next(iter(sizes)))

    def clusters(self, with_length_of_stay: bool) -> Problem:
        is_own = (self.stays.rows["disease"] == self.disease).to_numpy()
        without = () if with_length_of_stay else (LENGTH_OF_STAY,)
        return self._problem(self.built["cluster"].fill_null(0).to_numpy(), is_own, without)

    def log_cost(self) -> Problem:
        return self._problem(np.log(self.stays.cost), np.ones(len(self.stays), bool), ())

    def _problem(self, y: np.ndarray, is_own: np.ndarray, without: tuple[str, ...]) -> Problem:
        vocabulary, fold = self.vocabulary, self.stays.fold
        is_test, is_stop = fold == TEST_FOLD, fold == STOPPING_FOLD
        train, stop, test = (
            np.flatnonzero(is_own & part) for part in (~is_test & ~is_stop, is_stop, is_test)
        )
        if not (train.size and stop.size and test.size):
            raise DataError(f"The stays of {self.disease} belong to too few patients to split.")
        # The build's crossed columns are left out: finding those is the learners' job.
        plain = len(vocabulary.indicators) + len(vocabulary.numbers)
        X = vocabulary.design(self.stays).X[:, :plain]
        factors = np.array(vocabulary.factors)[vocabulary.factor_of_column[:plain]]
        is_kept = ~np.isin(factors, without) & (abs(X[train]).sum(axis=0) > 0)
        X = X[:, np.flatnonzero(is_kept)].astype(np.float32)
        X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
        return Problem(X, y, train, stop, test)
