"""The working tables of a build, and small frames on their way in and out of Spark."""

import shutil
from pathlib import Path
from urllib.parse import unquote, urlparse

import polars as pl
import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from wardhouse.errors import UsageError
from wardhouse.project import project_dir
from wardhouse.quality.rejections import WorkingTables
from wardhouse.settings.file import read_yaml
from wardhouse.spark.folder import SparkFolder
from wardhouse.sql import literal

SCHEMA_PREFIX = read_yaml(project_dir() / "dbt_project.yml")["vars"]["spark_schema_prefix"]
RAW = "raw"


def working(table: str) -> str:
    return SCHEMA_PREFIX + table


def collected(rows: DataFrame) -> pl.DataFrame:
    """Only for rows whose number does not grow with the data."""
    return pl.DataFrame(rows.toArrow())


def working_tables(spark: SparkSession) -> WorkingTables:
    return WorkingTables(lambda sql: collected(spark.sql(sql)), SCHEMA_PREFIX)


def parquet_table(folder: Path) -> str:
    """A table's files, as DuckDB reads them."""
    return f"read_parquet({literal(folder / '*.parquet')}, hive_partitioning = false)"


def plain_arrow(rows: pl.DataFrame) -> pa.Table:
    """Without the string views that Spark cannot take."""
    return rows.to_arrow(compat_level=pl.CompatLevel.oldest())


def distributed(spark: SparkSession, rows: pl.DataFrame) -> DataFrame:
    return spark.createDataFrame(plain_arrow(rows))


def save(rows: DataFrame, table: str) -> DataFrame:
    """Write a working table, and return it as written."""
    spark, name = rows.sparkSession, working(table)
    spark.sql(f"create schema if not exists {name.partition('.')[0]}")
    rows.write.saveAsTable(name, format="parquet", mode="overwrite")
    return spark.table(name)


def save_small(spark: SparkSession, rows: pl.DataFrame, table: str) -> None:
    save(distributed(spark, rows).coalesce(1), table)


def own_schemas(spark: SparkSession, folder: SparkFolder, public: set[str]) -> list[str]:
    """The existing schemas that a build replaces. In a shared metastore they may be another's."""
    names = [row[0] for row in spark.sql("show schemas").collect()]
    wanted = [name for name in names if name in {RAW, *public} or name.startswith(SCHEMA_PREFIX)]
    for name in wanted:
        place = urlparse(spark.catalog.getDatabase(name).locationUri)
        if not Path(unquote(place.path)).is_relative_to(folder.out):
            raise UsageError(
                f"The metastore already has a schema `{name}`, at {place.geturl()}, which a build "
                f"in {folder.out} would replace. Use that build's folder, or another metastore. If "
                f"you moved the folder, delete {folder.out / 'metastore'}; it is made anew."
            )
    return wanted


def clear_working_tables(spark: SparkSession, folder: SparkFolder, public: set[str]) -> None:
    """So that no step can read what an earlier build left."""
    for name in set(own_schemas(spark, folder, public)) - public:
        spark.sql(f"drop schema {name} cascade")
    shutil.rmtree(folder.working_tables, ignore_errors=True)


def whole_number(spark: SparkSession, name: str) -> int | None:
    """A property that the user may set with --conf."""
    text = spark.conf.get(name, None)
    if text is not None and not (text.isdecimal() and int(text) > 0):
        raise UsageError(f"--conf {name}: give a whole number above 0.")
    return int(text) if text else None
