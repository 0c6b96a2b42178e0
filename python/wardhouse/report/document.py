"""The sections of a good build's report, in order."""

import duckdb

from wardhouse.display.published import Published
from wardhouse.report.contents import Contents
from wardhouse.report.html import render
from wardhouse.report.sections.decisions import decisions
from wardhouse.report.sections.overview import overview
from wardhouse.report.sections.population import population
from wardhouse.report.sections.quality import quality
from wardhouse.storage.study_tables import Study
from wardhouse.tasks.registry import TASKS, kind_of


def write_report(
    connection: duckdb.DuckDBPyConnection, contents: Contents, studies: list[Study]
) -> str:
    db = Published(connection)
    built = [task for task in contents.tasks if task["status"] != "skipped"]
    sections = [
        overview(contents),
        quality(db, contents),
        population(db),
        *(
            kind.report_section(db, task)
            for kind in TASKS.values()
            for task in built
            if kind_of(task["task"]) is kind
        ),
        *decisions(db, contents.programme),
    ]
    period = contents.period
    return render(
        "Data from {data_start} to {as_of}".format(**period), sections, studies, period["as_of"]
    )
