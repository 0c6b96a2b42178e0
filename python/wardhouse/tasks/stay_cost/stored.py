"""A trained cost model with all that is needed to use it on other data."""

from dataclasses import dataclass

import numpy as np

from wardhouse.cost.calibration import Bounds, Smearing
from wardhouse.cost.fuzzy import FuzzyCMeans
from wardhouse.cost.network import Network
from wardhouse.cost.ridge import Line
from wardhouse.storage.artifacts import Part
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


PARTS = (
    Part(
        "stay_cost",
        StoredModel,
        "model clusters ordinary_totals ordinary_shares weights recorded trained_on",
    ),
    Part(
        "stay_cost.model", CostModel, "vocabulary fits groups case_mix_groups calibrations margins"
    ),
    Part("stay_cost.vocabulary", Vocabulary, "groups levels numbers pairs slopes"),
    Part("stay_cost.number", Number, "edges low high shift mean scale"),
    Part("stay_cost.fold", FoldFit, "log_cost case_mix case_mix_and_stay composition"),
    Part("stay_cost.log_cost", LogCost, "line trees noise network"),
    Part("stay_cost.network", Network, "hidden_weights hidden_biases weights bias centre"),
    Part("stay_cost.line", Line, "coefficients intercept"),
    Part("stay_cost.composition", Composition, "angles spreads least_spread"),
    Part("stay_cost.groups", Groups, "columns edges hospital_sizes"),
    Part("stay_cost.calibration", FoldCalibration, "bounds smearing case_mix_smearing"),
    Part("stay_cost.bounds", Bounds, "spread least_spread tails"),
    Part("stay_cost.smearing", Smearing, "ratio floor"),
    Part("stay_cost.clusters", Clusters, "mean scale fuzzy"),
    Part(
        "stay_cost.fuzzy",
        FuzzyCMeans,
        "n_clusters fuzziness tol max_iter init n_features_in_ n_iter_ cluster_centers_ "
        "objective_ xie_beni_",
    ),
)
