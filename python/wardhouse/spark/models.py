"""Run the project's SQL models and data tests on the session that this process holds."""

from wardhouse.pipeline.build import Build
from wardhouse.pipeline.runner import invoke_dbt, require_success
from wardhouse.spark.catalog import SCHEMA_PREFIX
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.session import profile_dir

# Built with all that they need.
WANTED = [
    *("wardhouse.marts", "wardhouse.features.patients", "stay_factors"),
    *("data_period", "expectation_results", "measures", "patient_merges"),
    "wardhouse.scores.hcc",
    *("patient_risk_history", "patient_risk_reasons", "readmission_risk"),
    *("attrition", "capacity", "drift", "feature_importance", "metrics", "models"),
    *("risk_bands", "subgroup_metrics", "tasks"),
]
_PYTHON = "file:*.py"
_AFTER_PYTHON = ("run_expectations+", "score_history+")


def build_marts(build: Build, folder: SparkFolder) -> None:
    """All that comes before the gate."""
    _dbt(build, folder, [f"+{name}" for name in WANTED], [_PYTHON, *_AFTER_PYTHON])


def build_scores(build: Build, folder: SparkFolder) -> None:
    selected = [f"+{name},{after}" for name in WANTED for after in _AFTER_PYTHON]
    _dbt(build, folder, selected, [_PYTHON])


def _dbt(build: Build, folder: SparkFolder, selected: list[str], excluded: list[str]) -> None:
    options = {
        "--profiles-dir": profile_dir(build.project),
        "--target": "attached",
        "--target-path": folder.work / "target",
        "--log-path": folder.logs,
        "--vars": "{format: native}",
        "--select": " ".join(selected),
        "--exclude": " ".join(excluded),
        "--indirect-selection": "cautious",
    }
    result = invoke_dbt(build, options, schema_prefix=SCHEMA_PREFIX)
    require_success(result, build, folder.logs)
