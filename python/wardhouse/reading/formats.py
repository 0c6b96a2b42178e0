"""The date and number columns of one file, settled together."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from wardhouse.errors import DataError
from wardhouse.reading.attribute_kinds import attribute_kind
from wardhouse.reading.dates import DateColumn
from wardhouse.reading.eras import KnownDates, UnsettledDatesError
from wardhouse.reading.header import Field
from wardhouse.reading.numbers import NumberColumn
from wardhouse.reading.plan import TablePlan

# By field key: what its column's `settle` returned.
Formats = dict[str, Any]


class FormatSurvey:
    def __init__(
        self,
        fields: list[Field],
        plan: TablePlan,
        delimiter: str | None,
        folder: KnownDates | None = None,
    ) -> None:
        table = plan.table.name
        self._dates = [
            DateColumn(f, table, plan.date_order, folder or KnownDates())
            for f in fields
            if f.column.kind in ("date", "month")
        ]
        self.numbers = [
            NumberColumn(field, table, plan.decimal_mark, delimiter)
            for field in fields
            if field.column.kind in ("money", "number")
            or (field.is_attribute and attribute_kind(field.column.name, plan) in ("number", None))
        ]
        groups: list[list[Any]] = [self._dates, self.numbers]
        self._columns = [(column, siblings) for siblings in groups for column in siblings]

    def observe(self, batch: pl.DataFrame) -> None:
        for column, _ in self._columns:
            column.observe(batch)

    def settle(self) -> Formats:
        """The best reading so far. Only `refuse_doubts` says whether it can be trusted."""
        return {column.field.key: column.settle(siblings) for column, siblings in self._columns}

    def rewrite(self, batch: pl.DataFrame, formats: Formats) -> pl.DataFrame:
        """The batch just observed, with its dates and numbers in plain form."""
        return batch.with_columns(
            column.rewrite(formats[column.field.key]) for column, _ in self._columns
        )

    def refuse_doubts(self, label: str) -> None:
        faults = [
            f"{label}, line {line}, column '{column.field.header}': {fault}"
            for column, siblings in self._columns
            for line, fault in column.faults(siblings)
        ]
        if faults and any(column.reading(self._dates) is None for column in self._dates):
            raise UnsettledDatesError("\n".join(faults), self.known_dates())
        if faults:
            raise DataError("\n".join(faults))

    def known_dates(self) -> KnownDates:
        readings = {column.reading(self._dates) for column in self._dates}
        settled = KnownDates(readings=frozenset(filter(None, readings)))
        return KnownDates.joined([settled, *(column.known() for column in self._dates)])

    def descriptions(self) -> Iterator[str]:
        for column, siblings in self._columns:
            for text in dict.fromkeys(column.describe(column.settle(siblings))):
                yield f"{column.field.header}: {text}"
