"""The queries of docs/cookbook.md."""

import re
from pathlib import Path
from statistics import median
from time import perf_counter

import duckdb

from suite.bench import Bench
from suite.inputs.cache import X5
from wardhouse.project import project_dir

SLOWEST = f"Milliseconds of the slowest cookbook query, {X5}"
RUNS = 3


def queries() -> dict[str, str]:
    page = (project_dir() / "docs" / "cookbook.md").read_text(encoding="utf-8")
    return dict(re.findall(r"^## ([^\n]+)\n.*?```sql\n(.*?)```", page, re.M | re.S))


def time_queries(bench: Bench) -> None:
    warehouse, all_times = bench.built(X5).warehouse, []
    for title, query in queries().items():
        times, rows = zip(*(_answer(warehouse, query) for _ in range(RUNS)), strict=True)
        all_times.append(median(times))
        bench.page.row(
            {
                f"Cookbook, {X5}": title,
                f"Milliseconds, median of {RUNS}": f"{median(times):.0f}",
                "Rows": f"{rows[0]:,}",
            }
        )
    bench.figures[SLOWEST] = max(all_times)


def _answer(warehouse: Path, query: str) -> tuple[float, int]:
    """From opening the file to holding the whole result."""
    started = perf_counter()
    with duckdb.connect(warehouse, read_only=True) as db:
        rows = db.sql(query).to_arrow_table().num_rows
        return 1000 * (perf_counter() - started), rows
