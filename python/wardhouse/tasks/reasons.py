"""Each patient's top risk factors. SQL puts them into words."""

from typing import Protocol

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.parallel import in_parallel
from wardhouse.tasks.features import MEASUREMENT, MEASUREMENT_CHANGE, SUMMARY, Feature

REASONS = 3
# A factor that raises the odds by less than about 5% is not worth a reader's attention.
MIN_CONTRIBUTION = 0.05
# Nor is a measurement that moved by less than this share of itself, or a few visits more or fewer.
MIN_CHANGE = 0.1
MIN_VISIT_TREND = 4
# Contributions come back dense, so rows go in batches of about this many cells.
BATCH_CELLS = 4_000_000


class Explained(Protocol):
    def contributions(self, X: sparse.csr_array, exact: bool = False) -> np.ndarray:
        """Rows by features, on a scale of logarithms."""


def top_factors(
    model: Explained,
    X: sparse.csr_array,
    features: list[Feature],
    phrases: pl.DataFrame,
    exact: np.ndarray,
) -> pl.DataFrame:
    """`row`, `family`, `name`, `value` and `contribution`, strongest first within each row.

    Features on one topic pool their contributions and the strongest speaks for them, so that three
    counts of the same visits do not crowd out a diagnosis. Only what the patient has is named.
    """
    catalogue = _catalogue(features, phrases)
    size = max(BATCH_CELLS // len(features), 1)
    batches = [
        (rows[start : start + size], is_exact)
        for is_exact in (True, False)
        for rows in [np.flatnonzero(exact == is_exact)]
        for start in range(0, rows.size, size)
    ]

    def explain(batch: tuple[np.ndarray, bool]) -> pl.DataFrame:
        rows, is_exact = batch
        part = X[rows]
        entries = part.tocoo()
        contribution = model.contributions(part, is_exact)[entries.row, entries.col]
        columns = {"row": rows[entries.row], "column": entries.col.astype(np.uint32)}
        recorded = pl.DataFrame(columns | {"value": entries.data, "contribution": contribution})
        return _strongest(recorded, catalogue)

    return pl.concat(in_parallel(explain, batches))


def _catalogue(features: list[Feature], phrases: pl.DataFrame) -> pl.DataFrame:
    named = pl.DataFrame(features, schema=["family", "name"], orient="row").with_row_index("column")
    levels = named.filter(family=MEASUREMENT).select(
        "name", family=pl.lit(MEASUREMENT_CHANGE), level_column="column"
    )
    is_summary = pl.col("family") == SUMMARY
    return (
        named.with_columns(feature=pl.when(is_summary).then("name").otherwise("family"))
        .join(phrases.with_columns(is_silent=pl.col("phrase").is_null()), on="feature", how="left")
        .join(levels, on=["family", "name"], how="left")
        .select(
            "column",
            "family",
            "name",
            topic=pl.coalesce("topic", "name").rank("dense"),
            zero_counts=pl.col("if_zero").is_not_null(),
            is_silent=pl.col("is_silent").fill_null(False),
            level_column="level_column",
            smallest=pl.when(feature="visit_trend").then(MIN_VISIT_TREND).otherwise(0),
        )
    )


def _strongest(recorded: pl.DataFrame, catalogue: pl.DataFrame) -> pl.DataFrame:
    size = pl.col("value").abs()
    can_speak = (
        ((size != 0) | pl.col("zero_counts"))
        & ~pl.col("is_silent")
        & (size >= pl.coalesce(MIN_CHANGE * pl.col("level").abs(), "smallest"))
    )
    levels = recorded.select("row", level_column="column", level="value").join(
        catalogue.select("level_column"), on="level_column", how="semi"
    )
    return (
        recorded.filter(pl.col("contribution") != 0)
        .join(catalogue.drop("family", "name"), on="column", maintain_order="left")
        .join(levels, on=["row", "level_column"], how="left", maintain_order="left")
        .with_columns(pooled=pl.col("contribution").cast(pl.Float64).sum().over("row", "topic"))
        .filter(can_speak, pl.col("contribution") > 0, pl.col("pooled") >= MIN_CONTRIBUTION)
        .sort("row", "pooled", "contribution", "column", descending=[False, True, True, False])
        .unique(["row", "topic"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("row") < REASONS)
        .join(catalogue, on="column", maintain_order="left")
        .select("row", "family", "name", pl.col("value").cast(pl.Float64), contribution="pooled")
    )
