"""Care that is due: to whom, what, and how often."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from wardhouse.settings.base import Names, Section
from wardhouse.settings.definitions import (
    changes_by_name,
    is_off,
    is_on,
    laid_over,
    shipped_definitions,
)
from wardhouse.settings.outcomes import Codes, Patients


class Eligible(Patients):
    sex: Literal["female", "male"] | None = Field(default=None, description="Only this sex.")
    without_procedures: Codes = Field(
        default=[], description="Only those who have had none of these procedures."
    )


class Due(Section):
    procedures: Codes = Field(default=[], description="One of these codes is done or billed.")
    measurements: Names = Field(
        default=[], description="Or a measurement is taken whose name has one of these phrases."
    )

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.procedures or self.measurements):
            raise ValueError("give procedures, measurements or both.")
        if not all(any(map(str.isalnum, words)) for words in self.measurements):
            raise ValueError("a measurement has no name. Give words of it, such as hba1c.")
        return self


class CareGap(Section):
    description: str | None = Field(default=None, description="What the worklist calls it.")
    eligible: Eligible = Field(default=Eligible(), description="Who should have it.")
    due: Due = Field(description="What closes the gap.")
    every_months: int = Field(default=12, ge=1, le=240, description="How often it is due.")


def _spelled_out(given: Any) -> Any:
    shipped = shipped_definitions("care_gaps.yml")
    if isinstance(given, str | bool) and (is_on(given) or is_off(given)):
        given = dict.fromkeys(shipped, given)
    named = changes_by_name(given, shipped, shipped, noun="care gap", needs="due")
    return laid_over(shipped, named) if isinstance(named, dict) else named


# None marks a gap that is switched off.
CareGaps = Annotated[dict[str, CareGap | None], BeforeValidator(_spelled_out)]
