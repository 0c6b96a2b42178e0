"""From stays to findings: train a model or take a stored one, then score, cluster and explain."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import duckdb
import numpy as np
import polars as pl

from wardhouse.cost.flags import ordinary_scores
from wardhouse.model_checks.scores import check_cost_tails
from wardhouse.rows import rows_of
from wardhouse.settings import Settings
from wardhouse.settings.costs import TASK, CostSettings
from wardhouse.tasks.protocol import MAX_MISSING_IMPORTANCE, ModelRecord, Result, Task
from wardhouse.tasks.stay_cost.assessment import MODEL, assess
from wardhouse.tasks.stay_cost.clusters import Clusters, measures
from wardhouse.tasks.stay_cost.drivers import Drivers
from wardhouse.tasks.stay_cost.factors import Vocabulary
from wardhouse.tasks.stay_cost.model import CostModel, Prediction
from wardhouse.tasks.stay_cost.monitoring import (
    bill_like_factors,
    calibration_warnings,
    missing_factors,
    recorded_shares,
    unknown_levels,
)
from wardhouse.tasks.stay_cost.scoring import (
    SCORE_COLUMNS,
    flag_summary,
    scores_table,
    with_memberships,
)
from wardhouse.tasks.stay_cost.stays import FOLDS, SHARES, Stays
from wardhouse.tasks.stay_cost.stored import PARTS, StoredModel

MIN_PATIENTS_TO_TRAIN = 100
MIN_TO_VALIDATE = 30
EVERY_DISEASE = "(all)"

FINDING_COLUMNS = {
    "clusters": rows_of(
        **dict.fromkeys(["disease", "profile"], pl.String),
        **dict.fromkeys(["cluster", "stays"], pl.Int64),
        **dict.fromkeys(["mean_membership", "median_cost", "median_length_of_stay"], pl.Float64),
        **dict.fromkeys(["xie_beni", *SHARES], pl.Float64),
    ),
    "flags": rows_of(
        **dict.fromkeys(["stays", "flagged", "flagged_by_chance", "beyond_chance"], pl.Int64),
        **dict.fromkeys(["excess_amount", "padding_found_50", "padding_found_80"], pl.Float64),
    ),
    "drivers": rows_of(
        **dict.fromkeys(["disease_group", "kind", "name", "factor_group", "direction"], pl.String),
        **dict.fromkeys(["dearest_level", "cheapest_level"], pl.String),
        **dict.fromkeys(["contribution_weight", "membership_association"], pl.Float64),
        **dict.fromkeys(["membership_weight", "mean_effect"], pl.Float64),
        **dict.fromkeys(["dearest_effect", "cheapest_effect"], pl.Float64),
    ),
}


@dataclass(frozen=True)
class CostTask(Task[StoredModel]):
    stays: Stays
    settings: CostSettings

    name = TASK
    parts = PARTS
    finding_columns = FINDING_COLUMNS
    score_columns = SCORE_COLUMNS
    checked_quantity = "costs"

    @classmethod
    def each(
        cls, settings: Settings, connection: duckdb.DuckDBPyConnection, tables: dict[str, Any]
    ) -> Iterator[Self]:
        if settings.costs.enabled:
            queries = (f"({tables[name].sql_query()})" for name in ("stays", "factors"))
            with connection.cursor() as cursor:
                stays = Stays.read(cursor, *queries)
            yield cls(stays, settings.costs)

    def train(self) -> Result[StoredModel]:
        stays = self.stays
        if np.unique(stays.person).size < MIN_PATIENTS_TO_TRAIN or len(stays.rows_of_folds) < FOLDS:
            return Result(
                "skipped",
                f"It takes {MIN_PATIENTS_TO_TRAIN} patients with an inpatient stay that has a "
                "cost, and the data has fewer.",
            )
        leaks = bill_like_factors(stays, chosen=self.settings.factor_groups)
        vocabulary = Vocabulary.of(stays, without=leaks)
        if not vocabulary.groups:
            return Result("skipped", "The stays differ in nothing that could explain their cost.")
        design = vocabulary.design(stays)
        model, prediction = CostModel.fit(vocabulary, stays, design)
        drivers = Drivers(
            vocabulary, design, model.contributions(stays, design), prediction.expected
        )
        share_scores = prediction.share_score[~np.isnan(prediction.share_score)]
        stored = StoredModel(
            model,
            self._fit_clusters(),
            ordinary_scores(prediction.total_score),
            ordinary_scores(share_scores) if share_scores.size else share_scores,
            drivers.factor_weights(),
            recorded_shares(stays, vocabulary),
            np.unique(stays.fingerprints),
        )
        features = [{"family": group, "name": name} for name, group in vocabulary.groups.items()]
        first, last = stays.rows["start_date"].sort().gather([0, -1])
        record = ModelRecord(MODEL, first, last, features, len(stays))
        message = "No stay is judged by a fit that saw its patient."
        result = Result("trained", message, stored, record)
        result.warnings += [
            f"{name} follows the bill too closely, and was left out. If it is not derived from "
            "the bill, give it a group under `costs.factor_groups`."
            for name in leaks
        ]
        self._evaluate(result, stored, prediction, np.arange(len(stays)), "cross_validation")
        self._describe(result, stored, drivers)
        return result

    def reuse(self, stored: StoredModel) -> Result[StoredModel]:
        stays, model = self.stays, stored.model
        if not len(stays):
            return Result("stored", "The data has no inpatient stay with a cost to score.", stored)
        gone = missing_factors(stays, stored)
        if sum(gone.values()) > MAX_MISSING_IMPORTANCE:
            return Result.lacking(gone)
        design = model.vocabulary.design(stays)
        prediction = model.predict(stays, design)
        unseen = np.flatnonzero(~np.isin(stays.fingerprints, stored.trained_on))
        result = Result("stored", "Scored with a stored model.", stored)
        if unseen.size >= MIN_TO_VALIDATE:
            result.message += " Validated on the stays that it had not seen."
        self._evaluate(result, stored, prediction, unseen, "external")
        result.warnings += unknown_levels(stays, model.vocabulary)
        if gone:
            result.warnings.append(f"This data lacks {', '.join(gone)}, which the model uses.")
        contributions = model.contributions(stays, design)
        self._describe(
            result, stored, Drivers(model.vocabulary, design, contributions, prediction.expected)
        )
        return result

    def score(self, stored: StoredModel) -> list[pl.DataFrame]:
        stays, model = self.stays, stored.model
        if not len(stays):
            return []
        prediction = model.predict(stays, model.vocabulary.design(stays))
        scores = scores_table(stays, stored, prediction, self.settings.false_flag_rate)
        return [with_memberships(scores, stays, stored)]

    def _fit_clusters(self) -> dict[str, Clusters]:
        measured = measures(self.stays)
        fitted = {
            disease: Clusters.fit(measured[rows])
            for disease, rows in self.stays.positions_by("disease").items()
            if rows.size >= self.settings.min_stays
        }
        return {disease: clusters for disease, clusters in fitted.items() if clusters}

    def _evaluate(
        self,
        result: Result,
        stored: StoredModel,
        prediction: Prediction,
        judged: np.ndarray,
        split: str,
    ) -> None:
        rate = self.settings.false_flag_rate
        scores = scores_table(self.stays, stored, prediction, rate)
        result.findings["flags"] = [flag_summary(self.stays, stored, prediction, scores, rate)]
        if judged.size >= MIN_TO_VALIDATE:
            is_outlier = scores["is_outlier"].to_numpy()
            result.metrics = assess(self.stays, prediction, is_outlier, judged, split)
        result.checks += check_cost_tails(_in_cents(self.stays, scores))
        result.warnings += calibration_warnings(stored, result.metrics, self.settings)

    def _describe(self, result: Result, stored: StoredModel, drivers: Drivers) -> None:
        """Add each disease's clusters, and each disease group's drivers."""
        measured, associations, sizes = measures(self.stays), {}, []
        result.findings |= {"clusters": [], "drivers": []}
        for disease, rows in self.stays.positions_by("disease").items():
            if clusters := stored.clusters.get(disease):
                own = clusters.memberships(measured[rows])
                profiles = clusters.profiles(measured[rows], own)
                result.findings["clusters"] += [{"disease": disease, **row} for row in profiles]
                if rows.size >= self.settings.min_stays:
                    associations[disease] = drivers.associations(rows, own)
                    sizes.append(rows.size)
        if associations:
            associations[EVERY_DISEASE] = np.average(list(associations.values()), 0, sizes)
        groups = self.stays.positions_by("disease_group")
        for group, rows in (groups | {EVERY_DISEASE: np.arange(len(self.stays))}).items():
            if rows.size >= self.settings.min_stays:
                table = drivers.table(rows, associations.get(group))
                result.findings["drivers"] += [{"disease_group": group, **row} for row in table]


def _in_cents(stays: Stays, scores: pl.DataFrame) -> pl.DataFrame:
    """As published, so that a fixed tariff lies inside its interval. In order of time."""
    columns = ["visit_id", "start_date", "disease"]
    rows = stays.rows.select(
        *columns, patient_id="person_key", hospital="facility_id", actual_cost="cost"
    )
    costs = scores.select(pl.col("expected_cost", "cost_low", "cost_high").round(2))
    return rows.hstack(costs).sort("start_date", "visit_id")
