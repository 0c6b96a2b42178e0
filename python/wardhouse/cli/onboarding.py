"""Commands for getting from an export to a first build."""

import csv
import shlex
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from wardhouse.cli.common import Config, Format, Input, collect_garbage_rarely, plain_errors
from wardhouse.errors import DataError, UsageError
from wardhouse.project import project_dir


def init(
    folder: Input,
    layout: Format = "native",
    encoding: Annotated[
        str | None, typer.Option(help="The code page of files that are not Unicode, as cp1251.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write here, not INPUT/wardhouse.yml.")
    ] = None,
) -> None:
    """Write a wardhouse.yml with best guesses at your file names, headers and spellings."""
    from wardhouse.reading.guess import draft_settings
    from wardhouse.reading.layout import load_layout
    from wardhouse.settings import settings_path
    from wardhouse.settings.reading import known_encoding

    path = config or settings_path(folder)
    with plain_errors():
        if path.exists():
            raise UsageError(f"{path} exists. Move it away, or write another with --config.")
        try:
            known_encoding(encoding or "utf-8")
        except ValueError as error:
            raise UsageError(f"--encoding: {error}") from None
        draft = draft_settings(
            folder, load_layout(layout or "native", project_dir()), _spellings(), encoding=encoding
        )
        try:
            path.write_text(draft, encoding="utf-8")
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}. Write elsewhere with --config.") from None
    open_points = draft.count("TODO:")
    task = f"Settle the {open_points} marked TODO" if open_points else "Check its guesses"
    options = ["--format", layout] if layout != "native" else []
    options += ["--config", str(config)] if config else []
    command = shlex.join(["wardhouse", "check", str(folder), *options])
    typer.echo(f"Wrote {path}. {task}, then run: {command}")


def check(folder: Input, layout: Format = None, config: Config = None) -> None:
    """Read, clean and check the input, and report every problem. Trains and publishes nothing."""
    collect_garbage_rarely()
    from wardhouse.pipeline.check import check_input

    with plain_errors():
        findings, has_passed = check_input(folder, layout, config)
        typer.echo(findings)
        if not has_passed:
            raise DataError("A build would stop on the problems listed first.")
    typer.echo("The input is ready to build.")


def _spellings() -> dict[str, dict[str, str]]:
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    with (project_dir() / "seeds" / "spellings.csv").open(encoding="utf-8") as seed:
        for row in csv.DictReader(seed):
            spellings[row["field"]][row["spelling"]] = row["value"]
    return spellings
