"""What `wardhouse check` prints, the gravest first."""

from collections import defaultdict
from collections.abc import Iterator

import duckdb

from wardhouse.quality.gate import describe_failure, failures
from wardhouse.quality.rejections import WorkingTables, describe_reason, rejection_reasons
from wardhouse.report.contents import fetch
from wardhouse.rows import Row


def describe_findings(connection: duckdb.DuckDBPyConnection) -> tuple[str, bool]:
    """Everything found in a checked working copy, and whether a build would go on."""
    problems = failures(connection.table("quality.expectation_results").pl())
    warnings = [row for row in fetch(connection, "warnings") if row["severity"] != "critical"]
    notices = fetch(connection, "notices")
    period = [
        "period: {data_start} to {as_of}".format(**row) for row in fetch(connection, "period")
    ]
    sections = {
        "Problems": problems,
        "Needs attention": [
            *map(describe_failure, warnings),
            *(describe_notice(row) for row in notices if row["needs_attention"]),
        ],
        **_counts(connection, problems, period),
        "Notes": list(_by_message([row for row in notices if not row["needs_attention"]])),
    }
    return _text(sections), not problems


def describe_stop(connection: duckdb.DuckDBPyConnection, problems: list[str]) -> str:
    """For a working copy that too many rejected rows left unfinished."""
    return _text({"Problems": problems, **_counts(connection, problems, [])})


def _counts(
    connection: duckdb.DuckDBPyConnection, problems: list[str], period: list[str]
) -> dict[str, list[str]]:
    tables = WorkingTables.on_duckdb(connection)
    reasons = [
        (row["source_table"], describe_reason(tables, row))
        for row in rejection_reasons(tables).to_dicts()
    ]
    read = [
        "{source_table}: {rows_read:,} rows; {rows_kept:,} kept, {rows_duplicate:,} duplicate, "
        "{rows_rejected:,} rejected".format(**table)
        for table in fetch(connection, "reconciliation")
    ]
    return {
        "Read": read + period,
        "Rejected, and so left out of a build": [
            f"{table}: {reason}"
            for table, reason in reasons
            if not any(reason in problem for problem in problems)
        ],
    }


def _text(sections: dict[str, list[str]]) -> str:
    return "\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)


def _by_message(notices: list[Row]) -> Iterator[str]:
    """Each message once, and under it a line for each table's places."""
    places: dict[str, dict[str | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in notices:
        places[row["message"]][row["source_table"]].append(place_of(row | {"source_table": None}))
    for message, tables in places.items():
        yield message
        for table, subjects in tables.items():
            yield "  " + ", ".join(filter(None, [table, "; ".join(subjects).strip()]))


def describe_notice(notice: Row) -> str:
    return f"{place_of(notice)}: {notice['message']}"


def place_of(notice: Row) -> str:
    place = ", ".join(filter(None, [notice["source_table"], notice["subject"]]))
    count = notice["row_count"]
    rows = f" ({count:,} row{'s' if count != 1 else ''})" if count else ""
    return place + rows
