"""Turn the feature marts into one sparse matrix, the same way for training and for scoring."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import duckdb
import numpy as np
import polars as pl
import polars.selectors as cs
from scipy import sparse

KEY = ["patient_id", "as_of"]

# The family given to the columns of the wide mart.
SUMMARY = "summary"
MEASUREMENT = "measurement"
MEASUREMENT_CHANGE = "measurement_change"

# An index is null without ICD codes, and models take that as no known condition. A tree that never
# met a missing value would send it down the branch of the sickest.
ZERO_IF_UNKNOWN = ["charlson_index", "elixhauser_index", "elixhauser_count"]

_OVER_THREE_YEARS = ("earlier_", "charlson", "elixhauser", "comorbidity", MEASUREMENT)
_LEVELS = (SUMMARY, MEASUREMENT, MEASUREMENT_CHANGE, "attribute_number", "diagnosis_days_since")

# Rarer features cannot be learnt from, and their names could point at a person.
MIN_PATIENTS = 20
MAX_CODE_FEATURES = 3000
BATCH_ROWS = 50_000


class Feature(NamedTuple):
    family: str
    name: str

    @property
    def months_back(self) -> int:
        """How much history it takes for the feature to be whole."""
        kind = self.name if self.family == SUMMARY else self.family
        return 36 if kind.startswith(_OVER_THREE_YEARS) else 12

    @property
    def is_zero_if_unrecorded(self) -> bool:
        """A count or a sum is; a measurement or a time since something is not."""
        return self.family not in _LEVELS


@dataclass(frozen=True)
class FeatureMarts:
    """`marts.patient_features` and `marts.patient_code_features`."""

    connection: duckdb.DuckDBPyConnection
    wide: str
    long: str

    def vocabulary(self, rows: pl.DataFrame) -> list[Feature]:
        """The features that `rows` have often enough to learn from."""
        self.connection.register("wanted", rows.select(KEY))
        common = self.connection.sql(f"""
            select family, name
            from {self.long} semi join wanted using (patient_id, as_of)
            group by family, name
            having count(distinct patient_id) >= {MIN_PATIENTS}
            order by count(*) desc, family, name
            limit {MAX_CODE_FEATURES}
        """).fetchall()
        summary = [Feature(SUMMARY, name) for name in self.summary_names()]
        return summary + sorted(Feature(*feature) for feature in common)

    def summary_names(self) -> list[str]:
        columns = self.connection.sql(f"from {self.wide}").columns
        return [name for name in columns if name not in KEY]

    def matrix(self, rows: pl.DataFrame, features: list[Feature]) -> sparse.csr_array:
        """A row for each of `rows`. What was not recorded has no entry; a zero is an entry."""
        return sparse.vstack([X for _, X in self.batches(rows, features)], format="csr")

    def batches(
        self, rows: pl.DataFrame, features: list[Feature]
    ) -> Iterator[tuple[int, sparse.csr_array]]:
        """The matrix in parts, each with the number of its first row. The marts are read once."""
        run, read = self.connection.execute, self.connection.sql
        self.connection.register("wanted", rows.select(KEY).with_row_index("row"))
        vocabulary = pl.DataFrame(features, schema=["family", "name"], orient="row")
        self.connection.register("vocabulary", vocabulary.with_row_index("col"))
        summary = {name: col for col, (family, name) in enumerate(features) if family == SUMMARY}
        # Sorted, so that a batch reads only its own part.
        order = "order by row" if rows.height > BATCH_ROWS else ""
        run(f"""
            create or replace temp table wanted_codes as
            select row::integer as row, col::integer as col, value::float as value
            from {self.long}
            inner join vocabulary using (family, name)
            inner join wanted using (patient_id, as_of)
            {order};
            create or replace temp table wanted_summaries as
            select * exclude (patient_id, as_of)
            from {self.wide} inner join wanted using (patient_id, as_of)
            {order}
        """)
        for start in range(0, max(rows.height, 1), BATCH_ROWS):
            height = min(BATCH_ROWS, rows.height - start)
            part = f"where row >= {start} and row < {start + height}"
            coded = read(f"from wanted_codes {part}").fetchnumpy()
            summaries = _entries(read(f"from wanted_summaries {part}").pl(), summary)
            row, col, value = map(np.concatenate, zip(summaries, coded.values(), strict=True))
            X = sparse.csr_array((value, (row - start, col)), shape=(height, len(features)))
            X.sort_indices()
            yield start, X
        run("drop table wanted_codes; drop table wanted_summaries")


def _entries(table: pl.DataFrame, columns: dict[str, int]) -> tuple[np.ndarray, ...]:
    table = table.with_columns(cs.by_name(ZERO_IF_UNKNOWN, require_all=False).fill_null(0))
    values = table.select(pl.col(*columns).cast(pl.Float32)).to_numpy()
    at_row, at_col = np.nonzero(~np.isnan(values))
    return (
        table["row"].to_numpy().astype(np.int32)[at_row],
        np.fromiter(columns.values(), np.int32)[at_col],
        values[at_row, at_col],
    )
