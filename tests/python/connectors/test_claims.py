"""Final claims and their encounters. Each patient is one situation, and one build holds all."""

from datetime import date

import polars as pl
import pytest

STAY = {"claim_type": "institutional", "bill_type_code": "111", "revenue_center_code": "0120"}
STAY |= {"facility_npi": "H1", "discharge_disposition_code": "01", "diagnosis_code_1": "J189"}
CLINIC = STAY | {"bill_type_code": "131", "revenue_center_code": "0510"}
OFFICE = {"claim_type": "professional", "place_of_service_code": "11", "hcpcs_code": "99213"}
OFFICE |= {"rendering_npi": "D1", "diagnosis_code_1": "I10"}
NAMES = {
    "bill": "bill_type_code",
    "revenue": "revenue_center_code",
    "place": "place_of_service_code",
    "status": "discharge_disposition_code",
    "at": "facility_npi",
    "by": "rendering_npi",
    "dx": "diagnosis_code_1",
    "line": "claim_line_number",
    "service": "hcpcs_code",
}


def day(number):
    return number and str(date.fromordinal(date(2023, 5, 1).toordinal() + number - 1))


def claim(kind, claim_id, first, last, paid, on=None, admitted=None, **columns):
    """Days count from 1 May 2023."""
    row = {"claim_id": claim_id, "claim_line_number": "1", "paid_amount": str(paid)}
    row |= {"claim_start_date": day(first), "claim_end_date": day(last), "paid_date": day(on)}
    row |= {"admission_date": day(admitted)}
    return kind | row | {NAMES.get(name, name): str(value) for name, value in columns.items()}


def stay(*facts, **columns):
    return claim(STAY, *facts, **columns)


def clinic(claim_id, paid, **columns):
    return claim(CLINIC, claim_id, 1, 1, paid, **columns)


def office(claim_id, paid, first=1, last=1, **columns):
    return claim(OFFICE, claim_id, first, last, paid, **columns)


# A patient's claims, and each of their encounters' category, length and cost.
CASES = {
    "void": ([stay("1", 1, 4, 7200), stay("2", 1, 4, -7200, bill=118)], []),
    "void as billed": ([stay("1", 1, 4, 7200), stay("2", 1, 4, 7200, bill=118)], []),
    "void of nothing": ([stay("1", 1, 4, 7200), stay("2", 1, 4, 0, bill=118)], []),
    "void, same id": ([stay("1", 1, 4, 7200), stay("1", 1, 4, 0, bill=118)], []),
    "void alone": ([stay("2", 1, 4, -7200, bill=118)], []),
    "void, then billed again": (
        [stay("1", 1, 4, 7200), stay("2", 1, 4, 0, bill=118), stay("3", 1, 5, 6500)],
        [("acute", 4, 6500)],
    ),
    "void of another hospital's": (
        [stay("1", 1, 4, 7200), stay("2", 1, 4, -900, bill=118, at="H2")],
        [("acute", 3, 7200)],
    ),
    "replaced": (
        [stay("1", 1, 9, 7200, dx="I509"), stay("2", 1, 4, 6500, bill=117)],
        [("acute", 3, 6500)],
    ),
    "replaced twice": (
        [
            stay("a", 1, 4, 7200, on=10),
            stay("c", 1, 4, 6500, on=20, bill=117),
            stay("b", 2, 4, 6000, on=30, bill="11I"),
        ],
        [("acute", 2, 6000)],
    ),
    "replaced by fewer lines, same id": (
        [
            stay("1", 1, 4, 7000),
            stay("1", 1, 4, 200, line=2, revenue="0250"),
            stay("1", 1, 4, 6500, bill=117),
        ],
        [("acute", 3, 6500)],
    ),
    "reversed and replaced": (
        [
            stay("1", 1, 4, 7200),
            stay("2", 1, 4, -7200, bill=117),
            stay("3", 1, 4, 7200, bill=117),
        ],
        [("acute", 3, 7200)],
    ),
    "reversed and replaced in one claim": (
        [
            stay("1", 1, 4, 7200),
            stay("2", 1, 4, -7200, bill=117),
            stay("2", 1, 4, 6500, bill=117, line=2),
        ],
        [("acute", 3, 6500)],
    ),
    "replaced with a discount": (
        [
            stay("1", 1, 4, 7200),
            stay("2", 1, 4, 6500, bill=117),
            stay("2", 1, 4, -100, bill=117, line=2),
        ],
        [("acute", 3, 6400)],
    ),
    "replaced, then voided": (
        [stay("1", 1, 4, 7200), stay("2", 1, 4, 6500, bill=117), stay("3", 1, 4, -6500, bill=118)],
        [],
    ),
    "interim bills replaced": (
        [
            stay("1", 1, 10, 900, bill=112, status=30),
            stay("2", 11, 20, 800, bill=113, status=30),
            stay("3", 1, 25, 2000, bill=117),
        ],
        [("acute", 24, 2000)],
    ),
    "replacement of a claim not in the data": (
        [stay("1", 1, 4, 7200), stay("2", 20, 24, 6500, bill=117)],
        [("acute", 3, 7200), ("acute", 4, 6500)],
    ),
    "one of a day's two claims replaced": (
        [
            clinic("1", 100),
            clinic("2", 40, revenue="0300", dx="E119"),
            clinic("3", 90, bill=137),
        ],
        [("outpatient", None, 130)],
    ),
    "reversed, same line": ([office("1", 120), office("1", -120)], []),
    "reversed with a line of 0": (
        [
            stay("1", 1, 4, 500),
            stay("1", 1, 4, 0, line=2, revenue="0250"),
            stay("1", 1, 4, -500),
            stay("1", 1, 4, 0, line=2, revenue="0250"),
        ],
        [],
    ),
    "reversed, new id": ([office("1", 120), office("2", -120)], []),
    "reversed and paid less": (
        [office("1", 120), office("1", -120), office("1", 80)],
        [("office", None, 80)],
    ),
    "reversed and paid alike": (
        [office("1", 120), office("1", -120), office("1", 120)],
        [("office", None, 120)],
    ),
    "reversed twice": (
        [office(name, paid) for name, paid in zip("edcba", [9, -9, 9, -9, 9], strict=True)],
        [("office", None, 9)],
    ),
    "one line reversed": (
        [office("1", 120), office("1", 30, line=2, service=85025), office("1", -120)],
        [("office", None, 30)],
    ),
    "partly refunded": ([office("1", 120), office("1", -20)], [("office", None, 100)]),
    "paid again later": (
        [office("1", 120, on=10), office("1", 110, on=40)],
        [("office", None, 110)],
    ),
    "a refund is no admission": ([stay("1", 1, 4, -300)], [("other", None, -300)]),
    "end date only": (
        [stay("1", 1, 5, 8000), office("2", 250, first=None, last=3, place=21)],
        [("acute", 4, 8250)],
    ),
    "emergency on the eve": (
        [stay("1", 1, 5, 6800, admitted=2), office("2", 260, place=23)],
        [("acute", 3, 7060)],
    ),
    "office on the eve": (
        [stay("1", 1, 5, 6800, admitted=2), office("2", 60)],
        [("office", None, 60), ("acute", 3, 6800)],
    ),
    "interim bills": (
        [stay("1", 1, 12, 9000, bill=112, status=30), stay("2", 13, 21, 6000, bill=114)],
        [("acute", 20, 15000)],
    ),
    "still a patient": ([stay("1", 1, 12, 9000, bill=112, status=30)], [("acute", None, 9000)]),
    "transfer overnight": (
        [stay("1", 1, 3, 900, status="02"), stay("2", 4, 9, 600, at="H2")],
        [("acute", 8, 1500)],
    ),
    "back the next day": (
        [stay("1", 1, 3, 900), stay("2", 4, 9, 600)],
        [("acute", 2, 900), ("acute", 5, 600)],
    ),
    "rehabilitation": (
        [
            stay("1", 1, 5, 12000, status=62),
            stay("2", 5, 19, 17000, revenue="0118", at="R1"),
            office("3", 70, first=8, last=8, place=21),
        ],
        [("acute", 4, 12000), ("rehabilitation", None, 17070)],
    ),
    "long-term care hospital": (
        [
            stay("1", 1, 5, 12000, status=63),
            stay("2", 5, 31, 9000, at="L1", bill=112, status=30),
            stay("3", 32, 40, 4000, at="L1", bill=114),
        ],
        [("acute", 4, 12000), ("long-term care", None, 13000)],
    ),
    "admitted from a nursing home": (
        [stay("1", 1, 30, 5000, bill=211, at="N1"), stay("2", 10, 14, 8000)],
        [("skilled nursing", None, 5000), ("acute", 4, 8000)],
    ),
    "psychiatric": (
        [stay("1", 1, 3, 4000, status=65), stay("2", 3, 10, 6000, revenue="0124")],
        [("acute", 2, 4000), ("psychiatric", 7, 6000)],
    ),
    "late charges on rehabilitation": (
        [stay("2", 1, 11, 900, revenue="0118"), stay("1", 1, 11, 50, revenue="0250", bill=115)],
        [("rehabilitation", None, 950)],
    ),
    "billed again for other days": (
        [
            stay("1", 1, last, paid, line=line, dx=dx)
            for last, dx, amount in [(11, "I509", 900), (11, "I509", -900), (4, "J189", 700)]
            for line, paid in [(1, amount), (2, 0)]
        ],
        [("acute", 3, 700)],
    ),
    "a replacement paid on two days": (
        [clinic("1", 100, bill=137, on=10), clinic("1", 30, bill=137, on=17, line=2)],
        [("outpatient", None, 130)],
    ),
    "replaced alike, then voided": (
        [stay("1", 1, 4, 700), stay("2", 1, 4, 700, bill=117), stay("3", 1, 4, -700, bill=118)],
        [],
    ),
    "reversed but for the copayment": (
        [office("1", 80, copayment_amount=20), office("2", -80, copayment_amount=20)],
        [],
    ),
    "a quality code": ([office("1", 5, service="3074F")], [("office", None, 5)]),
    "no bed": (
        [clinic("1", 70, bill="000", revenue="0320", admitted=1)],
        [("outpatient", None, 70)],
    ),
    "left": ([stay("1", 1, 3, 4000, status="07")], [("acute", 2, 4000)]),
    "flagged": (
        [stay("1", 1, 3, 10, diagnosis_poa_1="Y", diagnosis_code_2="N179", diagnosis_poa_2="N")],
        [("acute", 2, 10)],
    ),
}
FILLS = """
    claim_id,claim_line_number,person_id,dispensing_date,ndc_code,quantity,paid_amount
    1,1,void,2023-05-02,0093-1048-01,30,45
    2,1,void,2023-05-02,0093-1048-01,-30,-45
    3,1,void,2023-05-04,93104801,30,42
    4,1,left,2023-05-02,00093104801,30,0
    4,1,left,2023-05-02,00093104801,-30,0
    5,1,replaced,2023-05-02,00093104801,30,45
    6,1,replaced,2023-05-09,00093104801,-30,-45
"""


@pytest.fixture(scope="module")
def claims(connect):
    lines = [row | {"person_id": name} for name, (rows, _) in CASES.items() for row in rows]
    people = pl.DataFrame({"person_id": list(CASES)}).with_columns(
        birth_date=pl.lit("1950-01-01"), enrollment_start_date=pl.lit("2023-01-01")
    )
    tables = {
        "eligibility": people,
        "medical_claim": pl.DataFrame(lines, infer_schema_length=None),
        "pharmacy_claim": FILLS,
        "settings": "as_of: 2023-12-31",
    }
    return connect("tuva", tables, "+int_index_stays +int_charges +reconciliation")


@pytest.mark.parametrize("patient", CASES)
def test_encounters(claims, patient):
    found = claims.rows(
        """
        select service_category, length_of_stay, sum(amount)
        from intermediate.int_encounters as encounters
        left join intermediate.int_charges on visit_id = encounter_id
        where encounters.patient_id = ?
        group by visit_id, start_date, service_category, length_of_stay
        order by start_date
        """,
        patient,
    )
    expected = CASES[patient][1]
    assert found == expected
    in_all = "select coalesce(sum(amount), 0) from intermediate.int_charges where patient_id = ?"
    assert claims.value(in_all, patient) == sum(cost for *_, cost in expected)


def test_a_claim_that_is_not_final_leaves_no_diagnosis(claims):
    assert claims.kept("diagnoses", "code", "patient_id in ('replaced', 'void')") == [("J189",)]


def test_every_line_and_cent_is_reconciled_and_none_rejected(claims):
    lines = [row for rows, _ in CASES.values() for row in rows]
    ledger = claims.frame("from quality.reconciliation where source_table = 'charges'").row(
        0, named=True
    )
    assert ledger["rows_read"] == len(lines) == ledger["rows_kept"] + ledger["rows_duplicate"]
    paid = (int(row["paid_amount"]) + int(row.get("copayment_amount", 0)) for row in lines)
    assert ledger["amount_read"] == sum(paid)
    assert ledger["amount_read"] == ledger["amount_kept"] + ledger["amount_not_final"]
    assert claims.value("select sum(rows_rejected) from quality.reconciliation") == 0


def test_a_quality_code_is_no_operation(claims):
    assert claims.kept("surgeries", "code", "is_operation") == []
    assert claims.kept("surgeries", "is_operation", "code = '3074F'") == [(False,)]


def test_a_reversed_fill_does_not_count(claims):
    assert claims.kept("prescriptions", "patient_id, ndc, price") == [("void", "00093104801", 42)]


def test_only_a_true_discharge_is_an_index_stay(claims):
    patients = ["left", "still a patient", "psychiatric", "rehabilitation", "back the next day"]
    stays = claims.rows(
        "select patient_id, day(end_date), day(next_start) from intermediate.int_index_stays "
        "where patient_id in ? order by all",
        patients,
    )
    assert stays == [
        ("back the next day", 3, 4),
        ("back the next day", 9, None),
        ("psychiatric", 10, None),
        ("rehabilitation", 5, None),
    ]


def test_present_on_admission_flags_are_read(claims):
    flags = claims.kept("diagnoses", "code, present_on_admission", "patient_id = 'flagged'")
    assert flags == [("J189", True), ("N179", False)]
