"""The whole of `wardhouse.yml`."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    ByteSize,
    Field,
    ValidationError,
    WrapValidator,
    model_validator,
)

from wardhouse.settings.base import TaskSection
from wardhouse.settings.care_gaps import CareGaps
from wardhouse.settings.costs import CostSettings
from wardhouse.settings.outcomes import Cohort, Outcome, Outcomes
from wardhouse.settings.patient_cost import PatientCostSettings
from wardhouse.settings.prescribing import PrescribingSettings
from wardhouse.settings.programme import Programme
from wardhouse.settings.programme_effects import Holdout, ProgrammeEffectsSettings
from wardhouse.settings.reading import ReadingSettings
from wardhouse.settings.risk import RiskSettings

LEAST_MEMORY_GB = 3


def _written_date(value: Any) -> Any:
    # Left to pydantic, `2024` would be a count of seconds since 1970.
    try:
        return date.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError("write a date as year-month-day, such as 2024-12-31.") from None


Day = Annotated[date, BeforeValidator(_written_date)]


def _enough_memory(written: Any, parse: Callable[[Any], ByteSize]) -> ByteSize:
    with suppress(ValidationError):
        if (size := parse(written)) >= LEAST_MEMORY_GB * 10**9:
            return size
    raise ValueError(f"give {LEAST_MEMORY_GB}GB or more, with its unit, such as 6GB.")


Memory = Annotated[ByteSize, WrapValidator(_enough_memory)]


class Settings(ReadingSettings):
    as_of: Day | None = Field(
        None,
        description="The date that the data is complete to, and that risks are scored at. "
        "By default, the end of the last complete month.",
    )
    data_start: Day | None = Field(None, description="The date that the data is complete from.")
    max_rejected_share: float = Field(
        0.05, ge=0, le=1, description="The build stops when a larger share of a table is rejected."
    )
    overlapping_files: Literal["once", "add"] | None = Field(
        None,
        description="Whether a line with no id that is in two files counts `once`, or is `add`ed. "
        "Needed only where the files do not settle it.",
    )
    memory_limit: Memory | None = Field(
        None, description="The memory that a build keeps within, such as 6GB, by using the disk."
    )
    currency: str | None = Field(
        None,
        max_length=12,
        description="Shown beside money, such as USD or €. Nothing is converted.",
    )
    code_tables: dict[str, str] = Field(
        {},
        description="Newer or national code tables: by a table's name, a file of rows to lay over "
        "it, relative to the input folder.",
    )
    costs: CostSettings = Field(
        CostSettings(), description="The analysis of stays' costs, or false."
    )
    cohort: Cohort = Field(Cohort(), description="Who is learnt from and scored.")
    outcomes: Outcomes = Field(
        {}, validate_default=True, description="What to predict beside admission and readmission."
    )
    care_gaps: CareGaps = Field(
        {}, validate_default=True, description="Care that is due, beside the three shipped gaps."
    )
    risk: RiskSettings = Field(RiskSettings(), description="How risk models are trained and used.")
    patient_cost: PatientCostSettings = Field(
        PatientCostSettings(), description="The prediction of next year's cost, or false."
    )
    programme: Programme | None = Field(None, description="A programme to choose patients for.")
    programme_effects: ProgrammeEffectsSettings = Field(
        ProgrammeEffectsSettings(), description="The measuring of enrolments' effects, or false."
    )
    holdout: Holdout = Field(
        Holdout(), description="Patients left off the worklist at random, to make a trial of it."
    )
    prescribing: PrescribingSettings = Field(
        PrescribingSettings(), description="The prediction of each visit's drugs, or false."
    )

    @model_validator(mode="after")
    def _period_runs_forward(self) -> Self:
        if self.as_of and self.data_start and self.data_start > self.as_of:
            raise ValueError("data_start is after as_of. Correct one of them.")
        return self

    @model_validator(mode="after")
    def _tasks_have_their_own_names(self) -> Self:
        for task in self.outcomes.keys() & self.task_sections.keys():
            raise ValueError(f"outcomes: the name '{task}' is taken. Choose another.")
        return self

    @property
    def list_files(self) -> list[str]:
        """The files that are read beside the tables, as paths from the input folder."""
        return [file for file in (self.prescribing.drug_list, *self.code_tables.values()) if file]

    @property
    def task_sections(self) -> dict[str, tuple[str, TaskSection]]:
        """By task, the key and the content of its section. The outcomes share theirs."""
        return {part.task: (key, part) for key, part in self if isinstance(part, TaskSection)}

    def model_sections(self, task: str) -> set[str]:
        """The keys that are stored with a task's model. An outcome's also recall what was off."""
        keys = {name: key for name, (key, _) in self.task_sections.items()}
        own = {keys[task]} if task in keys else {"cohort", "outcomes", "risk", *keys.values()}
        return own | {"code_tables"}

    @property
    def active_outcomes(self) -> dict[str, Outcome]:
        return {name: outcome for name, outcome in self.outcomes.items() if outcome}

    def risk_of(self, name: str) -> RiskSettings:
        """The `risk` section, with the outcome's own learner if it names one."""
        outcome = self.active_outcomes[name]
        own = {"learner": outcome.learner, "options": outcome.options} if outcome.learner else {}
        return self.risk.model_copy(update=own)

    def definition_of(self, name: str) -> tuple[object, ...]:
        """What an outcome's probabilities are probabilities of."""
        if not (outcome := self.active_outcomes.get(name)):
            return ()
        parts = self.cohort, outcome.eligible, outcome.event
        return outcome.horizon_months, *(part.model_dump() for part in parts)
