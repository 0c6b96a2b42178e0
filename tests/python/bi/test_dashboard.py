"""What can be known of the Superset dashboard without Superset. bi/superset/check.py runs one."""

import subprocess
import sys
import zipfile

import pytest
from ruamel.yaml import YAML

from wardhouse.project import project_dir

FOLDER = project_dir() / "bi" / "superset"


def read(source):
    return YAML(typ="safe").load(source)


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("dashboard/datasets/*/*.yaml")), ids=lambda path: path.stem
)
def test_a_datasets_columns_and_metrics_are_in_the_warehouse(demo, path):
    dataset = read(path)
    source = dataset.get("sql", f"from {dataset['schema']}.{dataset['table_name']}")
    types = dict(demo.rows(f"select column_name, column_type from (describe {source})"))
    assert {c["column_name"]: c["type"] for c in dataset["columns"]}.items() <= types.items()
    for metric in dataset["metrics"]:
        assert demo.value(f"select {metric['expression']} from ({source})") is not None


def test_the_dashboard_shows_every_chart_and_each_names_what_its_dataset_has():
    datasets = {d["uuid"]: d for d in map(read, FOLDER.glob("dashboard/datasets/*/*.yaml"))}
    charts = [read(path) for path in FOLDER.glob("dashboard/charts/*.yaml")]
    places = read(FOLDER / "dashboard/dashboards/wardhouse.yaml")["position"]
    shown = [place["meta"]["uuid"] for key, place in places.items() if key.startswith("CHART")]
    assert sorted(shown) == sorted(chart["uuid"] for chart in charts)
    for chart in charts:
        dataset, form = datasets[chart["dataset_uuid"]], chart["params"]
        used = {*form.get("all_columns", []), *form.get("groupby", []), form.get("x_axis")} - {None}
        used |= {rule["subject"] for rule in form.get("adhoc_filters", [])}
        assert used <= {column["column_name"] for column in dataset["columns"]}
        assert set(form.get("metrics", [])) <= {m["metric_name"] for m in dataset["metrics"]}


def test_the_bundle_points_at_the_warehouse_read_only(tmp_path):
    out, target = tmp_path / "it's #1: «out»", tmp_path / "dashboard.zip"
    command = [sys.executable, FOLDER / "serve.py", "--out", out, "--bundle", target]
    subprocess.run(command, check=True)
    with zipfile.ZipFile(target) as bundle:
        database = read(bundle.read("dashboard/databases/wardhouse.yaml"))
    assert database["sqlalchemy_uri"] == f"duckdb:///{out}/warehouse.duckdb"
    assert database["extra"]["engine_params"]["connect_args"]["read_only"]


OVERLAPPING_READERS = """
import os, sys, duckdb, sqlalchemy

def publish(number):
    with duckdb.connect("draft.duckdb") as draft:
        draft.execute(f"create table builds as select {number} as number")
    os.replace("draft.duckdb", "warehouse.duckdb")

def read():
    options = {"connect_args": {"read_only": True}, "poolclass": sqlalchemy.pool.NullPool}
    connection = sqlalchemy.create_engine("duckdb:///warehouse.duckdb", **options).connect()
    print(connection.exec_driver_sql("select number from builds").scalar())
    return connection

publish(1)
still_open = read()
publish(2)
read()
sys.path.append(sys.argv[1])
import fresh_connections
also_open = read()
publish(3)
read()
"""


@pytest.mark.slow
def test_only_fresh_connections_see_a_file_replaced_under_another_reader(tmp_path):
    command = [sys.executable, "-c", OVERLAPPING_READERS, FOLDER]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["1", "1", "2", "3"]
