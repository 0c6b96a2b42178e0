"""`init` and the reader tell a programme's list from spans of insurance."""

import duckdb
import pytest

from support import write_input
from wardhouse.onboarding.draft import draft_settings
from wardhouse.project import project_dir
from wardhouse.reading.layout import load_layout
from wardhouse.reading.load import load_input
from wardhouse.settings import Settings

NATIVE = {
    "patients": "patient_id,birth_date\na,1950-01-01",
    "visits": "visit_id,patient_id,start_date,setting\nv,a,2024-01-01,outpatient",
}
CLAIMS = {
    "members": "member_id,birth_date,sex\na,1950-01-01,F",
    "medical_claims": "claim_id,member_id,service_date,paid_amount\nc,a,2024-01-01,10.00",
}
LISTED = "Member ID,Enrollment Date,Program Name\na,2024-02-01,heart"
SPANS = "patient_id,start_date,end_date\na,2024-01-01,2024-12-31"


def files_by_table(folder):
    return {own.table.name: own.sample.label for own in draft_settings(folder).guess.placements}


@pytest.mark.parametrize("layout", [NATIVE, CLAIMS])
@pytest.mark.parametrize("name", ["enrolments", "care_management_roster"])
def test_a_programme_s_list_is_found_beside_any_layout(layout, name, tmp_path):
    write_input(tmp_path, **layout, **{name: LISTED})
    (found,) = draft_settings(tmp_path).guess.of("enrolments")
    assert {column: header.text for column, (header,) in found.columns.items()} == {
        "patient_id": "Member ID",
        "start_date": "Enrollment Date",
        "programme": "Program Name",
    }


@pytest.mark.parametrize(("layout", "table"), [(NATIVE, "coverage"), (CLAIMS, "members")])
@pytest.mark.parametrize("name", ["enrolments", "enrollment"])
def test_spans_of_insurance_are_not_taken_for_a_programme(layout, table, name, tmp_path):
    found = files_by_table(write_input(tmp_path, **layout, **{name: SPANS}))
    assert found[table] == f"{name}.csv"
    assert "enrolments" not in found


def test_an_unused_file_of_insurance_does_not_stop_the_build(tmp_path):
    write_input(tmp_path, **NATIVE, enrollment=SPANS)
    connection = duckdb.connect()
    load_input(connection, tmp_path, load_layout("native", project_dir()), Settings())
    notes = connection.sql("select detail from raw.reading_notes where topic = 'unused_file'")
    assert notes.fetchall() == [("not read, though named like enrolments",)]
