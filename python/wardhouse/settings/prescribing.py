"""Settings of the prescribing task."""

from typing import Any

from pydantic import Field

from wardhouse.settings.base import TaskSection

TASK = "prescribing"


class PrescribingSettings(TaskSection):
    task = TASK
    enabled: bool = Field(default=True, description="`prescribing: false` turns the task off.")
    drug_list: str | None = Field(
        default=None,
        description="A file of product, substance and drug_group that fills in missing levels, "
        "relative to the input folder.",
    )
    max_training_visits: int = Field(
        default=40_000, ge=1000, le=10**7, description="More visits than this are sampled."
    )

    def sql_columns(self, has_stored_model: bool) -> dict[str, Any]:
        return {
            "predicts_drugs": self.enabled,
            "max_training_visits": self.max_training_visits,
            "has_stored_drug_model": has_stored_model,
        }
