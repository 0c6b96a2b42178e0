"""The published tables, as the report's sections query them."""

from dataclasses import dataclass
from functools import cached_property

import duckdb

from wardhouse.display.formats import Format, money
from wardhouse.rows import Row


@dataclass(frozen=True)
class Published:
    connection: duckdb.DuckDBPyConnection

    def rows(self, query: str, *parameters: object) -> list[Row]:
        found = self.connection.execute(query, parameters)
        names = [name for name, *_ in found.description]
        return [dict(zip(names, row, strict=True)) for row in found.fetchall()]

    def row(self, query: str, *parameters: object) -> Row:
        """The first, or an empty one."""
        return next(iter(self.rows(query, *parameters)), {})

    def has(self, name: str) -> bool:
        """A `schema.table` or `schema.table.column`. Spark and older warehouses lack some."""
        return name in self._names

    def metrics(self, task: str, model: str) -> dict[str, Row]:
        """By name, on data that the model had not seen."""
        found = self.rows(
            "from ml.metrics where task = ? and model = ? and split in ('test', 'external')",
            task,
            model,
        )
        return {row["metric"]: row for row in found}

    def money(self, value: float, show: Format = money) -> str:
        """With its currency, for a sentence: $1,200, or USD 1,200."""
        text, unit = show(value), self.currency
        sign = text[0] if text[0] in "+-" else ""
        return sign + unit + "\N{NO-BREAK SPACE}" * unit[-1:].isalpha() + text.removeprefix(sign)

    @cached_property
    def period(self) -> Row:
        return self.row("from quality.data_period")

    @property
    def currency(self) -> str:
        return self.period.get("currency") or ""

    @cached_property
    def _names(self) -> set[str]:
        found = self.connection.sql(
            "select schema_name || '.' || table_name, column_name from duckdb_columns() "
            "where database_name = current_database()"
        ).fetchall()
        return {name for table, column in found for name in (table, f"{table}.{column}")}


def column(rows: list[Row], name: str) -> list:
    return [row[name] for row in rows]
