"""A whole build on Spark: two runs of dbt, with the work of its Python models around them."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace

import duckdb
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from wardhouse.errors import DataError, UsageError
from wardhouse.pipeline.build import Build, BuildStopped, running
from wardhouse.quality.gate import require_few_rejected, require_passed
from wardhouse.settings import Settings
from wardhouse.spark.catalog import clear_working_tables, save_small, working, working_tables
from wardhouse.spark.checking import expectation_results
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.inputs import (
    SparkSettings,
    keeps_release_history,
    read_settings,
    release_models,
    write_history,
    write_inputs,
)
from wardhouse.spark.models import build_marts, build_scores
from wardhouse.spark.publishing import PUBLIC_SCHEMAS, publish
from wardhouse.spark.risk import fit_and_score
from wardhouse.spark.session import parameters, spark_session
from wardhouse.spark.summary import summarise_release
from wardhouse.storage.lock import hold_working_copy

_WHERE = f"Spark, as the schemas {working('marts')} and {working('quality')}"


def build_on_spark(build: Build, properties: Mapping[str, str]) -> str:
    """Returns what to tell the user. `properties` are Spark's, over those of the profile."""
    if build.layout != "native":
        raise UsageError(
            f"--format {build.layout}: Spark reads only the native layout. Export the tables of "
            "docs/reference/input.md, or use `wardhouse build`."
        )
    folder = SparkFolder(build.workspace.out.resolve())
    if folder.out.is_relative_to(build.input_dir.resolve()):
        raise UsageError(f"{folder.out} is in the input folder, and would be read. Choose another.")
    options = parameters(build.project, folder, properties)
    folder.create()
    build = replace(build, workspace=folder)
    with closing(hold_working_copy(folder)), duckdb.connect() as local, _plain_failures(folder):
        local.execute("set temp_directory = ?", [str(folder.work / "spill")])
        chosen = _settings(build, local)
        with spark_session(options, folder.logs) as spark:
            clear_working_tables(spark, folder, PUBLIC_SCHEMAS)
            write_inputs(spark, build, folder, chosen)
            _build_marts(spark, build, folder, chosen.settings)
            checks = expectation_results(spark, build.project, chosen.settings)
            save_small(spark, checks, "computed.run_expectations")
            require_passed(checks, _WHERE)
            earlier_models = release_models(local, folder)
            if not keeps_release_history(spark, local, build, folder):
                earlier_models = []
                write_history(spark, None)
                build_marts(build, folder)
            fit_and_score(spark, local, chosen, folder.working_tables / "sample", earlier_models)
            build_scores(build, folder)
            build.inputs.require_unchanged()
            return summarise_release(spark, local, chosen.settings, publish(spark, folder))


def _settings(build: Build, local: duckdb.DuckDBPyConnection) -> SparkSettings:
    try:
        with running(build):
            return read_settings(build, local)
    except BuildStopped:
        raise build.problems[0] from None


def _build_marts(
    spark: SparkSession, build: Build, folder: SparkFolder, settings: Settings
) -> None:
    try:
        build_marts(build, folder)
    except DataError:
        # With a table's rows rejected, some model or test fails before the gate can say why.
        needed = (working(f"quality.{name}") for name in ("reconciliation", "rejected_rows"))
        if all(map(spark.catalog.tableExists, needed)):
            has_encounters = spark.catalog.tableExists(working("marts.encounters"))
            tables = replace(working_tables(spark), has_encounters=has_encounters)
            require_few_rejected(tables, settings.max_rejected_share, _WHERE)
        raise


@contextmanager
def _plain_failures(folder: SparkFolder) -> Iterator[None]:
    """Spark's own error may quote a value, so it goes to the private folder."""
    try:
        yield
    except (Py4JError, PySparkException, ConnectionError):
        log = folder.logs / "error.log"
        log.write_text(traceback.format_exc(), encoding="utf-8")
        raise DataError(
            f"Spark failed, and the build did not finish. The error is in {log}, and Spark's own "
            "log beside it. Check --master and --conf, and that every worker has wardhouse "
            "installed and can reach the input and output folders."
        ) from None
