"""Settings of the measuring of programmes' effects, and of a trial that would measure one."""

from typing import Any

from pydantic import Field, model_validator

from wardhouse.settings.base import Section, TaskSection
from wardhouse.settings.uncertain import Number

TASK = "programme_effects"


class ProgrammeEffectsSettings(TaskSection):
    task = TASK
    enabled: bool = Field(
        default=True, description="`programme_effects: false` turns the task off."
    )

    def sql_columns(self, has_stored_model: bool) -> dict[str, Any]:
        return {"measures_programmes": self.enabled}


class Holdout(Section):
    share: Number = Field(
        default=0,
        ge=0,
        le=0.5,
        description="Of patients to hold out; `holdout: 20%` is short for it.",
    )
    seed: int = Field(default=0, ge=0, lt=2**31, description="Another seed draws other patients.")

    @model_validator(mode="before")
    @classmethod
    def _a_bare_number_is_the_share(cls, given: Any) -> Any:
        return {"share": given} if isinstance(given, str | int | float) else given
