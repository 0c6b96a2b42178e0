"""Run a scenario file on the published warehouse, and write its tables beside it."""

from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from wardhouse.errors import DataError, UsageError
from wardhouse.parallel import in_parallel
from wardhouse.scenarios.one_visit import answer
from wardhouse.scenarios.simulation import simulate
from wardhouse.settings.file import read_as
from wardhouse.settings.prescribing import TASK
from wardhouse.settings.scenario import Scenario
from wardhouse.storage.warehouse import reading
from wardhouse.storage.workspace import OWNER_ONLY_FOLDER, Workspace
from wardhouse.tasks.prescribing.stored import StoredModel
from wardhouse.tasks.prescribing.task import PrescribingTask
from wardhouse.tasks.prescribing.visits import Visits, main_level


def run_scenario(file: Path, workspace: Workspace) -> dict[str, Any]:
    scenario = read_as(Scenario, file)
    with reading(workspace) as connection:
        stored, visits = _stored_model(connection, workspace), Visits.published(connection)
    level = scenario.level or main_level(stored.thresholds)
    heading = {"title": scenario.title or file.stem}
    try:
        if level not in stored.thresholds:
            raise UsageError(f"level: the model has only {' and '.join(stored.thresholds)}.")
        if scenario.visit:
            return heading | answer(scenario.visit, visits, stored, scenario.level)
        if not visits.column("is_scored").any():
            raise DataError(f"{workspace.warehouse} has no visits in the 12 months up to as_of.")
        # As a job, it has one BLAS thread, and so gives the same figures on any machine.
        (run,) = in_parallel(lambda each: simulate(visits, stored, level, each), [scenario.changes])
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None
    files = _write(workspace, {f"{file.stem}.csv": run.demand, f"{file.stem}.check.csv": run.check})
    return heading | run.summary | {"demand": run.demand.to_dicts(), "files": files}


def _stored_model(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> StoredModel:
    query = """
        select message, if(status = 'skipped', null, artifact)
        from ml.tasks left join ml.models using (task) where task = ?
    """
    rows = connection.execute(query, [TASK]).fetchall()
    message, artifact = rows[0] if rows else ("Build it with `prescribing` on.", None)
    if artifact is None:
        raise DataError(f"{workspace.warehouse} has no prescribing model. {message}")
    return PrescribingTask.load(artifact)


def _write(workspace: Workspace, tables: dict[str, pl.DataFrame | None]) -> list[str]:
    folder, written = workspace.out / "scenarios", []
    # A spreadsheet would run a name that starts like a formula.
    as_text = pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1")
    try:
        workspace.create()
        folder.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)
        for name, table in tables.items():
            if table is None:
                (folder / name).unlink(missing_ok=True)
                continue
            workspace.write(folder / name, table.with_columns(as_text).write_csv(include_bom=True))
            written.append(str(folder / name))
    except OSError as error:
        raise DataError(
            f"Could not write to {folder}: {error.strerror}. Close its files, and check its free "
            "space and permissions."
        ) from None
    return written
