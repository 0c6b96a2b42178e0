"""A trained cost model with all that is needed to use it on other data."""

from dataclasses import dataclass

import numpy as np

from wardhouse.cost.calibration import Bounds, Smearing
from wardhouse.cost.fuzzy import FuzzyCMeans
from wardhouse.cost.ridge import Line
from wardhouse.storage import artifacts
from wardhouse.tasks.stay_cost.clusters import Clusters
from wardhouse.tasks.stay_cost.factors import Number, Vocabulary
from wardhouse.tasks.stay_cost.model import CostModel, FoldCalibration, Groups
from wardhouse.tasks.stay_cost.regression import Composition, FoldFit, LogCost


@dataclass(frozen=True)
class StoredModel:
    model: CostModel
    # By disease.
    clusters: dict[str, Clusters]
    # The scores of ordinary bills, which new ones are held against.
    ordinary_totals: np.ndarray
    ordinary_shares: np.ndarray
    # For each factor, its share of the contributions, and the share of stays that had it.
    weights: np.ndarray
    recorded: np.ndarray
    # Fingerprints of the training stays, which an external validation must leave out.
    trained_on: np.ndarray


def load_costs(artifact: bytes) -> StoredModel:
    regressions = [FoldFit, LogCost, Composition, Line, Vocabulary, Number]
    calibration = [FoldCalibration, Groups, Bounds, Smearing]
    parts = [StoredModel, CostModel, Clusters, FuzzyCMeans, *regressions, *calibration]
    return artifacts.load_model(artifact, parts)
