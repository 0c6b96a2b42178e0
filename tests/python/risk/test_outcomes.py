"""Outcomes and cohorts defined in settings alone, down to their labels."""

import pytest

from support import build, write_input

SETTINGS = """
as_of: 2023-12-31
cohort: {min_age: 18, min_cover_months: 6}
outcomes:
  unplanned_admission: true
  emergency: true
  high_cost: {event: {cost_percentile: 95}}
  death: true
  diabetes: {horizon_months: 36}
  heart_failure:
    event: {diagnoses: [I50]}
    eligible: {diagnoses: [i1], max_age: 80}
  decade: {event: {death: true}, horizon_months: 120}
"""

ADULTS = [
    "well",
    "planned",
    "urgent",
    "seen",
    "costly",
    "diabetic",
    "onset",
    "leaves",
    "late",
    "dies",
    "hypertensive",
    "new",
    "back",
]
# Their stays are in 2021. Each is a woman of 30.
MOTHERS = ["by type", "by code", "both", "appendix"]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outcomes")
    own_cover = {
        "leaves": "2020-01-01,2022-06-30",
        "late": "2020-01-01,2021-12-31",
        "new": "2020-10-01,",
    }
    write_input(
        folder / "in",
        SETTINGS,
        patients="patient_id,birth_date,death_date\nchild,2010-01-01,\n"
        + "\n".join(f"{p},1960-01-01,{'2021-07-01' if p == 'dies' else ''}" for p in ADULTS),
        coverage="patient_id,start_date,end_date\n"
        + "\n".join(f"{p},{own_cover.get(p, '2020-01-01,')}" for p in ["child", *ADULTS]),
        visits="""
            visit_id,patient_id,start_date,end_date,setting,admission_type
            a,planned,2021-02-01,2021-02-02,inpatient,planned
            b,urgent,2021-02-01,2021-02-02,inpatient,unplanned
            c,seen,2021-02-01,,emergency,
            first,back,2022-01-01,2022-01-05,inpatient,
            day 30,back,2022-02-04,2022-02-05,inpatient,
            day 31,back,2022-03-08,2022-03-09,inpatient,
            too late,back,2023-12-10,2023-12-15,inpatient,
        """
        + "\n".join(
            f"{year}-{month},well,{year}-{month:02}-15,,outpatient,"
            for year in range(2020, 2024)
            for month in range(1, 13)
        ),
        diagnoses="""
            patient_id,date,code
            diabetic,2020-05-01,E11.9
            diabetic,2021-05-01,E11.9
            onset,2023-05-01,250.00
            late,2023-05-01,E11.9
            hypertensive,2020-05-01,I10
            hypertensive,2021-05-01,I50.9
            seen,2021-05-01,I50.9
        """,
        charges="patient_id,date,amount\ncostly,2021-05-01,900\nseen,2021-05-01,10",
    )
    return build(folder / "in", folder / "out", select="+attrition +int_risk_examples")


def labels(db, outcome):
    return dict(
        db.rows(
            "select patient_id, label from intermediate.int_risk_examples "
            "where outcome = ? and as_of = '2020-12-31'",
            outcome,
        )
    )


@pytest.mark.parametrize(
    ("outcome", "positives"),
    [
        ("admission", {"planned", "urgent"}),
        ("unplanned_admission", {"urgent"}),
        ("emergency", {"seen"}),
        ("high_cost", {"costly"}),
        ("death", {"dies"}),
    ],
)
def test_each_kind_of_event_labels_the_cohort(db, outcome, positives):
    assert labels(db, outcome) == {p: p in positives for p in ADULTS if p != "new"}


@pytest.fixture(scope="module")
def stays(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stays")
    people = [*MOTHERS, "leaver", "returns", "dies", "joined", "well"]
    cover = {"leaver": "2020-01-01,2021-02-15", "returns": "2020-01-01,2021-02-15"}
    cover["joined"] = "2020-07-01,"
    write_input(
        folder / "in",
        "as_of: 2021-12-31\noutcomes: {diabetes: {horizon_months: 12}}",
        patients="patient_id,sex,birth_date,death_date\n"
        + "\n".join(f"{p},F,1990-01-01,{'2021-02-15' if p == 'dies' else ''}" for p in people),
        coverage="patient_id,start_date,end_date\n"
        + "\n".join(f"{p},{cover.get(p, '2020-01-01,')}" for p in people),
        visits="""
            visit_id,patient_id,start_date,end_date,setting,admission_type
            t,by type,2021-02-01,2021-02-03,inpatient,birth
            c,by code,2021-02-01,2021-02-03,inpatient,
            b1,both,2021-02-01,2021-02-03,inpatient,birth
            b2,both,2021-09-01,2021-09-03,inpatient,
            a,appendix,2021-02-01,2021-02-05,inpatient,unplanned
            l,leaver,2021-02-01,2021-02-05,inpatient,
            r1,returns,2021-02-01,2021-02-05,inpatient,
            r2,returns,2021-02-10,2021-02-11,inpatient,
            d,dies,2021-02-01,2021-02-05,inpatient,
        """
        + "\n".join(
            f"{year}-{month},well,{year}-{month:02}-15,,outpatient,"
            for year in (2020, 2021)
            for month in range(1, 13)
        ),
        diagnoses="""
            patient_id,visit_id,date,code,rank
            by code,c,,I10,1
            by code,c,,Z37.0,2
            appendix,a,,K35.80,1
            appendix,a,,Z3A.20,2
            joined,,2021-03-01,E11.9,
            well,,2021-03-01,E11.9,
        """,
    )
    return build(folder / "in", folder / "out", select="+int_risk_examples +patient_code_features")


def test_a_stay_for_childbirth_is_told_by_its_type_or_its_diagnosis(stays):
    found = stays.rows(
        "select patient_id, label, label_non_birth from intermediate.int_risk_examples "
        "where outcome = 'admission' and as_of = '2020-12-31' and list_contains(?, patient_id)",
        MOTHERS,
    )
    assert set(found) == {(p, True, p in ("both", "appendix")) for p in MOTHERS}


def test_a_new_members_first_code_is_not_learnt_as_onset(stays):
    found = labels(stays, "diabetes")
    assert found["well"] and "joined" not in found and "joined" in labels(stays, "admission")


def test_a_leaver_is_not_counted_as_not_readmitted(stays):
    assert stays.rows(
        "select patient_id, label, is_censored from intermediate.int_risk_examples "
        "where outcome = 'readmission' and as_of = '2021-02-05' order by patient_id"
    ) == [
        ("appendix", False, False),
        ("dies", False, False),
        ("leaver", None, True),
        ("returns", True, False),
    ]


def test_the_stay_being_discharged_has_features_of_its_own(stays):
    assert stays.rows(
        "select family, name, value from marts.patient_code_features where patient_id = 'appendix' "
        "and family like 'stay%' and family not like '%chapter' order by all"
    ) == [
        ("stay_admission_type", "unplanned", 1),
        ("stay_days", "length of stay", 4),
        ("stay_diagnosis", "icd10:K35", 1),
        ("stay_diagnosis", "icd10:Z3A", 1),
    ]


def test_a_long_horizon_keeps_each_year_at_risk(db):
    assert db.rows(
        "select year(as_of), label, label_first_year from intermediate.int_risk_examples "
        "where outcome = 'diabetes' and patient_id = 'onset' order by as_of"
    ) == [(2020, True, False), (2021, None, False), (2022, None, True)]


def test_a_new_outcome_needs_only_settings(db):
    assert labels(db, "heart_failure") == {"hypertensive": True}


def test_those_who_leave_a_long_horizon_are_censored_and_those_who_die_are_not(db):
    found = labels(db, "diabetes")
    assert "diabetic" not in found
    assert [found[p] for p in ("onset", "well", "dies", "leaves", "late")] == [
        True,
        False,
        False,
        None,
        None,
    ]
    assert db.rows(
        "select patient_id, days_observed from intermediate.int_risk_examples "
        "where outcome = 'diabetes' and is_censored order by patient_id"
    ) == [("late", 365), ("leaves", 546)]


def test_a_horizon_longer_than_the_data_has_nothing_to_learn_from(db):
    query = "select count(*), count(label) from intermediate.int_risk_examples where outcome = ?"
    assert db.rows(query, "decade") == [(10, 0)]


def test_readmission_is_within_thirty_days_of_discharge(db):
    assert db.rows(
        "select label from intermediate.int_risk_examples "
        "where outcome = 'readmission' and patient_id = 'back' order by as_of"
    ) == [(True,), (False,), (False,), (None,)]


def test_attrition_counts_each_step(db):
    steps = (
        "select training_rows, scored_rows from ml.attrition where task = 'diabetes' order by step"
    )
    assert db.rows(steps) == [
        (14, 11),
        (13, 10),
        (12, 10),
        (12, 10),
        (11, 8),
        (11, None),
        (9, None),
    ]
