"""Start Spark with the parameters of `profiles/spark`."""

import logging
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from jinja2 import Template
from pyspark.sql import SparkSession

from wardhouse.errors import UsageError
from wardhouse.settings.file import read_yaml
from wardhouse.spark.folder import SparkFolder

# Workers on other machines must be able to reach the driver.
_ONLY_WHEN_LOCAL = ("spark.driver.host", "spark.driver.bindAddress")
_JAVA_OPTIONS = "spark.driver.extraJavaOptions"


def profile_dir(project: Path) -> Path:
    return project / "profiles" / "spark"


def parameters(project: Path, folder: SparkFolder, overrides: Mapping[str, str]) -> dict[str, str]:
    profile = read_yaml(profile_dir(project) / "profiles.yml", keep_text=False)
    written = profile["wardhouse"]["outputs"]["local"]["server_side_parameters"]
    chosen = {
        name: Template(str(value)).render(var=lambda *_: folder.out.as_posix())
        for name, value in written.items()
    }
    if not is_local({**chosen, **overrides}["spark.master"]):
        chosen = {name: value for name, value in chosen.items() if name not in _ONLY_WHEN_LOCAL}
    if "spark.sql.warehouse.dir" in overrides:
        raise UsageError("--conf spark.sql.warehouse.dir: the tables go to --out. Remove it.")
    # Spark's errors may quote a value, so its log goes to the private folder and not the terminal.
    properties = {
        "log4j2.configurationFile": Path(__file__).with_name("log4j2.properties").as_uri(),
        "wardhouse.log": (folder.logs / "spark.log").as_posix(),
        "derby.stream.error.file": (folder.logs / "derby.log").as_posix(),
    }
    options = [f'"-D{name}={value}"' for name, value in properties.items()]
    return {
        **chosen,
        **overrides,
        _JAVA_OPTIONS: " ".join([*options, overrides.get(_JAVA_OPTIONS, "")]),
    }


@contextmanager
def spark_session(chosen: Mapping[str, str], logs: Path) -> Iterator[SparkSession]:
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise UsageError("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    if is_local(chosen["spark.master"]):
        # Otherwise Spark looks up the machine's own name.
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger", "XGBoost-PySpark"):
        logging.getLogger(name).disabled = True
    builder = SparkSession.builder.appName("wardhouse").config(map=dict(chosen))
    with _output_to(logs / "java.log"):
        spark = builder.enableHiveSupport().getOrCreate()
    try:
        yield spark
    finally:
        spark.stop()


@contextmanager
def _output_to(log: Path) -> Iterator[None]:
    """Java is started meanwhile, and so keeps writing there, for its Python workers too."""
    kept = {stream: os.dup(stream) for stream in (1, 2)}
    try:
        with log.open("wb") as file:
            for stream in kept:
                os.dup2(file.fileno(), stream)
        yield
    finally:
        for stream, copy in kept.items():
            os.dup2(copy, stream)
            os.close(copy)


def is_local(master: str) -> bool:
    return master.startswith("local")
