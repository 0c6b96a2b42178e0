"""Builds on a local Spark, against DuckDB's. Each starts Java, so the tests share two."""

import os
import shutil
import sys
from datetime import date
from importlib.util import find_spec
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from types import SimpleNamespace

import duckdb
import numpy as np
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from marts.messy_records import frames, records
from marts.test_rules import TABLES
from on_spark.listeners import run_watched
from spark_marts import FOR_SMALL_INPUT, as_options, differences
from support import build, run
from wardhouse.pipeline.steps.history import HISTORY_COLUMNS
from wardhouse.tasks.features import FeatureMarts
from wardhouse.tasks.risk.policy import places
from wardhouse.tasks.risk.task import RiskTask

pytestmark = pytest.mark.slow

SAMPLE_ROWS = 20_000
DEMO_SETTINGS = """
dimensions: {patients: [income], coverage: [region]}
outcomes:
  diabetes: {learner: xgboost}
  never: {event: {diagnoses: ["icd10:U99"]}}
"""
RULES_SETTINGS = """
as_of: 2024-12-31
data_start: 2022-01-01
max_rejected_share: 0.01
attributes: {patients: [region], visits: [ward]}
values: {visits: {setting: {outpatient: [clinic]}}}
"""
EARLIER = date(2023, 12, 31)


@pytest.fixture(scope="module", autouse=True)
def _needs_spark():
    # pyspark is hidden from this process, so its companion is looked for.
    if not (find_spec("py4j") and shutil.which("java")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Java and the extra `spark`")


def on_spark(folder, out, *options):
    """Every build here has a local master, and so must listen on loopback alone."""
    command = [Path(sys.executable).with_name("wardhouse"), "spark", folder, "--out", out]
    done, addresses = run_watched([*command, *as_options(FOR_SMALL_INPUT), *options])
    assert all(ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in addresses), addresses
    # Spark itself listens, so a build that got that far shows that sockets are seen.
    assert addresses or done.returncode
    return done


def read(folder, table):
    return pl.read_parquet(folder.joinpath(*table.split("."), "*.parquet"))


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def release(tmp_path_factory, population):
    """The demo, built where an earlier release had published last year's true risks."""
    home = tmp_path_factory.mktemp("spark")
    (home / "in").mkdir()
    for name, table in population.tables.items():
        table.write_parquet(home / "in" / f"{name}.parquet")
    (home / "in" / "wardhouse.yml").write_text(DEMO_SETTINGS)
    truth = population.truth["risk"].filter(year=EARLIER.year)
    earlier = truth.select(
        "patient_id",
        outcome=pl.lit("admission"),
        as_of=EARLIER,
        horizon_months=12,
        probability="admission_probability",
        is_high_risk=pl.col("admission_probability") > 0.1,
        model=pl.lit("truth"),
    )
    history = pl.concat([pl.DataFrame(schema=HISTORY_COLUMNS), earlier], how="diagonal_relaxed")
    out = home / "the out"
    history.write_parquet(out / "tables/1/scores/patient_risk_history/0.parquet", mkdir=True)
    done = on_spark(home / "in", out, "--conf", f"spark.wardhouse.sample.rows={SAMPLE_ROWS}")
    assert (done.returncode, done.stderr) == (0, "")
    assert [path.name for path in (out / "tables").iterdir()] == ["2"]
    return out / "tables" / "2"


def test_the_demos_marts_equal_duckdbs(release, demo):
    assert differences(demo.path, release / "marts") == []


def test_the_gate_gives_duckdbs_results(release, demo):
    for table in ("quality.expectation_results", "quality.reconciliation"):
        assert set(read(release, table).rows()) == set(demo.rows(f"from {table}"))


def test_scores_recover_the_true_admission_risks(release, population):
    truth = population.truth["risk"].filter(year=2024)
    scores = read(release, "scores.patient_risk").filter(outcome="admission")
    assert sorted(scores["patient_id"]) == sorted(truth["patient_id"])
    both = scores.join(truth, on="patient_id")
    assert both.select(pl.corr("probability", "admission_probability")).item() > 0.85
    assert 0.9 < both["probability"].mean() / both["admission_probability"].mean() < 1.1


def test_the_workers_score_as_the_stored_model_does_on_duckdbs_marts(release, demo):
    [model] = read(release, "ml.models").filter(task="admission").to_dicts()
    stored = RiskTask.load(model["artifact"])
    scores = read(release, "scores.patient_risk").filter(outcome="admission").sort("risk_rank")
    with duckdb.connect(demo.path, read_only=True) as connection:
        marts = FeatureMarts(connection, "marts.patient_features", "marts.patient_code_features")
        expected = stored.model.predict(marts.matrix(scores, stored.features))
    probability = scores["probability"].to_numpy()
    np.testing.assert_allclose(probability, expected, rtol=1e-5)
    assert scores["risk_rank"].to_list() == places(probability).tolist()
    assert (scores["tier"] == "very high").sum() == np.ceil(scores.height / 100)
    assert scores["is_high_risk"].to_list() == (probability >= model["threshold"]).tolist()
    percentile = 100 * scores["probability"].rank("max") / scores.height
    np.testing.assert_allclose(scores["percentile"], percentile)


def test_trees_learn_from_everyone_while_the_driver_holds_a_sample(release, demo):
    counts = "task, training_rows, training_events"
    risks = "task in ('admission', 'readmission', 'diabetes')"
    learnt = read(release, "ml.models").select(counts.split(", ")).rows()
    assert sorted(learnt) == sorted(demo.rows(f"select {counts} from ml.models where {risks}"))
    judged = read(release, "ml.metrics").filter(task="admission", split="cross_validation")
    assert judged.filter(metric="rows")["value"].item() < 1.1 * SAMPLE_ROWS
    assert judged.filter(metric="auc")["value"].item() > 0.75


def test_past_discharges_are_scored_without_their_own_outcomes(release, demo):
    labels = demo.frame(
        "select patient_id, as_of as discharge_date, label from ml.risk_examples "
        "where outcome = 'readmission' and label is not null"
    )
    scores = read(release, "scores.readmission_risk")
    assert scores.height == demo.value("select count(*) from scores.readmission_risk")
    both = scores.unique(["patient_id", "discharge_date"]).join(labels, on=labels.columns[:2])
    metrics = read(release, "ml.metrics").filter(task="readmission", split="cross_validation")
    assert roc_auc_score(both["label"], both["probability"]) == pytest.approx(
        metrics.filter(metric="auc")["value"].item(), abs=1e-3
    )


def test_reasons_are_worded_as_on_duckdb(release, demo):
    key = ["outcome", "patient_id", "family", "name", "value"]
    ours = demo.frame("from scores.patient_risk_reasons")
    reasons = read(release, "scores.patient_risk_reasons")
    both = reasons.join(ours, on=key)
    assert both.height > 500
    assert both["reason"].to_list() == both["reason_right"].to_list()
    joined = reasons.group_by("outcome", "patient_id").agg(
        pl.col("reason").sort_by("rank").str.join("; ")
    )
    scores = read(release, "scores.patient_risk").join(joined, on=["outcome", "patient_id"])
    assert scores["reasons"].to_list() == scores["reason"].to_list()


def test_earlier_scores_are_kept_and_judged(release, population):
    history = read(release, "scores.patient_risk_history")
    earlier = population.truth["risk"].filter(year=EARLIER.year).height
    assert history.filter(as_of=EARLIER).height == earlier
    assert history.height == earlier + read(release, "scores.patient_risk").height
    judged = read(release, "ml.metrics").filter(split=f"published {EARLIER}", metric="auc")
    assert judged["value"].item() > 0.75


def test_tasks_that_did_not_run_say_why(release):
    skipped = read(release, "ml.tasks").filter(status="skipped")
    messages = dict(skipped.select("task", "message").rows())
    assert "No patient has the outcome" in messages.pop("never")
    assert sorted(messages) == ["patient_cost", "prescribing", "programme_effects", "stay_cost"]
    assert all("wardhouse build" in message for message in messages.values())


def write_rules(folder):
    """The rules' cases and random messy records, with typed columns and several files a table."""
    types = {
        "birth_date": pl.Date,
        "start_date": pl.Date,
        "date": pl.Datetime,
        "amount": pl.Decimal(12, 4),
        "price": pl.Float64,
        "value": pl.Float32,
    }
    parts = {}
    for name, text in TABLES.items():
        lines = "\n".join(line.lstrip() for line in text.strip().splitlines())
        own = {
            column: kind
            for column, kind in types.items()
            if column in lines.split("\n")[0].split(",")
        }
        parts[name, "rules"] = pl.read_csv(
            StringIO(lines), infer_schema=False, schema_overrides=own
        )
    parts |= {(name, "messy"): rows for name, rows in frames(records(0)).items()}
    # Enough visits at an impossible age to fail an expectation.
    parts["patients", "ancient"] = pl.DataFrame(
        {"patient_id": ["Methuselah", "twin"], "birth_date": "1850-01-01", "region": ["Ö'x", "007"]}
    )
    parts["visits", "ancient"] = pl.select(
        visit_id=pl.int_range(100),
        patient_id=pl.lit("twin"),
        start_date=pl.lit("25.03.2022"),
        setting=pl.lit("clinic"),
        ward=pl.int_range(100) / 10,
    )
    parts["coverage", "ancient"] = pl.DataFrame(
        {"patient_id": ["twin"], "start_date": "2022-01-01"}
    )
    merge = {"patient_id": ["Methuselah"], "duplicate_id": ["twin"]}
    parts["patient_merges", "list"] = pl.DataFrame(merge)
    for (name, part), rows in parts.items():
        rows.write_parquet(folder / name / f"{part}.parquet", mkdir=True)
    (folder / "wardhouse.yml").write_text(RULES_SETTINGS)
    return folder


@pytest.fixture(scope="module")
def stopped(release, tmp_path_factory):
    """A build of data that fails its checks, in the folder where the demo is published."""
    home, out = tmp_path_factory.mktemp("rules"), release.parents[1]
    folder, before = write_rules(home / "in"), files_of(out / "tables")
    return SimpleNamespace(
        out=out,
        before=before,
        working=out / ".build" / "spark" / "tables",
        duckdb=build(folder, home / "out", "+models/marts +models/features/patients +stay_factors"),
        done=on_spark(folder, out),
    )


def test_the_rules_marts_equal_duckdbs(stopped):
    assert differences(stopped.duckdb.path, stopped.working / "build_marts.db") == []
    features = read(stopped.working / "build_marts.db", "patient_code_features")
    assert "patients.region = ö'x" in features["name"]


def test_a_failed_gate_trains_and_publishes_nothing(stopped):
    message = stopped.done.stderr
    assert (stopped.done.returncode, stopped.done.stdout) == (1, "")
    assert "input.visits: " in message and "rows were rejected" in message
    assert "marts.encounters, age (100 rows): Over 5% of visits" in message
    assert "Methuselah" not in message and "Traceback" not in message
    computed = stopped.working / "build_computed.db"
    assert {path.name for path in computed.iterdir()} == {"load_history", "run_expectations"}
    assert files_of(stopped.out / "tables") == stopped.before


def test_plain_dbt_builds_sql_models_and_explains_python_ones(stopped, tmp_path):
    done = run(
        *("dbt", "build", "--profiles-dir", "profiles/spark", "--vars", f"{{out: {stopped.out}}}"),
        *("--select", "patients", "input_outcomes", "--indirect-selection", "cautious"),
        *("--target-path", tmp_path, "--log-path", tmp_path),
    )
    assert "OK created sql table model build_marts.patients" in done.stdout
    assert "Run `wardhouse spark INPUT`" in done.stdout
    assert read(stopped.working / "build_input.db", "input_outcomes").height == 2


@pytest.mark.parametrize(
    ("settings", "options", "message"),
    [
        ("risk: {learner: forest}", [], "Spark trains only xgboost"),
        ("as_of: soon", [], "write a date as year-month-day"),
        ("", ["--format", "omop"], "only the native layout"),
        ("", ["--conf", "memory"], "write NAME=VALUE"),
    ],
)
def test_what_spark_cannot_honour_is_refused(tmp_path, settings, options, message):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "wardhouse.yml").write_text(settings)
    done = on_spark(tmp_path / "in", tmp_path / "out", *options)
    assert done.returncode == 2
    assert message in done.stderr and "Traceback" not in done.stderr
