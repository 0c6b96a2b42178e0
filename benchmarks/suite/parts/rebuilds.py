"""Five copies of meps built again: unchanged, and after a monthly delivery.

The delivery holds the last month, with late and corrected rows of the three before. It is built
with `--models` into the history's folder, and compared with a cold build of the same files.
"""

from functools import partial
from pathlib import Path

from suite.bench import Bench, Cases
from suite.inputs.cache import X5
from suite.inputs.deliveries import HISTORY, LAST_MONTH, deliver, split
from suite.marts import differing_rows
from suite.processes import CaseError

UNCHANGED = ["unchanged, wardhouse build"]
MONTHLY, FULL = "monthly delivery", "both deliveries, cold"
DIFFERING = "Rows of the marts that differ after a monthly delivery"


def prepare(bench: Bench) -> Path:
    return bench.inputs.made(f"{X5} deliveries", lambda to: split(bench.inputs.folder(X5), to))


def cases(bench: Bench) -> Cases:
    yield UNCHANGED[0], lambda: bench.build(UNCHANGED[0], bench.built(X5), bench.inputs.folder(X5))
    yield MONTHLY, partial(_monthly, bench)


def _monthly(bench: Bench) -> None:
    deliveries = prepare(bench)
    with bench.workspace() as export, bench.workspace() as monthly, bench.workspace() as full:
        deliver(deliveries, HISTORY, export.out)
        bench.build("history, cold", monthly, export.out)
        deliver(deliveries, LAST_MONTH, export.out)
        bench.build(MONTHLY, monthly, export.out, "--models", monthly.warehouse)
        bench.build(FULL, full, export.out)
        found = differing_rows(monthly.warehouse, full.warehouse)
    if not found:
        raise CaseError("neither warehouse has marts")
    bench.figures[DIFFERING] = sum(found.values())
    if differing := {table: rows for table, rows in found.items() if rows}:
        raise CaseError(f"these marts have differing rows: {differing}")
    bench.page.write(f"All {len(found)} tables of the marts are equal, row for row.")
