"""Settings of the prediction of next year's cost."""

from typing import Any

from pydantic import Field

from wardhouse.settings.base import TaskSection
from wardhouse.settings.uncertain import Number

TASK = "patient_cost"


class PatientCostSettings(TaskSection):
    task = TASK
    enabled: bool = Field(default=True, description="`patient_cost: false` turns the task off.")
    trend: Number | None = Field(
        default=None,
        gt=-1,
        lt=1,
        description="The yearly rise in a member's cost to allow for, such as 6%. By default it "
        "is estimated from the data.",
    )
    r2_cap: Number = Field(
        default=250_000,
        gt=0,
        description="Costs are capped at this for `r2_capped`, and only there.",
    )

    def sql_columns(self, has_stored_model: bool) -> dict[str, Any]:
        return {"predicts_patient_cost": self.enabled}
