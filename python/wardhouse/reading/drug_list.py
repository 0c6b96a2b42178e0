"""Read the user's list of which product holds which substance, in which group."""

from pathlib import Path

import polars as pl

from wardhouse.errors import DataError, UsageError
from wardhouse.reading.cells import read_fields
from wardhouse.reading.discovery import list_sources
from wardhouse.reading.forms import open_grid
from wardhouse.reading.grid import LINE, RAGGED
from wardhouse.reading.header import header_score, locate_fields
from wardhouse.reading.layout import Column, Table
from wardhouse.reading.plan import TablePlan, for_table
from wardhouse.reading.rows import DataRows
from wardhouse.settings.reading import ReadingSettings

COLUMNS = dict.fromkeys(["product", "substance", "drug_group"], pl.String)

_TABLE = Table(
    name="prescriptions",
    columns=[Column(name=name) for name in COLUMNS],
    files=[],
    needs=["product and substance or product and drug_group or substance and drug_group"],
)


def read_drug_list(path: Path, settings: ReadingSettings) -> pl.DataFrame:
    """It may have our headers, or those that the settings give for prescriptions."""
    nearby = list_sources(path.parent) if path.is_file() else []
    source = next((s for s in nearby if s.path == path and s.form != "unsupported"), None)
    if source is None:
        raise UsageError(
            f"prescribing.drug_list: {path} is not a .csv, .tsv, .parquet or .xlsx file. Give its "
            "path from the input folder."
        )
    mappings = settings.columns.get(_TABLE.name, {})
    own = {name: header for name, header in mappings.items() if isinstance(header, str)}
    columns = [Column(name=name, aliases=[own.get(name, name)]) for name in COLUMNS]
    table = _TABLE.model_copy(update={"columns": columns})
    plan = TablePlan(table, {}, [], {}, for_table(settings.encoding, table.name), None, None)
    grid = open_grid(source, plan.encoding, header_score(plan))
    fields = locate_fields(source.label, grid.header, plan)
    empty = pl.DataFrame(schema={LINE: pl.Int64, RAGGED: pl.Boolean, **COLUMNS})
    batches = [read_fields(cells, fields, plan) for cells in DataRows(source.label, grid, fields)]
    rows = pl.concat([empty, *batches], how="diagonal_relaxed")
    if rows[RAGGED].any():
        raise DataError(
            f"{source.label}, line {rows.filter(RAGGED)[LINE][0]}: wrong number of fields. Put "
            "quotes round a name that holds the separator."
        )
    _refuse_contradictions(source.label, rows)
    return rows.select(*COLUMNS)


def _refuse_contradictions(label: str, rows: pl.DataFrame) -> None:
    """A substance may serve several groups, but a product is one thing."""
    folded = rows.drop_nulls("product").with_columns(
        pl.col(*COLUMNS).str.to_lowercase().str.replace_all(" +", " ")
    )
    for column in ("substance", "drug_group"):
        named = folded.drop_nulls(column).with_columns(first=pl.col(column).first().over("product"))
        for row in named.filter(pl.col(column) != pl.col("first")).head(1).iter_rows(named=True):
            raise DataError(
                f"{label}, line {row[LINE]}: the {column} of '{row['product']}' is "
                f"'{row[column]}' here and '{row['first']}' above. Keep one; name a combination "
                "as one substance."
            )
