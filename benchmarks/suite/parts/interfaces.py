"""Every way in and out: builds by each command and connector, the other commands, and queries.

Each cookbook query opens the file anew. meps has no prescriptions, ICD-10 codes or hospitals, so
the queries about those have little to do; see their rows.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from suite.bench import JOBS, WARDHOUSE, Bench, Cases, dbt
from suite.inputs import wide_table
from suite.inputs.cache import LAYOUTS, X5
from suite.parts import cookbook

# Given an empty folder to write in, a command's arguments. Examples are relative to the checkout.
Arguments = Callable[[Path], list[object]]

QUERY = "select setting, season, count(*), sum(total_cost) from marts.encounters group by all"
# A sheet holds a million rows.
EXPORTS = {"parquet": "marts.encounters", "csv": "marts.encounters", "xlsx": "scores.patient_risk"}
# `check-model` simulates every row thousands of times.
AVERAGED_ROWS, CHECKED_ROWS = 100_000, 10_000
PIMA = [
    *("--outcome", "diabetes", "--always", "glucose,insulin,pedigree"),
    *("--zero-is-missing", "glucose,blood_pressure,skin_thickness,insulin,bmi"),
]


def prepare(bench: Bench) -> None:
    bench.inputs.folder(X5)
    _table(bench, AVERAGED_ROWS)
    _table(bench, CHECKED_ROWS)


def cases(bench: Bench) -> Cases:
    for name in ["demo", "meps", X5, "namcs", "sparcs_hip", *LAYOUTS]:
        yield name, partial(bench.built, name)
    for name in ["demo", "meps"]:
        yield f"dbt build, {name}", partial(_dbt_build, bench, name)
    yield "cookbook", partial(cookbook.time_queries, bench)
    for name in ["demo", X5]:
        yield f"report alone, {name}", partial(_report, bench, name)
    commands = _on_files(bench)
    for name in ["demo", X5]:
        commands |= _on_population(bench, name)
    for name in ["demo", "namcs"]:
        commands |= _scenarios(bench, name)
    for title, arguments in commands.items():
        yield title, partial(_command, bench, title, arguments)


def _on_files(bench: Bench) -> dict[str, Arguments]:
    def pima() -> Path:
        return bench.inputs.folder("pima") / "pima.csv"

    averaged, checked = (partial(_table, bench, rows) for rows in (AVERAGED_ROWS, CHECKED_ROWS))
    newcomb, prices = "examples/checks/newcomb.csv", "examples/measurements/pima.yml"
    return {
        "--help": lambda _: ["--help"],
        "decide": lambda _: ["decide", "examples/decisions/care_management.yml"],
        "next-experiment": lambda _: ["next-experiment", "examples/experiments/bioassay.yml"],
        "average, pima": lambda _: ["average", pima(), *PIMA],
        f"average, {AVERAGED_ROWS:,} rows": lambda _: ["average", averaged(), "--outcome", "y"],
        "check-model, newcomb": lambda _: ["check-model", newcomb, "--column", "deviation"],
        f"check-model, {CHECKED_ROWS:,} rows": lambda _: [
            "check-model",
            checked(),
            "--column",
            "x0",
        ],
        "choose-measurements, pima": lambda _: ["choose-measurements", prices, "--table", pima()],
    }


def _on_population(bench: Bench, name: str) -> dict[str, Arguments]:
    def folder() -> Path:
        return bench.built(name).demo_input if name == "demo" else bench.inputs.folder(name)

    def on_warehouse(*arguments: object) -> list[object]:
        return [*arguments, "--out", bench.built(name).out]

    def export(kind: str, to: Path) -> list[object]:
        return on_warehouse("export", EXPORTS[kind], "--to", to / f"rows.{kind}")

    return {
        f"init, {name}": lambda to: ["init", folder(), "--config", to / "wardhouse.yml"],
        f"check, {name}": lambda _: ["check", folder()],
        f"sql, {name}": lambda _: on_warehouse("sql", QUERY),
        **{
            f"export {table} as {kind}, {name}": partial(export, kind)
            for kind, table in EXPORTS.items()
        },
        f"choose-measurements, {name}": lambda _: on_warehouse(
            "choose-measurements", "examples/measurements/admission.yml"
        ),
    }


def _scenarios(bench: Bench, name: str) -> dict[str, Arguments]:
    def scenario(example: str, _: Path) -> list[object]:
        return ["scenario", f"examples/scenarios/{example}.yml", "--out", bench.built(name).out]

    examples = ["hard_winter", "one_visit"]
    return {f"scenario {example}, {name}": partial(scenario, example) for example in examples}


def _table(bench: Bench, rows: int) -> Path:
    return (
        bench.inputs.made(f"table {rows}", partial(wide_table.write, rows=rows)) / wide_table.FILE
    )


def _command(bench: Bench, title: str, arguments: Arguments) -> None:
    with bench.workspace() as to:
        bench.time(title, WARDHOUSE, *arguments(to.out))


def _dbt_build(bench: Bench, name: str) -> None:
    folder = None if name == "demo" else bench.inputs.folder(name)
    with bench.workspace() as out:
        bench.time_build(f"dbt build, {name}", out, *dbt("build", out, folder))


def _report(bench: Bench, name: str) -> None:
    with bench.workspace() as to:
        job = [JOBS / "report_alone.py", bench.built(name).warehouse, to.report]
        bench.time(f"report alone, {name}", sys.executable, *job)
