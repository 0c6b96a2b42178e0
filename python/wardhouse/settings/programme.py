"""A programme that the user is thinking of offering to patients at risk."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field, field_validator, model_validator

from wardhouse.errors import UsageError
from wardhouse.settings.base import Section, suggestion
from wardhouse.settings.outcomes import READMISSION, Outcome
from wardhouse.settings.uncertain import Number, Uncertain

# A distribution may stray out of range this rarely.
STRAY = 0.001


class Programme(Section):
    name: str = Field(default="programme", description="What to call it.")
    outcome: str = Field(default="admission", description="The outcome that it prevents.")
    cost_per_patient: Uncertain = Field(description="Of enrolling one patient for the horizon.")
    effect: Uncertain = Field(description="The share of events that it prevents. Your assumption.")
    event_cost: Uncertain | None = Field(
        default=None,
        description="What the outcome costs, for everyone alike. By default, each patient's own "
        "expected cost, from the data.",
    )
    budget: Number | None = Field(default=None, ge=0, description="The most to spend on it.")
    qalys_lost: Uncertain | None = Field(default=None, description="QALYs that one event takes.")
    willingness_to_pay: Number | None = Field(default=None, ge=0, description="For one QALY.")

    @field_validator("effect")
    @classmethod
    def _is_a_share(cls, effect: Uncertain) -> Uncertain:
        if effect.quantile(STRAY) < -1 or effect.quantile(1 - STRAY) > 1:
            raise ValueError("give the share of events prevented, as 0.2 or 20%; it is at most 1.")
        return effect

    @field_validator("cost_per_patient", "event_cost", "qalys_lost")
    @classmethod
    def _is_not_negative(cls, amount: Uncertain | None) -> Uncertain | None:
        if amount and amount.quantile(STRAY) < 0:
            raise ValueError("this cannot be negative. If it is uncertain, make it lognormal.")
        return amount

    @model_validator(mode="after")
    def _qalys_have_a_price(self) -> Self:
        if (self.qalys_lost is None) != (self.willingness_to_pay is None):
            raise ValueError("give both qalys_lost and willingness_to_pay, or neither.")
        return self

    def require_its_outcome(self, outcomes: Mapping[str, Outcome]) -> None:
        """Checked apart from the rest, since --models may bring outcomes of its own."""
        usable = outcomes.keys() - {READMISSION}
        if self.outcome not in usable:
            raise UsageError(
                f"programme.outcome in the settings: '{self.outcome}' is not scored in "
                "scores.patient_risk. Add it under `outcomes`, or name another. "
                + (suggestion(self.outcome, usable) if usable else "")
            )
        if self.event_cost is None and not outcomes[self.outcome].event.setting:
            raise UsageError(
                f"programme.event_cost in the settings: '{self.outcome}' is not a kind of "
                "encounter, so the data does not say what one costs. Give its cost."
            )
