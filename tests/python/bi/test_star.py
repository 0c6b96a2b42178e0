"""The published star on the demo: its joins hold, and it agrees with the marts."""

import calendar
import json
import re
import shutil
import subprocess
from datetime import date, timedelta

import polars as pl
import pytest

from support import Database, run

AS_OF = date(2024, 12, 31)

JOINS = [
    ("marts.encounters", "start_date", "bi.dim_date", "date"),
    ("marts.encounters", "provider_id", "bi.dim_provider", "provider_id"),
    ("bi.fact_diagnoses", "diagnosis_key", "bi.dim_diagnosis", "diagnosis_key"),
    ("bi.fact_prescriptions", "drug_key", "bi.dim_drug", "drug_key"),
    ("bi.fact_member_months", "month_start", "bi.dim_date", "date"),
    ("bi.worklist", "usual_provider_id", "bi.dim_provider", "provider_id"),
    ("scores.patient_risk", "as_of", "bi.dim_date", "date"),
    *(
        (fact, column, dimension, column)
        for fact in ("bi.fact_diagnoses", "bi.fact_prescriptions")
        for dimension, column in [
            ("marts.patients", "patient_id"),
            ("marts.encounters", "visit_id"),
            ("bi.dim_date", "date"),
        ]
    ),
]


@pytest.mark.parametrize(("fact", "column", "dimension", "key"), JOINS)
def test_a_join_loses_and_multiplies_nothing(demo, fact, column, dimension, key):
    joined = f"select count(*) from {fact} as f join {dimension} as d on f.{column} = d.{key}"
    assert demo.value(joined) == demo.value(f"select count({column}) from {fact}") > 0


def test_every_published_column_has_a_plain_type(demo):
    plain = r"VARCHAR|BOOLEAN|INTEGER|BIGINT|DOUBLE|DATE|BLOB|DECIMAL\(18,\d\)"
    columns = demo.rows(
        "select table_name, column_name, data_type from duckdb_columns() "
        "where database_name = 'warehouse' and not internal"
    )
    assert [column for column in columns if not re.fullmatch(plain, column[2])] == []


def test_the_calendar_is_whole_and_right(demo):
    found = demo.rows(
        "select date, quarter, month_name, weekday, weekday_name from bi.dim_date order by date"
    )
    first = date(2018, 1, 1)
    days = (first + timedelta(n) for n in range((AS_OF - first).days + 1))
    assert found == [
        (d, (d.month + 2) // 3, calendar.month_name[d.month], d.isoweekday(), f"{d:%A}")
        for d in days
    ]


@pytest.mark.parametrize(
    ("star", "mart"),
    [
        (
            "count(visit_id) from bi.fact_diagnoses",
            "sum(diagnosis_count) from marts.encounters",
        ),
        (
            "sum(prescription_count), sum(prescription_cost) from bi.fact_prescriptions",
            "sum(prescription_count), sum(prescription_cost) from marts.patient_years",
        ),
        (
            "year(month_start), sum(covered_days), sum(total_cost + uncovered_cost), "
            "sum(admissions + uncovered_admissions) from bi.fact_member_months group by 1",
            "year, sum(covered_days), sum(total_cost), sum(admission_count) "
            "from marts.patient_years group by 1",
        ),
    ],
)
def test_totals_agree_with_the_marts(demo, star, mart):
    assert demo.rows(f"select {star} order by 1") == demo.rows(f"select {mart} order by 1")


def test_a_providers_main_specialty_is_their_commonest(demo):
    counts = demo.frame("from marts.encounters").drop_nulls(["provider_id", "specialty"])
    commonest = counts.group_by("provider_id").agg(pl.col("specialty").mode().min())
    found = demo.rows("select provider_id, main_specialty from bi.dim_provider")
    assert {provider: name for provider, name in found if name} == dict(commonest.rows())


@pytest.fixture(scope="module")
def news(demo_out):
    """Who is still a member when the demo's files end, and the stays that began after as_of."""
    working = Database(demo_out / ".build" / "warehouse.duckdb")
    members = working.frame(
        "select distinct patient_id from staging.stg_coverage "
        "join marts.patients using (patient_id) "
        "where status = 'kept' and death_date is null and coalesce(end_date >= '2025-03-31', true)"
    )
    stays = working.frame(
        "from intermediate.int_visit_encounters as links join staging.stg_visits using (visit_id) "
        "where status = 'kept' and links.setting = 'inpatient' and encounter_start > ?",
        AS_OF,
    )
    return members, stays


def test_the_worklist_holds_the_top_twentieth_less_those_who_are_gone(demo, news):
    scores = demo.frame("from scores.patient_risk where outcome = 'admission'")
    top = scores.sort("probability_non_birth", descending=True).head(-(-scores.height // 20))
    kept = top.join(news[0], on="patient_id", how="semi", maintain_order="left")
    listed = demo.frame("from bi.worklist where outcome = 'admission' order by priority")
    assert listed["probability_non_birth"].to_list() == kept["probability_non_birth"].to_list()
    assert kept.height < top.height
    assert listed["priority"].to_list() == list(range(1, listed.height + 1))
    assert listed["admissions_12m"].null_count() == 0


def test_the_worklist_shows_conditions_the_last_stay_and_expected_cost(demo, news):
    listed = demo.frame("from bi.worklist where outcome <> 'readmission'")
    stays = demo.frame("from marts.encounters where setting = 'inpatient'")
    last = dict(stays.group_by("patient_id").agg(pl.max("start_date")).rows())
    costs = dict(demo.rows("select patient_id, expected_cost from scores.patient_cost"))
    is_back = listed["patient_id"].is_in(news[1]["patient_id"].implode())
    assert is_back.any() and (listed["later_stays"] > 0).equals(is_back)
    assert listed.filter(is_back)["last_stay_date"].min() > AS_OF
    others = listed.filter(~is_back)
    assert others["last_stay_date"].to_list() == [last.get(p) for p in others["patient_id"]]
    assert listed["care_gaps"].count() and listed["poor_adherence"].count()
    assert listed["expected_cost"].to_list() == [costs[p] for p in listed["patient_id"]]
    failing = demo.frame(
        "from marts.patient_code_features "
        "where name = 'elixhauser:congestive_heart_failure' and as_of = ?",
        AS_OF,
    )["patient_id"]
    is_named = listed["conditions"].str.contains("Heart failure").fill_null(False)
    assert is_named.any()
    assert is_named.to_list() == listed["patient_id"].is_in(failing.implode()).to_list()


def test_the_worklist_holds_recent_discharges_who_are_not_yet_back(demo, news):
    stays = demo.frame("from marts.encounters where setting = 'inpatient' order by start_date")
    latest = stays.unique("patient_id", keep="last")
    members = news[0].join(news[1], on="patient_id", how="anti")
    expected = (
        demo.frame("from scores.readmission_risk where tier in ('high', 'very high')")
        .filter(pl.col("discharge_date") > AS_OF - timedelta(30))
        .join(latest, on="visit_id", how="semi")
        .join(members, on="patient_id", how="semi")
    )
    listed = demo.rows(
        "select patient_id, scored_on from bi.worklist where outcome = 'readmission'"
    )
    assert sorted(listed) == sorted(expected.select("patient_id", "discharge_date").rows())
    assert listed


@pytest.mark.slow
def test_dbt_docs_show_columns_and_lineage(demo_out, tmp_path):
    out = shutil.copytree(demo_out, tmp_path / "other out")
    published = (out / "warehouse.duckdb").stat().st_mtime_ns
    paths = ["--target-path", tmp_path / "docs", "--log-path", tmp_path / "logs"]
    done = run("dbt", "docs", "generate", "--static", "--vars", f"{{out: '{out}'}}", *paths)
    assert done.returncode == 0, done.stdout
    assert (tmp_path / "docs" / "static_index.html").exists()
    assert (out / "warehouse.duckdb").stat().st_mtime_ns == published

    catalog = json.loads((tmp_path / "docs" / "catalog.json").read_text())
    assert catalog["nodes"]["model.wardhouse.worklist"]["columns"]["priority"]["type"] == "BIGINT"
    parents = json.loads((tmp_path / "docs" / "manifest.json").read_text())["parent_map"]
    upstream, waiting = set(), ["exposure.wardhouse.superset_dashboard"]
    while waiting:
        new = set(parents[waiting.pop()]) - upstream
        upstream |= new
        waiting += new
    assert {"model.wardhouse.fit_risk", "model.wardhouse.stg_visits"} <= upstream
    assert any(node.startswith("source.") for node in upstream)


OLD_CLIENT = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
tables = connection.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
rows = {name: len(connection.sql(f"from {name}").fetchall()) for (name,) in tables}
comments = connection.sql("select count(comment) from duckdb_tables()").fetchone()[0]
print(json.dumps([duckdb.__version__, rows, comments]))
"""


@pytest.mark.slow
def test_a_duckdb_1_1_client_reads_every_table(demo, tmp_path):
    def python(*arguments):
        command = ["uv", "run", "--no-project", "--isolated", "--with", "duckdb==1.1.3", "python"]
        return subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True)

    if not shutil.which("uv") or python("-c", "import duckdb").returncode:
        pytest.skip("uv cannot install duckdb 1.1.3 here")
    done = python("-c", OLD_CLIENT, demo.path)
    assert done.returncode == 0, done.stderr
    tables = demo.rows("select schema_name || '.' || table_name from duckdb_tables()")
    rows = {name: demo.value(f"select count(*) from {name}") for (name,) in tables}
    assert json.loads(done.stdout) == ["1.1.3", rows, len(tables)]
