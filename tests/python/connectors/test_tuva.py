"""Tuva under its current names; the public sample has those of 2023."""

from datetime import date

import pytest

ELIGIBILITY = """
    person_id,data_source,sex,birth_date,death_date,enrollment_start_date,enrollment_end_date
    1,a,female,1950-01-01,,2020-01-01,2020-06-30
    1,a,,1950-01-01,2021-03-01,2020-07-01,9999-12-31
    1,b,male,1960-01-01,,2020-01-01,
    2,a,male,1970-01-01,,2020-01-01,
    3,a,male,1970-01-01,,2020-01-01,2020-01-31
    3,a,male,1971-01-01,,2020-02-01,
"""
CLAIMS = """
    claim_id,claim_line_number,person_id,data_source,claim_type,claim_start_date,claim_end_date,\
bill_type_code,revenue_center_code,place_of_service_code,paid_amount,copayment_amount,\
diagnosis_code_type,diagnosis_code_1,diagnosis_code_25
    stay,1,1,a,institutional,2020-01-10,2020-01-15,0111,120,,600,100,icd-10-cm,I50.9,E11.9
    stay,2,1,a,institutional,2020-01-10,2020-01-15,0111,0250,,300,,icd-10-cm,I50.9,E11.9
    stay,2,1,a,institutional,2020-01-10,2020-01-15,0111,0250,,300,,icd-10-cm,I50.9,E11.9
    stay,3,1,a,institutional,2020-01-10,2020-01-15,0111,0001,,900,100,icd-10-cm,I50.9,E11.9
    round,1,1,a,professional,2020-01-12,2020-01-12,,,21,50,,icd-10-cm,R06.0,
    er,1,1,a,institutional,2020-02-01,2020-02-02,131,0450,,200,,,,
    er,2,1,a,institutional,2020-02-01,2020-02-02,131,0300,,200,,,,
    er-doctor,1,1,a,professional,2020-02-02,2020-02-02,,,23,80,,,,
    no-stay,1,1,a,professional,2020-03-01,2020-03-01,,,21,40,,,,
    clinic,1,1,a,institutional,2020-04-01,2020-04-01,131,0510,,30,,,,
    a-doctor,1,1,a,professional,2020-04-01,2020-04-01,,,22,20,,,,
    bad-date,1,2,a,professional,2020-04-01,soon,,,11,7,,,,
    bad-amount,1,2,a,professional,2020-04-01,2020-04-01,,,11,ten,5,,,
    ragged,1,2,a
    fine,1,2,a,professional,2020-04-01,2020-04-01,,,11,9,,,,
"""
# Source b writes each claim's total on all its lines.
CLAIMS += "\n".join(
    f"{claim},{line},1,b,institutional,2020-04-0{day},,131,{revenue},,70,,,,"
    for day, claim in enumerate(["stay", "c2", "c3", "c4", "c5"], 1)
    for line, revenue in enumerate(["0300", "0320", "0001"], 1)
)
FILLS = """
    claim_id,claim_line_number,person_id,data_source,dispensing_date,ndc_code,paid_amount,\
allowed_amount,copayment_amount
    f,1,1,a,2020-01-20,00093,8,99,2
    f,1,1,a,2020-01-20,00093,8,99,2
    f,1,1,b,2020-01-20,00093,,12,2
"""


@pytest.fixture(scope="module")
def tuva(connect):
    tables = {"eligibility": ELIGIBILITY, "medical_claim": CLAIMS, "pharmacy_claim": FILLS}
    return connect("tuva", tables)


def test_a_person_is_one_patient_in_each_data_source(tuva):
    assert tuva.kept("patients", "patient_id, sex, death_date", "patient_id like '%1'") == [
        ("a:1", "female", date(2021, 3, 1)),
        ("b:1", "male", None),
    ]


def test_only_rows_that_contradict_each_other_conflict(tuva):
    assert tuva.rejected("patients") == [
        ("eligibility.csv", 6, "conflict: another row has this patient_id")
    ]


def test_claims_become_encounters(tuva):
    assert tuva.encounters("a:1") == [
        ("a:clinic", "outpatient", 50),
        ("a:er", "emergency", 480),
        ("a:no-stay", "other", 40),
        ("a:stay", "inpatient", 1050),
    ]


def test_revenue_codes_become_categories(tuva):
    lines = tuva.kept("charges", "category, amount, patient_amount", "charge_id like 'a:stay%'")
    assert lines == [("bed", 700, 100), ("drugs", 300, None)]


def test_the_main_diagnosis_is_the_hospitals(tuva):
    assert tuva.kept("diagnoses", "visit_id, system, code, rank") == [
        ("a:stay", "icd10", "E119", 25),
        ("a:stay", "icd10", "I509", 1),
        ("a:stay", "icd10", "R060", None),
    ]


def test_a_total_repeated_on_every_line_counts_once(tuva):
    assert [cost for *_, cost in tuva.encounters("b:1")] == [70] * 5
    assert tuva.notices("claim") == [("repeated_totals", "charges", 11)]


def test_bad_lines_are_rejected_at_their_place_and_take_no_other(tuva):
    assert [row[1:] for row in tuva.rejected("charges")] == [
        (13, "unknown visit, and no patient_id and date"),
        (14, "amount is unreadable"),
        (15, "wrong number of fields"),
    ]
    assert tuva.rejected("visits")[0] == ("medical_claim.csv", 13, "end_date is unreadable")
    assert [cost for *_, cost in tuva.encounters("a:2")] == [9]


def test_a_fill_counts_once(tuva):
    assert tuva.kept("prescriptions", "patient_id, product, price, copay") == [
        ("a:1", "00093", 10, 2),
        ("b:1", "00093", 12, 2),
    ]
