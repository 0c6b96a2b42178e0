"""Run the project's SQL models and data tests on the session that this process holds."""

from pathlib import Path

from dbt.cli.main import dbtRunner

from wardhouse.pipeline.runner import progress, unexpected
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.session import profile_dir

# Built with all that they need.
WANTED = [
    "wardhouse.marts",
    *("data_period", "expectation_results", "patient_merges"),
    *("patient_risk_history", "patient_risk_reasons", "readmission_risk"),
    *("attrition", "capacity", "drift", "feature_importance", "metrics", "models"),
    *("risk_bands", "subgroup_metrics", "tasks"),
]
_PYTHON = "file:*.py"
_AFTER_PYTHON = ("run_expectations+", "score_history+")


def build_marts(project: Path, folder: SparkFolder) -> None:
    """All that comes before the gate."""
    _dbt(project, folder, [f"+{name}" for name in WANTED], [_PYTHON, *_AFTER_PYTHON])


def build_scores(project: Path, folder: SparkFolder) -> None:
    selected = [f"+{name},{after}" for name in WANTED for after in _AFTER_PYTHON]
    _dbt(project, folder, selected, [_PYTHON])


def _dbt(project: Path, folder: SparkFolder, selected: list[str], excluded: list[str]) -> None:
    options = {
        "--project-dir": project,
        "--profiles-dir": profile_dir(project),
        "--target": "attached",
        "--target-path": folder.work / "target",
        "--log-path": folder.logs,
        "--log-level": "none",
        "--log-level-file": "info",
        "--select": " ".join(selected),
        "--exclude": " ".join(excluded),
        "--indirect-selection": "cautious",
    }
    pairs = (str(part) for option in options.items() for part in option)
    with progress() as on_event:
        result = dbtRunner(callbacks=[on_event]).invoke(["build", *pairs, "--no-use-colors"])
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    if not result.success:
        raise unexpected(result, folder.out, folder.logs)
