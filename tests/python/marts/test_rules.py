"""Messy health data and its right answers, from files to the published warehouse."""

from datetime import date
from decimal import Decimal

import pytest

from support import build, write_input

ORDINARY = [
    "money",
    "lines",
    "ids",
    "lost",
    "uncovered",
    "crossing",
    "nested",
    "transfer",
    "home",
    "day",
    "er",
    "gaps",
    "conflict",
    "007",
    "7",
    "gap",
    "plans",
    "open",
    "far",
    "leaves",
    "gone",
    "eve",
    "first",
    "spelling",
    "both",
    "systems",
    "heavier",
    "units",
    "drugs",
    "regular",
]

TABLES = {
    "patients": "\n".join(
        [
            "patient_id,birth_date,sex,death_date",
            "old,1934-04-10,F,",
            "dies,1950-01-01,M,2023-06-15",
            *(f"{patient},1980-01-01,F," for patient in ORDINARY),
        ]
    ),
    "coverage": """
        patient_id,start_date,end_date
        gap,2022-01-01,2022-01-10
        gap,2022-01-20,2022-01-31
        plans,2022-01-01,2022-12-31
        plans,2022-01-01,2023-12-31
        open,2022-01-01,
        far,2022-01-01,9999-12-31
        dies,2022-01-01,9999-12-31
        leaves,2022-01-01,2023-03-31
        gone,2022-01-01,2022-12-31
        eve,2022-01-01,
        first,2022-01-01,
        crossing,2022-01-01,
        old,2005-01-01,
    """,
    "visits": """
        visit_id,patient_id,start_date,end_date,setting,discharge_status
        rebilled,money,2022-03-01,,outpatient,
        reversed,money,2022-06-01,,outpatient,
        lines,lines,2022-03-01,,outpatient,
        ids,ids,2022-03-01,,outpatient,
        crossing,crossing,2022-12-28,2023-01-03,inpatient,
        n1,nested,2022-01-10,2022-01-12,inpatient,
        n2,nested,2022-01-03,2022-01-04,inpatient,
        n3,nested,2022-01-01,2022-01-20,inpatient,
        t1,transfer,2022-01-01,2022-01-05,inpatient,
        t2,transfer,2022-01-05,2022-01-09,inpatient,
        h1,home,2022-01-01,2022-01-05,inpatient,home
        h2,home,2022-01-05,2022-01-09,inpatient,
        day,day,2022-01-01,2022-01-01,inpatient,
        facility,er,2022-01-01,,emergency,
        professional,er,2022-01-01,,emergency,
        c,gaps,2022-01-01,,outpatient,
        b,gaps,2022-01-30,,outpatient,
        a,gaps,2022-03-01,,outpatient,
        twice,conflict,2022-01-01,2022-01-03,inpatient,
        twice,conflict,2022-01-01,2022-01-05,inpatient,
        unborn,conflict,1979-01-01,,outpatient,
        backwards,conflict,2023-02-02,2023-02-01,inpatient,
        dead,dies,2024-01-01,,outpatient,
        last,dies,2023-03-01,2023-03-05,inpatient,
        old,old,2024-04-01,,outpatient,
        eve,eve,2022-12-31,2022-12-31,inpatient,
        first,first,2023-01-01,2023-01-02,inpatient,
        spelling,spelling,2022-01-01,,outpatient,
        systems,systems,2022-01-01,,outpatient,
        drugs,drugs,2022-01-01,,outpatient,
    """,
    "charges": """
        charge_id,visit_id,patient_id,date,category,amount
        ,rebilled,,,bed,100
        ,rebilled,,,bed,-100
        ,rebilled,,,bed,80
        ,reversed,,,bed,100
        ,reversed,,,bed,-100
        ,lines,,,bed,60
        ,lines,,,drugs,40
        c1,ids,,,bed,7
        c1,ids,,,bed,7
        ,ids,,,tablet,0.10
        ,ids,,,tablet,0.10
        ,nowhere,lost,2022-05-01,bed,30
        ,,uncovered,2023-05-01,bed,11
        ,crossing,,,bed,500
        ,n1,,,bed,1
        ,n2,,,bed,2
        ,n3,,,bed,4
        ,facility,,,facility,300
        ,professional,,,professional,50
        ,,nobody,2022-05-01,bed,9.99
    """,
    "diagnoses": """
        visit_id,patient_id,date,code,system
        lines,,,I10,icd10
        lines,,,J45,icd10
        lines,,,M54,icd10
        n1,,,I10,icd10
        n2,,,J45,icd10
        n3,,,M54,icd10
        crossing,,,I50.9,icd10
        spelling,,,E11.9,icd10
        spelling,,,E119,icd10
        spelling,,, e11.9 ,icd10
        ,both,2014-06-01,250.00,icd9
        ,both,2016-06-01,E11.9,icd10
        systems,,,V427,icd9
        systems,,,V427,icd10
        ,systems,2023-01-01,V427,icd10
        ,heavier,2022-01-01,E11.9,icd10
        ,heavier,2022-09-01,E11.2,icd10
    """,
    "prescriptions": """
        visit_id,substance,price,copay,filled
        lines,aspirin,1.00,1.00,true
        lines,ibuprofen,2.00,1.00,true
        drugs,metoprolol,10.10,1.00,true
        drugs,Metoprolol,10.10,1.00,yes
        drugs,METOPROLOL ,10.10,2.00,no
        drugs,metolazone,5.00,2.00,
    """,
    "measurements": """
        patient_id,date,name,value,unit
        units,2022-01-01,glucose,90,mg/dL
        units,2022-06-01,Glucose,108,mg/dL
        units,2022-09-01,glucose,5.5,mmol/L
    """,
}

# Someone seen every month, so that no year looks like a missing delivery.
TABLES["visits"] += "\n".join(
    f"{year}-{month},regular,{year}-{month:02}-15,,outpatient,"
    for year in (2022, 2023, 2024)
    for month in range(1, 13)
)

SETTINGS = "as_of: 2024-12-31\ndata_start: 2022-01-01\nmax_rejected_share: 0.2\n"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    # Quotes, braces and a hash in the path must stay text in dbt, Jinja and SQL.
    folder = tmp_path_factory.mktemp("rules") / 'it\'s {{ 1 + 1 }} "#1" [a]'
    return build(write_input(folder / "in", SETTINGS, **TABLES), folder / "out")


def encounters(db, patient, columns):
    query = f"select {columns} from marts.encounters where patient_id = ? order by visit_number"
    return db.rows(query, patient)


def years(db, patient, column):
    query = f"select year, {column} from marts.patient_years where patient_id = ?"
    return dict(db.rows(query, patient))


def notice(db, topic):
    query = "select source_table, subject, row_count from quality.notices where topic = ?"
    return db.rows(query + " order by all", topic)


def test_a_reversed_and_rebilled_visit_costs_the_last_bill(db):
    assert encounters(db, "money", "visit_id, total_cost") == [("rebilled", 80), ("reversed", 0)]


def test_joins_never_multiply_cost(db):
    assert encounters(db, "lines", "total_cost, diagnosis_count, drug_count") == [(100, 3, 2)]


def test_a_repeated_id_counts_once_and_lines_without_one_are_kept_as_suspect(db):
    assert encounters(db, "ids", "total_cost") == [(Decimal("7.20"),)]
    assert ("charges", "", 1) in notice(db, "identical_lines")
    assert "Suspect" in db.path.with_name("report.html").read_text()


def test_a_charge_with_an_unknown_visit_is_in_the_year_only(db):
    assert years(db, "lost", "total_cost") == {2022: 30}
    assert encounters(db, "lost", "visit_id") == []


def test_charges_outside_cover_or_across_new_year_appear_once(db):
    assert years(db, "uncovered", "total_cost") == {2023: 11}
    assert years(db, "crossing", "total_cost") == {2022: 500, 2023: 0, 2024: 0}


def test_every_row_and_cent_is_accounted_for(db):
    charges = db.rows("from quality.reconciliation where source_table = 'charges'")
    money = map(Decimal, ["1102.19", "1085.20", "7.00", "9.99"])
    assert charges == [("charges", 20, 18, 1, 1, *money, 0, 0)]
    assert db.value("select sum(total_cost) from marts.patient_years") == Decimal("1085.20")


def test_shares_of_nothing_are_null(db):
    assert db.rows("select share from marts.encounter_costs where visit_id = 'reversed'") == [
        (None,)
    ]


def test_nested_stays_are_one(db):
    columns = "visit_id, length_of_stay, total_cost, diagnosis_count"
    assert encounters(db, "nested", columns) == [("n3", 19, 7, 3)]


def test_touching_stays_are_one_unless_the_patient_went_home(db):
    assert encounters(db, "transfer", "visit_id, length_of_stay") == [("t1", 8)]
    assert encounters(db, "home", "visit_id, length_of_stay") == [("h1", 4), ("h2", 4)]


def test_a_same_day_stay_lasts_one_day(db):
    assert encounters(db, "day", "length_of_stay") == [(1,)]


def test_two_claims_for_one_emergency_visit_are_one_encounter(db):
    assert encounters(db, "er", "total_cost") == [(350,)]


def test_a_repeat_is_under_thirty_days_by_date(db):
    expected = [("c", "first"), ("b", "repeat"), ("a", "first")]
    assert encounters(db, "gaps", "visit_id, visit_type") == expected


def test_bad_visits_are_rejected_with_their_line_and_make_no_year(db):
    assert db.rows(
        "select file, line, reason from quality.rejected_rows where source_table = 'visits' "
        "order by line"
    ) == [
        ("visits.csv", 20, "conflict: another row has this visit_id"),
        ("visits.csv", 22, "before birth"),
        ("visits.csv", 23, "ends before it starts"),
        ("visits.csv", 24, "after death"),
    ]
    assert years(db, "conflict", "hospital_days") == {2022: 4}
    assert years(db, "dies", "visit_count") == {2022: 0, 2023: 1}


def test_age_is_whole_years_lived(db):
    assert encounters(db, "old", "age, season") == [(89, "spring")]
    assert years(db, "old", "age")[2024] == 90


def test_ids_are_text(db):
    assert db.value("select count(*) from marts.patients where patient_id in ('007', '7')") == 2


def test_cover_counts_each_day_once(db):
    assert years(db, "gap", "covered_days") == {2022: 22}
    assert years(db, "plans", "covered_days") == {2022: 365, 2023: 365}


def test_open_cover_is_cut_at_the_end_of_the_data_or_at_death(db):
    whole = {2022: 365, 2023: 365, 2024: 366}
    assert years(db, "open", "covered_days") == years(db, "far", "covered_days") == whole
    assert years(db, "dies", "covered_days") == {2022: 365, 2023: 166}


def test_someone_admitted_who_then_dies_is_a_true_label_and_is_not_scored(db):
    assert years(db, "dies", "admitted_next_year") == {2022: True, 2023: None}
    assert (
        db.rows("from marts.patient_features where patient_id = 'dies' and as_of > '2023-06-15'")
        == []
    )


def test_someone_who_leaves_is_kept_with_their_follow_up(db):
    assert years(db, "leaves", "admitted_next_year")[2022] is False
    assert years(db, "leaves", "follow_up_days")[2022] == 90
    assert notice(db, "short_follow_up") == [("coverage", "2023", 1)]


def test_an_unknown_label_is_null(db):
    assert years(db, "gone", "admitted_next_year") == {2022: None}
    assert years(db, "open", "admitted_next_year") == {2022: False, 2023: False, 2024: None}


def test_new_years_eve_is_a_feature_and_new_years_day_a_label(db):
    assert db.rows(
        """
        select patient_id, admissions_12m, admitted_next_year
        from marts.patient_features inner join marts.patient_years using (patient_id)
        where patient_id in ('eve', 'first') and as_of = '2022-12-31' and year = 2022
        order by patient_id
        """
    ) == [("eve", 1, False), ("first", 0, True)]


def test_a_stay_across_the_cut_off_is_known_only_as_an_admission(db):
    assert db.rows(
        "select admissions_12m, diagnoses_12m, cost_12m, hospital_days_12m "
        "from marts.patient_features where patient_id = 'crossing' and as_of = '2023-01-03'"
    ) == [(1, 1, 500, 6)]
    at_cut_off = "where patient_id = 'crossing' and as_of = '2022-12-31'"
    assert db.rows(
        "select admissions_12m, diagnoses_12m, cost_12m, hospital_days_12m "
        f"from marts.patient_features {at_cut_off}"
    ) == [(1, 0, 0, 0)]
    assert db.rows(f"from marts.patient_code_features {at_cut_off}") == []


def test_covered_years_before_the_data_stay_in_the_marts_but_are_not_trained_on(db):
    assert years(db, "old", "admitted_next_year")[2005] is None
    assert db.value("select min(as_of) from marts.patient_features") >= date(2022, 1, 1)


def test_too_few_admissions_skip_the_task_with_a_reason(db):
    status, message = db.rows("select status, message from ml.tasks where task = 'admission'")[0]
    assert status == "skipped"
    assert message in db.path.with_name("report.html").read_text()
    for table in ("scores.patient_risk", "scores.readmission_risk", "ml.metrics", "ml.models"):
        assert db.value(f"select count(*) from {table}") == 0


def test_spellings_of_a_code_are_one_code(db):
    assert encounters(db, "spelling", "diagnosis_count") == [(1,)]
    assert years(db, "spelling", "charlson_index") == {2022: 1}


def test_diabetes_is_found_in_both_systems(db):
    assert years(db, "both", "charlson_index") == {2014: 1, 2016: 1}


def test_one_text_in_two_systems_is_two_codes(db):
    assert encounters(db, "systems", "diagnosis_count") == [(2,)]
    assert years(db, "systems", "charlson_index") == {2022: 1, 2023: 0}


def test_only_the_heavier_diabetes_counts(db):
    assert years(db, "heavier", "charlson_index") == {2022: 2}


def test_units_are_never_pooled(db):
    assert db.rows(
        "select name, unit, value from marts.patient_year_measurements order by unit"
    ) == [("glucose", "mg/dl", 108), ("glucose", "mmol/l", 5.5)]
    assert notice(db, "several_units") == [("measurements", "glucose", 3)]


def test_drugs_match_by_exact_name_in_any_case(db):
    assert encounters(db, "drugs", "drug_count") == [(2,)]
    assert db.rows(
        "select prescription_cost, prescription_copay, unfilled_share from marts.patient_years "
        "where patient_id = 'drugs'"
    ) == [(Decimal("35.30"), 6, pytest.approx(1 / 3))]
