"""An ordinary population of 2,000, alone and with something extreme added.

- many codes: 100,000 diagnosis codes, and 10,000 each of operations, tests, drugs and categories
- busy patient: one patient with 100,000 visits, among them a stay on each day of seven years
- long bill: one stay with 50,000 charge lines
- small files: the same rows in 200 files
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from suite.bench import Bench, Cases
from suite.inputs.shapes import SHAPES


def prepare(bench: Bench) -> None:
    for title, write in _writers(bench).items():
        bench.inputs.made(title, write)


def cases(bench: Bench) -> Cases:
    for title, write in _writers(bench).items():
        yield title, partial(_build, bench, title, write)


def _writers(bench: Bench) -> dict[str, Callable[[Path], None]]:
    sizes = {1: "", 10: " x10"} if bench.is_large else {1: ""}
    return {
        name + suffix: partial(write, times=times)
        for times, suffix in sizes.items()
        for name, write in SHAPES.items()
    }


def _build(bench: Bench, title: str, write: Callable[[Path], None]) -> None:
    bench.build_once(title, bench.inputs.made(title, write))
