"""What to predict, and for whom."""

import re
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from ruamel.yaml import YAML

from wardhouse.settings.base import Names, Section, suggestion
from wardhouse.settings.learners import LearnerName, check_options
from wardhouse.settings.risk import Options

READMISSION = "readmission"
ON_BY_DEFAULT = ("admission", READMISSION)


def _bare_codes(codes: list[str]) -> list[str]:
    """As staging writes them. A code may name its system first: `icd9:V42`."""
    bare = []
    for code in codes:
        system, colon, prefix = code.rpartition(":")
        if not re.fullmatch(r"\w+", prefix := re.sub("[. ]", "", prefix).upper()):
            raise ValueError(f"'{code}' is not a code. List each by its start, as in [E10, E11].")
        bare.append(re.sub("[-_ ]", "", system).lower() + colon + prefix)
    return bare


Codes = Annotated[Names, AfterValidator(_bare_codes)]


class Cohort(Section):
    min_age: int = Field(default=0, ge=0, le=150, description="The youngest age at the cut-off.")
    max_age: int | None = Field(
        default=None, ge=0, le=200, description="The oldest age at the cut-off."
    )
    min_cover_months: int = Field(
        default=0, ge=0, le=12, description="Months of cover needed in the year before it."
    )
    diagnoses: Codes = Field(default=[], description="Only patients who have had one of these.")
    without_diagnoses: Codes = Field(default=[], description="Only those who have had none.")

    @model_validator(mode="after")
    def _ages_in_order(self) -> Self:
        if self.max_age is not None and self.max_age < self.min_age:
            raise ValueError("max_age is below min_age. Correct one of them.")
        return self


class Event(Section):
    setting: Literal["outpatient", "emergency", "inpatient", "other"] | None = Field(
        default=None, description="An encounter in this setting starts."
    )
    admission_type: Literal["planned", "unplanned", "birth"] | None = Field(
        default=None, description="With `setting`: only encounters of this type."
    )
    diagnoses: Codes = Field(default=[], description="One of these codes is recorded.")
    death: bool = Field(default=False, description="The patient dies.")
    cost_percentile: float | None = Field(
        default=None, gt=0, lt=100, description="The horizon's cost is above this percentile."
    )

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        kinds = [self.setting, self.diagnoses, self.death, self.cost_percentile]
        if sum(map(bool, kinds)) != 1 or (self.admission_type and not self.setting):
            raise ValueError("give exactly one of setting, diagnoses, death and cost_percentile.")
        return self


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
                self.event.diagnoses,
                cohort.without_diagnoses + self.eligible.without_diagnoses,
            )
        )
        return any(a.startswith(b) or b.startswith(a) for a in events for b in excluded)


def shipped_outcomes() -> dict[str, dict[str, Any]]:
    return YAML(typ="base").load(files(__package__).joinpath("outcomes.yml").read_text("utf-8"))


def _spelled_out(given: Any) -> Any:
    """Expand the short forms: a list of names, `name: true`, `name: false` and partial changes."""
    if isinstance(given, str | list):
        given = dict.fromkeys(map(str, [given] if isinstance(given, str) else given), "true")
    if not isinstance(given, dict):
        return given
    shipped = shipped_outcomes()
    outcomes: dict[str, Any] = {}
    for name, written in (dict.fromkeys(ON_BY_DEFAULT, "true") | given).items():
        is_off = str(written).lower() in ("false", "no", "off", "none")
        changes: dict[str, Any] = written if isinstance(written, dict) else {}
        if not (
            is_off or isinstance(written, dict) or str(written).lower() in ("true", "yes", "on", "")
        ):
            raise ValueError(f"{name}: write true, false, or the outcome's keys.")
        if name not in shipped and "event" not in changes and not is_off:
            raise ValueError(
                f"'{name}' is not a shipped outcome. {suggestion(name, shipped)} "
                "To define your own, give it an `event`."
            )
        if name == READMISSION and str(changes.get("horizon_months", 1)) != "1":
            raise ValueError("readmission is always within 30 days. Remove horizon_months.")
        base = shipped.get(name, {})
        if "learner" in changes:
            base = {key: value for key, value in base.items() if key != "options"}
        # Narrowing who is eligible must not drop the rule that keeps out those already ill.
        if isinstance(changes.get("eligible"), dict):
            changes = changes | {"eligible": base.get("eligible", {}) | changes["eligible"]}
        outcomes[name] = None if is_off else base | changes
    return outcomes


# None marks an outcome that is switched off.
Outcomes = Annotated[dict[str, Outcome | None], BeforeValidator(_spelled_out)]
