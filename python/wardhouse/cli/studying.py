"""`wardhouse study`: long comparisons of methods on a built warehouse."""

from typing import Annotated

import typer

from wardhouse.cli.common import DEFAULT_OUT, Out, plain_errors

app = typer.Typer(
    help="Compare methods on a built warehouse, and add the results to it and to its report.",
    no_args_is_help=True,
)


def show_progress(line: str) -> None:
    typer.echo(line, err=True)


@app.command()
def risk(
    out: Out = DEFAULT_OUT,
    full: Annotated[
        bool, typer.Option("--full", help="Search the whole grids, which takes hours.")
    ] = False,
    outcome: Annotated[str, typer.Option(help="One of the build's outcomes.")] = "admission",
) -> None:
    """Compare learners, treatments of imbalance and thresholds. Resumes if interrupted."""
    from wardhouse.pipeline.studying import run_study
    from wardhouse.storage.workspace import Workspace
    from wardhouse.studies.risk.parts import Parts
    from wardhouse.studies.risk.plan import BUDGETED, FULL
    from wardhouse.studies.risk.study import RiskStudy

    workspace = Workspace(out)
    study = RiskStudy(FULL if full else BUDGETED, workspace.scratch / "risk-study", show_progress)
    with plain_errors():
        summary = run_study(
            workspace, "risk", lambda db: Parts.read(db, outcome), study.conduct, show_progress
        )
    study.discard_checkpoints()
    typer.echo(summary)


@app.command()
def cost(
    out: Out = DEFAULT_OUT,
    full: Annotated[
        bool, typer.Option("--full", help="Use every stay, longer training and a wider sweep.")
    ] = False,
    disease: Annotated[
        str | None, typer.Option(help="Whose clusters to predict; by default the commonest.")
    ] = None,
) -> None:
    """Compare a deep sigmoid network with AdaBoost and XGBoost, on cost clusters and on cost."""
    from wardhouse.pipeline.studying import run_study
    from wardhouse.storage.workspace import Workspace
    from wardhouse.studies.cost.parts import Parts
    from wardhouse.studies.cost.plan import BUDGETED, FULL
    from wardhouse.studies.cost.study import CostStudy

    study = CostStudy(FULL if full else BUDGETED, show_progress)
    with plain_errors():
        summary = run_study(
            Workspace(out), "cost", lambda db: Parts.read(db, disease), study.conduct, show_progress
        )
    typer.echo(summary)


@app.command()
def prescribing(
    out: Out = DEFAULT_OUT,
    full: Annotated[
        bool, typer.Option("--full", help="Fit on every visit, column and drug, which takes hours.")
    ] = False,
    level: Annotated[
        str | None, typer.Option(help="drug_group, substance (the default), product or all.")
    ] = None,
) -> None:
    """Compare the prescribing model with networks, a forest, and a model for each drug."""
    from wardhouse.pipeline.studying import run_study
    from wardhouse.storage.workspace import Workspace
    from wardhouse.studies.prescribing.plan import BUDGETED, FULL
    from wardhouse.studies.prescribing.study import PrescribingStudy
    from wardhouse.tasks.prescribing.visits import Visits

    study = PrescribingStudy(FULL if full else BUDGETED, level, show_progress)
    with plain_errors():
        typer.echo(
            run_study(Workspace(out), "prescribing", Visits.published, study.conduct, show_progress)
        )
