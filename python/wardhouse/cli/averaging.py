"""Model averaging on any table file."""

import csv
import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from wardhouse.cli.common import DecimalMark, Encoding, Sheet, file_form, plain_errors

if TYPE_CHECKING:
    from wardhouse.averaging.fitting import Recipe
    from wardhouse.one_table.sample import Sample


def _list_option(help: str) -> Any:
    return typer.Option(metavar="A,B", help=help)


def average(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="CSV, TSV, gzip, Parquet or XLSX.")
    ],
    outcome: Annotated[str, typer.Option(metavar="COL", help="The yes-or-no column to predict.")],
    always: Annotated[list[str] | None, _list_option("Columns in every candidate.")] = None,
    optional: Annotated[
        list[str] | None, _list_option("The columns to try. By default, all the others.")
    ] = None,
    ignore: Annotated[list[str] | None, _list_option("Columns to leave out.")] = None,
    categories: Annotated[list[str] | None, _list_option("Columns of codes, not amounts.")] = None,
    event: Annotated[
        list[str] | None, _list_option("The outcome's values that count as the event.")
    ] = None,
    zero_is_missing: Annotated[
        list[str] | None, _list_option("Columns in which 0 means not measured.")
    ] = None,
    missing: Annotated[
        list[str] | None, _list_option("Words that mean missing, beside blank, NA and the like.")
    ] = None,
    weighting: Annotated[
        Literal["optimal", "smoothed"],
        typer.Option(help="Minimise the criterion, or weigh by smoothed AIC or BIC."),
    ] = "optimal",
    penalty: Annotated[
        Literal["aic", "bic"], typer.Option(help="For each parameter: 2 (aic) or log n (bic).")
    ] = "aic",
    candidates: Annotated[
        Literal["auto", "nested", "screened"],
        typer.Option(help="auto: every subset of up to 12 optional columns, nested past that."),
    ] = "auto",
    max_optional: Annotated[
        int | None, typer.Option(min=1, help="The most optional columns: 12 in subsets, 40 nested.")
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Test against the full model on random splits.")
    ] = False,
    splits: Annotated[int, typer.Option(min=2, help="Splits at each training share.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Draws the splits.")] = 0,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal_mark: DecimalMark = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Average logistic models of any table, and show their weights and coefficients."""
    from wardhouse.averaging.fitting import Recipe
    from wardhouse.one_table.averaging import analyse, recipe_for
    from wardhouse.one_table.sample import Roles, read_sample
    from wardhouse.report.averaging import as_text

    roles = Roles(
        outcome,
        _split(event),
        _split(always),
        None if optional is None else _split(optional),
        _split(ignore),
        _split(categories),
        _split(zero_is_missing),
    )
    with plain_errors():
        sample = read_sample(file, roles, file_form(encoding, decimal_mark, sheet, _split(missing)))
        recipe = recipe_for(sample, Recipe([], [], weighting, penalty, candidates, max_optional))
        result = analyse(sample, recipe)
        if compare:
            _add_comparison(result, sample, recipe, splits, seed)
    typer.echo(json.dumps(result, indent=2, ensure_ascii=False) if as_json else as_text(result))


def _split(given: list[str] | None) -> list[str]:
    """Each use of a flag is a line of CSV, so a name with a comma can be quoted."""
    lines = (" ".join(text.split()) for text in given or [])
    rows = (next(csv.reader([line], skipinitialspace=True)) for line in lines)
    return [name.strip() for row in rows for name in row if name.strip()]


def _add_comparison(
    result: dict[str, Any], sample: "Sample", recipe: "Recipe", splits: int, seed: int
) -> None:
    from dataclasses import asdict

    from rich.console import Console
    from rich.progress import Progress

    from wardhouse.averaging.comparison import TRAINING_PERCENTAGES, compare

    console, total = Console(stderr=True), splits * len(TRAINING_PERCENTAGES)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Splits", total=total)
        found = compare(sample.X, sample.y, recipe, splits, seed, lambda: progress.advance(task))
    result["comparison"] = [asdict(share) for share in found]
    if skipped := total - sum(share.splits for share in found):
        result["warnings"].append(f"{skipped:,} splits had only one outcome to train on: skipped.")
    if separated := sum(share.separated_splits for share in found):
        result["warnings"].append(
            f"{separated:,} splits had separation, where both methods used the weak prior."
        )
