"""What the marts say where they could not see: before the data starts, and outside ICD."""

from datetime import date

import duckdb
import polars as pl
import pytest

from support import build, write_input
from wardhouse.tasks.features import SUMMARY, Feature, FeatureMarts

TABLES = {
    "patients": """
        patient_id,birth_date
        short,1950-01-01
        snomed,1950-01-01
        well,1950-01-01
        left,1950-01-01
    """,
    "coverage": """
        patient_id,start_date,end_date
        short,2018-01-01,
        snomed,2020-11-20,
        well,2018-01-01,
        left,2019-06-01,2021-02-10
    """,
    "visits": """
        visit_id,patient_id,start_date,end_date,setting
        stray,short,2018-05-01,,outpatient
        early,short,2020-02-01,,outpatient
        a,short,2020-11-05,2020-11-09,inpatient
        b,snomed,2021-03-01,,outpatient
        c,left,2021-06-01,,outpatient
    """,
    "diagnoses": """
        visit_id,code,system,rank,present_on_admission
        a,250,icd9,1,Y
        a,433.11,icd9,2,N
        a,518.53,icd9,3,
        a,38.9,icd9,4,Y
        b,44054006,snomed,,
        c,E09.22,icd10,,
    """,
    "charges": "visit_id,amount\nstray,7\nearly,11\na,5000\nb,130\nc,170",
    "measurements": "patient_id,date,name,value\nwell,2020-12-31,flag,1\nwell,2021-12-31,flag,1",
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("observed")
    files = write_input(folder / "in", "data_start: 2020-10-16\nas_of: 2021-12-31", **TABLES)
    select = (
        "+patient_years +patient_features +patient_code_features "
        "+stay_factors +monthly_costs +monthly_volumes"
    )
    return build(files, folder / "out", select)


def years(db, patient, columns):
    query = f"select year, {columns} from marts.patient_years where patient_id = ? order by year"
    return db.rows(query, patient)


def test_years_before_the_data_are_null_but_lose_no_cost(db):
    assert years(db, "short", "covered_days, visit_count, admission_count, total_cost") == [
        (2018, None, 1, None, 7),
        (2019, None, None, None, None),
        (2020, 77, 2, 1, 5011),
        (2021, 365, 0, 0, 0),
    ]


def test_cost_per_member_month_agrees_with_the_monthly_table(db):
    yearly = db.rows("""
        select sum(total_cost - uncovered_cost)::double / sum(member_months)
        from marts.patient_years where covered_days is not null group by year order by year
    """)
    monthly = db.rows("""
        select sum(total_cost)::double / sum(member_months)
        from bi.monthly_costs group by year(month_start) order by year(month_start)
    """)
    assert yearly == [pytest.approx(year) for year in monthly]
    assert yearly[0] == pytest.approx([5000 / (3 * (2 + 16 / 31) + 1 + 11 / 30)])


def test_an_index_is_null_without_icd_codes_and_zero_without_illness(db):
    assert dict(
        db.rows("select patient_id, charlson_index from marts.patient_years where year = 2021")
    ) == {"short": 0, "snomed": None, "well": 0, "left": 2}
    assert dict(
        db.rows(
            "select patient_id, charlson_index from marts.patient_features "
            "where as_of = date '2021-12-31'"
        )
    ) == {"short": 2, "snomed": None, "well": 0}


def test_a_model_takes_a_null_index_as_no_known_condition(db):
    rows = pl.DataFrame({"patient_id": ["short", "snomed"], "as_of": date(2021, 12, 31)})
    with duckdb.connect(db.path, read_only=True) as connection:
        marts = FeatureMarts(connection, "marts.patient_features", "marts.patient_code_features")
        X = marts.matrix(rows, [Feature(SUMMARY, "charlson_index")])
    assert X.data.tolist() == [2, 0]


def test_a_three_character_code_is_its_mildest_condition(db):
    query = "select condition from intermediate.int_conditions where patient_id = 'short'"
    assert {condition for (condition,) in db.rows(query)} == {
        "diabetes_without_complications",
        "diabetes_uncomplicated",
        "cerebrovascular_disease",
    }


def test_sepsis_that_the_patient_came_with_is_case_mix(db):
    assert db.rows(
        "select factor, level from marts.stay_factors where level like 'icd9:___' order by all"
    ) == [
        ("complications", "icd9:433"),
        ("complications", "icd9:518"),
        ("disease", "icd9:250"),
        ("other diagnoses", "icd9:038"),
    ]


def test_only_the_decembers_of_yearly_summaries_are_compared(db):
    query = "select source_table, month(month), row_count from quality.monthly_volumes"
    assert db.rows(f"{query} where source_table = 'measurements' and expected_count > 0") == [
        ("measurements", 12, 1),
        ("measurements", 12, 1),
    ]
