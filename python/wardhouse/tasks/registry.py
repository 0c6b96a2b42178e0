"""Every kind of task."""

from wardhouse.tasks.patient_cost.task import PatientCostTask
from wardhouse.tasks.prescribing.task import PrescribingTask
from wardhouse.tasks.programme_effects.task import ProgrammeEffectsTask
from wardhouse.tasks.protocol import Task
from wardhouse.tasks.risk.task import RiskTask
from wardhouse.tasks.stay_cost.task import CostTask

TASKS: dict[str, type[Task]] = {
    "risk": RiskTask,
    "patient_cost": PatientCostTask,
    "prescribing": PrescribingTask,
    "stay_cost": CostTask,
    "programme_effects": ProgrammeEffectsTask,
}


def kind_of(task: str) -> type[Task]:
    """The kind of a row of ml.tasks. Users name their outcomes, so any other name is a risk."""
    return TASKS.get(task, RiskTask)
