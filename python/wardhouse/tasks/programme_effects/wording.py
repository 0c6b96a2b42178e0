"""Each finding, and each reason for having none, in plain words and with no small count."""

import math

from wardhouse.causal import Study
from wardhouse.causal.effect import Effect
from wardhouse.causal.study import MIN_PEOPLE, MIN_WITH_OUTCOME, Check, Failure
from wardhouse.rows import Row
from wardhouse.tasks.features import SUMMARY, Feature

_NOUNS = {"cost": "cost", "admission": "admissions", "emergency": "emergency visits"}
_A_TRIAL = "A random holdout would settle it."
# A fall of a fifth, found four times in five at the 5% level, in standard errors of the log ratio.
_DETECTABLE_ERROR = -math.log(0.8) / 2.8

TOO_FEW = (
    f"No estimate: it takes {MIN_PEOPLE} enrolled people with 3 months of history whose 12 months "
    "are over, and there are fewer."
)


def finding(row: Row, effect: Effect, is_trial: bool) -> str:
    noun, is_cost = _NOUNS[row["outcome"]], row["outcome"] == "cost"
    value, low, high = (row[key] * (1 if is_cost else 100) for key in ("estimate", "low", "high"))
    figure = "{:+,.0f}" if is_cost else "{:+.1f}"
    each = "a person" if is_cost else "per 100 people"
    size = f"{figure} {each} in a year (95%: {figure} to {figure})".format(value, low, high)
    if low > 0 or high < 0:
        cause = "The offer" if is_trial else "It"
        verb = "lowered" if value < 0 else "raised"
        return f"{cause} {verb} {noun} by about {abs(row['relative_change']):.0%}: {size}."
    text = f"No clear change in {noun}: {size}."
    needed = row["enrolled"] * (effect.log_ratio.standard_error / _DETECTABLE_ERROR) ** 2
    if needed > row["enrolled"]:
        needed = math.ceil(needed / 100) * 100
        text += f" To be likely to show a fall of 20% would take about {needed:,} enrolled."
    return text


def why_withheld(failure: Failure, outcome: str, study: Study, features: list[Feature]) -> str:
    needed = f" That would take about {failure.needed:,} enrolled." if failure.needed else ""
    match failure.check:
        case Check.ENROLLED if failure.needed == MIN_PEOPLE:
            return TOO_FEW
        case Check.ENROLLED:
            reason = f"it takes {MIN_PEOPLE} enrolled with someone like them to compare with."
        case Check.COMPARED if study.sample.is_trial:
            reason = f"it takes {MIN_PEOPLE} people held out, and there are fewer."
        case Check.COMPARED:
            reason = (
                f"it takes {MIN_PEOPLE} people like the enrolled who were not enrolled, and there "
                f"are in effect fewer. {_A_TRIAL}"
            )
        case Check.OVERLAP:
            reason = (
                f"{study.without_overlap / study.sample.is_enrolled.sum():.0%} of the enrolled "
                f"have almost nobody like them who was not enrolled. {_A_TRIAL}"
            )
        case Check.BALANCE:
            assert isinstance(failure.subject, int)
            family, name = features[failure.subject]
            named = name if family == SUMMARY else f"{family} {name}"
            reason = f"even after weighting, the two groups differ in {named}. {_A_TRIAL}"
        case Check.YEAR_BEFORE:
            reason = (
                f"the same method finds an effect on {_NOUNS[str(failure.subject)]} in the year "
                f"before enrolment, so the two groups are not alike. {_A_TRIAL}"
            )
        case Check.EVENTS if not study.sample.outcomes[outcome].after.any():
            reason = f"the data records no {_NOUNS[outcome]} for these people."
        case Check.EVENTS:
            reason = f"it takes {MIN_WITH_OUTCOME} people with any {_NOUNS[outcome]} in each group."
        case Check.ONCE_ENROLLED:
            reason = f"most people like the enrolled were soon enrolled too. {_A_TRIAL}"
    return f"No estimate: {reason}{needed}"
