"""Compare the marts of a Spark build with those of a DuckDB build."""

from pathlib import Path

import duckdb
import polars as pl

# Engines interpolate between two numbers in different ways, which differ in a double's last bit.
RELATIVE_TOLERANCE = 1e-12

# Spark's defaults suit large data. On small data they spend their time planning and compiling.
FOR_SMALL_INPUT = {
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m "
    "-XX:+UseParallelGC",
}


def as_options(properties: dict[str, str]) -> list[str]:
    return [part for pair in properties.items() for part in ("--conf", "=".join(pair))]


def differences(database: Path, marts: Path) -> list[str]:
    """`marts` has a folder of Parquet files for each table."""
    with duckdb.connect(database, read_only=True) as connection:
        listed = connection.sql(
            "select table_name from duckdb_tables() where schema_name = 'marts'"
        )
        names = {name for (name,) in listed.fetchall()}
        if not names or names != {path.name for path in marts.iterdir()}:
            return ["the engines built different tables"]
        return [
            f"{name}: {difference}"
            for name in sorted(names)
            for difference in _compare(
                connection.table(f"marts.{name}").pl(),
                pl.read_parquet(marts / name / "*.parquet"),
            )
        ]


def _compare(ours: pl.DataFrame, theirs: pl.DataFrame) -> list[str]:
    if ours.schema != theirs.schema or ours.height != theirs.height:
        return [f"{ours.height} rows of {ours.schema}, but {theirs.height} of {theirs.schema}"]
    exact = [name for name, kind in ours.schema.items() if not kind.is_float()]
    ours, theirs = ours.sort(exact), theirs.sort(exact)
    found = []
    for name in ours.columns:
        differs = ours[name].ne_missing(theirs[name])
        if name not in exact:
            gap = (ours[name] - theirs[name]).abs().cast(pl.Float64)
            size = ours[name].cast(pl.Float64).abs().clip(lower_bound=1)
            differs &= ~(gap <= size * RELATIVE_TOLERANCE).fill_null(False)
        if differs.any():
            found.append(f"{name} differs in {differs.sum()} rows")
    return found
