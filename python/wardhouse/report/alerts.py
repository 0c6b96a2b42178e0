"""What someone should look into, in plain words, each with the section that says more."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from wardhouse.display.counts import without_small_counts
from wardhouse.report.cautions import data_cautions, first_sentence
from wardhouse.report.contents import Contents
from wardhouse.rows import Row

QUALITY_PAGE, QUALITY_TITLE = "data-quality", "Data quality"


class Weight(IntEnum):
    """The gravest first."""

    WRONG_FIGURES = 1
    FINDING = 2
    MODEL_CAUTION = 3
    DATA_CAUTION = 4


@dataclass(frozen=True)
class Alert:
    weight: Weight
    page: str
    title: str
    text: str


# Models' warnings are written for an analyst.
PLAINER_WARNINGS = {
    r"Missed events exceed the limit of (\S+), beyond chance, for (.*)": (
        r"It rules out over \1 of those who go on to have the outcome, among \2"
    ),
    r"Drift: .*": "The people or their outcomes have changed since it was trained.",
    r"Too few events to promise.*": "It has too few outcomes to promise how many it overlooks.",
    r"An AUC of .* is too good.*": "It looks too good to be true: its data may hold the answer.",
    r".* better than chance.*": "It is not clearly better than chance. Do not act on it.",
}


def alerts_of(contents: Contents) -> list[Alert]:
    found = [
        Alert(
            Weight.WRONG_FIGURES if caution.is_grave else Weight.DATA_CAUTION,
            QUALITY_PAGE,
            QUALITY_TITLE,
            caution.headline,
        )
        for caution in data_cautions(contents)
    ]
    found += _of_tasks(contents)
    return sorted(dict.fromkeys(found), key=lambda alert: alert.weight)


def page_of(task: str) -> str:
    """Its section's address. Outcomes are named by users, so none may take another section's."""
    return "task-" + re.sub(r"\W", "-", task, flags=re.ASCII)


def warnings_of(task: Row) -> list[str]:
    """A group's share of misses, times its count of outcomes, would give a small count."""
    lines = (task["warnings"] or "").splitlines()
    return [without_small_counts(re.sub(r" \([\d.]+%\)", "", line)) for line in lines]


def _of_tasks(contents: Contents) -> Iterator[Alert]:
    failed = {row["task"]: row for row in contents.failed_checks}
    for task in contents.tasks:
        cautions = [_plainer(line) for line in warnings_of(task)]
        if check := failed.get(task["task"]):
            worst = check["worst"].replace("the model replicates", "expected")
            cautions.insert(0, f"It failed {check['failures']} of its checks: {worst}.")
        if task["status"] == "skipped" and cautions:
            cautions = [f"Skipped. {first_sentence(without_small_counts(task['message']))}"]
        findings = task["summary"].alerts if "summary" in task else []
        for weight, texts in ((Weight.FINDING, findings), (Weight.MODEL_CAUTION, cautions)):
            for text in texts:
                own = Weight.WRONG_FIGURES if "Do not act" in text else weight
                yield Alert(own, page_of(task["task"]), task["title"], text)


def _plainer(warning: str) -> str:
    sentence = first_sentence(warning)
    for pattern, plain in PLAINER_WARNINGS.items():
        if found := re.fullmatch(pattern, sentence):
            return found.expand(plain)
    return sentence
