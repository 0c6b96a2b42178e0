"""Any study's section, laid out from its tables' column types, names and comments alone."""

import re
from collections.abc import Iterator
from itertools import groupby

import polars as pl

from wardhouse.display.blocks import Block, Details, Items, Lines, Text
from wardhouse.display.counts import count
from wardhouse.display.formats import day, label, whole
from wardhouse.display.published import Published
from wardhouse.display.tables import Column, Table
from wardhouse.storage.study_tables import COUNT, Study, StudyTable

MOST_ROWS = 80


def study_section(db: Published, study: Study) -> list[Block]:
    blocks: list[Block] = [Text(f"Run on the data up to {day(study.as_of)}.")]
    if study.as_of != db.period["as_of"]:
        stale = (
            f"The warehouse has been built again since; “wardhouse study {study.name}” brings this "
            "up to date."
        )
        blocks.append(Items([("", stale)], needs_attention=True))
    tables = [_details(table) for table in study.findings.tables if table.rows.height]
    return [*blocks, *_summary(study.findings.summary), *tables]


def _summary(text: str) -> Iterator[Block]:
    """It was written for the terminal, where runs of spaces line up a table."""
    for is_table, lines in groupby(text.splitlines(), lambda line: "  " in line.strip()):
        if is_table:
            yield Lines("\n".join(lines))
        else:
            yield from (Text(line.strip()) for line in lines if line.strip())


def _heading(name: str) -> str:
    return re.sub(r"(?i)\b(auc|fpr)\b", lambda found: found[0].upper(), label(name))


def lay_out(table: StudyTable) -> Table:
    left_out = f" These are its first {MOST_ROWS} rows." * (table.rows.height > MOST_ROWS)
    return Table(
        f"{table.description} The table is studies.{table.name}.{left_out}",
        [_column(name, table.rows.schema) for name in _shown(table.rows.schema)],
        table.rows.head(MOST_ROWS).to_dicts(),
        first_rows=24,
    )


def _details(table: StudyTable) -> Details:
    meanings = [(_heading(name), table.comments[name]) for name in _shown(table.rows.schema)]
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
        return Column(_heading(name), name, count)
    if kind.is_float() or kind.is_decimal():
        return Column(_heading(name), name, _number, between=_ends(name, schema))
    if kind == pl.Boolean:
        return Column(_heading(name), lambda row: {True: "yes", False: "no"}.get(row[name]))
    return Column(_heading(name), name)


def _number(value: float) -> str:
    return whole(value) if abs(value) >= 1000 else f"{value:.3f}"
