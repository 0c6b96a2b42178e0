"""The people whose rows come to the driver, to calibrate and judge a model."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl
from pyspark.sql import DataFrame, SparkSession

from wardhouse.spark.catalog import collected, distributed, whole_number, working
from wardhouse.sql import literal
from wardhouse.tasks.dimensions import Dimensions
from wardhouse.tasks.features import KEY, FeatureMarts
from wardhouse.tasks.population import (
    IS_LABELLED,
    SAMPLE_ROWS,
    Population,
    people_between,
    sampled_share,
)

ROWS = "spark.wardhouse.sample.rows"


@dataclass(frozen=True)
class SparkPopulation(Population):
    """The same queries, of a table in Spark. `connection` is the driver's own database."""

    spark: SparkSession

    @cached_property
    def share(self) -> float:
        rows = self._count(IS_LABELLED)
        if wanted := whole_number(self.spark, ROWS):
            return min(wanted / max(rows, 1), 1.0)
        return sampled_share(rows, self._count("label"))

    def features(self, folder: Path) -> FeatureMarts:
        """The sample's part of the feature marts, in files that the driver reads as it needs."""
        samples = [self.to_learn_from(), self.person_years()]
        samples += [self.latest_sample()] if self.latest_size else []
        wanted = distributed(self.spark, pl.concat(samples).select(KEY))
        wide = self._written("patient_features", wanted, folder)
        long = self._written("patient_code_features", wanted, folder)
        return FeatureMarts(self.connection, wide, long)

    def dimensions(self, folder: Path) -> Dimensions:
        people = self.spark.table(self.table).filter(people_between(0, self.share))
        written = self._written("member_dimensions", people.select("patient_id"), folder)
        return Dimensions(self.connection, written)

    def _written(self, mart: str, keys: DataFrame, folder: Path) -> str:
        rows = self.spark.table(working(f"marts.{mart}")).join(keys, keys.columns, "semi")
        rows.write.parquet((folder / mart).as_posix(), mode="overwrite")
        return f"read_parquet({literal(folder / mart / '*.parquet')}, hive_partitioning = false)"

    def _count(self, condition: str) -> int:
        return self.spark.sql(f"select count(*) from {self.table} where {condition}").collect()[0][
            0
        ]

    def _read(self, condition: str, columns: str = "*") -> pl.DataFrame:
        rows = collected(self.spark.sql(f"select {columns} from {self.table} where {condition}"))
        return rows.sort("year_end", "person_key", "as_of")


def judged_scores(spark: SparkSession) -> pl.DataFrame:
    """A sample of `int_judged_scores`, with the same people at every date."""
    judged = spark.table(working("intermediate.int_judged_scores"))
    share = min((whole_number(spark, ROWS) or SAMPLE_ROWS) / max(judged.count(), 1), 1.0)
    return collected(judged.filter(people_between(0, share)))
