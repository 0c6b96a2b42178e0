"""Split a block of delimited text into records that know their physical line."""

import csv
import re
from collections import deque
from dataclasses import dataclass

import polars as pl
import pyarrow as pa
from pyarrow import csv as arrow_csv

from wardhouse.errors import DataError
from wardhouse.reading.grid import CELLS, LINE, RAGGED, cell
from wardhouse.reading.limits import MAX_LINE_LENGTH
from wardhouse.reading.source import Source

_BREAKS = "breaks"

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    width: int
    header_width: int
    is_quoted: bool = True


def unclosed_quote(source: Source, line: int) -> DataError:
    return DataError(
        f'{source.label}, line {line}: a quote (") opens here and is not closed, so the rows after '
        'it would be lost. Remove it, or put the value in quotes and write the quote twice ("").'
    )


def line_too_long(source: Source, line: int) -> DataError:
    return DataError(
        f"{source.label}, line {line}: longer than {MAX_LINE_LENGTH:,} characters. Check that "
        "this is a table with one row on each line, and leave out columns that hold documents."
    )


def split_records(
    source: Source, data: bytes, first_line: int, dialect: Dialect
) -> tuple[pl.DataFrame, int, bytes]:
    """The block's records, the line after them, and the text of a last one still in quotes.

    A ragged record has its whole text in its first cell.
    """
    # An added empty row is always the last record, unless an open quote has swallowed it.
    records = _parse(data + dialect.delimiter.encode() * (dialect.width - 1) + b"\n", dialect)
    has_quotes = dialect.is_quoted and b'"' in data
    breaks = pl.sum_horizontal(CELLS.str.count_matches("\n", literal=True))
    records = records.with_columns((breaks if has_quotes else pl.lit(0)).alias(_BREAKS))
    earlier_breaks = pl.col(_BREAKS).cum_sum() - pl.col(_BREAKS)
    records = records.with_columns((pl.col(LINE) + earlier_breaks + first_line).cast(pl.Int64))
    next_line, records = records[LINE][-1], records.head(-1)

    too_long = records.filter(pl.sum_horizontal(CELLS.str.len_bytes()) > MAX_LINE_LENGTH)
    if too_long.height:
        fault = unclosed_quote if too_long[_BREAKS][0] else line_too_long
        raise fault(source, too_long[LINE][0])
    unfinished = b""
    if has_quotes:
        if open_lines := first_line + data.count(b"\n") - next_line:
            unfinished = b"\n".join(data.rsplit(b"\n", open_lines + 1)[-open_lines - 1 :])
        if (multiline := records.filter(pl.col(_BREAKS) > 0)).height:
            _refuse_swallowed_rows(source, multiline, dialect)
            _refuse_stray_quotes(source, multiline, data, first_line, dialect)
        # Quotes that splitting leaves: after `, `, and Excel's guard for text, `="007"`.
        records = records.with_columns(CELLS.str.replace(r'^(?: +|=)"([^"]*)" *$', "${1}"))
    spare = [cell(position) for position in range(dialect.header_width, dialect.width)]
    overflows = (pl.col(name).fill_null("").str.strip_chars() != "" for name in spare)
    records = records.with_columns(pl.any_horizontal(RAGGED, *overflows).alias(RAGGED))
    return records.drop(_BREAKS), next_line, unfinished


def _parse(data: bytes, dialect: Dialect) -> pl.DataFrame:
    """Every record in order, numbered from 0 in `LINE`."""
    names = [cell(position) for position in range(dialect.width)]
    ragged: list[tuple[int, str]] = []

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged.append((row.number - 1, row.text))
        return "skip"

    table = arrow_csv.read_csv(
        pa.BufferReader(data),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        arrow_csv.ParseOptions(
            delimiter=dialect.delimiter,
            quote_char='"' if dialect.is_quoted else False,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    numbers = pl.int_range(table.num_rows + len(ragged), eager=True).alias(LINE)
    regular = pl.DataFrame(table).with_columns(pl.lit(False).alias(RAGGED))
    if not ragged:
        return regular.with_columns(numbers)
    others = pl.DataFrame(ragged, schema={LINE: pl.Int64, cell(0): pl.String}, orient="row")
    regular = regular.with_columns(numbers.filter(~numbers.is_in(others[LINE].implode())))
    others = others.with_columns(pl.lit(True).alias(RAGGED))
    return pl.concat([regular, others], how="diagonal").sort(LINE)


def _refuse_swallowed_rows(source: Source, multiline: pl.DataFrame, dialect: Dialect) -> None:
    """Two stray quotes can pair up into valid CSV. What they enclose then has the rows' shape."""
    mark = re.escape(dialect.delimiter).replace("\\\t", "\t")
    # In prose a comma is followed by a space; between fields it is not.
    field = rf"{mark}(?:[^{mark}\n ][^{mark}\n]*)?"

    def line_with(delimiters: int) -> str:
        return rf"[^{mark}\n]*(?:{field}){{{delimiters}}}"

    last = dialect.width - 1
    shapes = [
        pl.col(cell(position)).str.contains(
            rf"^{line_with(last - position)}\n(?:{line_with(last)}\n|\n)*{line_with(position)}$"
        )
        for position in range(dialect.width)
        if multiline[cell(position)].str.contains("\n", literal=True).any()
    ]
    swallowed = multiline.filter(pl.any_horizontal(RAGGED, *shapes))
    if swallowed.height:
        raise unclosed_quote(source, swallowed[LINE][0])


def _refuse_stray_quotes(
    source: Source, multiline: pl.DataFrame, data: bytes, first_line: int, dialect: Dialect
) -> None:
    """Arrow lets a later value's opening quote close a stray one; a strict reader does not."""
    reader = csv.reader(data.decode().split("\n"), delimiter=dialect.delimiter, strict=True)
    while True:
        try:
            deque(reader, maxlen=0)
            return
        except csv.Error:
            line = pl.lit(first_line + reader.line_num - 1)
            broken = multiline.filter(line.is_between(LINE, pl.col(LINE) + pl.col(_BREAKS)))
            if broken.height:
                raise unclosed_quote(source, broken[LINE][0]) from None
