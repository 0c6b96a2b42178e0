"""Copy a finished build to a folder of its own, and point the public tables at it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pyspark.sql import SparkSession

from wardhouse.spark.catalog import working
from wardhouse.spark.folder import SparkFolder

PUBLIC_SCHEMAS = {"marts", "quality", "ml", "scores"}
_COPIES_AT_ONCE = 4


def publish(spark: SparkSession, folder: SparkFolder) -> Path:
    """A release appears whole or not at all, and no moment shows tables of two releases."""
    tables = [
        (schema, row["tableName"])
        for schema in sorted(PUBLIC_SCHEMAS)
        for row in spark.sql(f"show tables in {working(schema)}").collect()
        if not row["isTemporary"]
    ]
    draft = folder.work / "release"
    shutil.rmtree(draft, ignore_errors=True)

    def copy(table: tuple[str, str]) -> None:
        spark.table(working(".".join(table))).write.parquet(draft.joinpath(*table).as_posix())

    with ThreadPoolExecutor(_COPIES_AT_ONCE) as pool:
        list(pool.map(copy, tables))
    earlier = folder.release_numbers()
    folder.releases.mkdir(exist_ok=True)
    release = draft.rename(folder.releases / str(max(earlier, default=0) + 1))

    for schema in PUBLIC_SCHEMAS:
        # A table that a user adds to the schema lives there, and no build touches it.
        home = (folder.out / "schemas" / schema).as_posix()
        spark.sql(f"create schema if not exists {schema} location '{home}'")
    for name in {".".join(path.parts[-2:]) for path in folder.releases.glob("[0-9]*/*/*/")}:
        spark.sql(f"drop table if exists {name}")
    for schema, name in tables:
        columns = spark.table(working(f"{schema}.{name}")).schema
        place = (release / schema / name).as_posix()
        spark.catalog.createTable(f"{schema}.{name}", place, "parquet", columns)
    for number in earlier:
        shutil.rmtree(folder.releases / str(number))
    return release
