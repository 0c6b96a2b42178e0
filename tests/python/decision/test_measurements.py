"""`wardhouse choose-measurements`, on tables where the right choice is known."""

import json
import shutil

import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy.special import expit
from typer.testing import CliRunner

from support import Database, public_data
from wardhouse.cli import app
from wardhouse.decision.quantities import Mistake
from wardhouse.project import project_dir
from wardhouse.report.decision_text import describe_measurements
from wardhouse.storage.warehouse import reading
from wardhouse.storage.workspace import Workspace
from wardhouse.studies.measurements import search
from wardhouse.studies.measurements.cases import from_warehouse
from wardhouse.studies.measurements.prices import Prices

EXAMPLES = project_dir() / "examples" / "measurements"
COSTS = "outcome: ill\ncost_of_a_miss: 300\ncost_of_a_false_alarm: 100\n"


def invoke(*arguments):
    return CliRunner().invoke(app, ["choose-measurements", *map(str, arguments), "--json"])


def chosen(result):
    return {row["measurement"] for row in result["measurement_choice"] if row["is_chosen"]}


def savings(result):
    return {row["against"]: row for row in result["measurement_savings"]}


@pytest.fixture
def choose(tmp_path):
    """`cheap` and `dear` measure the cause equally well, and `noise` measures nothing."""
    random = np.random.default_rng(0)
    cause, noise, error = random.normal(size=(3, 1500))
    risk = expit(2 * cause - 1)
    columns = {"cheap": cause, "dear": cause + error / 100, "noise": noise}
    table = pl.DataFrame(columns | {"ill": (random.random(risk.size) < risk).astype(int)})
    table.write_csv(tmp_path / "table.csv", float_precision=4)

    def choose(text):
        (tmp_path / "prices.yml").write_text(COSTS + text)
        return invoke(tmp_path / "prices.yml", "--table", tmp_path / "table.csv")

    choose.least_error_cost = np.minimum(300 * risk, 100 * (1 - risk)).mean()
    return choose


@pytest.mark.parametrize("most_for_every_subset", [6, 0], ids=["every subset", "stepwise"])
def test_only_the_cheap_measure_of_the_cause_is_bought(choose, monkeypatch, most_for_every_subset):
    monkeypatch.setattr(search, "MOST_FOR_EVERY_SUBSET", most_for_every_subset)
    result = json.loads(choose("measurements: {cheap: 5, dear: 20, noise: 3}").stdout)
    assert chosen(result) == {"cheap"}
    assert savings(result)["measuring everything"]["saving"] == approx(23, abs=1.5)
    frontier = pl.DataFrame(result["measurement_frontier"])
    assert frontier["price"].is_sorted()
    assert frontier["error_cost"].is_sorted(descending=True)
    best = frontier.filter("is_best")["error_cost"].item()
    assert best == approx(choose.least_error_cost, rel=0.1)
    assert "Measure: cheap." in describe_measurements(result)


def test_a_measure_that_costs_more_than_it_saves_is_not_bought(choose):
    result = json.loads(choose("measurements: {cheap: 50}").stdout)
    assert chosen(result) == set()
    assert savings(result)["measuring nothing"]["saving"] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("measurements: {chaep: 5}", "`measurements`: table.csv has no column 'chaep'"),
        ("measurements: {cheap: -5}", "measurements.cheap.price"),
        ("measurements: {cheap: 1, kit: {price: 2, features: cheap}}", "Keep it in one"),
    ],
)
def test_a_mistake_is_named(choose, text, message):
    result = choose(text)
    assert result.exit_code == 2
    assert message in result.stderr


def test_warehouse_features_are_matched_by_pattern_and_charged_as_asked(demo_out):
    def cases(**measurements):
        costs = {"cost_of_a_miss": 4, "cost_of_a_false_alarm": 1}
        with reading(Workspace(demo_out)) as connection:
            prices = Prices(outcome="readmission", measurements=measurements, **costs)
            return from_warehouse(connection, prices)

    found = cases(
        age=3, drugs={"price": 10, "features": "drug_group:*", "only_when_recorded": True}
    )
    assert found.prices["age"] == 3
    assert 0 < found.prices["drugs"] < 10
    assert found.designs["drugs"].shape[1] > 5
    with pytest.raises(Mistake, match="Did you mean 'charlson_index'"):
        cases(charlsen_index=1)


@pytest.mark.slow
def test_the_demo_s_choice_is_published(demo_out, tmp_path):
    shutil.copy(demo_out / "warehouse.duckdb", tmp_path)
    result = json.loads(invoke(EXAMPLES / "admission.yml", "--out", tmp_path).stdout)
    published = Database(tmp_path / "warehouse.duckdb").frame("from studies.measurement_choice")
    assert set(published.filter("is_chosen")["measurement"]) == chosen(result) != set()
    assert savings(result)["measuring nothing"]["saving_low"] > 0
    assert "worth their price" in (tmp_path / "report.html").read_text()


@pytest.mark.slow
def test_glucose_is_worth_its_price_in_pima_and_insulin_is_not():
    table = public_data("pima") / "pima.csv"
    result = json.loads(invoke(EXAMPLES / "pima.yml", "--table", table).stdout)
    assert chosen(result) & {"glucose", "insulin"} == {"glucose"}
