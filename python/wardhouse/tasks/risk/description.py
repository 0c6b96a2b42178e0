"""What a risk model predicts, in words, from the settings that it was trained with."""

import json
from dataclasses import dataclass
from typing import Any, Self

from wardhouse.display.formats import listed, words
from wardhouse.display.published import Published

SETTINGS = {
    "inpatient": "hospital stay",
    "emergency": "emergency visit",
    "outpatient": "outpatient visit",
    "other": "visit of another kind",
}


@dataclass(frozen=True)
class Target:
    event: str
    horizon: str
    # Empty where anyone is.
    eligible: str
    is_at_discharge: bool

    @classmethod
    def of(cls, db: Published, task: str) -> Self:
        stored = json.loads(
            db.row("select settings from ml.models where task = ?", task)["settings"]
        )
        outcome = stored["outcomes"][task]
        eligible = _eligible(stored["cohort"], outcome["eligible"])
        if task == "readmission":
            return cls("a return to hospital", "30 days", eligible, is_at_discharge=True)
        months = outcome["horizon_months"]
        horizon = f"{months // 12} years" if months > 12 and not months % 12 else f"{months} months"
        return cls(
            _event(task, outcome["event"]), "a month" if months == 1 else horizon, eligible, False
        )

    @property
    def cases(self) -> str:
        return "discharges" if self.is_at_discharge else "people"


def _event(task: str, event: dict[str, Any]) -> str:
    if event["death"]:
        return "death"
    if event["cost_percentile"]:
        return f"a cost in the top {100 - event['cost_percentile']:g}%"
    # Whatever else narrows the event is too long to spell out, so its name stands for it.
    narrowed = {key for key, value in event.items() if value} - {"setting", "admission_type"}
    if narrowed == {"diagnoses"} and not event["setting"]:
        return f"a diagnosis of {words(task)}"
    kind = " ".join(
        filter(None, [event["admission_type"], SETTINGS.get(event["setting"], "record")])
    )
    which = f" that counts as “{words(task)}”" if narrowed else ""
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}{which}"


def _eligible(*cohorts: dict[str, Any]) -> str:
    youngest = max(cohort["min_age"] for cohort in cohorts)
    oldest = min((c["max_age"] for c in cohorts if c["max_age"] is not None), default=None)
    months = max(cohort["min_cover_months"] for cohort in cohorts)
    rules = {
        f"aged {youngest} or over": youngest and oldest is None,
        f"aged {youngest} to {oldest}": oldest is not None,
        f"covered for {months} months or more": months,
        "with a required diagnosis": any(cohort["diagnoses"] for cohort in cohorts),
        "without an excluded diagnosis": any(cohort["without_diagnoses"] for cohort in cohorts),
    }
    return listed([rule for rule, applies in rules.items() if applies])
