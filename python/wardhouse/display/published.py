"""The published tables, as the report's sections query them."""

from dataclasses import dataclass

import duckdb

from wardhouse.display.blocks import Row


@dataclass(frozen=True)
class Published:
    connection: duckdb.DuckDBPyConnection

    def rows(self, query: str, *parameters: object) -> list[Row]:
        return self.connection.sql(query, params=parameters or None).pl().to_dicts()

    def metrics(self, task: str, model: str) -> dict[str, Row]:
        """By name, on data that the model had not seen."""
        found = self.rows(
            "from ml.metrics where task = ? and model = ? and split in ('test', 'external')",
            task,
            model,
        )
        return {row["metric"]: row for row in found}


def column(rows: list[Row], name: str) -> list:
    return [row[name] for row in rows]
