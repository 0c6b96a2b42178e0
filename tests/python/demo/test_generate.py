"""The generator's contract: layout, sizes and repeatability."""

from pathlib import Path

import polars as pl
import pytest
from ruamel.yaml import YAML

from wardhouse.demo import generate
from wardhouse.demo.catalogue import catalogue
from wardhouse.errors import UsageError

ROOT = Path(__file__).parents[3]


def native_columns():
    layout = YAML(typ="safe").load(ROOT / "models" / "connectors" / "native" / "sources.yml")
    tables = {
        table["name"]: [column["name"] for column in table["columns"]]
        for table in layout["sources"][0]["tables"]
    }
    return tables | {"enrolments": ["patient_id", "start_date", "programme"]}


def written_files(folder, seed):
    generate(1_000, seed=seed, years=2).write(folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(("patients", "years"), [(1, 1), (2, 3), (40, 2)])
def test_tiny_populations_have_every_native_table_and_the_same_columns(patients, years):
    tables = generate(patients, years=years, late_months=3).tables
    usual, native = generate(200, years=2).tables, native_columns()
    assert tables.keys() == native.keys()
    for name, table in tables.items():
        assert table.columns == usual[name].columns
        assert set(table.columns) <= {*native[name], "income", "region"}
    assert len(tables["patients"]) == patients


def test_the_seed_alone_decides_the_files(tmp_path):
    first = written_files(tmp_path / "first", seed=1)
    assert set(first) == {f"{name}.csv" for name in native_columns()}
    assert first == written_files(tmp_path / "again", seed=1)
    assert first["visits.csv"] != written_files(tmp_path / "other", seed=2)["visits.csv"]


def test_visits_fill_the_years_asked_for():
    visits = generate(100, years=2, last_year=2001, dirty=False).tables["visits"]
    assert set(visits["start_date"].str.head(4)) == {"2000", "2001"}


@pytest.mark.parametrize(
    "argument", [{"patients": 0}, {"years": 0}, {"seed": -1}, {"late_months": 4}]
)
def test_an_impossible_request_is_refused_by_name(argument):
    with pytest.raises(UsageError, match=next(iter(argument))):
        generate(**argument)


def test_catalogues_name_only_known_codes_and_drugs():
    lists = ("conditions", "illnesses", "admissions", "complications")
    codes = {code for name in lists for code in catalogue(name)["code"]}
    categories = pl.read_csv(ROOT / "seeds/clinical/diagnosis_categories.csv", infer_schema=False)
    assert {code[:3] for code in codes} <= set(categories.filter(system="icd10")["category"])

    treatments = catalogue("treatments")
    assert set("|".join(treatments["codes"]).split("|")) <= codes
    assert set("|".join(treatments["substances"]).split("|")) == set(
        catalogue("drugs")["substance"]
    )


def test_late_months_add_only_paid_claims_and_leave_the_years_alone():
    plain, late = (generate(600, years=2, dirty=False, late_months=n).tables for n in (0, 3))
    for name in ("visits", "diagnoses", "charges"):
        assert late[name].head(len(plain[name])).equals(plain[name])
    assert late["charges"]["paid_date"].max() == "2025-03-31"
    assert set(late["charges"]["visit_id"].drop_nulls()) <= set(late["visits"]["visit_id"])
    months = late["visits"]["start_date"].str.head(7)
    january, february, march = ((months == f"2025-0{month}").sum() for month in (1, 2, 3))
    assert january > february > march > 0
