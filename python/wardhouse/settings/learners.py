"""The learners that a setting can name, and the hyperparameters that it can give each."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, Literal

from wardhouse.parameters import (
    AT_LEAST_ZERO,
    COUNT,
    NONE,
    POSITIVE,
    SHARE,
    WHOLE_NUMBER,
    Constraints,
    check_parameters,
    list_of,
    number,
    one_of,
)
from wardhouse.settings.base import suggestion

LearnerName = Literal[
    "ensemble", "xgboost", "logistic", "cloglog", "lasso", "network", "forest", "averaging"
]
HYPERPARAMETERS: dict[str, Constraints] = {
    "averaging": {
        "weighting": one_of("optimal", "smoothed"),
        "penalty": one_of("aic", "bic"),
        "max_optional": number("a whole number from 1 to 16", lambda n: 1 <= n <= 16, Integral),
    },
    "xgboost": {
        "rounds": COUNT,
        "depth": COUNT,
        "learning_rate": SHARE | NONE,
        "min_gain": AT_LEAST_ZERO,
        "random_state": WHOLE_NUMBER,
    },
    "logistic": {"ridge": AT_LEAST_ZERO, "tol": POSITIVE},
    "cloglog": {"ridge": AT_LEAST_ZERO, "tol": POSITIVE},
    "lasso": {"penalty": POSITIVE, "tol": POSITIVE},
    "network": {
        "widths": COUNT | list_of(COUNT),
        "l2": AT_LEAST_ZERO | list_of(AT_LEAST_ZERO),
        "batch_size": COUNT,
        "epochs": COUNT | NONE,
        "learning_rate": SHARE,
        "random_state": WHOLE_NUMBER,
    },
    "forest": {
        "trees": COUNT,
        "features_per_split": COUNT | SHARE,
        "node_size": COUNT,
        "sample_fraction": SHARE,
        "depth": WHOLE_NUMBER,
        "random_state": WHOLE_NUMBER,
    },
}


def check_options(learner: str, options: Mapping[str, Any]) -> None:
    """Raise ValueError, in words for a settings file, unless the learner takes these options."""
    if not options:
        return
    if learner not in HYPERPARAMETERS:
        raise ValueError(f"the {learner} takes no options. Choose one learner, or remove them.")
    known = HYPERPARAMETERS[learner]
    for key in options.keys() - known.keys():
        raise ValueError(f"{learner} has no option '{key}'. {suggestion(key, known)}")
    check_parameters(options, known)
    if "l2" in options:
        layers = len(listed(options.get("widths", 1))) + 1
        if len(listed(options["l2"])) not in (1, layers):
            raise ValueError(
                f"l2 must be one number, or {layers}: one for each hidden layer and one for the "
                "output."
            )


def listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
