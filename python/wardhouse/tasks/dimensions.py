"""The groups that a model is audited by. They are read only after it has predicted."""

from dataclasses import dataclass
from typing import Any, Self

import duckdb
import polars as pl


@dataclass(frozen=True)
class Dimensions:
    connection: duckdb.DuckDBPyConnection
    # SQL for the rows of `marts.member_dimensions`.
    table: str

    @classmethod
    def among(cls, tables: dict[str, Any], connection: duckdb.DuckDBPyConnection) -> Self | None:
        if "dimensions" not in tables:
            return None
        return cls(connection, f"({tables['dimensions'].sql_query()})")

    def of(self, rows: pl.DataFrame) -> dict[str, pl.Series]:
        """By dimension, the value that each row's patient had on its `as_of`."""
        self.connection.register("audited", rows.select("patient_id", "as_of").with_row_index())
        found = self.connection.sql(f"""
            select names.dimension, coalesce(spans.value, 'unknown') as value
            from audited
            cross join (select distinct dimension from {self.table}) as names
            left join {self.table} as spans
                on audited.patient_id = spans.patient_id
                and names.dimension = spans.dimension
                and audited.as_of between spans.start_date and spans.end_date
            order by names.dimension, audited.index
        """).pl()
        self.connection.unregister("audited")
        parts = found.partition_by("dimension")
        return {part["dimension"][0]: part["value"] for part in parts}
