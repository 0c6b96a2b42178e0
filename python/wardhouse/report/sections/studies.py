"""Any study's section, laid out from its tables' column types, names and comments alone."""

import polars as pl

from wardhouse.display.blocks import Block, Details, Items, Lines, Text
from wardhouse.display.counts import count
from wardhouse.display.formats import day, label, whole
from wardhouse.display.published import Published
from wardhouse.display.tables import Column, Table
from wardhouse.storage.study_tables import COUNT, Study, StudyTable

MOST_ROWS = 200


def study_section(db: Published, study: Study) -> list[Block]:
    blocks: list[Block] = [Text(f"Run on the data up to {day(study.as_of)}.")]
    if study.as_of != db.period["as_of"]:
        stale = (
            f"The warehouse has been built again since; “wardhouse study {study.name}” brings this "
            "up to date."
        )
        blocks.append(Items([("", stale)], needs_attention=True))
    tables = [_details(table) for table in study.findings.tables if table.rows.height]
    return [*blocks, Lines(study.findings.summary), *tables]


def lay_out(table: StudyTable) -> Table:
    left_out = f" These are its first {MOST_ROWS} rows." * (table.rows.height > MOST_ROWS)
    return Table(
        f"{table.description} The table is studies.{table.name}.{left_out}",
        [_column(name, table.rows.schema) for name in _shown(table.rows.schema)],
        table.rows.head(MOST_ROWS).to_dicts(),
        first_rows=24,
    )


def _details(table: StudyTable) -> Details:
    meanings = [(label(name), table.comments[name]) for name in _shown(table.rows.schema)]
    return Details(table.title, [lay_out(table), Items(meanings)])


def _shown(schema: pl.Schema) -> list[str]:
    ends = {end for name in schema for end in _ends(name, schema) or ()}
    return [name for name in schema if name not in ends]


def _ends(name: str, schema: pl.Schema) -> tuple[str, str] | None:
    ends = f"{name}_low", f"{name}_high"
    return ends if schema[name].is_float() and all(end in schema for end in ends) else None


def _column(name: str, schema: pl.Schema) -> Column:
    kind = schema[name]
    if kind == COUNT:
        return Column(label(name), name, count)
    if kind.is_float() or kind.is_decimal():
        return Column(label(name), name, _number, between=_ends(name, schema))
    if kind == pl.Boolean:
        return Column(label(name), lambda row: {True: "yes", False: "no"}.get(row[name]))
    return Column(label(name), name)


def _number(value: float) -> str:
    return whole(value) if abs(value) >= 1000 else f"{value:.3f}"
