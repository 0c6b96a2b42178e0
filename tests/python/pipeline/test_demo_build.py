"""The demo, built by a bare `dbt build`, against the truth that the generator planted."""

import json
from pathlib import Path

import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from support import Database


def test_every_dbt_node_passed(demo_out):
    results = json.loads((demo_out / "target" / "run_results.json").read_text())["results"]
    assert {result["status"] for result in results} <= {"success", "pass", "no-op"}
    assert any(result["unique_id"].startswith("unit_test.") for result in results)


def test_spoiled_rows_are_found_exactly(demo, population):
    planted = population.truth["dirty_rows"]
    for table, rejected, duplicate in demo.rows(
        "select source_table, rows_rejected, rows_duplicate from quality.reconciliation"
    ):
        own = planted.filter(source_table=table)
        assert rejected == own.filter(outcome="rejected")["rows"].sum(), table
        assert duplicate == own.filter(outcome="duplicate")["rows"].sum(), table


def test_scores_recover_the_true_admission_risks(demo, population):
    truth = population.truth["risk"].filter(year=2024)
    scores = demo.frame("from scores.patient_risk where outcome = 'admission'")
    assert set(scores["patient_id"]) == set(truth["patient_id"])
    both = scores.join(truth, on="patient_id")
    assert both.select(pl.corr("probability", "admission_probability")).item() > 0.85
    assert 0.9 < both["probability"].mean() / both["admission_probability"].mean() < 1.1


def test_the_test_year_is_judged_near_the_best_possible(demo, population):
    labels = demo.frame(
        "select patient_id, admitted_next_year as label from marts.patient_years where year = 2023"
    )
    both = population.truth["risk"].filter(year=2023).join(labels.drop_nulls(), on="patient_id")
    best = roc_auc_score(both["label"], both["admission_probability"])
    measured = dict(
        demo.rows(
            "select metric, value from ml.metrics "
            "where task = 'admission' and model = 'ensemble' and split = 'test'"
        )
    )
    assert (measured["rows"], measured["events"]) == (both.height, both["label"].sum())
    assert best - 0.04 < measured["auc"] < best + 0.01
    assert measured["missed_share"] <= 0.05


def test_every_published_table_has_a_key_test_a_contract_and_descriptions(demo, demo_out):
    nodes = json.loads((demo_out / "target" / "manifest.json").read_text())["nodes"]
    keyed = {node.get("attached_node") for node in nodes.values() if "unique_key" in node["name"]}
    for (table,) in demo.rows("select table_name from meta.published_tables"):
        assert nodes[f"model.wardhouse.{table}"]["contract"]["enforced"], table
        assert f"model.wardhouse.{table}" in keyed, table
    undescribed = "where database_name = 'warehouse' and not internal and comment is null"
    assert demo.rows(f"select table_name, column_name from duckdb_columns() {undescribed}") == []
    assert demo.rows(f"select table_name from duckdb_tables() {undescribed}") == []


def test_stage_times_are_recorded(demo_out):
    timings = json.loads((demo_out / "timings.json").read_text())
    assert {"load", "clean", "marts", "check", "train", "score", "publish"} <= timings.keys()
    assert all(stage["seconds"] > 0 and stage["peak_gb"] > 0.1 for stage in timings.values())


@pytest.mark.slow
def test_names_and_national_ids_reach_no_table_and_no_file(demo_out, population):
    people = population.tables["patients"].drop_nulls(["name", "national_id"]).head(30)
    secrets = [*people["name"], *people["national_id"]]
    written = [path for path in demo_out.rglob("*") if path.parent.name != "demo_input"]
    for path in filter(Path.is_file, written):
        if path.suffix != ".duckdb":
            content = path.read_bytes()
            assert not any(secret.encode() in content for secret in secrets), path
    # Compression would hide them from a search of the bytes.
    working_copy = Database(demo_out / ".build" / "warehouse.duckdb")
    texts = working_copy.rows("""
        select distinct schema_name, table_name
        from duckdb_columns() semi join duckdb_tables() using (table_oid)
        where data_type = 'VARCHAR'
    """)
    for schema, table in texts:
        values = working_copy.frame(f"from {schema}.{table}").select(pl.col(pl.String))
        found = values.select(pl.all().unique().str.contains_any(secrets).any())
        assert not any(found.row(0)), table
