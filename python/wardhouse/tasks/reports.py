"""How each kind of task is shown, in the report's order.

These are apart from the tasks' classes so that drawing a report loads no learning library.
"""

from collections.abc import Callable
from dataclasses import dataclass

from wardhouse.display.blocks import Block, Summary
from wardhouse.display.formats import label
from wardhouse.display.published import Published
from wardhouse.rows import Row
from wardhouse.tasks.patient_cost import report as patient_cost
from wardhouse.tasks.prescribing import report as prescribing
from wardhouse.tasks.programme_effects import report as programme_effects
from wardhouse.tasks.risk import report as risk
from wardhouse.tasks.stay_cost import report as stay_cost


@dataclass(frozen=True)
class TaskReport:
    """Each function takes the row of ml.tasks, with its `model`, of a task that was not skipped."""

    # Its heading in the navigation.
    group: str
    title: str
    summary: Callable[[Published, Row], Summary]
    section: Callable[[Published, Row], list[Block]]

    def title_of(self, task: str) -> str:
        # Spark lists the decision, which it leaves out, among the tasks.
        return "Decisions" if task == "programme" else self.title.format(task=label(task))


REPORTS = {
    kind: TaskReport(group, title, module.summary, module.section)
    for kind, group, title, module in [
        ("stay_cost", "Providers", "Cost of stays", stay_cost),
        ("prescribing", "Providers", "Prescribing", prescribing),
        ("risk", "Looking ahead", "{task} risk", risk),
        ("patient_cost", "Looking ahead", "Next year's cost", patient_cost),
        ("programme_effects", "Programmes", "Programme effects", programme_effects),
    ]
}


def report_of(task: str) -> TaskReport:
    """Users name their outcomes, so any other name is a risk."""
    return REPORTS.get(task, REPORTS["risk"])
