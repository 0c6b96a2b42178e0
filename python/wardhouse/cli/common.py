"""Options and error handling that commands share."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wardhouse.errors import UsageError, WardhouseError, file_errors

if TYPE_CHECKING:
    from wardhouse.reading.any_table import FileForm

DEFAULT_OUT = Path("out")

Input = Annotated[
    Path, typer.Argument(metavar="INPUT", exists=True, help="The folder that holds your tables.")
]
Out = Annotated[Path, typer.Option(file_okay=False, help="The folder of the warehouse.")]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="The layout: native, claims, fhir, tuva, omop, synthea, mimic or synpuf.",
        show_default="`format` in wardhouse.yml, or native",
    ),
]
Config = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="Settings, instead of INPUT/wardhouse.yml."),
]

Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, typer.Option(help="The code page, if the file is not Unicode.")]
DecimalMark = Annotated[
    Literal[".", ","] | None, typer.Option(help="Where the numbers leave it in doubt.")
]


def file_form(
    encoding: str | None,
    decimal_mark: Literal[".", ","] | None,
    sheet: str | None,
    missing: Collection[str] = (),
) -> "FileForm":
    from wardhouse.reading.any_table import FileForm
    from wardhouse.settings.reading import known_encoding

    try:
        known_encoding(encoding or "utf-8")
    except ValueError as error:
        raise UsageError(f"--encoding: {error}") from None
    return FileForm(encoding, decimal_mark, sheet, missing)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a user's problem as its message alone, and exit with its status."""
    try:
        with file_errors():
            yield
    except WardhouseError as error:
        typer.echo(error, err=True)
        raise typer.Exit(error.exit_status) from None
    except KeyboardInterrupt:
        typer.echo("Interrupted. Nothing is damaged.", err=True)
        raise typer.Exit(130) from None
