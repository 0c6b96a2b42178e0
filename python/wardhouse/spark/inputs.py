"""The work of the Python models in `models/input`."""

from dataclasses import dataclass

import duckdb
import polars as pl
from pyspark.sql import SparkSession

from wardhouse.errors import UsageError
from wardhouse.matching.merges import IDS, resolve_merges
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.steps.cost_lists import cost_lists_table
from wardhouse.pipeline.steps.history import HISTORY_COLUMNS
from wardhouse.pipeline.steps.settings import code_lists_table, outcomes_table, settings_table
from wardhouse.reading.layout import load_layout
from wardhouse.settings import Settings, load_settings
from wardhouse.spark.catalog import RAW, collected, distributed, save, save_small
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.loading import load_raw

LEARNER = "xgboost"


@dataclass(frozen=True)
class Asked:
    settings: Settings
    # The settings as SQL reads them, by the model's name.
    tables: dict[str, pl.DataFrame]


def read_settings(build: Build, local: duckdb.DuckDBPyConnection) -> Asked:
    row = settings_table(local)
    relation = local.from_arrow(row.to_arrow())
    tables = {
        "input_settings": row,
        "input_outcomes": outcomes_table(relation),
        "input_code_lists": code_lists_table(relation),
        "input_cost_lists": cost_lists_table(relation),
    }
    return Asked(_with_spark_learner(load_settings(build.input_dir, build.config)), tables)


def _with_spark_learner(settings: Settings) -> Settings:
    if "learner" not in settings.risk.model_fields_set:
        risk = settings.risk.model_copy(update={"learner": LEARNER})
        settings = settings.model_copy(update={"risk": risk})
    for name in settings.active_outcomes:
        if (learner := settings.risk_of(name).learner) != LEARNER:
            raise UsageError(
                f"The settings ask for the learner {learner} for {name}, and Spark trains only "
                f"{LEARNER}. Set `outcomes: {{{name}: {{learner: {LEARNER}}}}}`, or use "
                "`wardhouse build`."
            )
    return settings


def write_inputs(spark: SparkSession, build: Build, folder: SparkFolder, asked: Asked) -> None:
    layout = load_layout(build.layout, build.project)
    files = load_raw(spark, build.input_dir, layout, asked.settings, folder.working_tables)
    tables = asked.tables | {"input_files": files, "input_merges": _merges(spark)}
    for name, rows in tables.items():
        save_small(spark, rows, f"input.{name}")
    if release := folder.latest_release():
        earlier = spark.read.parquet((release / "scores" / "patient_risk_history").as_posix())
    else:
        earlier = distributed(spark, pl.DataFrame(schema=HISTORY_COLUMNS))
    save(earlier.select(*HISTORY_COLUMNS), "input.input_earlier_scores")


def _merges(spark: SparkSession) -> pl.DataFrame:
    """The user's list comes to the driver, with only those patients' ids that it names."""
    listed = collected(spark.table(f"{RAW}.patient_merges"))
    named = listed.select(pl.concat([pl.col(name) for name in IDS]).alias("patient_id"))
    if named.height:
        patients = spark.table(f"{RAW}.patients").select("patient_id")
        named = collected(patients.join(distributed(spark, named), "patient_id", "semi"))
    return resolve_merges(listed, named["patient_id"])
