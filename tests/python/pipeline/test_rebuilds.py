"""One output folder through a second year, a failed check and a partial run."""

import shutil
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score

from support import Database, build, run, write_input
from wardhouse.demo import generate
from wardhouse.errors import UsageError

pytestmark = pytest.mark.slow

ONLY_ADMISSION = (
    "outcomes: {readmission: false}\ncosts: false\nprescribing: false\npatient_cost: false\n"
    "programme_effects: false\n"
)
SCORES = "from scores.patient_risk order by patient_id"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rebuilds")
    generate(1500, seed=1, years=4).write(folder / "in")
    return folder


@pytest.fixture(scope="module")
def first(folder):
    """The build of 2023, through the command line and from another folder."""
    (folder / "2023.yml").write_text(ONLY_ADMISSION + "as_of: 2023-12-31")
    result = run("wardhouse", "build", "in", "--out", "out", "--config", "2023.yml", cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("Published") and len(result.stdout.splitlines()) < 20
    return Database(shutil.copy(folder / "out" / "warehouse.duckdb", folder / "first.duckdb"))


@pytest.fixture(scope="module")
def second(folder, first):
    """A year later, with the first build's models."""
    return build(folder / "in", folder / "out", models=first.path)


def test_stored_models_score_new_data_without_training(first, second):
    assert second.rows("select task, status from ml.tasks") == [("admission", "stored")]
    stored = "select artifact, features, settings, versions, threshold from ml.models"
    assert second.rows(stored) == first.rows(stored)
    assert second.rows("select distinct as_of from scores.patient_risk") == [(date(2024, 12, 31),)]


def test_earlier_scores_are_kept_and_judged(first, second):
    kept = "from scores.patient_risk_history where as_of = '2023-12-31' order by patient_id"
    assert_frame_equal(second.frame(kept), first.frame(SCORES).drop("probability_non_birth"))
    labels = second.frame(
        "select patient_id, admitted_next_year as label from marts.patient_years where year = 2023"
    )
    judged = first.frame(SCORES).join(labels.drop_nulls(), on="patient_id")
    aucs = dict(second.rows("select split, value from ml.metrics where metric = 'auc'"))
    # The external validation scores those same patients again, and leaves out the years trained on.
    expected = pytest.approx(roc_auc_score(judged["label"], judged["probability"]), abs=1e-12)
    assert aucs == {"published 2023-12-31": expected, "external": expected}


def test_the_flag_is_the_stored_threshold_and_reasons_carry_values(first):
    scores = first.frame(SCORES)
    threshold = first.value("select threshold from ml.models")
    assert scores["is_high_risk"].equals(scores["probability"] >= threshold, check_names=False)
    top = scores.filter(tier="very high")
    assert 0 < top.height <= scores.height / 100 + 1
    assert top["reasons"].str.contains(r"\d").all()
    assert not scores["reasons"].str.contains("[{}]").any()


def test_a_failed_check_stops_dbt_run_and_leaves_the_warehouse_alone(folder, second):
    shutil.copytree(folder / "in", folder / "bad")
    charges = pl.read_csv(folder / "in" / "charges.csv", infer_schema=False)
    write_input(folder / "bad", charges=charges.with_columns(amount="-" + pl.col("amount")))
    before = second.path.read_bytes()
    result = dbt(folder, "run", "--vars", f"{{input: '{folder}/bad', out: '{folder}/out'}}")
    assert result.returncode == 1
    assert "Amounts probably have the opposite sign" in result.stdout
    assert "expect_column" not in result.stdout
    assert "did not publish" in result.stdout and "Traceback" not in result.stdout
    assert second.path.read_bytes() == before
    assert "marts.encounters, total_cost" in (folder / "out" / "report.failed.html").read_text()
    assert "Overview" in (folder / "out" / "report.html").read_text()


def test_a_selection_works_on_the_builds_own_copy(folder, second):
    before = second.path.read_bytes()
    result = dbt(
        folder, "build", "--select", "encounter_costs", "--vars", f"{{out: '{folder}/out'}}"
    )
    assert result.returncode == 0
    assert "did not publish" in result.stdout
    assert second.path.read_bytes() == before


def test_the_demo_never_replaces_real_data(folder, second):
    with pytest.raises(UsageError, match="holds your data"):
        build(None, folder / "out", select="input_settings")


def test_another_population_with_the_same_ids_needs_replace(folder, second, tmp_path):
    generate(200, seed=2, years=4).write(tmp_path / "in")
    (tmp_path / "out").mkdir()
    shutil.copy(second.path, tmp_path / "out")
    arguments = tmp_path / "in", tmp_path / "out", "+load_history"
    with pytest.raises(UsageError, match=r"another population.*--replace"):
        build(*arguments)
    assert build(*arguments, replace=True).value("select count(*) from computed.load_history") == 0


def test_the_same_input_in_any_row_order_gives_the_same_tables(folder, first):
    tables = {
        path.stem: pl.read_csv(path, infer_schema=False).sample(fraction=1, shuffle=True, seed=0)
        for path in (folder / "in").glob("*.csv")
    }
    shuffled = write_input(folder / "shuffled", **tables)
    again = build(shuffled, folder / "again", config=folder / "2023.yml")
    names = first.rows("from meta.published_tables where schema_name <> 'quality'")
    for schema, table in names:
        query = f"from {schema}.{table} order by all"
        assert_frame_equal(again.frame(query), first.frame(query), check_exact=True)


def dbt(folder, *arguments):
    return run("dbt", *arguments, "--target-path", folder / "target", "--log-path", folder / "logs")
