"""Ids that a program saved as floats."""

import pytest


def test_whole_floats_are_the_same_ids_and_codes_stay_as_written(export):
    ids = ["2.0", "2", "2,0", "2.00", "007", "7", "1.10", "2.000", "a2.0"]
    rows = "".join(f"{each};250.00\n" for each in ids) + "3;250.0\n"
    export.write("diagnoses.csv", "visit_id;code\n" + rows).load()
    assert export.column("diagnoses", "visit_id") == ["2"] * 4 + ids[4:] + ["3"]
    assert export.column("diagnoses", "code") == ["250.00"] * 9 + ["250.0"]


def test_a_coded_value_saved_as_a_float_keeps_its_meaning(export):
    export.write("patients.csv", "patient_id,birth_date,sex\n1,1980-01-31,1.0\n2,1980-01-31,2.0\n")
    export.load(values={"patients": {"sex": {"male": "1", "female": "2.0"}}})
    assert export.column("patients", "sex") == ["male", "female"]


@pytest.mark.parametrize("written", ["9007199254740992.0", "1.1010519800101123e+17"])
def test_an_id_too_long_for_a_float_stops(export, written):
    assert "rounded" in export.write("charges.csv", f"visit_id,amount\n{written},5\n").refusal()
