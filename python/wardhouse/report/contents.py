"""The figures that the summary and the report show. None of them is about one patient."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import duckdb

from wardhouse.display.published import Published
from wardhouse.rows import Row


@dataclass(frozen=True)
class Contents:
    period: Row
    sizes: Row
    reconciliation: list[Row]
    rejections: list[Row]
    notices: list[Row]
    warnings: list[Row]
    tasks: list[Row]
    failed_checks: list[Row]
    programme: list[Row]


QUERIES = {
    "period": "from quality.data_period",
    "sizes": """
        select
            (select count(*) from marts.patients) as patients,
            (select count(*) from marts.encounters) as encounters,
            (select count(*) from marts.patient_years) as patient_years
    """,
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
}


def fetch(connection: duckdb.DuckDBPyConnection, name: str) -> list[Row]:
    return connection.sql(QUERIES[name]).pl().to_dicts()


def gather(connection: duckdb.DuckDBPyConnection, without: Collection[str] = ()) -> Contents:
    """`without` names the parts whose tables this engine does not build."""
    # Imported late, since the tasks load the slow libraries.
    from wardhouse.tasks.registry import kind_of

    found: dict[str, Any] = {
        name: [] if name in without else fetch(connection, name) for name in QUERIES
    }
    for task in found["tasks"]:
        if task["status"] == "skipped":
            task["line"] = f"skipped. {task['message']}"
        else:
            task |= vars(kind_of(task["task"]).summary(Published(connection), task))
    return Contents(**found | {name: found[name][0] for name in ("period", "sizes")})
