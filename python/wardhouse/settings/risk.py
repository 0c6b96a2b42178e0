"""Settings of the risk models."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from wardhouse.settings.base import Section
from wardhouse.settings.learners import LearnerName, check_options

DEFAULT_WORKLIST = "5%"


def _count_or_percentage(text: str) -> str:
    text = text.replace(" ", "")
    is_percentage = re.fullmatch(r"[0-9]+(\.[0-9]+)?%", text) and 0 < float(text[:-1]) <= 100
    if not (is_percentage or re.fullmatch("[1-9][0-9]*", text)):
        raise ValueError("give a number of patients, such as 500, or a percentage, such as 5%.")
    return text


def _number(text: Any) -> Any:
    """`1` is a count and `1.0` a share, which pydantic's own coercion would not tell apart."""
    if isinstance(text, list):
        return [_number(item) for item in text]
    if not isinstance(text, str):
        return text
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


Options = dict[str, Annotated[Any, BeforeValidator(_number)]]


class RiskSettings(Section):
    learner: LearnerName = Field(default="ensemble", description="The kind of model.")
    options: Options = Field(default={}, description="The learner's own parameters.")
    training_years: int = Field(
        default=5, ge=1, le=50, description="How many of the latest labelled years to learn from."
    )
    max_missed_share: float = Field(
        default=0.05, gt=0, lt=1, description="The share of events that the threshold may miss."
    )
    confidence: float = Field(
        default=0.95, ge=0.5, lt=1, description="How sure it must be that the threshold keeps that."
    )
    capacity: Annotated[str, AfterValidator(_count_or_percentage)] | None = Field(
        default=None,
        description="The size of the worklist, such as 500 or 2%, instead of 5%. That many are "
        "then flagged too, instead of by threshold.",
    )

    @model_validator(mode="after")
    def _options_belong_to_the_learner(self) -> Self:
        check_options(self.learner, self.options)
        return self

    def capacity_share(self, population: int) -> float:
        """The share of patients on the worklist."""
        text = self.capacity or DEFAULT_WORKLIST
        if text.endswith("%"):
            return float(text[:-1]) / 100
        return min(int(text) / max(population, 1), 1.0)
