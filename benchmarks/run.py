"""Time wardhouse through each interface, and judge its speed targets. Prints Markdown.

uv run python benchmarks/run.py DATA [--only PART ...] [--pyhealth PYTHON] [--work DIR]
"""

import inspect
import re
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from suite import machine, targets
from suite.bench import Bench
from suite.inputs.cache import Inputs
from suite.parts import interfaces, peer, rebuilds, scale, shapes, studies

# Later parts add studies to the shared warehouses, so the order is fixed.
PARTS = {
    "peer": peer,
    "scale": scale,
    "rebuilds": rebuilds,
    "interfaces": interfaces,
    "shapes": shapes,
    "studies": studies,
}
Part = StrEnum("Part", list(PARTS))  # type: ignore[misc]
WORK = Path(tempfile.gettempdir()) / "wardhouse-benchmarks"


def main(
    data: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds the public data folders.")
    ],
    only: Annotated[list[Part] | None, typer.Option(help="A part to run. Repeatable.")] = None,
    case: Annotated[str, typer.Option(help="Run only cases whose name has this pattern.")] = "",
    pyhealth: Annotated[
        Path | None, typer.Option(exists=True, help="A Python with pyhealth[xgboost] 2.1.")
    ] = None,
    work: Annotated[Path, typer.Option(help="Keeps generated inputs, and logs.")] = WORK,
    large: Annotated[
        bool, typer.Option("--large", help="Add shapes ten times the size, and large studies.")
    ] = False,
    prepare: Annotated[
        bool, typer.Option("--prepare", help="Generate the parts' inputs, and time nothing.")
    ] = False,
    minutes: Annotated[float, typer.Option(help="Stop any one command after this long.")] = 40,
) -> None:
    work = work.resolve()
    (work / "logs").mkdir(parents=True, exist_ok=True)
    inputs = Inputs(data.resolve(), work / "inputs")
    chosen = {name: part for name, part in PARTS.items() if not only or name in only}
    with tempfile.TemporaryDirectory(prefix="run-", dir=work) as scratch:
        bench = Bench(inputs, Path(scratch), work / "logs", pyhealth, large, minutes * 60)
        if prepare:
            for part in chosen.values():
                part.prepare(bench)
            return
        bench.page.write(machine.describe())
        for name, part in chosen.items():
            bench.page.write(f"## {name}\n\n{inspect.getdoc(part)}")
            for title, job in part.cases(bench):
                if re.search(case, title):
                    bench.attempt(title, job)
        targets.judge(bench)
    raise typer.Exit(1 if bench.failed else 0)


if __name__ == "__main__":
    typer.run(main)
