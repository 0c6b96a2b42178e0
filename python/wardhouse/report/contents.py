"""The figures that both the summary and the report show. None of them is about one patient."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import duckdb

from wardhouse.display.published import Published
from wardhouse.report.headlines import Cost, Cover
from wardhouse.rows import Row
from wardhouse.tasks.reports import REPORTS, report_of


@dataclass(frozen=True)
class Contents:
    db: Published
    cover: Cover
    cost: Cost | None
    reconciliation: list[Row]
    rejections: list[Row]
    notices: list[Row]
    warnings: list[Row]
    # In the report's order. Each has its `title`, and unless it was skipped its `summary`.
    tasks: list[Row]
    failed_checks: list[Row]
    programme: list[Row]
    # The standard measures that no year supports.
    skipped_measures: list[Row]

    @property
    def built(self) -> list[Row]:
        return [task for task in self.tasks if task["status"] != "skipped"]

    @property
    def skipped(self) -> list[Row]:
        return [task for task in self.tasks if task["status"] == "skipped"]


QUERIES = {
    "period": "from quality.data_period",
    "reconciliation": "from quality.reconciliation where rows_read > 0 order by source_table",
    "rejections": """
        select source_table, reason, sum(row_count)::bigint as row_count
        from quality.rejected_rows
        group by source_table, reason
        order by source_table, row_count desc, reason
    """,
    "notices": "from quality.notices order by needs_attention desc, topic, source_table, subject",
    "warnings": "from quality.expectation_results where not success order by table_name, position",
    "tasks": "select tasks.*, model from ml.tasks left join ml.models using (task) order by task",
    "failed_checks": """
        select task, count(*) as failures, arg_min(message, (adjusted_p, message)) as worst
        from ml.model_checks
        where status = 'failed'
        group by task
        order by task
    """,
    "programme": "from scores.programme",
    "skipped_measures": """
        select measure, arg_max(reason, coalesce(year, 0)) as reason
        from quality.measures
        group by measure
        having not bool_or(is_computed)
        order by measure
    """,
}


def fetch(connection: duckdb.DuckDBPyConnection, name: str) -> list[Row]:
    return Published(connection).rows(QUERIES[name])


def gather(connection: duckdb.DuckDBPyConnection, without: Collection[str] = ()) -> Contents:
    """`without` names the parts whose tables this engine does not build."""
    db = Published(connection)
    lacking = {*without, *["skipped_measures"] * (not db.has("quality.measures"))}
    found: dict[str, Any] = {
        name: [] if name in lacking else db.rows(query)
        for name, query in QUERIES.items()
        if name != "period"
    }
    order = list(REPORTS.values())
    found["tasks"].sort(key=lambda task: order.index(report_of(task["task"])))
    for task in found["tasks"]:
        report = report_of(task["task"])
        task["title"] = report.title_of(task["task"])
        if task["status"] != "skipped":
            task["summary"] = report.summary(db, task)
    return Contents(db, Cover.of(db), Cost.of(db), **found)
