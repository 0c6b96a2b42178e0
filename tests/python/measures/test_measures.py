"""The standard measures on patients worked by hand, all in one build.

Each patient is named for their case, is a woman born in 1960 and is covered from 2021, unless the
tables below say otherwise. 2023 is well coded, and 2022 has three-character codes.
"""

import random
from datetime import date, timedelta

import polars as pl
import pytest

from support import build, write_input

SETTINGS = """
as_of: 2023-12-31
outcomes:
  avoidable_admission: true
  unplanned_admission: true
  delivery: {event: {setting: inpatient, diagnoses: O80}}
  medical_failure:
    event: {setting: inpatient, main_diagnoses: I50, without_procedures: "ICD-10-PCS:02"}
  arthritic_knee: {event: {diagnoses: M17, procedures: 0SRC, without_diagnoses: E11}}
  tested: {event: {procedures: "CPT:83036"}}
care_gaps:
  eyes: {eligible: {diagnoses: E11}, due: {procedures: 92250}}
  decade: {due: {procedures: 83036}, every_months: 120}
"""

KNEE, BYPASS, COLECTOMY, KIDNEY, LEG = "0SRC0J9", "021009W", "0DTF0ZZ", "0TY00Z0", "0Y6H0Z1"

# After a stay for gallstones from 1 to 5 March: the return's day, diagnoses, procedures and type,
# then whether it was planned, and whether the first stay counts as readmitted.
RETURNS = {
    "day 30": ("04-04", "J18.9", "", None, False, True),
    "day 31": ("04-05", "J18.9", "", None, False, False),
    "same day": ("03-05", "J18.9", "", None, False, True),
    "chemotherapy": ("03-15", "Z51.11", "", None, True, False),
    "chemotherapy second": ("03-15", "J18.9 Z51.11", "", None, False, True),
    "transplant": ("03-15", "N17.9", KIDNEY, None, True, False),
    "knee": ("03-15", "M17.11", KNEE, None, True, False),
    "diabetic knee": ("03-15", "M17.11 E11.9", KNEE, None, True, False),
    "knee untreated": ("03-15", "M17.11", "", "planned", False, True),
    "bypass": ("03-15", "I25.10", BYPASS, "unplanned", True, False),
    "bypass for infarct": ("03-15", "I21.4", BYPASS, None, False, True),
    "bypass for failure": ("03-15", "I50.23", BYPASS, None, False, True),
    "icd9 knee": ("03-15", "715.36", "81.54", None, True, False),
    "icd9 broken hip": ("03-15", "820.8", "81.51", None, False, True),
    "gives birth": ("03-15", "O80 Z37.0", "", "unplanned", True, False),
    "uncoded planned": ("03-15", "", "", "planned", True, False),
    "planned first": ("03-10", "Z51.11", "", None, True, False),
    "psychiatric ward": ("03-15", "F20.9", "", None, False, False),
}

# One stay from 1 to 5 June: its diagnoses, procedures and discharge, and why it is no index stay.
EXCLUSIONS = {
    "cancer": ("C18.2", "", "home", "medical treatment of cancer"),
    "cancer operated": ("C18.2", COLECTOMY, "home", None),
    "depressed": ("F32.9", "", "home", "psychiatric care"),
    "walks out": ("K80.20", "", "left", "left against advice"),
    "dies in": ("K80.20", "", "died", "died in hospital"),
    "sent on": ("K80.20", "", "transfer", "transferred"),
    "child": ("J18.9", "", "home", "under 18"),
    "leaves": ("K80.20", "", "home", "30 days not covered"),
    "dies at home": ("K80.20", "", "home", None),
}

# One stay from 1 to 5 August: its diagnoses and procedures, and its indicator.
AVOIDABLE = {
    "ketoacidosis": ("E11.10", "", "01"),
    "neuropathy": ("E11.40", "", "03"),
    "copd": ("J44.1", "", "05"),
    "copd at 30": ("J44.1", "", None),
    "asthma": ("J45.901", "", "05"),
    "asthma at 30": ("J45.901", "", "15"),
    "cystic fibrosis": ("J44.1 E84.0", "", None),
    "hypertension": ("I16.0", "", "07"),
    "dialysis access": ("I12.9", "031509D", None),
    "failure": ("I50.23", "", "08"),
    "failure second": ("K80.20 I50.23", "", None),
    "failure operated": ("I50.23", BYPASS, None),
    "icd9 failure": ("428.0", "", "08"),
    "pneumonia": ("J18.9", "", "11"),
    "pneumonia with hiv": ("J18.9 B20", "", None),
    "sickle cell": ("J18.9 D57.1", "", None),
    "from a nursing home": ("J18.9", "", None),
    "urinary": ("N39.0", "", "12"),
    "reflux": ("N39.0 N13.70", "", None),
    "uncontrolled": ("E11.65", "", "14"),
    "amputation": ("M86.171 E11.9", LEG, "16"),
    "gangrene": ("E11.52", LEG, "03"),
    "accident": ("S88.111A E11.9", LEG, None),
}

STATIN = "atorvastatin"
# Fills of 2023, then days covered and days in the period, or the exclusion.
FILLS = {
    "gap": ([("01-01", STATIN, 90), ("07-01", STATIN, 90)], (180, 365)),
    "early": ([("01-01", STATIN, 90), ("02-01", "Lipitor 20 mg", 90)], (180, 365)),
    "switch": ([("01-01", STATIN, 90), ("02-01", "simvastatin", 90)], (121, 365)),
    "year ends": ([("10-01", STATIN, 30), ("12-01", STATIN, 90)], (61, 92)),
    "by ndc": ([("01-01", "00378395277", 146), ("01-02", "00378395277", 146)], (292, 365)),
    "leaves": ([("01-01", STATIN, 30), ("06-01", STATIN, 90)], (45, 166)),
    "91 days": ([("10-02", STATIN, 30), ("11-01", STATIN, 30)], (60, 91)),
    "90 days": ([("10-03", STATIN, 30), ("11-01", STATIN, 30)], "under 91 days"),
    "once": ([("01-01", STATIN, 90), ("05-01", "nystatin", 90)], "one fill"),
    "no supply": ([("01-01", STATIN, 90), ("04-01", STATIN, None)], "no days supply"),
    "new ndc": (
        [("01-01", STATIN, 90), ("04-01", STATIN, 90), ("07-01", "99999999999", 90)],
        "unknown drug",
    ),
    "short course": (
        [("01-01", STATIN, 90), ("04-01", STATIN, 90), ("07-01", "99999999999", 5)],
        (180, 365),
    ),
    "reversed": (
        [
            ("01-01", STATIN, 90),
            ("04-01", STATIN, 90),
            ("08-01", STATIN, 30),
            ("08-02", STATIN, -30),
        ],
        (180, 365),
    ),
    "insulin": (
        [("01-01", "metformin", 90), ("04-01", "metformin", 90), ("06-01", "Lantus", 30)],
        "insulin",
    ),
    "combined": (
        [("01-01", "lisinopril", 90), ("03-01", "hydrochlorothiazide-lisinopril", 90)],
        (180, 365),
    ),
}

# People with diabetes: how and when their HbA1c was recorded, and whether the gap is open.
TESTS = {
    "billed": ("charge", "2023-01-01", False),
    "overdue": ("charge", "2022-12-31", True),
    "laboratory": ("measurement", "2023-05-01", False),
    "procedure": ("procedure", "2023-05-01", False),
    "since": ("charge", "2024-01-10", True),
    "never": (None, None, True),
    "joined": (None, None, None),
}

BORN = {"child": 2010, "copd at 30": 1993, "asthma at 30": 1993, "gives birth": 1993, "old": 1947}
DIED = {"dies at home": "2023-06-10", "dies since": "2024-01-20"}
COVER = {
    "leaves": ("2021-01-01", "2023-06-15"),
    "joined": ("2023-06-01", None),
    "left since": ("2021-01-01", "2024-01-15"),
}


def random_fills():
    draw = random.Random(0)
    return {
        f"random {n}": [
            (date(2023, 1, 1) + timedelta(day), draw.choice([STATIN, "pravastatin"]), supply)
            for day in [*draw.sample(range(200), 2), *draw.choices(range(365), k=draw.randrange(8))]
            for supply in [draw.choice([7, 30, 90])]
        ]
        for n in range(100)
    }


class Records:
    def __init__(self):
        names = ["visits", "diagnoses", "surgeries", "charges", "prescriptions", "measurements"]
        self.tables = {name: [] for name in names}

    def add(self, table, patient, **row):
        self.tables[table].append({"patient_id": patient, **row})

    def stay(self, patient, name, start, diagnoses, procedures="", days=4, **columns):
        visit = f"{patient}/{name}"
        end = str(date.fromisoformat(start) + timedelta(days))
        columns = {"setting": "inpatient", "discharge_status": "home"} | columns
        self.add("visits", patient, visit_id=visit, start_date=start, end_date=end, **columns)
        for rank, code in enumerate(diagnoses.split(), 1):
            self.add("diagnoses", patient, visit_id=visit, code=code, rank=rank)
        for code in procedures.split():
            system = "icd9" if "." in code else None if code == KIDNEY else "icd10"
            self.add("surgeries", patient, visit_id=visit, code=code, system=system)

    def fill(self, patient, day, drug, supply):
        named = {"ndc" if drug.isdecimal() else "product": drug}
        self.add("prescriptions", patient, date=str(day), days_supply=supply, **named)


def add_stays(records):
    for patient, (day, diagnoses, procedures, kind, *_) in RETURNS.items():
        ward = "psychiatric" if patient == "psychiatric ward" else None
        records.stay(patient, "first", "2023-03-01", "K80.20")
        columns = {"admission_type": kind, "service_category": ward}
        records.stay(patient, "return", f"2023-{day}", diagnoses, procedures, **columns)
    records.stay("planned first", "third", "2023-03-20", "J18.9")
    for patient, (diagnoses, procedures, status, _) in EXCLUSIONS.items():
        records.stay(patient, "only", "2023-06-01", diagnoses, procedures, discharge_status=status)
    for patient, (diagnoses, procedures, _) in AVOIDABLE.items():
        records.stay(patient, "only", "2023-08-01", diagnoses, procedures)
    nursing = {"setting": "other", "service_category": "skilled nursing"}
    records.stay("from a nursing home", "home", "2023-07-01", "", days=31, **nursing)
    records.stay("december", "only", "2023-12-01", "K80.20")
    records.stay("cut short", "first", "2022-03-01", "I10")
    records.stay("cut short", "return", "2022-03-10", "M17")
    # Enough returns for 2023 to be judged by itself.
    for n in range(5):
        records.stay("frequent", n, f"2023-01-{1 + 6 * n:02}", "K80.20")
    records.stay("back since", "only", "2024-01-10", "I50.23")
    records.stay("still in", "only", "2024-02-25", "J18.9", days=9)


def add_fills_and_tests(records):
    for patient, (fills, _) in FILLS.items():
        for day, drug, supply in fills:
            records.fill(patient, f"2023-{day}", drug, supply)
    for patient, fills in random_fills().items():
        for fill in fills:
            records.fill(patient, *fill)
    for patient, (how, day, _) in (TESTS | {"old": TESTS["never"]}).items():
        records.add("diagnoses", patient, date="2023-07-01", code="E11.9")
        if how == "charge":
            records.add("charges", patient, date=day, code="83036-QW", amount=10)
        elif how == "procedure":
            records.add("surgeries", patient, date=day, code="83036", system="cpt")
        elif how:
            records.add("measurements", patient, date=day, name="Hemoglobin A1c/Total", value=7)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder, records = tmp_path_factory.mktemp("measures"), Records()
    add_stays(records)
    add_fills_and_tests(records)
    for month in range(38):
        for patient in ("well", "also well"):
            day = f"{2021 + month // 12}-{month % 12 + 1:02}-15"
            visit = {"visit_id": patient + day, "start_date": day, "setting": "outpatient"}
            records.add("visits", patient, **visit)
    tables = {
        name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in records.tables.items()
    }
    people = sorted({p for rows in tables.values() for p in rows["patient_id"]} | {*DIED, *COVER})
    write_input(
        folder / "in",
        SETTINGS,
        patients=pl.DataFrame(
            [(p, "F", f"{BORN.get(p, 1960)}-01-01", DIED.get(p)) for p in people],
            ["patient_id", "sex", "birth_date", "death_date"],
            orient="row",
        ),
        coverage=pl.DataFrame(
            [(p, *COVER.get(p, ("2021-01-01", None))) for p in people],
            ["patient_id", "start_date", "end_date"],
            orient="row",
        ),
        **tables,
    )
    wanted = "+measures +care_gaps +admission_rates +int_outcome_labels +int_worklist_news"
    return build(folder / "in", folder / "out", select=wanted)


def by_patient(db, columns, table, where):
    rows = db.rows(f"select patient_id, {columns} from {table} where {where}")
    return {patient: values if len(values) > 1 else values[0] for patient, *values in rows}


def test_a_return_is_planned_or_a_readmission_by_cms_rules(db):
    planned = by_patient(db, "is_planned", "marts.readmissions", "visit_id like '%/return'")
    counted = by_patient(db, "is_readmitted", "marts.readmissions", "visit_id like '%/first'")
    assert {p: (planned[p], counted[p]) for p in RETURNS} == {p: c[4:] for p, c in RETURNS.items()}


def test_a_readmission_is_named_with_its_day(db):
    assert db.rows(
        "select readmission_visit_id, days_to_readmission from marts.readmissions "
        "where visit_id in ('day 30/first', 'day 31/first') order by visit_id"
    ) == [("day 30/return", 30), (None, None)]


def test_a_stay_that_is_no_index_says_why_and_has_no_verdict(db):
    found = by_patient(db, "exclusion, is_readmitted", "marts.readmissions", "visit_id like '%y'")
    expected = {p: case[3] for p, case in EXCLUSIONS.items()}
    expected["december"] = "30 days not in the data"
    assert {p: found[p] for p in expected} == {
        p: [why, None if why else False] for p, why in expected.items()
    }


def test_each_stay_meets_its_indicator(db):
    found = by_patient(db, "pqi, is_avoidable", "marts.avoidable_admissions", "true")
    assert {p: found[p] for p in AVOIDABLE} == {
        p: [pqi, pqi is not None] for p, (*_, pqi) in AVOIDABLE.items()
    }
    assert found["child"] == [None, False]
    amputated = by_patient(db, "pqi", "marts.avoidable_admissions", "is_diabetic_amputation")
    assert amputated == {"amputation": "16", "gangrene": "03"}


def test_the_yearly_rates(db):
    rates = db.frame("from bi.admission_rates where year = 2023").row(0, named=True)
    # Readmitted: 7 first stays, and 4 of the frequent patient's 5.
    # The chemotherapy is no index stay, so the pneumonia after it is nobody's readmission.
    assert rates["unplanned_readmissions"] == 7 + 4
    # 13 in August, and 5 returns with pneumonia.
    assert rates["avoidable_admissions"] == 13 + 5
    assert rates["avoidable_admissions_per_1000_adults"] == pytest.approx(
        1000 * 18 / (rates["member_years"] - 1)
    )


def test_a_year_of_short_codes_is_skipped_and_never_low(db):
    assert db.rows(
        "select index_stays, unplanned_readmissions, avoidable_admissions "
        "from bi.admission_rates where year = 2022"
    ) == [(2, None, None)]
    assert db.rows(
        "select measure, year, is_computed from quality.measures "
        "where measure in ('pqi', 'readmissions') and (is_computed or reason like '%a tenth%') "
        "order by all"
    ) == [(m, year, year == 2023) for m in ("pqi", "readmissions") for year in (2022, 2023)]
    assert db.rows(
        "select year(as_of), count(label) > 0 from intermediate.int_outcome_labels "
        "where outcome = 'avoidable_admission' group by all order by all"
    ) == [(2021, False), (2022, True)]


def test_an_event_combines_and_excludes_codes(db):
    def events(outcome):
        return by_patient(
            db, "is_birth", "intermediate.int_outcome_events", f"outcome = '{outcome}'"
        )

    assert events("medical_failure").keys() == {"failure"}
    assert events("arthritic_knee").keys() == {"knee"}
    assert events("tested").keys() == {"billed", "overdue", "procedure", "since"}
    assert events("avoidable_admission").keys() & AVOIDABLE.keys() == {
        p for p, (*_, pqi) in AVOIDABLE.items() if pqi
    }
    # A birth is set apart from any kind of stay, unless births are what is asked for.
    assert events("unplanned_admission") == {"bypass": False, "gives birth": True}
    assert events("delivery") == {"gives birth": False}


def test_days_covered(db):
    found = by_patient(
        db, "days_covered, days_in_period, exclusion, pdc, is_adherent", "marts.adherence", "true"
    )
    for patient, (_, expected) in FILLS.items():
        covered, days, exclusion, pdc, is_adherent = found[patient]
        assert (exclusion or (covered, days)) == expected, patient
        assert pdc == (None if exclusion else covered / days)
        assert is_adherent == (None if exclusion else patient == "by ndc")


def test_days_covered_agree_with_counting_tablets_day_by_day(db):
    found = by_patient(db, "days_covered", "marts.adherence", "patient_id like 'random%'")
    expected = {}
    for patient, fills in random_fills().items():
        tablets, expected[patient] = {}, 0
        for day in (date(2023, 1, 1) + timedelta(n) for n in range(365)):
            for _, drug, supply in (fill for fill in fills if fill[0] == day):
                tablets[drug] = tablets.get(drug, 0) + supply
            expected[patient] += any(tablets.values())
            tablets = {drug: max(left - 1, 0) for drug, left in tablets.items()}
    assert found == expected


def test_a_gap_is_open_without_a_test_in_its_interval(db):
    found = by_patient(db, "is_open", "marts.care_gaps", "measure = 'hba1c'")
    assert {p: found[p] for p in TESTS} == {p: case[2] for p, case in TESTS.items()}
    assert not found.keys() & {"old", "well"}


def test_a_gap_that_the_data_cannot_show_is_skipped(db):
    reasons = dict(db.rows("select measure, reason from quality.measures where not is_computed"))
    assert (
        "seems to lack" in reasons["care_gap:eyes"] and "120 months" in reasons["care_gap:decade"]
    )
    assert db.rows("select distinct measure from marts.care_gaps") == [("hba1c",)]


def test_the_worklist_has_the_latest_news(db):
    def news(columns, where):
        return by_patient(db, columns, "intermediate.int_worklist_news", where)

    assert news("is_gone", "is_gone").keys() == {"dies since", "left since"}
    assert news("last_stay_date, last_stay_for, is_in_hospital", "later_stays = 1") == {
        "back since": [date(2024, 1, 10), "Heart failure (I50)", False],
        "still in": [date(2024, 2, 25), "Pneumonia, unspecified organism (J18)", True],
    }
    gaps = news("care_gaps", "care_gaps is not null")
    assert gaps["overdue"] == "HbA1c test (last 2022-12-31)" and "never" in gaps
    assert not gaps.keys() & {"since", "billed", "joined"}
    poor = news("poor_adherence", "poor_adherence is not null")
    assert poor["combined"] == "RAS antagonists (49% of days in 2023)"
    assert not poor.keys() & {"by ndc", "once", "insulin"}
