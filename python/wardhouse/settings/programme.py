"""A programme that the user is thinking of offering to patients at risk."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, WrapValidator, field_validator, model_validator

from wardhouse.errors import UsageError
from wardhouse.settings.base import Section, suggestion
from wardhouse.settings.outcomes import READMISSION, Event, Outcome
from wardhouse.settings.uncertain import Number, Uncertain

# A distribution may stray out of range this rarely.
STRAY = 0.001
MEASURED: Final = "measured"
ASSUMED = "your assumption"
# The events whose effect ml.programme_effects measures.
_MEASURED_EVENTS = {
    "admission": Event(setting="inpatient"),
    "emergency": Event(setting="emergency"),
}


def _measured_or_given(given: Any, _: Any) -> Any:
    # Left to pydantic, a slip would be reported once for each side of the union.
    return given if given == MEASURED else Uncertain.model_validate(given)


class Programme(Section):
    name: str = Field(default="programme", description="What to call it.")
    outcome: str = Field(default="admission", description="The outcome that it prevents.")
    cost_per_patient: Uncertain = Field(description="Of enrolling one patient for the horizon.")
    effect: Annotated[Uncertain | Literal["measured"], WrapValidator(_measured_or_given)] = Field(
        description="The share of events that it prevents: your assumption, or `measured` to take "
        "it from the enrolments table."
    )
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
    def _is_a_share(cls, effect: Uncertain | str) -> Uncertain | str:
        if isinstance(effect, str):
            return effect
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

    def measured_outcome(self, outcomes: Mapping[str, Outcome]) -> str | None:
        """Its outcome's name in ml.programme_effects, if it has one."""
        event = outcomes[self.outcome].event
        return next((name for name, own in _MEASURED_EVENTS.items() if own == event), None)

    def require_its_outcome(self, outcomes: Mapping[str, Outcome]) -> None:
        """Checked apart from the rest, since --models may bring outcomes of its own."""
        usable = outcomes.keys() - {READMISSION}
        if self.outcome not in usable:
            raise UsageError(
                f"programme.outcome in the settings: '{self.outcome}' is not scored in "
                "scores.patient_risk. Add it under `outcomes`, or name another. "
                + (suggestion(self.outcome, usable) if usable else "")
            )
        if self.effect == MEASURED and not self.measured_outcome(outcomes):
            raise UsageError(
                f"programme.effect in the settings: effects are measured on all admissions and on "
                f"all emergency visits, and '{self.outcome}' is neither. Give the effect on it."
            )
        if self.event_cost is None and not outcomes[self.outcome].event.setting:
            raise UsageError(
                f"programme.event_cost in the settings: '{self.outcome}' is not a kind of "
                "encounter, so the data does not say what one costs. Give its cost."
            )
