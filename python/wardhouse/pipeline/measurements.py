"""Weigh measurements on the published warehouse, and add the results to it as a study."""

from dataclasses import replace
from pathlib import Path

from wardhouse.pipeline.studying import run_study
from wardhouse.storage.study_tables import Findings, Progress
from wardhouse.storage.workspace import Workspace
from wardhouse.studies.measurements.cases import Cases, from_warehouse
from wardhouse.studies.measurements.findings import weigh_measurements
from wardhouse.studies.measurements.prices import Prices


def study_measurements(out: Path, prices: Prices, progress: Progress) -> Findings:
    """The summary also says where the tables were published."""
    found: list[Findings] = []

    def conduct(cases: Cases) -> Findings:
        found.append(weigh_measurements(cases, prices, progress))
        return found[0]

    summary = run_study(
        Workspace(out), "measurements", lambda db: from_warehouse(db, prices), conduct, progress
    )
    return replace(found[0], summary=summary)
