"""How often incomplete months are missed or imagined, and the unpaid amount's interval holds.

It runs the project's own SQL on simulated counts and claims. See docs/claims-lag.md.
"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.project import project_dir

LAST_DAY = date(2024, 12, 31)
WEEKDAY_USE = np.array([1.35, 1.35, 1.3, 1.3, 1.2, 0.3, 0.2])
# The share missing from each of the last months.
LAGS = {"none": [], "10, 25, 60%": [0.1, 0.25, 0.6], "5, 15%": [0.05, 0.15]}
# Years, visits a month, and the spread of a shock that each month's use shares.
POPULATIONS = [
    (7, 200, 0.02),
    (7, 2_000, 0.02),
    (3, 50_000, 0.02),
    (3, 15_000, 0.08),
    (2, 15_000, 0.04),
    (1, 2_000, 0.04),
]


class Models:
    """Runs compiled dbt models in memory."""

    def __init__(self, target: Path) -> None:
        self.sql = {path.stem: path for path in (target / "compiled").rglob("*.sql")}
        self.db = duckdb.connect(config={"threads": 1})
        self.db.execute("attach ':memory:' as warehouse; use warehouse")
        for schema in ("input", "staging", "intermediate"):
            self.db.execute(f"create schema {schema}")

    def given(self, table: str, rows: pl.DataFrame) -> None:
        self.db.register("given", rows)
        self.db.execute(f"create or replace table {table} as from given")

    def run(self, *names: str) -> pl.DataFrame:
        for name in names:
            query = self.sql[name].read_text()
            self.db.execute(f"create or replace table intermediate.{name} as {query}")
        return self.db.table(f"intermediate.{names[-1]}").pl()


def months_left_out(
    models: Models,
    rng: Generator,
    population: tuple[int, int, float],
    missing: Sequence[float],
    runs: int,
) -> np.ndarray:
    """For each run, how many of the last months any measure of use calls incomplete."""
    years, visits_a_month, shock = population
    days = pl.date_range(date(LAST_DAY.year - years + 1, 1, 1), LAST_DAY, eager=True)
    month = (12 * (days.dt.year() - days.dt.year().min()) + days.dt.month() - 1).to_numpy()
    arrived = 1 - np.pad(missing, (12 * years - len(missing), 0))
    # Each run has its own season, trend in use and growth in members.
    season = 1 + 0.1 * np.cos(2 * np.pi * (month / 12 + rng.random((runs, 1))))
    trend, growth = np.exp(
        rng.normal(0, [[[0.03]], [[0.1]]], (2, runs, 1)) * (month - month[-1]) / 12
    )
    use = season * trend * growth * WEEKDAY_USE[days.dt.weekday().to_numpy() - 1] * arrived[month]
    use *= rng.lognormal(0, shock, (runs, 12 * years))[:, month] * visits_a_month / 30.4
    others, stays = rng.poisson(0.95 * use), rng.poisson(0.05 * use)
    counts = [others + stays, stays, others + rng.poisson(0.5 * others + 6 * stays)]
    daily = pl.DataFrame(
        {
            "measure": np.repeat(np.arange(len(counts) * runs), len(days)),
            "date": np.tile(days.to_numpy(), len(counts) * runs),
            "events": np.ravel(counts),
            "members": np.tile((1000 * growth).ravel(), len(counts)),
        }
    )
    models.given("intermediate.int_daily_use", daily)
    found = models.run("int_use_shortfalls").group_by("measure").agg(pl.sum("is_incomplete"))
    return found.sort("measure")["is_incomplete"].to_numpy().reshape(-1, runs).max(axis=0)


def draw_claims(rng: Generator, claims_a_month: int, years: int = 3) -> pl.DataFrame:
    """Log-normal amounts. The median wait is a month, a few wait a year, and dear ones longer."""
    first = date(LAST_DAY.year - years + 1, 1, 1)
    size = rng.poisson(12 * years * claims_a_month)
    dearness = rng.standard_normal(size)
    day = np.datetime64(first) + rng.integers((LAST_DAY - first).days + 1, size=size)
    wait = np.minimum(rng.lognormal(3.2 + 0.15 * dearness, 0.8), 540).astype(int)
    amount = np.exp(5 + 1.5 * dearness).round(2)
    return pl.DataFrame({"booked_date": day, "paid_date": day + wait, "amount": amount})


def chain_ladder(models: Models, claims: pl.DataFrame) -> tuple[pl.DataFrame, dict]:
    """Each month's completion, and the row of quality.claims_lag."""
    months = claims.select(month_start=pl.col("booked_date").dt.month_start(), is_active=True)
    period = dict.fromkeys(["as_of", "complete_to", "data_end"], LAST_DAY)
    models.given("staging.stg_charges", claims.with_columns(status=pl.lit("kept")))
    models.given("intermediate.int_visit_months", months.unique())
    models.given("intermediate.int_period", pl.DataFrame(period | {"lag_method": "paid dates"}))
    models.given("input.input_settings", pl.DataFrame({"has_shifted_dates": False}))
    completion = models.run("int_paid_triangle", "int_development", "int_completion")
    return completion.sort("month_start"), models.run("claims_lag").row(0, named=True)


def unpaid_errors(
    models: Models, rng: Generator, claims_a_month: int, runs: int, extracted: date = LAST_DAY
) -> pl.DataFrame:
    """For each run, the estimate over the truth, and whether the interval held the truth."""
    rows = []
    for _ in range(runs):
        claims = draw_claims(rng, claims_a_month).filter(pl.col("booked_date") <= extracted)
        is_paid = pl.col("paid_date") <= extracted
        truth = claims.filter(~is_paid)["amount"].sum()
        _, found = chain_ladder(models, claims.filter(is_paid))
        rows.append(
            (
                float(found["unpaid_cost"]) / truth,
                found["unpaid_low"] < truth < found["unpaid_high"],
            )
        )
    return pl.DataFrame(rows, schema=["ratio", "is_held"], orient="row")


def report(models: Models, runs: int = 200) -> None:
    rng = np.random.default_rng(0)
    print(
        "years, visits a month, shock, lag: share of runs by months left out, from 0 to 5 or more"
    )
    for population in POPULATIONS:
        for name, missing in LAGS.items():
            found = months_left_out(models, rng, population, missing, runs)
            print(population, name, np.bincount(found.clip(max=5), minlength=6) / runs)
    print("claims a month: mean estimate over truth, median absolute error, share held")
    for size in (500, 5_000):
        errors = unpaid_errors(models, rng, size, runs)
        ratio = errors["ratio"]
        print(size, ratio.mean(), (ratio - 1).abs().median(), errors["is_held"].mean())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as out:
        dbt = Path(sys.executable).with_name("dbt")
        paths = ["--target-path", out, "--log-path", out, "--vars", f"{{out: '{out}'}}"]
        subprocess.run(
            [dbt, "-q", "compile", "--select", "+claims_lag", *paths],
            cwd=project_dir(),
            stdout=subprocess.DEVNULL,
            check=True,
        )
        report(Models(Path(out)))
