"""What every section of the settings shares."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

# One name may be written without the brackets.
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The nearest known name as a question, or all of them when none is near."""
    names = sorted(known)
    nearest = get_close_matches(wrong.lower(), names, n=1, cutoff=0.5)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        unknown = [
            f"unknown key '{key}'. {suggestion(str(key), cls.model_fields)}"
            for key in given
            if key not in cls.model_fields
        ]
        if unknown:
            raise ValueError(" ".join(unknown))
        # A key left empty keeps its default.
        return {key: value for key, value in given.items() if value not in ("", "null", "~", None)}


class TaskSection(Section):
    """The settings of one task. `true` or `false` in its place turns the task on or off."""

    task: ClassVar[str]
    enabled: bool = True

    @model_validator(mode="before")
    @classmethod
    def _switch(cls, given: Any) -> Any:
        is_switch = isinstance(given, str | bool)
        return {"enabled": given} if is_switch else given

    def sql_columns(self, has_stored_model: bool) -> dict[str, Any]:
        """What the task's SQL reads from `input_settings`."""
        return {}

    def keeping_to(self, trained: Self) -> Self:
        """These settings as they apply to a stored model, which was trained with `trained`."""
        return self
