"""A whole build on Spark: two runs of dbt, with the work of its Python models around them."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace

import duckdb
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException

from wardhouse.errors import DataError, UsageError
from wardhouse.pipeline.build import Build, BuildStopped, begin, take_build
from wardhouse.quality.gate import require_passed
from wardhouse.spark.catalog import clear_working_tables, save_small
from wardhouse.spark.checking import expectation_results
from wardhouse.spark.folder import SparkFolder
from wardhouse.spark.inputs import Asked, read_settings, write_inputs
from wardhouse.spark.models import build_marts, build_scores
from wardhouse.spark.publishing import PUBLIC_SCHEMAS, publish
from wardhouse.spark.risk import fit_and_score
from wardhouse.spark.session import parameters, spark_session
from wardhouse.spark.summary import summarise
from wardhouse.storage.lock import hold_working_copy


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
    chosen = parameters(build.project, folder, properties)
    folder.create()
    with closing(hold_working_copy(folder)), duckdb.connect() as local, _plain_failures(folder):
        local.execute("set temp_directory = ?", [str(folder.work / "spill")])
        asked = _settings(replace(build, workspace=folder), local)
        with spark_session(chosen, folder.logs) as spark:
            clear_working_tables(spark, folder, PUBLIC_SCHEMAS)
            write_inputs(spark, build, folder, asked)
            build_marts(build.project, folder)
            checks = expectation_results(spark, build.project, asked.settings)
            save_small(spark, checks, "computed.run_expectations")
            require_passed(checks, "Spark, as the schemas build_marts and build_quality")
            fit_and_score(spark, local, asked, folder.working_tables / "sample")
            build_scores(build.project, folder)
            return summarise(spark, asked.settings, checks, publish(spark, folder))


def _settings(build: Build, local: duckdb.DuckDBPyConnection) -> Asked:
    begin(build)
    try:
        return read_settings(build, local)
    except BuildStopped:
        raise build.problems[0] from None
    finally:
        take_build()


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
