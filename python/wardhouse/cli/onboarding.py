"""Commands for getting from an export to a first build."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from wardhouse.api import collecting_garbage_rarely
from wardhouse.cli.common import Config, Format, Input, plain_errors
from wardhouse.errors import DataError, UsageError


def init(
    folder: Input,
    layout: Annotated[
        str | None, typer.Option("--format", help="The layout, if it should not be worked out.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The code page of files that are not Unicode, as cp1251.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write here, not INPUT/wardhouse.yml.")
    ] = None,
) -> None:
    """Work out the layout, tables and columns of your files, and write them in wardhouse.yml."""
    from wardhouse.onboarding.draft import draft_settings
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
        draft = draft_settings(folder, layout, encoding)
        try:
            path.write_text(draft.text, encoding="utf-8")
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}. Write elsewhere with --config.") from None
    typer.echo(draft.summary)
    task = f"Settle the {len(draft.todos)} marked TODO" if draft.todos else "Check its guesses"
    options = ["--config", str(config)] if config else []
    command = shlex.join(["wardhouse", "check", str(folder), *options])
    typer.echo(f"Wrote {path}. {task}, then run: {command}")


@collecting_garbage_rarely()
def check(folder: Input, layout: Format = None, config: Config = None) -> None:
    """Read, clean and check the input, and report every problem. Trains and publishes nothing."""
    from wardhouse.pipeline.check import check_input

    with plain_errors():
        findings, has_passed = check_input(folder, layout, config)
        typer.echo(findings)
        if not has_passed:
            raise DataError("A build would stop on the problems listed first.")
    typer.echo("The input is ready to build.")
