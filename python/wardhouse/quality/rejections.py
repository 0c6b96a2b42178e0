"""Why rows were rejected, and the check that cleaning did not lose too much of any table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from wardhouse.quality.results import RESULT_COLUMNS

REQUIRED_TABLES = ("patients", "visits")
MOST_REASONS = 5
MOST_SPELLINGS = 20
LONGEST_SPELLING = 40
# Starts the reason of a row that may or may not count. However few, they stop the build.
DOUBT = "doubt: "

_UNKNOWN_SPELLING = re.compile(r"(\w+) is not a known spelling")


@dataclass(frozen=True)
class WorkingTables:
    """A build's tables on either engine, which take the same SQL."""

    query: Callable[[str], pl.DataFrame]
    # What stands before each schema's name.
    prefix: str = ""
    # False after a run that failed before it had built the encounters.
    has_encounters: bool = True

    @classmethod
    def on_duckdb(cls, connection: Any) -> "WorkingTables":
        return cls(lambda sql: connection.sql(sql).pl())

    def read(self, table: str) -> pl.DataFrame:
        return self.query(f"select * from {self.prefix}{table}")

    def has_no_visit_in_period(self) -> bool:
        first = f"select 1 as found from {self.prefix}marts.encounters limit 1"
        return self.has_encounters and self.query(first).is_empty()


def rejection_reasons(tables: WorkingTables) -> pl.DataFrame:
    """Each table's reasons, commonest first, with the place of the first row for each."""
    by_file = tables.query(f"""
        select source_table, reason, file, cast(sum(row_count) as bigint) as row_count,
            min(line) as line
        from {tables.prefix}quality.rejected_rows
        group by source_table, reason, file
    """)
    return (
        by_file.sort("file", nulls_last=True)
        .group_by("source_table", "reason")
        .agg(pl.sum("row_count"), pl.first("file", "line"))
        .sort("source_table", -pl.col("row_count"), "reason")
    )


def describe_reason(tables: WorkingTables, row: dict[str, Any]) -> str:
    line = "{row_count:,} × {reason} (first at {file}, line {line})".format(**row)
    if unknown := _UNKNOWN_SPELLING.fullmatch(row["reason"]):
        return f"{line}. {_spelling_advice(tables, row['source_table'], unknown[1])}"
    return line


def _spelling_advice(tables: WorkingTables, table: str, column: str) -> str:
    found = tables.query(f"""
        select loaded.{column} as spelling, count(*) as row_count
        from {tables.prefix}input.input_{table} as loaded
        semi join {tables.prefix}quality.rejected_rows as rejected
            on loaded.source_file = rejected.file and loaded.source_line = rejected.line
            and rejected.source_table = '{table}'
            and rejected.reason = '{column} is not a known spelling'
        where loaded.{column} is not null
        group by loaded.{column}
        order by row_count desc, spelling
        limit {MOST_SPELLINGS + 1}
    """).rows()
    if len(found) > MOST_SPELLINGS and found[0][1] < MOST_SPELLINGS:
        # They may be names or ids, so none is shown.
        return (
            f"Its values hardly repeat, so another column may have been taken for it. Name the "
            f"right one under `columns: {{{table}: {{{column}: ...}}}}` in wardhouse.yml."
        )
    listed = [f"{count:,} × {text[:LONGEST_SPELLING]!r}" for text, count in found[:MOST_SPELLINGS]]
    spellings = tables.read("reference.spellings").filter(field=column)
    choices = ", ".join(f"{value}: [...]" for value in spellings["value"].unique().sort())
    return (
        f"Unknown: {', '.join(listed)}{' and rarer ones' * (len(found) > MOST_SPELLINGS)}. "
        f"Map them in wardhouse.yml: `values: {{{table}: {{{column}: {{{choices}}}}}}}`"
    )


def _describe_doubts(tables: WorkingTables, doubts: pl.DataFrame) -> str:
    shown = doubts.head(MOST_REASONS).with_columns(pl.col("reason").str.strip_prefix(DOUBT))
    return "\n    ".join(
        [
            "Files share lines that have no id, and neither repeats the other as a whole.",
            *(describe_reason(tables, row) for row in shown.to_dicts()),
            "Keep only the newer delivery, or set overlapping_files in wardhouse.yml: `once` if "
            "they are the same lines, `add` if each is real.",
        ]
    )


def rejection_results(tables: WorkingTables, max_share: float) -> pl.DataFrame:
    """A row of `quality.expectation_results` for each input table."""
    return pl.DataFrame(list(_results(tables, max_share)), schema=RESULT_COLUMNS)


def _results(tables: WorkingTables, max_share: float) -> Iterator[dict[str, Any]]:
    reasons = rejection_reasons(tables)
    for table in tables.read("quality.reconciliation").sort("source_table").iter_rows(named=True):
        name, read, rejected = table["source_table"], table["rows_read"], table["rows_rejected"]
        problem = None
        doubts = reasons.filter(pl.col("reason").str.starts_with(DOUBT), source_table=name)
        if doubts.height:
            problem = _describe_doubts(tables, doubts)
        elif read and rejected / read > max_share:
            cure = "Correct the rows, or raise max_rejected_share in wardhouse.yml."
            heading = (
                f"{rejected:,} rows were rejected. That is {rejected / read:.1%} of {read:,}, and "
                f"the limit is {max_share:.1%}."
            )
            commonest = reasons.filter(source_table=name).head(MOST_REASONS).to_dicts()
            lines = [heading, *(describe_reason(tables, row) for row in commonest)]
            # Raising the limit is no cure when most of a table is lost.
            problem = "\n    ".join(lines + [cure] * (2 * rejected < read))
        elif name in REQUIRED_TABLES and not table["rows_kept"] + table["rows_not_final"]:
            problem = "The table is required, and has no usable row."
        elif name == "visits" and table["rows_kept"] and tables.has_no_visit_in_period():
            problem = "No visit starts by as_of. Check the `as_of` setting."
        yield {
            "table_name": f"input.{name}",
            "position": 1,
            "expectation": "max_rejected_share",
            "severity": "critical",
            "success": problem is None,
            "unexpected_count": rejected,
            "detail": problem,
        }
