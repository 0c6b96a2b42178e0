"""Sheets of Excel workbooks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

import fastexcel
import polars as pl

from wardhouse.errors import DataError
from wardhouse.reading.grid import (
    LINE,
    RAGGED,
    Grid,
    HeaderScore,
    NoHeaderError,
    best_header,
    cell,
    check_width,
    count_title_rows,
    refuse_earlier_header,
    typed,
)
from wardhouse.reading.limits import HEADER_SEARCH_ROWS
from wardhouse.reading.sheet_extent import refuse_vast_sheet
from wardhouse.reading.source import Source


def sheets(workbook: Source) -> list[Source]:
    with _opened(workbook) as book:
        names = book.sheet_names
    return [replace(workbook, sheet=name, has_sibling_sheets=len(names) > 1) for name in names]


def open_sheet(source: Source, score: HeaderScore) -> Grid:
    cells = sheet_text(source)
    head = cells.head(HEADER_SEARCH_ROWS).select(pl.all().fill_null("")).rows()
    points, index = best_header(head, score)
    # One known word, such as `Date`, may be a label on a cover sheet.
    if points < (2 if source.has_sibling_sheets else 1):
        raise NoHeaderError(source, cells.width)

    refuse_earlier_header(source, head[:index], score, points, index + 1)

    def batches(wanted: Collection[int]) -> Iterator[pl.DataFrame]:
        # Asked for as booleans, number cells convert and text cells do not, even `1.025`.
        with _opened(source) as book:
            sheet = _load(book, source, "boolean")
            numbers = sheet.to_polars()
        if sheet.visible != "visible":
            raise DataError(
                f"{source.label}: the sheet is hidden, so its rows may not be meant to count. "
                "Unhide it or delete it."
            )
        yield cells.with_columns(
            pl.int_range(1, pl.len() + 1).alias(LINE),
            pl.lit(False).alias(RAGGED),
            *(numbers.to_series(at).is_not_null().alias(typed(at)) for at in wanted),
        ).slice(index + 1)

    return Grid(list(head[index]), batches, count_title_rows(source, head[:index], head[index]))


def sheet_text(source: Source) -> pl.DataFrame:
    """Every cell as text, from the sheet's first row."""
    refuse_vast_sheet(source)
    with _opened(source) as book:
        sheet = _load(book, source, "string")
        check_width(source, sheet.width)
        batch, faults = sheet.to_arrow_with_errors()
    cells = pl.DataFrame(batch.rename_columns([cell(at) for at in range(batch.num_columns)]))
    # A failed formula would otherwise read as an empty cell. #N/A does mean missing.
    failed: dict[int, list[int]] = {}
    for fault in faults.errors if faults else []:
        if "Error(NA)" not in fault.detail:
            row, position = fault.offset_position
            failed.setdefault(position, []).append(row)
    return cells.with_columns(
        cells.to_series(position).scatter(rows, "#ERROR") for position, rows in failed.items()
    )


@contextmanager
def _opened(source: Source) -> Iterator[fastexcel.ExcelReader]:
    try:
        yield fastexcel.read_excel(source.path)
    except fastexcel.FastExcelError:
        raise source.damaged("Excel") from None


def _load(
    book: fastexcel.ExcelReader, source: Source, kind: Literal["string", "boolean"]
) -> fastexcel.ExcelSheet:
    return book.load_sheet(source.sheet or 0, header_row=None, skip_rows=0, dtypes=kind)
