"""The work of the Python models in `models/input`."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl
from pyspark.sql import SparkSession

from wardhouse.code_tables.overrides import overridden_tables
from wardhouse.code_tables.shipped import SCHEMA, read_shipped, shipped_files
from wardhouse.errors import UsageError
from wardhouse.matching.merges import IDS, resolve_merges
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.history import keeps_history
from wardhouse.pipeline.steps.cost_lists import cost_lists_table
from wardhouse.pipeline.steps.drug_list import drug_list
from wardhouse.pipeline.steps.history import HISTORY_COLUMNS
from wardhouse.pipeline.steps.settings import (
    care_gaps_table,
    code_lists_table,
    outcomes_table,
    settings_table,
)
from wardhouse.rows import Row
from wardhouse.settings import Settings
from wardhouse.spark.catalog import (
    RAW,
    collected,
    distributed,
    parquet_table,
    save,
    save_small,
    working,
    working_tables,
)
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.loading import load_raw

LEARNER = "xgboost"


@dataclass(frozen=True)
class SparkSettings:
    settings: Settings
    # The settings as SQL reads them, by the model's name.
    tables: dict[str, pl.DataFrame]


def read_settings(build: Build, local: duckdb.DuckDBPyConnection) -> SparkSettings:
    row = settings_table(local)
    relation = local.from_arrow(row.to_arrow())
    tables = {
        "input_settings": row,
        "input_outcomes": outcomes_table(relation),
        "input_code_lists": code_lists_table(relation),
        "input_care_gaps": care_gaps_table(relation),
        "input_cost_lists": cost_lists_table(relation),
        "input_drug_list": drug_list(relation),
    }
    return SparkSettings(_with_spark_learner(build.inputs.settings), tables)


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


def write_inputs(
    spark: SparkSession, build: Build, folder: SparkFolder, chosen: SparkSettings
) -> None:
    inputs = build.inputs
    with inputs.unchanged():
        _write_code_tables(spark, overridden_tables(inputs.folder, chosen.settings))
        files = load_raw(
            spark, inputs.folder, inputs.layout, chosen.settings, folder.working_tables
        )
    tables = chosen.tables | {"input_files": files, "input_merges": _merges(spark)}
    for name, rows in tables.items():
        save_small(spark, rows, f"input.{name}")
    write_history(spark, folder.latest_release())


def _write_code_tables(spark: SparkSession, own: dict[str, pl.DataFrame]) -> None:
    """Through the driver, since the workers may have the package at another path."""
    for name, path in shipped_files().items():
        save_small(spark, own[name] if name in own else read_shipped(path).rows, f"{SCHEMA}.{name}")


def write_history(spark: SparkSession, release: Path | None) -> None:
    if release:
        earlier = spark.read.parquet((release / "scores" / "patient_risk_history").as_posix())
    else:
        earlier = distributed(spark, pl.DataFrame(schema=HISTORY_COLUMNS))
    save(earlier.select(*HISTORY_COLUMNS), "computed.load_history")


def keeps_release_history(
    spark: SparkSession, local: duckdb.DuckDBPyConnection, build: Build, folder: SparkFolder
) -> bool:
    """Once the marts are built. It reads their files here, since it needs only a few counts."""
    release = folder.latest_release()
    if not (release and any(release.glob("marts/patients/*.parquet"))):
        return True
    staged = folder.working_tables / f"{working('staging')}.db" / "stg_patients"
    return keeps_history(
        local,
        history=parquet_table(release / "scores" / "patient_risk_history"),
        published=parquet_table(release / "marts" / "patients"),
        incoming=parquet_table(staged),
        as_of=working_tables(spark).read("intermediate.int_period")["as_of"].item(),
        place=folder.out,
        replace=build.replace,
    )


def release_models(local: duckdb.DuckDBPyConnection, folder: SparkFolder) -> list[Row]:
    """The rows of ml.models in the release that this build replaces."""
    release = folder.latest_release()
    if not (release and any(release.glob("ml/models/*.parquet"))):
        return []
    return local.sql(f"from {parquet_table(release / 'ml' / 'models')}").pl().to_dicts()


def _merges(spark: SparkSession) -> pl.DataFrame:
    """The user's list comes to the driver, with only those patients' ids that it names."""
    listed = collected(spark.table(f"{RAW}.patient_merges"))
    named = listed.select(pl.concat([pl.col(name) for name in IDS]).alias("patient_id"))
    if named.height:
        patients = spark.table(f"{RAW}.patients").select("patient_id")
        named = collected(patients.join(distributed(spark, named), "patient_id", "semi"))
    return resolve_merges(listed, named["patient_id"])
