"""Settings of the cost analysis."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from wardhouse.errors import UsageError
from wardhouse.settings.base import Names, Section, TaskSection, suggestion
from wardhouse.settings.outcomes import Codes

TASK = "stay_cost"
CATEGORIES = ("drugs", "materials", "tests", "surgery", "bed", "other")
FactorGroup = Literal["patient", "diagnosis", "surgery", "hospital", "stay", "none"]


class Disease(Section):
    diagnoses: Codes = Field(default=[], description="The main diagnosis is one of these.")
    surgeries: Codes = Field(default=[], description="The stay has one of these operations.")

    @model_validator(mode="before")
    @classmethod
    def _a_bare_list_is_of_diagnoses(cls, given: Any) -> Any:
        return {"diagnoses": given} if isinstance(given, str | list) else given

    @model_validator(mode="after")
    def _has_codes(self) -> Self:
        if not (self.diagnoses or self.surgeries):
            raise ValueError("give its diagnoses, its surgeries or both.")
        return self


def _plain_names(diseases: dict[str, Disease]) -> dict[str, Disease]:
    for name in diseases:
        # Those forms are taken by the codes' own groups and by totals.
        if not name.strip() or ":" in name or name.startswith("("):
            raise ValueError(f"rename '{name}': a name has no colon and no opening bracket first.")
    return diseases


def _each_in_one_category(mapping: dict[str, list[str]]) -> dict[str, list[str]]:
    """Spelled as staging spells them."""
    placed: dict[str, str] = {}
    for ours, names in mapping.items():
        if ours not in CATEGORIES:
            raise ValueError(f"'{ours}' is not a cost category. {suggestion(ours, CATEGORIES)}")
        for theirs in (" ".join(name.lower().split()) for name in names):
            if placed.setdefault(theirs, ours) != ours:
                raise ValueError(f"'{theirs}' is under both {placed[theirs]} and {ours}. Keep one.")
    return {ours: [name for name in placed if placed[name] == ours] for ours in mapping}


class CostSettings(TaskSection):
    task = TASK
    enabled: bool = Field(default=True, description="`costs: false` is short for turning it off.")
    diseases: Annotated[dict[str, Disease], AfterValidator(_plain_names)] = Field(
        default={}, description="Your own diseases. A stay belongs to the first that fits."
    )
    categories: Annotated[dict[str, Names], AfterValidator(_each_in_one_category)] = Field(
        default={}, description=f"Each of {', '.join(CATEGORIES)}: your names for it."
    )
    complications: Codes = Field(
        default=[], description="The diagnoses that are complications, instead of our list."
    )
    factor_groups: dict[str, FactorGroup] = Field(
        default={},
        description=f"An attribute, as table.name: one of {', '.join(get_args(FactorGroup))}.",
    )
    min_stays: int = Field(
        default=50, ge=20, le=10**6, description="A disease with fewer is pooled with others."
    )
    false_flag_rate: float = Field(
        default=0.01, gt=0, le=0.2, description="The share of ordinary bills that may be flagged."
    )

    def check_attributes(self, attributes: dict[str, list[str]]) -> None:
        known = [f"{table}.{name}" for table, names in attributes.items() for name in names]
        for name in sorted(self.factor_groups.keys() - set(known)):
            cure = suggestion(name, known) if known else "Name it under `attributes` first."
            raise UsageError(f"costs.factor_groups: '{name}' is not an attribute. {cure}")

    def sql_columns(self, has_stored_model: bool) -> dict[str, Any]:
        return {"analyses_costs": self.enabled, "min_stays": self.min_stays}

    def keeping_to(self, trained: Self) -> Self:
        """With --models, what is left unsaid is as it was, and definitions may not change."""
        explicit = {key: getattr(self, key) for key in self.model_fields_set}
        for key in ("diseases", "categories", "complications", "factor_groups"):
            if self.enabled and key in explicit and _as_text(self, key) != _as_text(trained, key):
                raise UsageError(
                    f"The stored cost model was trained with other `costs.{key}` than the settings "
                    "give. Remove that key from them, or build without --models."
                )
        return trained.model_copy(update=explicit)


def _as_text(settings: CostSettings, key: str) -> str:
    """The order of diseases matters, which equal dictionaries would not show."""
    return settings.model_dump_json(include={key})
