"""How each learner is stored, for any task whose model holds one."""

from wardhouse.learners.amounts import RidgeAmount, TweedieTrees
from wardhouse.learners.averaged import Averaged
from wardhouse.learners.cloglog import ComplementaryLogLog
from wardhouse.learners.design import LinearDesign
from wardhouse.learners.lasso import Lasso
from wardhouse.learners.linear import Logistic
from wardhouse.learners.network import Network
from wardhouse.learners.trees import BoostedTrees, Forest
from wardhouse.storage.artifacts import Part

_LINEAR = "age_and_sex n_features_in_ design_ centre_ coef_ intercept_"
LEARNER_PARTS = (
    Part(
        "learner.xgboost",
        BoostedTrees,
        "rounds depth learning_rate min_gain random_state n_features_in_ classes_ booster_",
    ),
    Part(
        "learner.forest",
        Forest,
        "trees features_per_split node_size sample_fraction depth random_state "
        "n_features_in_ classes_ floor_ booster_",
    ),
    Part("learner.logistic", Logistic, f"ridge tol classes_ {_LINEAR}"),
    Part("learner.cloglog", ComplementaryLogLog, f"ridge tol classes_ {_LINEAR}"),
    Part("learner.lasso", Lasso, f"penalty tol warm_start classes_ spread_ {_LINEAR}"),
    Part(
        "learner.averaging",
        Averaged,
        f"max_optional weighting penalty measurements classes_ {_LINEAR}",
    ),
    Part(
        "learner.network",
        Network,
        "widths l2 batch_size epochs learning_rate age_and_sex random_state "
        "n_features_in_ classes_ design_ centre_ weights_ biases_",
    ),
    Part(
        "learner.design",
        LinearDesign,
        "age_and_sex low_ high_ log_unit_ mean_ scale_ valued_ flagged_",
    ),
    Part("learner.ridge", RidgeAmount, f"ridge amounts modifier unit_ {_LINEAR}"),
    Part(
        "learner.tweedie",
        TweedieTrees,
        "rounds depth learning_rate power random_state n_features_in_ unit_ booster_",
    ),
)
