from datetime import date
from decimal import Decimal

import polars as pl
import pytest

pytestmark = pytest.mark.slow

TABLES = {
    "patients": "Id,BIRTHDATE,DEATHDATE,SSN,FIRST,LAST,GENDER\np,1950-01-01,,999-1,Ann,Lee,F",
    "encounters": """
        Id,START,STOP,PATIENT,PROVIDER,ENCOUNTERCLASS,BASE_ENCOUNTER_COST,TOTAL_CLAIM_COST,\
PAYER_COVERAGE,REASONCODE
        a,2020-01-01T10:00:00Z,2020-01-04T10:00:00Z,p,d,inpatient,100.00,400.00,200.00,111111
        a,2020-01-01T10:00:00Z,2020-01-04T10:00:00Z,p,d,inpatient,100.00,400.00,200.00,111111
        b,2020-03-31T10:00:00Z,2020-03-31T11:00:00Z,p,d,wellness,50.00,50.00,0.00,
        c,2020-02-01T10:00:00Z,2020-02-01T11:00:00Z,p,d,snf,50.00,free,0.00,
        d,2020-02-02T10:00:00Z,2020-02-02T11:00:00Z,p,d,teleport,50.00,50.00,0.00,
    """,
    "providers": "Id,SPECIALITY\nd,CARDIOLOGY\nd,CARDIOLOGY\nragged",
    "payer_transitions": """
        PATIENT,START_YEAR,END_YEAR
        p,2018,2019
        p,2020-01-01T04:00:00Z,2021-01-06T04:00:00Z
        p,2021-01-07T04:00:00Z,292278994-08-17T07:12:55Z
    """,
    "conditions": """
        START,PATIENT,ENCOUNTER,SYSTEM,CODE
        2019-12-20,p,a,http://snomed.info/sct,222222
    """,
    "medications": """
        START,STOP,PATIENT,ENCOUNTER,DESCRIPTION,PAYER_COVERAGE,DISPENSES,TOTALCOST
        2020-01-01T10:00:00Z,,p,a,Aspirin,30.00,3,100.00
        2020-01-01T10:00:00Z,,p,a,Aspirin,0.00,3,much
    """,
    "observations": """
        DATE,PATIENT,ENCOUNTER,CODE,DESCRIPTION,VALUE,UNITS,TYPE
        2020-03-31T10:00:00Z,p,b,1,Troponin,1.0E-4,ng/mL,numeric
        2020-03-31T10:00:00Z,p,b,2,Smoking,Never,,text
        2020-03-31T10:00:00Z,p,,QALY,QALY,60.1,a,numeric
    """,
    "claims": "Id\n1",
}


@pytest.fixture(scope="module")
def synthea(connect):
    return connect("synthea", TABLES)


def test_encounters_keep_their_claims_total(synthea):
    assert synthea.encounters("p") == [
        ("a", "inpatient", 400),
        ("b", "outpatient", 50),
        ("c", "other", None),
    ]
    assert synthea.kept("charges", "category, amount, patient_amount", "visit_id = 'a'") == [
        ("consultation", 100, 50),
        ("procedures", 300, 150),
    ]


def test_bad_rows_are_rejected_at_their_place(synthea):
    assert synthea.rejected("visits") == [("encounters.csv", 6, "setting is not a known spelling")]
    assert synthea.rejected("charges")[0] == ("encounters.csv", 5, "amount is unreadable")
    assert synthea.rejected("prescriptions") == [("medications.csv", 3, "price is unreadable")]


def test_cover_in_years_or_timestamps(synthea):
    assert synthea.kept("coverage", "start_date, end_date") == [
        (date(2018, 1, 1), date(2019, 12, 31)),
        (date(2020, 1, 1), date(2021, 1, 6)),
        (date(2021, 1, 7), None),
    ]


def test_a_condition_is_not_known_before_its_visit_ends(synthea):
    assert synthea.kept("diagnoses", "system, code, known_date") == [
        ("snomed", "111111", date(2020, 1, 4)),
        ("snomed", "222222", date(2020, 1, 4)),
    ]


def test_refills_are_spread_over_their_course_to_the_cent(synthea):
    assert synthea.kept("prescriptions", "known_date, visit_id, price, copay") == [
        (date(2020, 1, 1), "a", Decimal("33.33"), Decimal("3.33")),
        (date(2020, 1, 31), None, Decimal("33.34"), Decimal("3.34")),
        (date(2020, 3, 1), None, Decimal("33.33"), Decimal("3.33")),
    ]


def test_what_is_left_out_is_counted(synthea):
    assert synthea.kept("measurements", "name, value") == [("troponin", 0.0001)]
    assert synthea.notices("synthea") == [
        ("damaged_look_up", "providers", 1),
        ("left_out", "observations", 2),
    ]
    assert synthea.value("select topic from raw.reading_notes where file = 'claims.csv'") == (
        "other_file"
    )


def test_names_are_never_stored(synthea):
    assert not {"Ann", "Lee", "999-1"} & set(synthea.rows("select * from raw.patients")[0])


def test_each_class_has_its_service_category(synthea):
    query = "select distinct visit_id, service_category from input.input_visits order by all"
    assert synthea.rows(query)[:3] == [("a", "acute"), ("b", "office"), ("c", "skilled nursing")]


@pytest.mark.parametrize(
    ("patients", "first_result", "start"),
    [(2, "2023-06-01", date(2014, 1, 1)), (20, "2021-01-10", date(2021, 1, 1))],
)
def test_the_data_starts_where_the_exported_history_does(connect, patients, first_result, start):
    """Ten years, unless enough patients' results show another span. All number visits alike."""
    people = pl.DataFrame({"PATIENT": range(patients)})

    def each(**columns):
        return people.join(pl.DataFrame(columns), how="cross")

    built = connect(
        "synthea",
        {
            "patients": people.select(Id="PATIENT", BIRTHDATE=pl.lit("1950-01-01")),
            "payer_transitions": each(START_YEAR=[1950], END_YEAR=[2023]),
            "encounters": each(
                Id=["old", "new"],
                START=["1975-03-01", "2023-12-20"],
                ENCOUNTERCLASS="wellness",
                TOTAL_CLAIM_COST=100,
            ),
            "observations": each(
                DATE=[first_result, "2023-12-20"], ENCOUNTER="new", DESCRIPTION="Weight", VALUE=70
            ),
        },
    )
    assert built.value("select data_start from intermediate.int_period") == start
    bills = "select count(distinct charge_id) from input.input_charges where defect is null"
    assert built.value(bills) == 2 * patients
