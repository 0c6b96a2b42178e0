"""The learners that a setting can name."""

from collections.abc import Mapping
from typing import Any

from wardhouse.learners.amounts import RidgeAmount, TweedieTrees
from wardhouse.learners.averaged import Averaged
from wardhouse.learners.base import AmountLearner, BaseLearner, Learner
from wardhouse.learners.cloglog import ComplementaryLogLog
from wardhouse.learners.lasso import Lasso
from wardhouse.learners.linear import Logistic
from wardhouse.learners.network import Network
from wardhouse.learners.trees import BoostedTrees, Forest

LEARNERS: dict[str, type[Learner]] = {
    "averaging": Averaged,
    "xgboost": BoostedTrees,
    "logistic": Logistic,
    "cloglog": ComplementaryLogLog,
    "lasso": Lasso,
    "network": Network,
    "forest": Forest,
}
AMOUNT_LEARNERS: dict[str, type[AmountLearner]] = {"ridge": RidgeAmount, "tweedie": TweedieTrees}

# The default: each member's share of the log-odds.
ENSEMBLE = {"xgboost": 0.5, "logistic": 0.3, "forest": 0.2}


def members_of(name: str) -> dict[str, float]:
    return ENSEMBLE if name == "ensemble" else {name: 1.0}


def make_learner(name: str, offered: Mapping[str, Any], **options: Any) -> BaseLearner:
    """`offered` are facts about the matrix, which a learner takes if it has a use for them."""
    learner = (LEARNERS | AMOUNT_LEARNERS)[name]()
    wanted = {key: value for key, value in offered.items() if key in learner.get_params()}
    return learner.set_params(**wanted | options)
