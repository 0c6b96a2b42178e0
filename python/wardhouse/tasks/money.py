"""Learn an amount of money from the feature marts."""

import numpy as np

from wardhouse.learners.amount_blend import AmountBlend
from wardhouse.learners.examples import Examples
from wardhouse.tasks.features import SUMMARY, Feature


def money_columns(features: list[Feature]) -> tuple[int, ...]:
    return tuple(
        column
        for column, (family, name) in enumerate(features)
        if family == "cost_category"
        or (family == SUMMARY and {"cost", "copay"} & set(name.split("_")))
    )


def fit_blend(examples: Examples, features: list[Feature]) -> tuple[AmountBlend, np.ndarray]:
    """Costs that were spread over the year come again, and those of one month seldom do."""
    age, sex, months = (
        features.index(Feature(SUMMARY, name)) for name in ("age", "is_female", "active_months_12m")
    )
    money = money_columns(features)
    return AmountBlend.fit(examples, age_and_sex=(age, sex), amounts=money, modifier=months)
