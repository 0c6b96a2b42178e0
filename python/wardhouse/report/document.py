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
from wardhouse.tasks.prescribing.report import prescribing
from wardhouse.tasks.risk.report import model_card
from wardhouse.tasks.stay_cost.report import costs

OTHER_TASKS = {"prescribing": prescribing, "stay_cost": costs}


def write_report(
    connection: duckdb.DuckDBPyConnection, contents: Contents, studies: list[Study]
) -> str:
    db = Published(connection)
    built = {task["task"]: task for task in contents.tasks if task["status"] != "skipped"}
    risks = {row["task"] for row in db.rows("select distinct task from ml.attrition")}
    sections = [
        overview(contents),
        quality(db, contents),
        population(db),
        *(model_card(db, task) for name, task in built.items() if name in risks),
        *(write(db, built[name]) for name, write in OTHER_TASKS.items() if name in built),
        *decisions(db, contents.programme),
    ]
    period = contents.period
    return render(
        "Data from {data_start} to {as_of}".format(**period), sections, studies, period["as_of"]
    )
