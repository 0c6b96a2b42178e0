"""The `wardhouse` command. Each command imports what it needs, so that `--help` is instant."""

import io
import sys

import typer

from wardhouse.cli import averaging, building, deciding, onboarding, querying, simulating, studying

app = typer.Typer(
    help="Turn health tables into one DuckDB file of clean marts and risk scores.",
    no_args_is_help=True,
    add_completion=False,
    # Local variables in a traceback could be patient rows.
    pretty_exceptions_enable=False,
)


@app.callback()
def _print_any_text() -> None:
    # Output piped in a legacy code page cannot hold every drug's or column's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (building.demo, onboarding.init, onboarding.check, building.build, querying.sql):
    app.command()(command)
app.command()(querying.export)
app.command()(building.spark)
app.add_typer(studying.app, name="study")
app.command()(averaging.average)
app.command()(deciding.decide)
app.command()(deciding.next_experiment)
app.command()(deciding.choose_measurements)
app.command()(deciding.check_model)
app.command()(simulating.scenario)
