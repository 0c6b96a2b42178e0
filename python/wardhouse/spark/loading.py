"""Run the usual reader on the workers, one task a file, into the schema `raw`."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

import polars as pl
from pyarrow.parquet import ParquetWriter
from pyspark.sql import SparkSession

from wardhouse.errors import WardhouseError
from wardhouse.reading.layout import Layout
from wardhouse.reading.load import load_into
from wardhouse.reading.store import RawSchema, raw_tables
from wardhouse.settings import Settings
from wardhouse.spark.catalog import RAW, plain_arrow
from wardhouse.storage.digests import signature

_MOST_FILES_AT_ONCE = 256


def load_raw(
    spark: SparkSession, source: Path, layout: Layout, settings: Settings, tables: Path
) -> pl.DataFrame:
    """Returns the number of rows read from each file."""
    raw = ParquetRaw(tables / RAW)
    counts = load_into(raw, OnWorkers(spark), source, layout, settings)
    spark.sql(f"create schema {RAW}")
    for table, types in raw_tables(layout).items():
        columns = ", ".join(f"`{name}` {kind}" for name, kind in types.items())
        place = (raw.folder / table).as_posix()
        spark.sql(f"create table {RAW}.{table} ({columns}) using parquet location '{place}'")
    return counts


class ParquetRaw(RawSchema):
    """A folder for each table. Spark reads a column that a file lacks as null."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # For each finished file's path, its draft.
        self._drafts: dict[Path, tuple[Path, ParquetWriter]] = {}

    def recreate(self, layout: Layout) -> None:
        for table in raw_tables(layout):
            (self.folder / table).mkdir(parents=True)

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        own = type(self)(self.folder)
        try:
            yield own
            for target, (draft, writer) in own._drafts.items():
                writer.close()
                draft.replace(target)
        finally:
            own.start_over()

    def start_over(self) -> None:
        while self._drafts:
            _, (draft, writer) = self._drafts.popitem()
            writer.close()
            draft.unlink(missing_ok=True)

    def append(self, table: str, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        # Named for where the rows came from, so that a task run twice leaves them once.
        origin = rows.select(pl.col("^source_(table|file)$")).head(1).rows()
        target = self.folder / table / f"{signature(origin)}.parquet"
        batch = plain_arrow(rows.cast({pl.UInt32: pl.Int64, pl.Null: pl.String}))
        if target not in self._drafts:
            # Spark skips names that start with a dot.
            draft = target.with_name(f".{uuid4()}")
            self._drafts[target] = draft, ParquetWriter(draft, batch.schema)
        self._drafts[target][1].write_table(batch)

    def append_notes(self, notes: list[Any]) -> None:
        with self.transaction() as own:
            RawSchema.append_notes(own, notes)


class OnWorkers(ThreadPoolExecutor):
    """Each call is a Spark job of one task, which a thread here waits for."""

    def __init__(self, spark: SparkSession) -> None:
        super().__init__(_MOST_FILES_AT_ONCE)
        self._context = spark.sparkContext

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        def attempt(_: int) -> tuple[Any, Any]:
            try:
                return function(*args, **kwargs), None
            except WardhouseError as problem:
                # Raised, it would be retried and reach the driver as a traceback.
                return None, (type(problem), problem.args, vars(problem))

        def wait() -> Any:
            [(result, failure)] = self._context.parallelize([0], 1).map(attempt).collect()
            if failure:
                kind, arguments, attributes = failure
                problem = kind.__new__(kind, *arguments)
                vars(problem).update(attributes)
                raise problem
            return result

        return super().submit(wait)
