"""The ready tables' numerators and denominators, against answers worked out by hand."""

import math
from collections import Counter
from datetime import date, timedelta

import pytest
from pytest import approx

from marts.messy_records import frames, records
from marts.naive_marts import Person, days
from support import build, write_input

RATES = "+monthly_costs +admission_rates +prevalence +fact_diagnoses +fact_prescriptions"

# The data runs from 16 December 2021 to 20 March 2024, and has nothing at all for 2022.
SETTINGS = "data_start: 2021-12-16\nas_of: 2024-03-20\n"
TABLES = {
    "patients": """
        patient_id,birth_date,sex,death_date
        always,1959-12-31,F,
        joins,1990-01-01,M,
        leaves,1990-01-01,M,
        dies,1940-01-01,,2023-06-10
        never,1990-01-01,F,
    """,
    "coverage": """
        patient_id,start_date,end_date
        always,2005-01-01,
        always,2023-01-01,2023-12-31
        joins,2023-01-17,9999-12-31
        leaves,2023-01-01,2023-03-31
        dies,2023-01-01,
    """,
    "visits": """
        visit_id,patient_id,start_date,end_date,setting,discharge_status
        too_early,always,2021-11-01,2021-11-02,inpatient,
        into_gap,always,2021-12-20,2021-12-21,inpatient,
        a1,always,2023-01-01,2023-01-03,inpatient,
        a1_moved,always,2023-01-03,2023-01-05,inpatient,
        day_30,always,2023-02-04,2023-02-05,inpatient,
        day_31,always,2023-03-08,2023-03-09,inpatient,home
        day_0,always,2023-03-09,2023-03-10,inpatient,
        just_fits,always,2024-02-18,2024-02-19,inpatient,
        too_late,joins,2024-02-19,2024-02-20,inpatient,
        back_anyway,joins,2024-02-25,,inpatient,
        before_joining,joins,2023-01-10,,emergency,
        after_joining,joins,2023-01-17,,emergency,
        about_to_leave,leaves,2023-03-20,2023-03-21,inpatient,
        after_leaving,leaves,2023-04-05,2023-04-06,inpatient,
        last_but_one,dies,2023-05-30,2023-06-01,inpatient,
        last,dies,2023-06-08,2023-06-10,inpatient,died
        stranger,never,2023-01-20,,outpatient,
        future,always,2024-05-01,,outpatient,
    """,
    "charges": """
        visit_id,patient_id,date,amount
        too_early,,,5000
        a1,,,600
        a1_moved,,,400
        before_joining,,,70
        after_joining,,,100
        stranger,,,30
        ,always,2023-01-31,-20
        about_to_leave,,2023-05-02,90
        ,always,2024-03-20,40
        ,always,2024-03-21,7000
    """,
    "diagnoses": """
        visit_id,patient_id,date,code,system,rank
        a1,,,I50.9,icd10,1
        a1,,,E11.9,icd10,2
        a1_moved,,,E11.9,icd10,1
        ,always,2023-03-20,250.00,icd9,
        ,always,2023-03-21,J45,icd10,
        ,always,2023-08-01,J45,icd10,
        after_joining,,,E11.9,icd10,1
        future,,2024-03-01,44054006,snomed,1
    """,
    "prescriptions": """
        visit_id,patient_id,date,substance,price,filled
        a1,,,Metformin,10,true
        a1,,,metformin,12,false
        stranger,,,metformin,99,
    """,
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rates")
    return build(write_input(folder / "in", SETTINGS, **TABLES), folder / "out", RATES)


@pytest.fixture(scope="module")
def months(db):
    rows = db.frame("from bi.monthly_costs").to_dicts()
    return {f"{row['month_start']:%Y-%m}": row for row in rows}


def test_only_months_in_the_data_have_a_row(months):
    of_2023 = [f"2023-{month:02}" for month in range(1, 13)]
    assert sorted(months) == ["2021-12", *of_2023, "2024-01", "2024-02", "2024-03", "2024-05"]
    assert [month for month, row in months.items() if not row["is_complete"]] == ["2024-05"]
    assert months["2023-09"]["has_few_visits"] and not months["2023-01"]["has_few_visits"]


def test_member_months_count_days_of_cover_once(months):
    assert months["2021-12"]["member_months"] == approx(16 / 31)
    assert months["2023-01"]["member_months"] == approx(3 + 15 / 31)
    assert months["2023-06"]["member_months"] == approx(2 + 10 / 30)
    assert months["2024-02"]["member_months"] == 2
    assert months["2024-03"]["member_months"] == approx(2 * 20 / 31)


def test_cost_outside_cover_is_shown_but_in_no_rate(months):
    january, members = months["2023-01"], 3 + 15 / 31
    assert (january["total_cost"], january["uncovered_cost"]) == (1080, 100)
    for part, cost in {"cost": 1080, "inpatient": 1000, "other": -20, "prescription": 22}.items():
        assert january[f"{part}_per_member_month"] == approx(cost / members)
    assert months["2023-05"]["total_cost"] == 90
    assert months["2023-09"]["cost_per_member_month"] == 0
    assert months["2024-03"]["cost_per_member_month"] == approx(40 / (2 * 20 / 31))


def test_a_member_has_a_month_for_cover_or_for_cost(db):
    query = """
        select strftime(month_start, '%Y-%m'), covered_days, total_cost, uncovered_cost,
            prescription_cost, admissions, uncovered_admissions
        from marts.member_months where patient_id = ? order by month_start
    """
    assert db.rows(query, "never") == [("2023-01", 0, 30, 30, 99, 0, 0)]
    assert db.rows(query, "leaves") == [
        ("2023-01", 31, 0, 0, 0, 0, 0),
        ("2023-02", 28, 0, 0, 0, 0, 0),
        ("2023-03", 31, 0, 0, 0, 1, 0),
        ("2023-04", 0, 0, 0, 0, 0, 1),
        ("2023-05", 0, 90, 0, 0, 0, 0),
    ]
    assert db.rows(query, "joins")[0] == ("2023-01", 15, 170, 70, 0, 0, 0)
    assert db.value("select sum(total_cost) from marts.member_months") == 1310


def test_admission_rates_are_for_each_member_year(db):
    years = {2021: 16 / 365, 2023: (365 + 349 + 90 + 161) / 365, 2024: 2 * 80 / 366}
    assert db.rows(
        "select year, days_in_data, admissions, uncovered_admissions, admissions_per_1000, "
        "emergency_visits_per_1000 from bi.admission_rates order by year"
    ) == [
        (2021, 16, 1, 0, approx(1000 / years[2021]), 0),
        (2023, 365, 7, 1, approx(7000 / years[2023]), approx(1000 / years[2023])),
        (2024, 80, 3, 0, approx(3000 / years[2024]), 0),
    ]


def test_a_discharge_counts_only_if_its_30_days_can_be_seen(db):
    """2023 follows always's four stays and last_but_one; back on days 30, 0 and 7."""
    assert db.rows(
        "select year, followed_discharges, readmissions, readmissions_per_1000_discharges "
        "from bi.admission_rates order by year"
    ) == [(2021, 0, 0, None), (2023, 5, 3, 600), (2024, 1, 0, 0)]


def test_age_bands_are_by_age_at_the_years_end(db):
    assert db.rows(
        "select year(month_start), age_band, sex, covered_days from bi.fact_member_months "
        "where month(month_start) = 2 order by all"
    ) == [
        (2023, "18-44", "male", 56),
        (2023, "45-64", "female", 28),
        (2023, "80+", "unknown", 28),
        (2024, "18-44", "male", 29),
        (2024, "65-79", "female", 29),
    ]


def test_prevalence_looks_back_twelve_covered_months(db):
    query = "select year, condition, cases, members, cases_per_1000 from bi.prevalence"
    assert db.rows(f"{query} where list = 'charlson' order by all") == [
        (2023, "chronic_pulmonary_disease", 1, 1, 1000),
        (2023, "congestive_heart_failure", 1, 1, 1000),
        (2023, "diabetes_without_complications", 1, 1, 1000),
        (2024, "chronic_pulmonary_disease", 1, 2, 500),
    ]
    assert db.rows(f"{query} where list = 'category' and year = 2024 order by all") == [
        (2024, "icd10:J45", 1, 2, 500),
        (2024, "snomed:44054006", 1, 2, 500),
    ]


def test_a_merged_stay_has_each_code_once_and_one_main_diagnosis(db):
    query = "select diagnosis_key, date, is_main from bi.fact_diagnoses"
    assert db.rows(f"{query} where visit_id = 'a1' order by all") == [
        ("icd10:E119", date(2023, 1, 1), False),
        ("icd10:I509", date(2023, 1, 1), True),
    ]
    assert db.value("select count(*) from bi.fact_diagnoses where visit_id is null") == 4


def test_equal_prescriptions_share_a_row(db):
    assert db.rows(
        "select prescription_count, filled_count, unfilled_count, prescription_cost "
        "from bi.fact_prescriptions order by date"
    ) == [(2, 1, 1, 22), (1, 0, 0, 99)]


@pytest.mark.slow
def test_random_records_match_a_count_made_day_by_day(tmp_path):
    start, as_of = date(2020, 1, 7), date(2022, 12, 26)
    tables = records(2, patients=600)
    folder = write_input(tmp_path / "in", f"data_start: {start}\nas_of: {as_of}", **frames(tables))
    db = build(folder, tmp_path / "out", RATES)

    expected = Counter()
    for patient in tables["patients"]:
        person = Person(patient, tables, start, as_of)
        seen = {day for day in person.cover if day >= start}
        expected.update((day.year, "member_years") for day in seen)
        stays = [row for row in person.encounters() if row["setting"] == "inpatient"]
        for place, stay in enumerate(stays, 1):
            end, last = stay["end_date"], stay["end_date"] + timedelta(30)
            expected[stay["start_date"].year, "admissions"] += stay["start_date"] in seen
            if end < person.died and last <= as_of and days(end, min(last, person.died)) <= seen:
                expected[end.year, "followed_discharges"] += 1
                is_back = any(later["start_date"] <= last for later in stays[place:])
                expected[end.year, "readmissions"] += is_back

    found = db.frame("from bi.admission_rates").to_dicts()
    assert len(found) == 3
    for row in found:
        year = row["year"]
        length = len(days(date(year, 1, 1), date(year, 12, 31)))
        assert math.isclose(row["member_years"] * length, expected[year, "member_years"])
        for column in ("admissions", "followed_discharges", "readmissions"):
            assert row[column] == expected[year, column] > 5, (year, column)
