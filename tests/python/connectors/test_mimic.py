from datetime import date

import numpy as np
import polars as pl
import pytest

from support import build, write_input

TABLES = {
    "patients": """
        subject_id,gender,anchor_age,anchor_year,anchor_year_group,dod
        returns,F,60,2150,2014 - 2016,
        never,M,40,2180,2014 - 2016,
        dies,M,80,2120,2014 - 2016,2122-05-01
        bad,M,old,2120,2014 - 2016,
    """,
    "admissions": """
        subject_id,hadm_id,admittime,dischtime,admission_type,discharge_location,\
hospital_expire_flag
        returns,1,2150-03-01 10:00:00,2150-03-05 10:00:00,ELECTIVE,HOME,0
        returns,2,2152-03-01 10:00:00,2152-03-05 10:00:00,EW EMER.,REHAB,0
        never,3,2180-02-01 10:00:00,2180-02-02 10:00:00,URGENT,,0
        dies,4,2122-04-20 10:00:00,2122-05-01 10:00:00,URGENT,HOME,1
        never,5,2180-03-01 10:00:00,2180-03-02 10:00:00,EU OBSERVATION,,0
        never,6,2180-04-01 10:00:00,2180-04-09 10:00:00,URGENT,AGAINST ADVICE,0
    """,
    "transfers": """
        subject_id,hadm_id,transfer_id,eventtype,intime,outtime
        returns,2,7,ED,2152-03-01 05:00:00,2152-03-01 10:00:00
        returns,,1,ED,2151-06-01 05:00:00,2151-06-01 10:00:00
        never,5,8,ED,2180-03-01 05:00:00,2180-03-01 10:00:00
    """,
    "services": """
        hadm_id,transfertime,prev_service,curr_service
        1,2150-03-01 20:00:00,SURG,MED
        1,2150-03-01 10:00:00,,SURG
        6,2180-04-01 10:00:00,,PSYCH
    """,
    "diagnoses_icd": "subject_id,hadm_id,seq_num,icd_code,icd_version\n"
    "returns,1,1,V427,9\nreturns,2,1,V427,10",
    "d_labitems": "itemid,label,fluid\n1,Glucose,Blood\n2,Glucose,Urine",
    "labevents": """
        subject_id,hadm_id,itemid,charttime,valuenum,valueuom
        returns,1,1,2150-03-02 10:00:00,110,mg/dL
        returns,,2,2150-04-02 10:00:00,15,mg/dL
        returns,,2,2150-04-03 10:00:00,,
    """,
    "omr": """
        subject_id,chartdate,result_name,result_value
        returns,2150-04-02,Blood Pressure,120/80
        returns,2150-04-02,Weight (Lbs),190
        returns,2150-05-02,Weight,171
        returns,2150-05-02,Height,66
        returns,2150-05-02,BMI,27
    """,
}


@pytest.fixture(scope="module")
def mimic(connect):
    return connect("mimic", TABLES, "+int_anniversaries")


def test_cover_does_not_depend_on_coming_back(mimic):
    assert mimic.kept("coverage", "patient_id, start_date, end_date") == [
        ("dies", date(2120, 1, 1), date(2123, 12, 31)),
        ("never", date(2180, 1, 1), date(2183, 12, 31)),
        ("returns", date(2150, 1, 1), date(2153, 12, 31)),
    ]


def test_each_patient_counts_back_from_their_own_stated_end(mimic):
    assert mimic.rows(
        "select patient_id, as_of, years_back from intermediate.int_anniversaries "
        "where years_back in (0, 2) order by all"
    ) == [
        ("dies", date(2121, 12, 31), 2),
        ("never", date(2181, 12, 31), 2),
        ("never", date(2183, 12, 31), 0),
        ("returns", date(2151, 12, 31), 2),
        ("returns", date(2153, 12, 31), 0),
    ]


def test_age_gives_the_birth_year(mimic):
    assert mimic.kept("patients", "birth_date", "patient_id = 'returns'") == [(date(2090, 1, 1),)]
    assert mimic.rejected("patients") == [("patients.csv", 5, "birth_date is unreadable")]


def test_stays_and_emergency_visits(mimic):
    columns = "visit_id, specialty, admission_type, discharge_status"
    assert mimic.kept("visits", columns, "visit_id not in ('5', '6', 'ed:8')") == [
        ("1", "surg", "planned", "home"),
        ("2", None, "unplanned", "other"),
        ("3", None, "unplanned", None),
        ("4", None, "unplanned", "died"),
        ("ed:1", None, None, None),
    ]


def test_observation_is_no_admission_and_psychiatry_is_apart(mimic):
    assert mimic.rows(
        "select visit_id, setting, service_category, discharge_status from input.input_visits "
        "where patient_id = 'never' order by all"
    ) == [
        ("3", "inpatient", "acute", None),
        ("5", "outpatient", "observation", None),
        ("6", "inpatient", "psychiatric", "left"),
        ("ed:8", "emergency", "emergency", None),
    ]


def test_diagnoses_keep_their_version_and_are_known_at_discharge(mimic):
    assert mimic.kept("diagnoses", "system, known_date") == [
        ("icd10", date(2152, 3, 5)),
        ("icd9", date(2150, 3, 5)),
    ]


def test_measurements(mimic):
    assert mimic.kept("measurements", "name, value") == [
        ("bmi (kg/m2)", 27),
        ("diastolic blood pressure", 80),
        ("glucose (blood)", 110),
        ("glucose (urine)", 15),
        ("height (inches)", 66),
        ("systolic blood pressure", 120),
        ("weight (lbs)", 171),
        ("weight (lbs)", 190),
    ]
    assert ("left_out", "labevents", 1) in mimic.notices("mimic")


def test_mimic_iii(connect):
    tables = {
        "PATIENTS": """
            ROW_ID,SUBJECT_ID,GENDER,DOB,DOD
            1,1,F,2094-03-05 00:00:00,
            2,2,M,1850-07-01 00:00:00,2152-02-01 00:00:00
        """,
        "ADMISSIONS": """
            ROW_ID,SUBJECT_ID,HADM_ID,ADMITTIME,DISCHTIME,ADMISSION_TYPE,DISCHARGE_LOCATION
            1,1,10,2164-10-23 21:09:00,2164-11-01 17:15:00,EMERGENCY,SHORT TERM HOSPITAL
            2,2,20,2150-07-01 08:00:00,2150-07-04 08:00:00,ELECTIVE,SNF
            3,2,21,2152-01-20 08:00:00,2152-02-01 08:00:00,URGENT,DEAD/EXPIRED
        """,
        "DIAGNOSES_ICD": "ROW_ID,SUBJECT_ID,HADM_ID,SEQ_NUM,ICD9_CODE\n1,1,10,1,V427",
        "PROCEDURES_ICD": "ROW_ID,SUBJECT_ID,HADM_ID,SEQ_NUM,ICD9_CODE\n1,1,10,1,0066",
        "PRESCRIPTIONS": "SUBJECT_ID,HADM_ID,STARTDATE,DRUG\n1,10,2164-10-24 00:00:00,Heparin",
    }
    mimic = connect("mimic", tables)
    assert mimic.kept("patients", "birth_date") == [(date(2059, 1, 1),), (date(2094, 3, 5),)]
    assert mimic.kept("coverage", "start_date, end_date", "patient_id = '2'") == [
        (date(2150, 1, 1), date(2151, 12, 31))
    ]
    assert mimic.kept("visits", "visit_id, admission_type, discharge_status") == [
        ("10", "unplanned", "transfer"),
        ("20", "planned", "other"),
        ("21", "unplanned", "died"),
    ]
    assert mimic.kept("diagnoses", "system, code") == [("icd9", "V427")]
    assert mimic.kept("surgeries", "system, code") == [("icd9", "0066")]
    assert mimic.kept("prescriptions", "known_date") == [(date(2164, 10, 24),)]


@pytest.mark.slow
def test_shifted_dates_are_split_by_patient_and_give_the_true_risk(tmp_path):
    """Everyone is admitted in their first year, and then each year with a chance set by age."""
    random, size = np.random.default_rng(1), 3000
    patients = pl.DataFrame(
        {
            "subject_id": np.arange(size),
            "anchor_age": random.choice([30, 75], size),
            "anchor_year": random.integers(2110, 2200, size),
            "anchor_year_group": random.choice(["2011 - 2013", "2014 - 2016"], size),
        }
    ).with_columns(risk=pl.when(pl.col("anchor_age") > 50).then(0.4).otherwise(0.1))
    years = patients.join(pl.DataFrame({"later": range(9)}), how="cross")
    admissions = (
        years.filter((pl.col("later") == 0) | (pl.col("risk") > random.random(years.height)))
        .with_row_index("hadm_id")
        .with_columns(admittime=pl.date(pl.col("anchor_year") + pl.col("later"), 6, 1))
        .with_columns(dischtime=pl.col("admittime").dt.offset_by("3d"))
    )
    folder = write_input(tmp_path / "in", patients=patients, admissions=admissions)
    warehouse = build(folder, tmp_path / "out", format="mimic")

    scores = warehouse.frame(
        "select patient_id::bigint as subject_id, as_of, probability from scores.patient_risk"
    ).join(patients, on="subject_id")
    assert scores.height == size
    years_left = 2019 - scores["anchor_year_group"].str.tail(4).cast(int)
    assert (scores["as_of"].dt.year() == scores["anchor_year"] + years_left).all()
    for risk, predicted in scores.group_by("risk").agg(pl.mean("probability")).rows():
        assert predicted == pytest.approx(risk, abs=0.04)
    assert "held-out fifth" in warehouse.value(
        "select message from ml.tasks where task = 'admission'"
    )
