"""What every file form is read as: a header, and batches of text cells under it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from wardhouse.errors import DataError
from wardhouse.reading.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS
from wardhouse.reading.source import Source

# A batch has these two columns and one for each cell, named by `cell`.
LINE = "source_line"
RAGGED = "ragged"
CELLS = pl.col(r"^cell_\d+$")

# How much a row looks like the header; 0 for not at all.
HeaderScore = Callable[[Sequence[str]], int]


def cell(position: int) -> str:
    return f"cell_{position}"


def typed(position: int) -> str:
    """An optional batch column: true where the file stores the cell as a number, not as text."""
    return f"typed_{position}"


@dataclass(frozen=True)
class Grid:
    header: list[str]
    # Given the positions that are wanted, yields batches with at least those cells.
    batches: Callable[[Collection[int]], Iterator[pl.DataFrame]]
    title_rows: int = 0
    delimiter: str | None = None
    # A program wrote it with a schema, so it has no repeated headers and no footer.
    is_typed_table: bool = False


class NoHeaderError(DataError):
    def __init__(self, source: Source, width: int = 0) -> None:
        other_cure = (
            "To leave a sheet out, name the others under `files`, as in `book.xlsx#Sheet1`."
            if source.has_sibling_sheets
            else "Fields must be separated by a comma, semicolon, tab or |."
        )
        super().__init__(
            f"{source.label}: no header with known column names in the first {HEADER_SEARCH_ROWS} "
            "lines. Add a header row, or map your headers under `columns` in wardhouse.yml "
            f"(`wardhouse init` drafts it). {other_cure}"
        )
        self.width = width


def best_header(rows: Sequence[Sequence[str]], score: HeaderScore) -> tuple[int, int]:
    """The best score among the rows, and the index of the first row that has it."""
    scores = [score(row) if len(row) <= MAX_COLUMNS else 0 for row in rows] or [0]
    return max(scores), scores.index(max(scores))


def second_header(label: str, line: int) -> DataError:
    return DataError(
        f"{label}, line {line}: a second header, which has other columns or another order than "
        "the first. Save each part as its own file in a folder named like the table."
    )


def refuse_earlier_header(
    source: Source,
    rows: Sequence[Sequence[str]],
    score: HeaderScore,
    points: int,
    header_line: int,
) -> None:
    """The `rows` above the best header must not be another header with rows of its own."""
    is_under_header = False
    for row in rows:
        if is_under_header and len(row) > 1 and any(map(str.isdigit, "".join(row))):
            raise second_header(source.label, header_line)
        if len(row) <= MAX_COLUMNS and not any(text.strip()[:1].isdigit() for text in row):
            is_under_header |= score(row) >= max(2, points // 3)


def count_title_rows(source: Source, above: Sequence[Sequence[str]], header: Sequence[str]) -> int:
    """How many rows with text precede the header. They must not be a block of data."""
    filled = [[text for text in row if text.strip()] for row in above]
    full_width = max(3, sum(bool(name.strip()) for name in header) - 1)
    like_data = [
        row for row in filled if len(row) >= full_width and any(text[0].isdigit() for text in row)
    ]
    if len(like_data) > 1:
        raise DataError(
            f"{source.label}: there are rows of data above the header. Move the header to the "
            "top, and keep one table in each file."
        )
    return sum(map(bool, filled))


def check_width(source: Source, width: int) -> None:
    if width > MAX_COLUMNS:
        raise DataError(
            f"{source.label}: more than {MAX_COLUMNS:,} columns. Export only the columns you need."
        )
