"""Settle a column's decimal mark, from all its values."""

from collections.abc import Iterator
from typing import Self

import polars as pl

from wardhouse.reading import number_shapes
from wardhouse.reading.cells import typed_key
from wardhouse.reading.evidence import MIXED, Tally, agreed, count_values, is_rare, rewritten
from wardhouse.reading.grid import LINE
from wardhouse.reading.header import Field

_MARKS = {".": "point", ",": "comma"}
_POINT, _COMMA, _VALUE = pl.col("point"), pl.col("comma"), pl.col("value")


class NumberColumn:
    """Numbers or money; or an attribute, which is numbers only if every value is one."""

    def __init__(self, field: Field, table: str, mark: str | None, delimiter: str | None) -> None:
        self.field, self._table = field, table
        self._set_mark = _MARKS[mark] if mark else None
        self._may_be_text = field.column.kind == "text"
        is_money = field.column.kind == "money"
        # Commas between fields imply a decimal point. Money, though, rarely has three decimals.
        self._trusts_point = delimiter == "," and not (is_money or mark)
        self._signs = Tally()
        self.currencies = Tally()
        self._seen: tuple[pl.Series, pl.Series, pl.DataFrame] | None = None

    def observe(self, batch: pl.DataFrame) -> None:
        values, is_typed = batch[self.field.key], batch[typed_key(self.field)]
        distinct = count_values(values, batch[LINE])
        # Nothing declares an attribute to be a number, so `(1)` there may be a label.
        parts = number_shapes.take_apart(distinct, allows_accounting=not self._may_be_text)
        self._seen = values, is_typed, parts
        if is_typed.any():
            # A number that the file stores as a number says nothing about those written as text.
            written = count_values(values.filter(~is_typed), batch[LINE].filter(~is_typed))
            parts = written.join(parts.drop("rows", "line"), on="value")
        is_code = _VALUE.str.contains(r"^(?:0[0-9]|\+)") & self._may_be_text
        is_trusted = _VALUE.str.contains(".", literal=True) & self._trusts_point
        self._signs.add(
            parts,
            pl.when(is_code | (_POINT.is_null() & _COMMA.is_null()))
            .then(pl.lit("text"))
            .when(_POINT.is_null())
            .then(pl.lit("comma"))
            .when(_COMMA.is_null() | is_trusted)
            .then(pl.lit("point"))
            .when(_POINT != _COMMA)
            .then(pl.lit("either")),
        )
        if parts["currency"].count():
            self.currencies.add(parts, pl.col("currency"))

    def settle(self, siblings: list[Self]) -> str | None:
        """`point` or `comma`; None for an attribute that stays text."""
        if self._stays_text:
            return None
        return "comma" if self._mark(siblings) == "comma" else "point"

    def rewrite(self, mark: str | None) -> pl.Series:
        """The batch last observed, as plain numbers."""
        assert self._seen is not None
        values, is_typed, parts = self._seen
        if mark is None:
            return values
        plain = rewritten(values, parts, pl.col(mark))
        if mark == "comma" and is_typed.any():
            return rewritten(values, parts, _POINT).zip_with(is_typed, plain)
        return plain

    def faults(self, siblings: list[Self]) -> Iterator[tuple[int, str]]:
        if self._stays_text:
            return
        rows, lines, mark = self._signs.rows, self._signs.first_line, self._mark(siblings)
        if self.field.is_attribute and rows["text"]:
            yield (
                lines["text"],
                "not a number, though `attribute_kinds` says so. Correct it, or map it to "
                '"null" under `values`.',
            )
        elif self._set_mark:
            other = "point" if mark == "comma" else "comma"
            if not is_rare(rows[other], rows.total() - rows[other]):
                yield (
                    lines[other],
                    f"these numbers have a decimal {other}, but `decimal_mark` says {mark}. "
                    "Correct it (it can be set by table), or the numbers.",
                )
        elif mark == MIXED:
            yield (
                lines["comma"],
                f"this number has a decimal comma, but line {lines['point']} has a decimal point. "
                "No `decimal_mark` fits both: export the column with one mark.",
            )
        elif mark is None and rows["either"]:
            yield (
                lines["either"],
                "nothing shows whether the mark before three digits separates thousands or "
                f'decimals. Set `decimal_mark: {{{self._table}: "."}}` (or ",") in wardhouse.yml.',
            )

    def describe(self, mark: str | None) -> Iterator[str]:
        if mark == "comma" or (mark and self._signs.rows["either"]):
            yield f"numbers read with a decimal {mark}"
        for currency in self.currencies.rows:
            yield f"amounts in {currency}"

    @property
    def _stays_text(self) -> bool:
        return self._may_be_text and self._signs.rows["text"] > 0

    @property
    def _proven(self) -> str | None:
        return None if self._stays_text else self._signs.winner("point", "comma")

    def _mark(self, siblings: list[Self]) -> str | None:
        return self._set_mark or self._proven or agreed(sibling._proven for sibling in siblings)
