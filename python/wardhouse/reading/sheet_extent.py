"""Measure a sheet before it is loaded, since loading sets memory aside for its empty cells too."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from xlsxwriter.utility import xl_cell_to_rowcol

from wardhouse.errors import DataError
from wardhouse.reading.grid import check_width
from wardhouse.reading.limits import MAX_CELLS_PER_FILLED_CELL, SMALL_GRID_CELLS
from wardhouse.reading.source import Source

# A cell that has only a format closes itself. The sheet's own `dimension` counts those as well.
_FILLED_CELL = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Z]{1,3})([0-9]{1,10})["'][^>]*(?<!/)>""")
_BLOCK_LENGTH = 4_000_000
_LONGEST_TAG = 1_000


def refuse_vast_sheet(source: Source) -> None:
    filled, lowest, rightmost = 0, (b"A", b"1"), (b"A", b"1")
    for cells in _filled_cells(source):
        filled += len(cells)
        columns, rows = zip(*cells, lowest, rightmost, strict=True)
        last_row = max(set(rows), key=int)
        last_column = max(set(columns), key=lambda letters: (len(letters), letters))
        lowest = columns[rows.index(last_row)], last_row
        rightmost = last_column, rows[columns.index(last_column)]
    corners = dict.fromkeys(b"".join(corner).decode() for corner in (lowest, rightmost))
    height, width = int(lowest[1]), xl_cell_to_rowcol(b"".join(rightmost).decode())[1] + 1
    if height * width > max(SMALL_GRID_CELLS, filled * MAX_CELLS_PER_FILLED_CELL):
        raise DataError(
            f"{source.label}: the sheet reaches as far as {' and '.join(corners)} but is almost "
            "empty. Delete the stray cells outside the table, or save it as CSV."
        )
    check_width(source, width)


def _filled_cells(source: Source) -> Iterator[list[tuple[bytes, bytes]]]:
    """The column letters and row number of each, a block at a time."""
    try:
        with ZipFile(source.path) as book, book.open(_part(book, source.sheet)) as sheet:
            rest = b""
            while block := sheet.read(_BLOCK_LENGTH):
                whole, end, rest = (rest[-_LONGEST_TAG:] + block).rpartition(b">")
                yield _FILLED_CELL.findall(whole + end)
    except (BadZipFile, ZlibError, EOFError, LookupError, ElementTree.ParseError):
        raise source.damaged("Excel") from None


def _part(book: ZipFile, name: str | None) -> str:
    """The member of the archive that holds the sheet."""
    members = {member.lower().replace("\\", "/"): member for member in book.namelist()}

    def tree(member: str) -> ElementTree.Element:
        return ElementTree.fromstring(book.read(members[member]))

    sheets = tree("xl/workbook.xml").findall(".//{*}sheet")
    sheet = {each.get("name"): each for each in sheets}[name] if name else sheets[0]
    link = {key.rpartition("}")[2]: value for key, value in sheet.items()}["id"]
    targets = {
        each.get("Id"): each.get("Target", "") for each in tree("xl/_rels/workbook.xml.rels")
    }
    return members["xl/" + targets[link].lower().removeprefix("/").removeprefix("xl/")]
