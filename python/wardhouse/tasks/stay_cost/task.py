"""From stays to findings: train a model or take a stored one, then score, cluster and explain."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from wardhouse.cost.flags import ordinary_scores
from wardhouse.settings.costs import CostSettings
from wardhouse.tasks.stay_cost.assessment import assess
from wardhouse.tasks.stay_cost.clusters import Clusters, measures
from wardhouse.tasks.stay_cost.drivers import Drivers, Row
from wardhouse.tasks.stay_cost.factors import Vocabulary
from wardhouse.tasks.stay_cost.model import CostModel, Prediction
from wardhouse.tasks.stay_cost.monitoring import (
    bill_like_factors,
    calibration_warnings,
    missing_factors,
    recorded_shares,
    unknown_levels,
)
from wardhouse.tasks.stay_cost.scoring import scores_table
from wardhouse.tasks.stay_cost.stays import FOLDS, Stays
from wardhouse.tasks.stay_cost.stored import StoredModel

MIN_PATIENTS_TO_TRAIN = 100
MIN_TO_VALIDATE = 30
# A stored model is refused when new data lacks factors that carry this much of it.
MAX_VANISHED_WEIGHT = 1 / 3
EVERY_DISEASE = "(all)"


@dataclass
class Result:
    status: str
    message: str
    stored: StoredModel | None = None
    warnings: list[str] = field(default_factory=list)
    metrics: list[Row] = field(default_factory=list)
    clusters: list[Row] = field(default_factory=list)
    drivers: list[Row] = field(default_factory=list)
    scores: pl.DataFrame | None = None
    memberships: pl.DataFrame | None = None


@dataclass(frozen=True)
class CostTask:
    stays: Stays
    settings: CostSettings

    def train(self) -> Result:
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
        result = Result("trained", "No stay is judged by a fit that saw its patient.", stored)
        result.warnings += [
            f"{name} follows the bill too closely, and was left out. If it is not derived from "
            "the bill, give it a group under `costs.factor_groups`."
            for name in leaks
        ]
        self._score(result, stored, prediction, np.arange(len(stays)), "cross_validation")
        self._describe(result, stored, drivers)
        return result

    def reuse(self, stored: StoredModel) -> Result:
        stays, model = self.stays, stored.model
        if not len(stays):
            return Result("stored", "The data has no inpatient stay with a cost to score.", stored)
        gone = missing_factors(stays, stored)
        if sum(gone.values()) > MAX_VANISHED_WEIGHT:
            return Result(
                "skipped",
                f"The stored model leans on data that this input lacks ({', '.join(gone)}). "
                "Supply it, or build without --models.",
            )
        design = model.vocabulary.design(stays)
        prediction = model.predict(stays, design)
        unseen = np.flatnonzero(~np.isin(stays.fingerprints, stored.trained_on))
        result = Result("stored", "Scored with a stored model.", stored)
        if unseen.size >= MIN_TO_VALIDATE:
            result.message += " Validated on the stays that it had not seen."
        self._score(result, stored, prediction, unseen, "external")
        result.warnings += unknown_levels(stays, model.vocabulary)
        if gone:
            result.warnings.append(f"This data lacks {', '.join(gone)}, which the model uses.")
        contributions = model.contributions(stays, design)
        self._describe(
            result, stored, Drivers(model.vocabulary, design, contributions, prediction.expected)
        )
        return result

    def _fit_clusters(self) -> dict[str, Clusters]:
        measured = measures(self.stays)
        fitted = {
            disease: Clusters.fit(measured[rows])
            for disease, rows in self.stays.positions_by("disease").items()
            if rows.size >= self.settings.min_stays
        }
        return {disease: clusters for disease, clusters in fitted.items() if clusters}

    def _score(
        self,
        result: Result,
        stored: StoredModel,
        prediction: Prediction,
        judged: np.ndarray,
        split: str,
    ) -> None:
        result.scores = scores_table(self.stays, stored, prediction, self.settings.false_flag_rate)
        if judged.size >= MIN_TO_VALIDATE:
            is_outlier = result.scores["is_outlier"].to_numpy()
            result.metrics = assess(self.stays, prediction, is_outlier, judged, split)
        result.warnings += calibration_warnings(stored, result.metrics, self.settings)

    def _describe(self, result: Result, stored: StoredModel, drivers: Drivers) -> None:
        """Add each disease's clusters, and each disease group's drivers."""
        measured, memberships, associations, sizes = measures(self.stays), [], {}, []
        for disease, rows in self.stays.positions_by("disease").items():
            if clusters := stored.clusters.get(disease):
                own = clusters.memberships(measured[rows])
                memberships.append(_long(self.stays.rows["visit_id"].gather(rows), own))
                profiles = clusters.profiles(measured[rows], own)
                result.clusters += [{"disease": disease, **profile} for profile in profiles]
                if rows.size >= self.settings.min_stays:
                    associations[disease] = drivers.associations(rows, own)
                    sizes.append(rows.size)
        result.memberships = pl.concat(memberships) if memberships else None
        if associations:
            associations[EVERY_DISEASE] = np.average(list(associations.values()), 0, sizes)
        groups = self.stays.positions_by("disease_group")
        for group, rows in (groups | {EVERY_DISEASE: np.arange(len(self.stays))}).items():
            if rows.size >= self.settings.min_stays:
                table = drivers.table(rows, associations.get(group))
                result.drivers += [{"disease_group": group, **row} for row in table]


def _long(visits: pl.Series, memberships: np.ndarray) -> pl.DataFrame:
    stay, cluster = np.indices(memberships.shape).reshape(2, -1)
    return pl.DataFrame(
        {
            "visit_id": visits.gather(stay),
            "cluster": cluster + 1,
            "membership": memberships.ravel(),
            "is_nearest": memberships.argmax(axis=1)[stay] == cluster,
        }
    )
