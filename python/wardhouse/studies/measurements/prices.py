"""The file that prices measurements and wrong decisions."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from wardhouse.settings.base import Names, Section
from wardhouse.settings.uncertain import Number


class Measurement(Section):
    price: Number = Field(ge=0)
    # By default, the feature of the measurement's own name.
    features: Names = Field(default=[])
    only_when_recorded: bool = False


def _spelled_out(given: Any) -> Any:
    return given if isinstance(given, dict) else {"price": given}


class Prices(Section):
    outcome: str = "admission"
    cost_of_a_miss: Number = Field(gt=0)
    cost_of_a_false_alarm: Number = Field(gt=0)
    free: Names = Field(default=[])
    measurements: dict[str, Annotated[Measurement, BeforeValidator(_spelled_out)]] = Field(
        min_length=1, max_length=30
    )
    # How to read a table file; as the flags of `wardhouse average`.
    event: Names = Field(default=[])
    categories: Names = Field(default=[])
    missing: Names = Field(default=[])
    zero_is_missing: Names = Field(default=[])

    @property
    def threshold(self) -> float:
        """Above this risk, acting costs less than not acting."""
        return self.cost_of_a_false_alarm / (self.cost_of_a_false_alarm + self.cost_of_a_miss)

    def features_of(self, name: str) -> list[str]:
        return self.measurements[name].features or [name]
