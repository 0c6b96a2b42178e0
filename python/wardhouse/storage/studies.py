"""The `studies` schema of a published file. Its tables are small, and are handled in memory."""

from dataclasses import replace
from typing import Any

import duckdb
import polars as pl

from wardhouse.sql import identifier, literal
from wardhouse.storage.study_tables import TEXT, WHOLE, Findings, Study, StudyTable
from wardhouse.storage.warehouse import Warehouse, open_warehouse
from wardhouse.storage.workspace import Workspace

SCHEMA = "studies"
RUNS, CONTENTS = "runs", "contents"
AS_OF = "The as_of of the warehouse that the study was run on. Later builds do not change it."


def tables_of(studies: list[Study]) -> set[tuple[str, str]]:
    return {(SCHEMA, table.name) for table in _stored_form(studies)}


def write_studies(
    connection: duckdb.DuckDBPyConnection, catalog: str, studies: list[Study]
) -> None:
    for table in _stored_form(studies):
        name = identifier(catalog, SCHEMA, table.name)
        connection.execute(f"create schema if not exists {identifier(catalog, SCHEMA)}")
        connection.register("study_rows", table.rows.with_row_index("_row"))
        # Rows are in the order to read them in, which a build's connection does not preserve.
        connection.execute(
            f"create table {name} as select * exclude (_row) from study_rows order by _row"
        )
        connection.unregister("study_rows")
        connection.execute(f"comment on table {name} is {literal(table.description)}")
        for column in table.rows.columns:
            comment = literal(table.comments[column])
            connection.execute(f"comment on column {name}.{identifier(column)} is {comment}")


def kept_studies(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, is_demo: bool
) -> list[Study]:
    """Those that the next published file keeps. A study of the demo says nothing of real data."""
    if not workspace.warehouse.exists():
        return []
    with open_warehouse(connection, workspace.warehouse, workspace.scratch) as warehouse:
        return read_studies(warehouse) if warehouse.is_demo == is_demo else []


def read_studies(warehouse: Warehouse) -> list[Study]:
    """Those in the file, less any table that the user has dropped."""
    descriptions = dict(_listed(warehouse, "table_name, comment", "duckdb_tables()"))
    columns = _listed(warehouse, "table_name, column_name, comment", "duckdb_columns()")
    if not {(RUNS, "summary"), (CONTENTS, "table_name")} <= {row[:2] for row in columns}:
        return []

    def table(name: str, title: str) -> StudyTable:
        rows = warehouse.connection.sql(
            f"from {identifier(warehouse.catalog, SCHEMA, name)} order by rowid"
        ).pl()
        comments = {column: comment for owner, column, comment in columns if owner == name}
        return StudyTable(
            name, title, descriptions[name], rows.drop("as_of", strict=False), comments
        )

    contents = warehouse.read(f"{SCHEMA}.{CONTENTS}").sort("position")
    contents = contents.filter(pl.col("table_name").is_in(list(descriptions)))
    runs = warehouse.read(f"{SCHEMA}.{RUNS}", "study", "as_of", "summary").sort("study")
    return [
        Study(name, as_of, Findings(summary, [table(*row) for row in own.iter_rows()]))
        for name, as_of, summary in runs.iter_rows()
        for own in [contents.filter(study=name).select("table_name", "title")]
    ]


def _listed(warehouse: Warehouse, columns: str, listing: str) -> list[Any]:
    return warehouse.connection.execute(
        f"select {columns} from (select * replace (coalesce(comment, '') as comment) "
        f"from {listing}) where database_name = ? and schema_name = ?",
        [warehouse.catalog, SCHEMA],
    ).fetchall()


def _stored_form(studies: list[Study]) -> list[StudyTable]:
    if not studies:
        return []
    dated = [
        replace(
            table,
            rows=table.rows.with_columns(as_of=pl.lit(study.as_of)),
            comments=table.comments | {"as_of": AS_OF},
        )
        for study in studies
        for table in study.findings.tables
    ]
    runs = StudyTable.of(
        RUNS,
        "Runs",
        "One row per study that has been run.",
        {
            "study": (TEXT, "The study."),
            "as_of": (pl.Date, AS_OF),
            "summary": (TEXT, "What it found."),
        },
        ({"study": s.name, "as_of": s.as_of, "summary": s.findings.summary} for s in studies),
    )
    contents = StudyTable.of(
        CONTENTS,
        "Contents",
        "One row per table of a study. Builds keep these, and rerunning the study replaces them.",
        {
            "study": (TEXT, "The study."),
            "position": (WHOLE, "The table's place in the report."),
            "table_name": (TEXT, "The table, in this schema."),
            "title": (TEXT, "Its heading in the report."),
        },
        (
            {"study": study.name, "position": place, "table_name": table.name, "title": table.title}
            for study in studies
            for place, table in enumerate(study.findings.tables, 1)
        ),
    )
    return [runs, contents, *dated]
