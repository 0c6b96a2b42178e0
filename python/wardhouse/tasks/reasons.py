"""Each patient's top risk factors. SQL puts them into words."""

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.parallel import in_parallel
from wardhouse.tasks.features import SUMMARY, Feature
from wardhouse.tasks.risk.model import RiskModel

REASONS = 3
# A factor that raises the odds by less than about 3% is not worth a reader's attention.
MIN_CONTRIBUTION = 0.03
# Contributions come back dense, so rows go in batches of about this many cells.
BATCH_CELLS = 4_000_000


def top_factors(
    model: RiskModel,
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
        return _strongest(recorded.filter(pl.col("contribution") != 0), catalogue)

    return pl.concat(in_parallel(explain, batches))


def _catalogue(features: list[Feature], phrases: pl.DataFrame) -> pl.DataFrame:
    named = pl.DataFrame(features, schema=["family", "name"], orient="row").with_row_index("column")
    is_summary = pl.col("family") == SUMMARY
    return (
        named.with_columns(feature=pl.when(is_summary).then("name").otherwise("family"))
        .join(phrases, on="feature", how="left")
        .select(
            "column",
            "family",
            "name",
            topic=pl.coalesce("topic", "name").rank("dense"),
            zero_counts=pl.col("if_zero").is_not_null(),
        )
    )


def _strongest(recorded: pl.DataFrame, catalogue: pl.DataFrame) -> pl.DataFrame:
    can_speak = (pl.col("value") != 0) | pl.col("zero_counts")
    return (
        recorded.join(catalogue.drop("family", "name"), on="column", maintain_order="left")
        .with_columns(pooled=pl.col("contribution").cast(pl.Float64).sum().over("row", "topic"))
        .filter(can_speak, pl.col("contribution") > 0, pl.col("pooled") >= MIN_CONTRIBUTION)
        .sort("row", "pooled", "contribution", "column", descending=[False, True, True, False])
        .unique(["row", "topic"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("row") < REASONS)
        .join(catalogue, on="column", maintain_order="left")
        .select("row", "family", "name", pl.col("value").cast(pl.Float64), contribution="pooled")
    )
