"""Run a study on the published warehouse, and add what it finds to that file and to the report."""

import time
from collections.abc import Callable
from typing import TypeVar

import duckdb

from wardhouse.errors import DataError
from wardhouse.report.contents import gather
from wardhouse.report.document import write_report
from wardhouse.storage.lock import FolderInUse, hold_working_copy
from wardhouse.storage.publish import publish_studies
from wardhouse.storage.studies import SCHEMA, kept_studies
from wardhouse.storage.study_tables import Findings, Progress, Study
from wardhouse.storage.warehouse import reading
from wardhouse.storage.workspace import Workspace

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 1800


def run_study(
    workspace: Workspace,
    name: str,
    read: Callable[[duckdb.DuckDBPyConnection], T],
    conduct: Callable[[T], Findings],
    progress: Progress,
) -> str:
    """Returns what to tell the user.

    The warehouse is open only while `read` runs, so builds can go on during `conduct`.
    """
    if workspace.warehouse.is_file():
        workspace.create()
    with reading(workspace) as connection:
        try:
            as_of, is_demo = connection.sql(
                "select as_of, is_demo from quality.data_period, meta.warehouse"
            ).fetchall()[0]
            data = read(connection)
        except duckdb.CatalogException as error:
            raise DataError(
                f"{workspace.warehouse} lacks a table that the study needs "
                f"({str(error).splitlines()[0]}). Build it again with this version of wardhouse."
            ) from None
    try:
        study = Study(name, as_of, conduct(data))
        _add(workspace, study, is_demo, progress)
    except (OSError, duckdb.IOException) as error:
        raise DataError(
            f"Could not write to {workspace.out}: {error}. Check its free space and permissions, "
            "then run the study again."
        ) from None
    tables = ", ".join(f"{SCHEMA}.{table.name}" for table in study.findings.tables)
    places = [f"Tables: {tables}", f"Report: {workspace.report}"]
    return "\n".join([study.findings.summary, *places])


def _add(workspace: Workspace, study: Study, is_demo: bool, progress: Progress) -> None:
    with _wait_for_folder(workspace, progress) as connection:
        # Read again, since a build or another study may have published in the meantime.
        with reading(workspace) as published:
            if published.table("meta.warehouse").pl()["is_demo"].item() != is_demo:
                raise DataError(
                    f"Your data has replaced the demo in {workspace.warehouse} since the study "
                    "began. Run it again."
                )
            kept = kept_studies(connection, workspace, is_demo)
            others = [each for each in kept if each.name != study.name]
            studies = sorted([*others, study], key=lambda each: each.name)
            report = write_report(published, gather(published), studies)
        publish_studies(connection, workspace, studies)
        workspace.write(workspace.report, report)


def _wait_for_folder(workspace: Workspace, progress: Progress) -> duckdb.DuckDBPyConnection:
    for waited in range(LONGEST_WAIT_SECONDS):
        try:
            return hold_working_copy(workspace)
        except FolderInUse:
            if not waited:
                progress(f"Waiting for the build or program that has {workspace.working_copy} open")
            time.sleep(1)
    return hold_working_copy(workspace)
