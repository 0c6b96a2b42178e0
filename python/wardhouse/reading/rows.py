"""Keep the rows that are data: drop empty rows, repeated headers, units and the footer."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import polars as pl

from wardhouse.reading.grid import CELLS, RAGGED, Grid, cell
from wardhouse.reading.header import Field
from wardhouse.reading.later_headers import LaterHeaders
from wardhouse.reading.vocabulary import word_list

# Spaces of every width, a byte order mark where files were joined, and DOS's end of file.
_BLANKS = " \t\r\n\v\f\0\x1a\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
_LONGEST_FOOTER = 10
_TOTAL = re.compile(rf"\W*({'|'.join(word_list('cells')['totals'])})(\W*|[\s:：(].*)", re.I | re.S)
# Such as `(12 rows affected)`, `Printed on 1 May` or `# end`.
_REMARK = re.compile(r"#.*|`+|\(?\d+ [^\W\d]+\b[^;|\t]*|\W*[^\W\d]+:? [^;|\t]+")


class DataRows:
    """The trimmed batches of one file. A pass counts its `units_rows` and `footer_rows`."""

    def __init__(
        self, label: str, grid: Grid, fields: list[Field], known: Collection[str] = ()
    ) -> None:
        self._grid, self._fields = grid, fields
        self._headers = LaterHeaders(label, grid, fields, known)
        self.units_rows = self.footer_rows = 0

    def __iter__(self) -> Iterator[pl.DataFrame]:
        held = None
        for raw in self._grid.batches(sorted({field.position for field in self._fields})):
            batch = _without_empty(raw)
            if not self._grid.is_typed_table:
                batch = self._headers.drop(batch)
            if held is None:
                self.units_rows = int(batch.height > 1 and self._is_units(batch.row(0, named=True)))
                batch = batch.slice(self.units_rows)
            else:
                # The footer may begin in the batch before the last.
                yield held.head(-_LONGEST_FOOTER)
                batch = pl.concat([held.tail(_LONGEST_FOOTER), batch])
            held = batch
        if held is not None:
            self.footer_rows = self._footer_length(held.tail(_LONGEST_FOOTER))
            yield held.head(held.height - self.footer_rows)

    def _is_units(self, row: dict[str, Any]) -> bool:
        """It names nobody and no day, and where numbers belong it has only such as `$` or `kg`."""

        def texts(*kinds: str) -> list[str]:
            fields = (field for field in self._fields if field.column.kind in kinds)
            return [row[cell(field.position)] or "" for field in fields]

        ids, units = texts("id"), "".join(texts("date", "money", "number"))
        is_nobodys = bool(ids) and not "".join(ids).strip("-") and not row[RAGGED]
        return is_nobodys and bool(units) and not re.search(r"\d", units)

    def _footer_length(self, tail: pl.DataFrame) -> int:
        length = 0
        for row in reversed(tail.rows(named=True)):
            if self._grid.is_typed_table or not self._is_footer(row):
                break
            length += 1
        return length

    def _is_footer(self, row: dict[str, Any]) -> bool:
        texts = [text for at in range(len(self._grid.header)) if (text := row[cell(at)])]
        if row[RAGGED] and self._grid.delimiter:
            texts = [t for text in texts for t in text.split(self._grid.delimiter) if t.strip()]
        if len(texts) == 1 and _REMARK.fullmatch(texts[0]):
            return True
        if row[RAGGED]:
            # A short row that begins with the category `total` still has an id after it.
            return bool(texts and _TOTAL.fullmatch(texts[0])) and not any(
                re.search(r"[^\W\d]", text) for text in texts[1:]
            )
        filled = [(field.column, row[cell(field.position)]) for field in self._fields]
        keys = [text for column, text in filled if text and column.kind in ("id", "date")]
        if not keys:
            return any(_TOTAL.fullmatch(text) for text in texts)
        # Numeric ids may have been summed too. With a real id, `total` is just a category.
        label = texts[0]
        is_incomplete = any(column.required and not text for column, text in filled)
        return (
            _TOTAL.fullmatch(label) is not None
            and (label in keys or is_incomplete)
            and all(re.fullmatch(r"\d+([.,]\d+)?", key) for key in keys if key != label)
        )


def _without_empty(batch: pl.DataFrame) -> pl.DataFrame:
    batch = batch.with_columns(CELLS.str.strip_chars(_BLANKS))
    batch = batch.filter(pl.any_horizontal(CELLS.str.len_bytes() > 0))
    if batch[RAGGED].any():
        batch = batch.filter(~(pl.col(RAGGED) & pl.col(cell(0)).str.contains(r'^[-=+,;|"\s]*$')))
    # SQL clients draw a rule under the header.
    is_rule = pl.all_horizontal(CELLS.fill_null("").str.contains(r"^(--+|==+|)$"))
    return batch.slice(1) if batch.head(1).select(is_rule.any()).item() else batch
