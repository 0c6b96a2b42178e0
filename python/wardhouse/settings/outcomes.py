"""What to predict, and for whom."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from wardhouse.settings.base import Names, Section
from wardhouse.settings.definitions import changes_by_name, laid_over, shipped_definitions
from wardhouse.settings.learners import LearnerName, check_options
from wardhouse.settings.risk import Options

READMISSION = "readmission"
ON_BY_DEFAULT = ("admission", READMISSION)
_OBSTETRIC_DIAGNOSIS = re.compile(r"(icd\d+:)?(O|Z3[4-9A]|6[4-7]|V2[2-47])")
_OBSTETRIC_PROCEDURE = re.compile(r"(icd10:)?10[A-Z]|(icd9:)?7[2-5]\d{0,2}$|(\w+:)?59\d{3}$")


def _bare_codes(codes: list[str]) -> list[str]:
    """As staging writes them. A code may name its system first: `icd9:V42`."""
    bare = []
    for code in codes:
        system, colon, prefix = code.rpartition(":")
        if not re.fullmatch(r"\w+", prefix := re.sub("[. ]", "", prefix).upper()):
            raise ValueError(f"'{code}' is not a code. List each by its start, as in [E10, E11].")
        system = re.sub(r"(?<=\d)(cm|pcs)$", "", re.sub("[-_ ]", "", system).lower())
        bare.append(re.sub("^(cpt|hcpcs).*", "hcpcs", system) + colon + prefix)
    return bare


Codes = Annotated[Names, AfterValidator(_bare_codes)]


class Patients(Section):
    min_age: int = Field(default=0, ge=0, le=150, description="The youngest age at the cut-off.")
    max_age: int | None = Field(
        default=None, ge=0, le=200, description="The oldest age at the cut-off."
    )
    diagnoses: Codes = Field(default=[], description="Only patients who have had one of these.")
    without_diagnoses: Codes = Field(default=[], description="Only those who have had none.")

    @model_validator(mode="after")
    def _ages_in_order(self) -> Self:
        if self.max_age is not None and self.max_age < self.min_age:
            raise ValueError("max_age is below min_age. Correct one of them.")
        return self


class Cohort(Patients):
    min_cover_months: int = Field(
        default=0, ge=0, le=12, description="Months of cover needed in the year before the cut-off."
    )


class Event(Section):
    """Every key that is given must hold, in one encounter."""

    setting: Literal["outpatient", "emergency", "inpatient", "other"] | None = Field(
        default=None, description="An encounter in this setting starts."
    )
    admission_type: Literal["planned", "unplanned", "birth"] | None = Field(
        default=None, description="With `setting`: only encounters of this type."
    )
    avoidable: bool = Field(
        default=False, description="With `setting: inpatient`: only stays that meet a PQI."
    )
    diagnoses: Codes = Field(default=[], description="One of these codes is recorded.")
    main_diagnoses: Codes = Field(default=[], description="One of these is recorded at rank 1.")
    procedures: Codes = Field(default=[], description="One of these procedures is done or billed.")
    without_diagnoses: Codes = Field(default=[], description="The encounter has none of these.")
    without_procedures: Codes = Field(default=[], description="Nor any of these procedures.")
    death: bool = Field(default=False, description="The patient dies.")
    cost_percentile: float | None = Field(
        default=None, gt=0, lt=100, description="The horizon's cost is above this percentile."
    )

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        is_care = self.setting or self.diagnoses or self.main_diagnoses or self.procedures
        if sum(map(bool, [is_care, self.death, self.cost_percentile])) != 1:
            raise ValueError(
                "give exactly one of death, cost_percentile, and care: any of setting, diagnoses, "
                "main_diagnoses and procedures."
            )
        if (self.without_diagnoses or self.without_procedures) and not is_care:
            raise ValueError("only care can be excluded. To leave out patients, use `eligible`.")
        if self.admission_type and not self.setting:
            raise ValueError("admission_type needs a setting. Add `setting: inpatient`.")
        if self.avoidable and self.setting != "inpatient":
            raise ValueError("only a stay is avoidable. Add `setting: inpatient`.")
        return self

    @property
    def is_obstetric(self) -> bool:
        """Whether it asks for childbirth, which then cannot be set apart from it."""
        return (
            self.admission_type == "birth"
            or any(map(_OBSTETRIC_DIAGNOSIS.match, self.diagnoses + self.main_diagnoses))
            or any(map(_OBSTETRIC_PROCEDURE.match, self.procedures))
        )


class Outcome(Section):
    event: Event = Field(description="What counts as the outcome.")
    horizon_months: int = Field(default=12, ge=1, le=240, description="How far ahead to look.")
    eligible: Cohort = Field(default=Cohort(), description="Who is at risk, within `cohort`.")
    washout_months: int = Field(
        default=12,
        ge=0,
        le=12,
        description="For the onset of a diagnosis, the months of cover in the year before a "
        "cut-off that it takes to be learnt from.",
    )
    learner: LearnerName | None = Field(default=None, description="Instead of `risk.learner`.")
    options: Options = Field(default={}, description="That learner's own parameters.")

    @model_validator(mode="after")
    def _options_belong_to_the_learner(self) -> Self:
        if self.options and not self.learner:
            raise ValueError("options belong to a learner. Name it beside them.")
        check_options(self.learner or "", self.options)
        return self

    def is_onset(self, cohort: Cohort) -> bool:
        """Whether the event is a diagnosis that those at risk must not have had."""
        events, excluded = (
            [code.rpartition(":")[2] for code in codes]
            for codes in (
                self.event.diagnoses + self.event.main_diagnoses,
                cohort.without_diagnoses + self.eligible.without_diagnoses,
            )
        )
        return any(a.startswith(b) or b.startswith(a) for a in events for b in excluded)


def _spelled_out(given: Any) -> Any:
    shipped = shipped_definitions("outcomes.yml")
    named = changes_by_name(given, shipped, ON_BY_DEFAULT, noun="outcome", needs="event")
    if not isinstance(named, dict):
        return named
    if str((named[READMISSION] or {}).get("horizon_months", 1)) != "1":
        raise ValueError("readmission is always within 30 days. Remove horizon_months.")
    for name, changes in named.items():
        if changes and "learner" in changes:
            shipped.get(name, {}).pop("options", None)
    return laid_over(shipped, named)


# None marks an outcome that is switched off.
Outcomes = Annotated[dict[str, Outcome | None], BeforeValidator(_spelled_out)]
