"""What holds for every layout, without a build."""

import duckdb
import polars as pl
import pytest
from ruamel.yaml import YAML

from support import write_input
from wardhouse.errors import DataError
from wardhouse.project import project_dir
from wardhouse.reading.layout import layout_names, load_layout
from wardhouse.reading.load import load_input
from wardhouse.settings import Settings

LAYOUTS = {name: load_layout(name, project_dir()) for name in layout_names(project_dir())}


def refusal(folder, layout):
    with pytest.raises(DataError) as refused:
        load_input(duckdb.connect(), folder, layout, Settings())
    return str(refused.value)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_wrong_format_names_the_right_one_and_nothing_else(name, tmp_path):
    headers = {
        table.files[0].strip("*"): ",".join(column.name for column in table.columns)
        for table in LAYOUTS[name].tables
        if table.required and table.files
    }
    write_input(tmp_path, **headers)
    if name == "fhir":
        (tmp_path / "Patient.ndjson").write_text('{"resourceType": "Patient"}')
    for other in LAYOUTS.keys() - {name}:
        message = refusal(tmp_path, LAYOUTS[other])
        assert message.endswith(f"use `--format {name}`.")
        assert "\n" not in message


def test_file_names_alone_do_not_make_a_layout(tmp_path):
    write_input(tmp_path, patients="patient_id,birth_date", encounters="visit_id,patient_id")
    assert "wardhouse init" in refusal(tmp_path, LAYOUTS["native"])


def test_every_connector_is_registered_with_the_models_that_it_has():
    project = YAML(typ="safe").load(project_dir() / "dbt_project.yml")
    registered = project["vars"]["connectors"]
    assert registered.keys() == LAYOUTS.keys() - {"native"}
    contract = {table for tables in registered.values() for table in tables}
    for name, tables in registered.items():
        models = (project_dir() / "models" / "connectors" / name).glob("input/*.sql")
        assert {model.stem.removeprefix(f"{name}_") for model in models} & contract == set(tables)


@pytest.mark.parametrize("seed", ["layout_codes", "claim_codes"])
def test_no_code_has_two_meanings(seed):
    codes = pl.read_csv(project_dir() / f"seeds/connectors/{seed}.csv", infer_schema=False)
    first, last = pl.col("first_code"), pl.col("last_code")
    ordered = codes.with_columns(width=first.str.len_chars()).sort("first_code")
    assert ordered.filter(
        (first > last)
        | (last.str.len_chars() != pl.col("width"))
        | (first <= last.shift().over("code_list", "width"))
    ).is_empty()
