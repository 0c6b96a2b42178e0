"""Stays, shared ids and overlapping files, in the native layout. One build holds them all."""

from datetime import date

import pytest

from support import build, write_input
from wardhouse.quality.rejections import WorkingTables, rejection_results

VISITS = """
    visit_id,patient_id,start_date,end_date,setting,service_category,discharge_status
    t1,transfer,2023-01-01,2023-01-05,inpatient,,transfer
    t2,transfer,2023-01-06,2023-01-09,inpatient,,home
    g1,gap,2023-01-01,2023-01-05,inpatient,,transfer
    g2,gap,2023-01-07,2023-01-09,inpatient,,home
    s1,still,2023-12-20,2023-12-31,inpatient,,Still a patient
    a1,advice,2023-03-01,2023-03-03,inpatient,,AMA
    r1,rehab,2023-01-01,2023-01-05,inpatient,,other
    r2,rehab,2023-01-05,2023-01-19,inpatient,Rehab,home
    r3,rehab,2023-01-08,2023-01-08,inpatient,,
    n1,nursing,2023-01-01,2023-01-31,inpatient,skilled_nursing,still_in
    n2,nursing,2023-02-01,2023-02-20,inpatient,SNF,home
    n3,nursing,2023-01-10,2023-01-12,inpatient,,other
    p1,ward,2023-01-01,2023-01-03,inpatient,,transfer
    p2,ward,2023-01-03,2023-01-20,inpatient,psychiatric,home
    p3,ward,2023-01-10,2023-01-10,inpatient,,
    o1,watched,2023-01-01,2023-01-02,inpatient,observation,home
    l1,late,2022-01-10,2023-11-20,inpatient,,
    l2,late,2022-01-25,2022-01-28,inpatient,,
    l3,late,2023-05-15,2023-05-15,inpatient,,
    l4,late,2022-01-11,2022-01-11,inpatient,,
    m1,months,2023-01-10,2023-09-14,inpatient,,home
    m2,months,2023-04-01,2023-04-04,inpatient,,home
    1,first,2023-05-09,2023-05-13,inpatient,,
    1,second,2023-10-02,,outpatient,,
    bed,beds,2023-01-28,2023-02-03,inpatient,,
    k0,long,2022-01-10,2023-03-20,inpatient,,home
"""
VISITS += "\n".join(f"k{n},long,2022-{n:02}-15,2022-{n:02}-15,inpatient,," for n in range(1, 13))

# Each encounter's first visit, setting, category, length and number of visits.
ENCOUNTERS = {
    "transfer": [("t1", "inpatient", "acute", 8, 2)],
    "gap": [("g1", "inpatient", "acute", 4, 1), ("g2", "inpatient", "acute", 2, 1)],
    "still": [("s1", "inpatient", "acute", None, 1)],
    "rehab": [("r1", "inpatient", "acute", 4, 1), ("r2", "other", "rehabilitation", None, 2)],
    "nursing": [("n1", "other", "skilled nursing", None, 2), ("n3", "inpatient", "acute", 2, 1)],
    "ward": [("p1", "inpatient", "acute", 2, 1), ("p2", "inpatient", "psychiatric", 17, 2)],
    "watched": [("o1", "outpatient", "observation", None, 1)],
    "late": [
        ("l1", "inpatient", "acute", None, 2),
        ("l2", "inpatient", "acute", 3, 1),
        ("l3", "inpatient", "acute", 1, 1),
    ],
    "months": [("m1", "inpatient", "acute", None, 1), ("m2", "inpatient", "acute", 3, 1)],
    "long": [("k0", "inpatient", "acute", 434, 13)],
    "first": [("1@first", "inpatient", "acute", 4, 1)],
    "second": [("1@second", "outpatient", "outpatient", None, 1)],
}


def lines(patient, days, amount=10):
    """A line for each of these days of 2023."""
    first = date(2023, 1, 1).toordinal()
    return [f",,{patient},{date.fromordinal(first + day)},{amount}" for day in days]


BED = ",bed,,,100"
CHARGES = {
    "numbered": ["1,1,first,,9000", "1,1,second,,140", "2,1,,,5"],
    "cumulative-1": lines("cumulative", [1, 1, 2]),
    "cumulative-2": lines("cumulative", [1, 1, 2, 40]),
    "cumulative-3": lines("cumulative", [1, 1, 1, 2, 40, 70]),
    "filtered-all": lines("filtered", [1, 2, 2, 3]),
    "filtered-copy": lines("filtered", [2, 2]),
    "parts-1": lines("parts", [1, 2]),
    "parts-2": lines("parts", [3]),
    "parts-all": lines("parts", [1, 2, 3]),
    "rolling-1": lines("rolling", range(30)),
    "rolling-2": lines("rolling", range(20, 50)),
    "rolling-3": lines("rolling", range(48, 90)),
    "beds-1": [BED] * 4 + lines("beds", range(31)) + lines("beds", range(31), 20),
    "beds-2": [BED] * 3 + lines("beds", range(31, 59)),
    "corrected-1": lines("corrected", range(10)),
    "corrected-2": lines("corrected", range(9)) + lines("corrected", [9, 10], 11),
}
MARCH = ["p,2023-03-02,a,45", "p,2023-03-02,a,45", "p,2023-03-05,a,-45", "p,2023-03-06,a,45"]
FILLS = {"1": MARCH, "2": [*MARCH, "p,2023-04-01,b,-7", "p,2023-04-02,b,7"]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stays")
    people = {*ENCOUNTERS, "advice", "p", *(name.split("-")[0] for name in CHARGES)}
    patients = "patient_id,birth_date\n" + "\n".join(f"{name},1950-01-01" for name in people)
    files = write_input(folder / "in", "as_of: 2023-12-31", patients=patients, visits=VISITS)
    for table, header, parts in [
        ("charges", "charge_id,visit_id,patient_id,date,amount", CHARGES),
        ("prescriptions", "patient_id,date,substance,price", FILLS),
    ]:
        write_input(files / table, **{k: "\n".join([header, *rows]) for k, rows in parts.items()})
    return build(
        files, folder / "out", "+int_index_stays +encounters +reconciliation +rejected_rows"
    )


@pytest.mark.parametrize("patient", ENCOUNTERS)
def test_encounters(built, patient):
    found = built.rows(
        "select visit_id, setting, service_category, length_of_stay, merged_visit_count "
        "from intermediate.int_encounters where patient_id = ? order by start_date",
        patient,
    )
    assert found == ENCOUNTERS[patient]


def test_a_patient_still_in_hospital_has_a_stay_under_way(built):
    stay = "select end_date, known_date from intermediate.int_encounters where visit_id = 's1'"
    assert built.rows(stay) == [(None, date(2024, 1, 30))]


def test_index_stays(built):
    stays = built.frame(
        "select visit_id from intermediate.int_index_stays "
        "where patient_id in ('transfer', 'gap', 'still', 'advice', 'rehab', 'ward')"
    )
    assert sorted(stays["visit_id"]) == ["g2", "p2", "r1", "t1"]


def test_patients_who_share_a_visit_id_keep_their_own_bills(built):
    bills = built.rows(
        "select visit_id, amount, reason from staging.stg_charges "
        "where source_file like '%numbered%' order by source_line"
    )
    assert bills == [
        ("1@first", 9000, None),
        ("1@second", 140, None),
        (None, 5, "several patients have this visit_id, so the row needs its patient_id"),
    ]


@pytest.mark.parametrize(
    ("patient", "total"),
    [("cumulative", 60), ("filtered", 40), ("parts", 30), ("rolling", 900), ("beds", 1910)],
)
def test_a_line_sent_again_counts_once(built, patient, total):
    kept, rejected = built.rows(
        "select sum(amount) filter (status = 'kept'), count_if(status = 'rejected') "
        "from staging.stg_charges where patient_id = ?",
        patient,
    )[0]
    assert (kept, rejected) == (total, 0)


def test_files_that_partly_repeat_each_other_stop_the_build(built):
    results = rejection_results(WorkingTables(built.frame), max_share=1)
    problem = results.filter(success=False)["detail"].item()
    assert "corrected-1.csv" in problem
    assert "corrected-2.csv, line 2" in problem
    assert "overlapping_files" in problem


def test_fills_sent_again_or_reversed_do_not_count(built):
    kept = built.rows(
        "select day(event_date), price from staging.stg_prescriptions where status = 'kept' "
        "order by event_date"
    )
    assert kept == [(2, 45), (6, 45), (1, -7), (2, 7)]
