"""CSV and its relatives: decode the text, find the header and read in blocks of whole lines."""

import csv
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO, TextIOWrapper
from itertools import islice
from typing import TextIO

import polars as pl

from wardhouse.errors import DataError
from wardhouse.reading.grid import (
    Grid,
    HeaderScore,
    NoHeaderError,
    best_header,
    check_width,
    count_title_rows,
    refuse_earlier_header,
)
from wardhouse.reading.limits import (
    HEADER_SEARCH_ROWS,
    MAX_CELLS_PER_BYTE,
    MAX_LINE_LENGTH,
    SMALL_GRID_CELLS,
)
from wardhouse.reading.records import Dialect, line_too_long, split_records, unclosed_quote
from wardhouse.reading.source import Source

_DELIMITERS = ",;\t|"
_BLOCK_LENGTH = 4_000_000


def open_delimited(
    source: Source, encoding: str | None, score: HeaderScore, unquoted_tabs: bool
) -> Grid:
    with _open_text(source, encoding) as text:
        head = _head(source, text)
    is_quoted = not (unquoted_tabs and "\t" in head[0] and '"' not in head[0])
    splits = {delimiter: _split_head(head, delimiter, is_quoted) for delimiter in _DELIMITERS}
    best = {delimiter: best_header(rows, score) for delimiter, (rows, _) in splits.items()}
    delimiter = max(best, key=lambda delimiter: best[delimiter][0])
    (points, index), (rows, last_lines) = best[delimiter], splits[delimiter]
    if not points:
        check_width(source, max(len(row) for rows, _ in splits.values() for row in [[], *rows]))
        raise NoHeaderError(source)
    header = rows[index]
    for other_rows, ends in splits.values():
        above = other_rows[: bisect_left(ends, last_lines[index])]
        refuse_earlier_header(source, above, score, points, last_lines[index])
    if any(delimiter in name.partition("\n")[2] for name in header):
        raise unclosed_quote(source, [0, *last_lines][index] + 1)
    dialect = Dialect(delimiter, _row_width(header, rows[index + 1 :]), len(header), is_quoted)
    check_width(source, dialect.width)
    return Grid(
        header[: dialect.width],
        lambda _wanted: _batches(source, encoding, dialect, last_lines[index]),
        count_title_rows(source, rows[:index], header),
        delimiter,
    )


@contextmanager
def _open_text(source: Source, encoding: str | None) -> Iterator[TextIO]:
    with source.open_bytes() as stream:
        marked = json.detect_encoding(stream.read(4))
        stream.seek(0)
        codec = encoding if encoding and marked == "utf-8" else marked
        try:
            # Undecodable bytes are carried as far as `_checked`, which knows their line.
            yield TextIOWrapper(stream, codec, errors="surrogateescape")  # type: ignore[type-var]
        except UnicodeError:
            raise _undecodable(source.label) from None


class UndecodableError(DataError):
    """Only the user can say which code page a file is in."""


def _undecodable(place: str) -> DataError:
    return UndecodableError(
        f"{place}: the bytes are not text in the expected encoding. Save the file as UTF-8, or "
        "name its code page in wardhouse.yml, such as `encoding: cp1252` (Western), cp1251 "
        "(Russian), cp1257 (Baltic) or gb18030 (Chinese)."
    )


def _checked(source: Source, block: str, first_line: int) -> bytes:
    try:
        return block.encode()
    except UnicodeEncodeError as error:
        line = first_line + block.count("\n", 0, error.start)
        raise _undecodable(f"{source.label}, line {line}") from None


def _head(source: Source, text: TextIO) -> list[str]:
    lines: list[str] = []
    while len(lines) < HEADER_SEARCH_ROWS and (line := text.readline(MAX_LINE_LENGTH + 1)):
        lines.append(line)
        if len(line) > MAX_LINE_LENGTH:
            raise line_too_long(source, len(lines))
        _checked(source, line, len(lines))
    if not "".join(lines).strip():
        raise DataError(f"{source.label}: the file is empty. Export it again, or remove it.")
    return lines


def _split_head(
    lines: list[str], delimiter: str, is_quoted: bool
) -> tuple[list[list[str]], list[int]]:
    """The first rows under one delimiter, and the line on which each ends."""
    rows, last_lines = [], []
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    )
    # An overlong field ends the search here and is reported when its rows are read.
    with suppress(csv.Error):
        for row in reader:
            rows.append(row)
            last_lines.append(reader.line_num)
    return rows, last_lines


def _row_width(header: list[str], rows: list[list[str]]) -> int:
    """The fields in a row, where either the header or the rows may end in spare delimiters.

    One width holds for the whole file: a single longer row may be a split `1,234.50`.
    """
    widths = Counter(len(row) for row in rows if "".join(row).strip())
    usual = max(
        widths, key=lambda width: (widths[width], width == len(header)), default=len(header)
    )
    spare = [*header[usual:], *(t for row in rows if len(row) == usual for t in row[len(header) :])]
    return len(header) if "".join(spare).strip() else usual


def _batches(
    source: Source, encoding: str | None, dialect: Dialect, header_line: int
) -> Iterator[pl.DataFrame]:
    with _open_text(source, encoding) as text:
        for _ in range(header_line):
            text.readline()
        line, unfinished = header_line + 1, b""
        spare_cells = SMALL_GRID_CELLS
        for block in _blocks(text, SMALL_GRID_CELLS // dialect.width):
            spare_cells += len(block) * MAX_CELLS_PER_BYTE
            if not unfinished and block.isspace():
                line += block.count("\n")
                continue
            data = unfinished + _checked(source, block, line + unfinished.count(b"\n"))
            data += b"" if data.endswith(b"\n") else b"\n"
            first_line = line
            batch, line, unfinished = split_records(source, data, line, dialect)
            if len(unfinished) > MAX_LINE_LENGTH:
                break
            if (spare_cells := spare_cells - batch.height * dialect.width) < 0:
                raise DataError(
                    f"{source.label}, line {first_line}: the header has {dialect.header_width:,} "
                    "columns, but most rows from here on are empty or would be rejected for the "
                    "wrong number of fields. Export again with every field on every row."
                )
            yield batch
        if unfinished:
            raise unclosed_quote(source, line)


def _blocks(text: TextIO, most_lines: int) -> Iterator[str]:
    """Whole lines, and few enough of them: a short line takes a full row's memory."""
    while block := text.read(_BLOCK_LENGTH):
        block += text.readline(MAX_LINE_LENGTH + 1)
        if block.count("\n") <= most_lines:
            yield block
        else:
            lines = StringIO(block)
            while part := "".join(islice(lines, most_lines)):
                yield part
