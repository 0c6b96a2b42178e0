"""Commands that weigh a decision or check a model."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from wardhouse.cli.common import (
    DEFAULT_OUT,
    DecimalMark,
    Encoding,
    Out,
    Sheet,
    file_form,
    plain_errors,
)
from wardhouse.cli.studying import show_progress
from wardhouse.errors import UsageError

YamlFile = Annotated[
    Path, typer.Argument(metavar="FILE.yml", exists=True, dir_okay=False, help="The problem.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the whole result as JSON.")]


def decide(file: YamlFile, as_json: AsJson = False) -> None:
    """Solve a decision problem: the best policy, and what more information would be worth."""
    from wardhouse.decision import analysis
    from wardhouse.report.decision_text import describe_decision

    with plain_errors():
        show(analysis.decide(file), describe_decision, as_json)


def next_experiment(file: YamlFile, as_json: AsJson = False) -> None:
    """Choose the experiment that most lowers the expected posterior variance."""
    from wardhouse.decision import experiment
    from wardhouse.report.decision_text import describe_experiments

    with plain_errors():
        show(experiment.next_experiment(file), describe_experiments, as_json)


def choose_measurements(
    file: YamlFile,
    out: Out = DEFAULT_OUT,
    table: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Use this file instead of the warehouse."),
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal_mark: DecimalMark = None,
    as_json: AsJson = False,
) -> None:
    """Find the measurements that are worth their price, and what choosing them saves."""
    from wardhouse.decision.quantities import mistakes_in
    from wardhouse.pipeline.measurements import study_measurements
    from wardhouse.report.decision_text import describe_measurements
    from wardhouse.settings.file import read_as
    from wardhouse.studies.measurements.cases import from_table
    from wardhouse.studies.measurements.findings import weigh_measurements
    from wardhouse.studies.measurements.prices import Prices

    with plain_errors(), mistakes_in(file):
        prices = read_as(Prices, file)
        if table:
            form = file_form(encoding, decimal_mark, sheet, prices.missing)
            findings = weigh_measurements(from_table(table, form, prices), prices, show_progress)
        else:
            findings = study_measurements(out, prices, show_progress)
    tables = {found.name: found.rows.to_dicts() for found in findings.tables}
    show({"summary": findings.summary, **tables}, describe_measurements, as_json)


def check_model(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="CSV, TSV, gzip, Parquet or XLSX.")
    ],
    column: Annotated[str, typer.Option(metavar="COL", help="The observations.")],
    model: Annotated[
        Literal["normal", "t", "hierarchical", "bernoulli", "poisson"],
        typer.Option(help="The model to check."),
    ] = "normal",
    quantity: Annotated[
        list[str] | None, typer.Option(help="A test quantity, such as min or 'q90 - q10'.")
    ] = None,
    group: Annotated[str | None, typer.Option(metavar="COL", help="Each row's group.")] = None,
    se: Annotated[str | None, typer.Option(metavar="COL", help="Known standard errors.")] = None,
    prior: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="MEAN SD", help="Of the centre, chance or rate. By default, flat."),
    ] = None,
    external: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="New data to validate on.")
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal_mark: DecimalMark = None,
    as_json: AsJson = False,
) -> None:
    """Check a model of one column against replicated data, unseen rows and other assumptions."""
    from wardhouse.criticism.families import Prior
    from wardhouse.model_checks.review import review
    from wardhouse.one_table.column import read_samples
    from wardhouse.report.model_checks_text import describe_review

    named = {"column": column, "group": group, "se": se}
    with plain_errors():
        if prior and not (math.isfinite(sum(prior)) and prior[1] > 0):
            raise UsageError("--prior: give a mean, and an sd above 0.")
        columns = {role: name for role, name in named.items() if name is not None}
        form = file_form(encoding, decimal_mark, sheet)
        sample, unseen, notes = read_samples(file, external, columns, form)
        result = review(sample, model, Prior(*prior) if prior else Prior(), quantity or [], unseen)
        show(result | {"notes": notes}, describe_review, as_json)


def show(result: dict[str, Any], describe: Callable[[Any], str], as_json: bool) -> None:
    typer.echo(json.dumps(result, indent=2, allow_nan=False) if as_json else describe(result))
