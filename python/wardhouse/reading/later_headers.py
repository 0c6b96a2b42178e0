"""Headers below the first one, as where two exports were joined into one file."""

import re
from collections.abc import Collection

import polars as pl

from wardhouse.reading.grid import CELLS, LINE, RAGGED, Grid, cell, second_header
from wardhouse.reading.header import Field
from wardhouse.reading.names import name_keys

_DELIMITER = r"[,;\t|]"
_UNLIKE_A_NAME = r"^[-+]?[0-9]|[0-9]{3}"


class LaterHeaders:
    """`known` are the keys of the layout's names for the table's columns."""

    def __init__(self, label: str, grid: Grid, fields: list[Field], known: Collection[str]) -> None:
        self._label, self._grid, self._known = label, grid, list(known)
        self._own = _trimmed(
            pl.select(name_keys(pl.lit(pl.Series(grid.header)))).to_series().to_list()
        )
        self._ids = [key for key in known if re.fullmatch(r".+id", key)]
        # One column that data fills with digits clears nearly every row at little cost.
        self._probe = max(
            fields,
            key=lambda f: (f.column.kind != "text", f.column.required, f.column.kind != "id"),
        )

    def drop(self, batch: pl.DataFrame) -> pl.DataFrame:
        """The batch without repeats of the header. Any other header stops."""
        probe = pl.col(cell(self._probe.position))
        is_data = probe.str.contains(_UNLIKE_A_NAME).fill_null(False)
        if odd := [name.strip() for name in self._grid.header if re.search(_UNLIKE_A_NAME, name)]:
            is_data &= ~probe.is_in(odd)
        suspects = batch.filter(pl.col(RAGGED) | ~is_data)
        if suspects.is_empty():
            return batch
        headers = self._headers(suspects)
        for line, text, keys in headers.select(LINE, "ragged_text", "keys").iter_rows():
            is_split_alike = not text or str(self._grid.delimiter) in text
            if _trimmed(keys) != self._own or not is_split_alike:
                raise second_header(self._label, line)
        return batch.filter(~pl.col(LINE).is_in(headers[LINE].implode()))

    def _headers(self, rows: pl.DataFrame) -> pl.DataFrame:
        ragged_text = pl.when(RAGGED).then(pl.col(cell(0)))
        split = ragged_text.str.replace_all(_DELIMITER, "\t").str.split("\t")
        texts = pl.coalesce(split, pl.concat_list(CELLS.fill_null("")))
        keys = pl.col("keys")
        own = [key for key in self._own if key]

        def count_of(names: list[str]) -> pl.Expr:
            return keys.list.set_intersection(pl.lit(names, pl.List(pl.String))).list.len()

        has_no_numbers = ~keys.list.join(" ").str.contains(r"\b[0-9]|[0-9]{3}")
        return rows.select(
            LINE, ragged_text=ragged_text, keys=texts.list.eval(name_keys(pl.element()))
        ).filter(
            (count_of(self._known) >= 2)
            | (count_of(own) == len(set(own)))
            | ((count_of(self._ids) >= 1) & has_no_numbers)
        )


def _trimmed(keys: list[str]) -> list[str]:
    """Without the empty names that a trailing delimiter leaves."""
    while keys and not keys[-1]:
        keys = keys[:-1]
    return keys
