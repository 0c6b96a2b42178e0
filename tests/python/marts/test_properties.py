"""The marts on random messy records, against independent implementations."""

from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from pycomorb import comorbidity

from marts.messy_records import AS_OF, START, frames, known_on, records
from marts.naive_marts import Person
from support import build, write_input

CUT_OFF = date(2021, 12, 31)
FEATURES = "+patient_features +patient_code_features"


def build_marts(tables, as_of, folder, select):
    settings = f"data_start: {START}\nas_of: {as_of}\n"
    return build(write_input(folder / "in", settings, **frames(tables)), folder / "out", select)


@pytest.fixture(scope="module", params=[0, pytest.param(1, marks=pytest.mark.slow)])
def tables(request):
    return records(request.param, patients=400)


@pytest.fixture(scope="module")
def db(tables, tmp_path_factory):
    marts = f"+encounters +patient_years {FEATURES}"
    return build_marts(tables, AS_OF, tmp_path_factory.mktemp("whole"), marts)


@pytest.fixture(scope="module")
def people(tables):
    return [Person(patient, tables, START, AS_OF) for patient in tables["patients"]]


def assert_same(db, table, rows, key):
    expected = sorted(rows, key=lambda row: [row[column] for column in key])
    found = db.frame(f"select {', '.join(expected[0])} from {table}").sort(key).to_dicts()
    assert len(found) == len(expected) > 500
    for ours, theirs in zip(found, expected, strict=True):
        assert ours == theirs


def test_encounters_match_a_naive_implementation(db, people):
    rows = [row for person in people for row in person.encounters()]
    assert_same(db, "marts.encounters", rows, ["visit_id"])


def test_patient_years_match_a_naive_implementation(db, people):
    rows = [row for person in people for row in person.years()]
    assert_same(db, "marts.patient_years", rows, ["patient_id", "year"])


@pytest.mark.parametrize("scale", ["charlson", "elixhauser"])
def test_comorbidity_matches_pycomorb(db, people, scale):
    codes = pl.DataFrame(
        {"id": f"{person.id} {row['year']}", "code": row["code"], "system": row["system"], "age": 0}
        for person in people
        for row in person.events["diagnoses"]
    )
    codes = codes.with_columns(pl.col("system").replace({"icd9": "ICD-9", "icd10": "ICD-10"}))
    theirs = comorbidity(scale, codes, icd_version="icd9_10", icd_version_col="system")
    scores = theirs.select("id", f"{scale.capitalize()} Comorbidity Index")
    expected = {key: score for key, score in scores.rows() if score}
    ours = db.rows(f"select patient_id || ' ' || year, {scale}_index from marts.patient_years")
    assert {key: score for key, score in ours if score} == expected
    assert len(set(expected.values())) > 5


def test_deleting_the_future_changes_no_feature(db, tables, tmp_path):
    """Also that training and scoring agree: the cut-off is learnt from there and scored at here."""
    past = build_marts(known_on(tables, CUT_OFF), CUT_OFF, tmp_path, FEATURES)
    for table in ("patient_features", "patient_code_features"):
        query = f"from marts.{table} where as_of <= ? order by all"
        assert db.frame(query, CUT_OFF).filter(as_of=CUT_OFF).height > 100
        assert_frame_equal(db.frame(query, CUT_OFF), past.frame(query, CUT_OFF), check_exact=True)
