"""The sections of a good build's report, in order."""

from dataclasses import replace

import duckdb

from wardhouse.display.blocks import Block, Items, Text
from wardhouse.display.counts import without_small_counts
from wardhouse.display.formats import label
from wardhouse.display.published import Published
from wardhouse.report.alerts import QUALITY_PAGE, QUALITY_TITLE, page_of, warnings_of
from wardhouse.report.contents import Contents
from wardhouse.report.headlines import period_of
from wardhouse.report.html import Page, render
from wardhouse.report.sections.care import care
from wardhouse.report.sections.clinicians import clinicians
from wardhouse.report.sections.conditions import conditions
from wardhouse.report.sections.costs import costs
from wardhouse.report.sections.decisions import decisions
from wardhouse.report.sections.overview import overview
from wardhouse.report.sections.population import population
from wardhouse.report.sections.quality import quality
from wardhouse.report.sections.studies import study_section
from wardhouse.rows import Row
from wardhouse.storage.study_tables import Study
from wardhouse.tasks.reports import report_of

GROUPS = ["", "Members", "Providers", "Looking ahead", "Programmes", "Data", "Studies"]


def write_report(
    connection: duckdb.DuckDBPyConnection, contents: Contents, studies: list[Study]
) -> str:
    # The contents may have been gathered on another thread's connection.
    db = Published(connection)
    contents = replace(contents, db=db)
    pages = [
        Page("overview", "", "Overview", overview(contents)),
        Page("population", "Members", "Population", population(db, contents.cover)),
        Page("costs", "Members", "Cost per member", costs(contents)),
        Page("conditions", "Members", "Conditions", conditions(db)),
        Page("care", "Members", "Quality of care", care(db, contents.cover)),
        Page("clinicians", "Providers", "Clinicians", clinicians(db)),
        *(
            Page(
                page_of(task["task"]), report_of(task["task"]).group, task["title"], _task(db, task)
            )
            for task in contents.tasks
        ),
        Page("decisions", "Programmes", "Decisions", decisions(db, contents.programme)),
        Page(QUALITY_PAGE, "Data", QUALITY_TITLE, quality(contents)),
        *(
            Page(f"study-{study.name}", "Studies", f"Study: {study.name}", study_section(db, study))
            for study in studies
        ),
    ]
    pages.sort(key=lambda page: GROUPS.index(page.group))
    return render(label(period_of(db, contents.cover)), pages, db.currency)


def _task(db: Published, task: Row) -> list[Block]:
    warnings = Items([("", line) for line in warnings_of(task)], needs_attention=True)
    if task["status"] == "skipped":
        return [Text(f"This was skipped. {without_small_counts(task['message'])}"), warnings]
    purpose, *rest = report_of(task["task"]).section(db, task)
    return [purpose, warnings, *rest]
