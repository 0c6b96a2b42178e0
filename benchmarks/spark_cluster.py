"""Build on a standalone master with two worker processes, all on 127.0.0.1, and check the result.

uv run --extra spark python benchmarks/spark_cluster.py [FOLDER] [--patients 10000]

Without a folder, the input is the demo's population as Parquet.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import polars as pl
import typer

from spark_marts import FOR_SMALL_INPUT, as_options, differences
from wardhouse.demo import generate

LOOPBACK = "127.0.0.1"
WORKERS = 2
SECONDS_TO_START = 90


def main(
    folder: Annotated[Path | None, typer.Argument(exists=True)] = None, patients: int = 10_000
) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        folder = folder or demo_as_parquet(scratch / "input", patients)
        on_duckdb = wardhouse("build", folder, "--out", scratch / "duckdb")
        with cluster(scratch) as master:
            options = ["--master", master, *as_options(properties(scratch / "events"))]
            on_spark = wardhouse("spark", folder, "--out", scratch / "spark", *options)
        release = scratch / "spark" / "tables" / "1"
        faults = differences(scratch / "duckdb" / "warehouse.duckdb", release / "marts")
        tasks = tasks_by_worker(scratch)
        scores = pl.read_parquet(release / "scores" / "patient_risk" / "*.parquet").height
    print(
        f"DuckDB, the whole build: {on_duckdb:.0f} s. Spark: {on_spark:.0f} s, {scores:,} scores."
    )
    print("Tasks:", ", ".join(f"{count:,} on {worker}" for worker, count in sorted(tasks.items())))
    if len(tasks) < WORKERS:
        faults.append("A worker ran no task.")
    print("\n".join(faults) or "The marts are equal.")
    raise typer.Exit(bool(faults))


def demo_as_parquet(folder: Path, patients: int) -> Path:
    folder.mkdir()
    for name, table in generate(patients).tables.items():
        table.write_parquet(folder / f"{name}.parquet")
    return folder


def wardhouse(*arguments: object) -> float:
    """The command's wall seconds."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "wardhouse", *map(str, arguments)]
    if subprocess.call(command, stdout=sys.stderr, env=os.environ | {"SPARK_LOCAL_IP": LOOPBACK}):
        raise typer.Exit(1)
    return time.perf_counter() - started


def properties(events: Path) -> dict[str, str]:
    events.mkdir()
    return FOR_SMALL_INPUT | {
        "spark.executor.extraJavaOptions": FOR_SMALL_INPUT["spark.driver.extraJavaOptions"],
        "spark.executor.memory": "2g",
        "spark.driver.host": LOOPBACK,
        "spark.driver.bindAddress": LOOPBACK,
        "spark.cores.max": str(WORKERS),
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        # So that each tree is grown by both together.
        "spark.wardhouse.xgboost.workers": str(WORKERS),
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": events.as_uri(),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }


@contextmanager
def cluster(scratch: Path) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port = probe.getsockname()[1]
    url = f"spark://{LOOPBACK}:{port}"
    with ExitStack() as running:
        options = ["--port", str(port)]
        running.enter_context(daemon("master.Master", options, scratch / "master", "ALIVE"))
        for number in range(1, WORKERS + 1):
            home = scratch / f"worker {number}"
            options = ["--cores", "1", "--memory", "2g", "--work-dir", str(home), url]
            running.enter_context(daemon("worker.Worker", options, home, "Successfully registered"))
        yield url


@contextmanager
def daemon(kind: str, options: list[str], home: Path, ready: str) -> Iterator[None]:
    spark = Path(find_spec("pyspark").origin).parent
    environment = os.environ | {
        "SPARK_HOME": str(spark),
        "SPARK_LOCAL_IP": LOOPBACK,
        "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
    }
    command = [spark / "bin" / "spark-class", f"org.apache.spark.deploy.{kind}"]
    command += ["--host", LOOPBACK, "--webui-port", "0", *options]
    log = home.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )
    try:
        deadline = time.monotonic() + SECONDS_TO_START
        while ready not in log.read_text():
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{kind} did not start:\n{log.read_text()}")
            time.sleep(0.5)
        yield
    finally:
        if process.poll() is None:
            # The group holds a worker's executors too.
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def tasks_by_worker(scratch: Path) -> Counter[str]:
    """A worker keeps a folder APPLICATION/EXECUTOR for each executor that it starts."""
    workers = {path.name: path.parents[1].name for path in scratch.glob("worker */app-*/*")}
    [log] = (scratch / "events").glob("app-*")
    with log.open() as lines:
        ended = (json.loads(line) for line in lines if '"SparkListenerTaskEnd"' in line[:40])
        return Counter(
            workers[task["Task Info"]["Executor ID"]]
            for task in ended
            if task["Task End Reason"]["Reason"] == "Success"
        )


if __name__ == "__main__":
    typer.run(main)
