"""Commands that run the dbt project."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from wardhouse.cli.common import DEFAULT_OUT, Config, Format, Input, Out, plain_errors
from wardhouse.errors import UsageError

FullRefresh = Annotated[
    bool, typer.Option("--full-refresh", help="Read and build everything, even if it is unchanged.")
]


def demo(out: Out = DEFAULT_OUT, full_refresh: FullRefresh = False) -> None:
    """Make a synthetic population and build it."""
    _build(full_refresh, out=out, format="native")


def build(
    folder: Input,
    out: Out = DEFAULT_OUT,
    layout: Format = "native",
    config: Config = None,
    models: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Score with this warehouse's models; train nothing."
        ),
    ] = None,
    full_refresh: FullRefresh = False,
) -> None:
    """Clean, check, train, score and publish OUT/warehouse.duckdb and OUT/report.html."""
    _build(full_refresh, input=folder, out=out, format=layout, config=config, models=models)


def spark(
    folder: Input,
    out: Out = DEFAULT_OUT,
    layout: Annotated[str, typer.Option("--format", hidden=True)] = "native",
    config: Config = None,
    master: Annotated[
        str | None, typer.Option(metavar="URL", help="The cluster. By default, this machine.")
    ] = None,
    conf: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A Spark property; repeatable.")
    ] = None,
) -> None:
    """Build the marts and risk scores on Spark, for data too large for one machine."""
    from importlib.util import find_spec

    from wardhouse.pipeline.build import Build
    from wardhouse.project import project_dir

    with plain_errors():
        if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
            raise UsageError("This needs the extra `spark`: run `uv sync --extra spark`.")
        properties = dict(map(_property, conf or [])) | ({"spark.master": master} if master else {})
        from wardhouse.spark.build import build_on_spark

        asked = {"input": folder, "out": out, "format": layout, "config": config}
        typer.echo(build_on_spark(Build.from_vars(project_dir(), asked), properties))


def _property(written: str) -> tuple[str, str]:
    name, equals, value = written.partition("=")
    if not (equals and name.startswith("spark.")):
        raise UsageError(f"--conf {name}: write NAME=VALUE, such as spark.executor.memory=8g.")
    return name, value


def _build(full_refresh: bool, **variables: object) -> None:
    # Importing and parsing make millions of lasting objects, which the collector would rescan.
    gc.set_threshold(200_000)
    from wardhouse.pipeline.build import Build
    from wardhouse.pipeline.freshness import up_to_date
    from wardhouse.project import project_dir

    with plain_errors():
        asked = Build.from_vars(project_dir(), variables, full_refresh)
        # dbt would come to the same answer, some seconds later.
        if not (summary := up_to_date(asked)):
            from wardhouse.pipeline.runner import run_dbt

            summary = run_dbt(asked).summary
        typer.echo(summary)
