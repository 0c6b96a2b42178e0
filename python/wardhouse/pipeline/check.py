"""Read, clean and check an input in a temporary folder."""

from pathlib import Path

import duckdb

from wardhouse.pipeline.build import Build
from wardhouse.pipeline.runner import run_dbt
from wardhouse.project import project_dir
from wardhouse.quality.gate import ChecksFailed
from wardhouse.report.findings import describe_findings, describe_stop
from wardhouse.storage.temporary import private_folder


def check_input(folder: Path, layout: str | None, config: Path | None) -> tuple[str, bool]:
    """Everything that was found, and whether a build would go on."""
    with private_folder() as out:
        variables = {"input": folder, "out": out, "format": layout, "config": config}
        build, problems = Build.from_vars(project_dir(), variables), None
        build.is_temporary = True
        try:
            run_dbt(build, "--select", "+models/quality", "--indirect-selection", "cautious")
        except ChecksFailed as failure:
            problems = failure.problems
        build.inputs.require_unchanged()
        with duckdb.connect(build.workspace.working_copy, read_only=True) as connection:
            if problems:
                return describe_stop(connection, problems), False
            return describe_findings(connection)
