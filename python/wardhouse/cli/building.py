"""Commands that run the dbt project."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wardhouse
from wardhouse.cli.common import (
    DEFAULT_OUT,
    Config,
    Format,
    Input,
    Out,
    plain_errors,
)
from wardhouse.errors import UsageError

FullRefresh = Annotated[
    bool, typer.Option("--full-refresh", help="Read and build everything, even if it is unchanged.")
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Discard scores that OUT holds for another population.")
]


def demo(out: Out = DEFAULT_OUT, full_refresh: FullRefresh = False) -> None:
    """Make a synthetic population and build it."""
    _build(None, out, full_refresh=full_refresh)


def build(
    folder: Input,
    out: Out = DEFAULT_OUT,
    layout: Format = None,
    config: Config = None,
    models: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Score with this warehouse's models; train nothing."
        ),
    ] = None,
    full_refresh: FullRefresh = False,
    replace: Replace = False,
) -> None:
    """Clean, check, train, score and publish OUT/warehouse.duckdb and OUT/report.html."""
    _build(
        folder,
        out,
        format=layout,
        config=config,
        models=models,
        full_refresh=full_refresh,
        replace=replace,
    )


def spark(
    folder: Input,
    out: Out = DEFAULT_OUT,
    layout: Annotated[str | None, typer.Option("--format", hidden=True)] = None,
    config: Config = None,
    master: Annotated[
        str | None, typer.Option(metavar="URL", help="The cluster. By default, this machine.")
    ] = None,
    conf: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A Spark property; repeatable.")
    ] = None,
    replace: Replace = False,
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

        variables = {
            "input": folder,
            "out": out,
            "format": layout,
            "config": config,
            "replace": replace,
        }
        typer.echo(build_on_spark(Build.from_vars(project_dir(), variables), properties))


def _property(written: str) -> tuple[str, str]:
    name, equals, value = written.partition("=")
    if not (equals and name.startswith("spark.")):
        raise UsageError(f"--conf {name}: write NAME=VALUE, such as spark.executor.memory=8g.")
    return name, value


def _build(folder: Path | None, out: Path, **options: Any) -> None:
    with plain_errors():
        typer.echo(wardhouse.build(folder, out, **options).summary)
