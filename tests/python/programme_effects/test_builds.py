"""Programme effects as a build publishes them."""

from datetime import date

import polars as pl
import pytest
from pytest import approx

from planted_meps import plant_in_meps
from support import build, public_data, write_input
from wardhouse.demo.programme import EFFECT


def effects(db, programme=None):
    rows = db.frame("from ml.programme_effects").to_dicts()
    return {row["outcome"]: row for row in rows if programme in (None, row["programme"])}


def test_the_demo_s_planted_effect_is_found(demo):
    found = effects(demo)
    admission, emergency = found["admission"], found["emergency"]
    assert admission["relative_low"] < -EFFECT < admission["relative_high"] < 0
    assert admission["naive_change"] < admission["low"]
    assert emergency["low"] < 0 < emergency["high"]
    assert found["cost"]["high"] < 0
    for row in found.values():
        assert row["year_before_low"] < 0 < row["year_before_high"]
    ends = demo.rows("select -effect_high, -effect_low from scores.programme")
    assert ends == [approx((admission["relative_low"], admission["relative_high"]))]


def test_every_enrolment_is_accounted_for(demo, population):
    counts = dict(demo.rows("select reason, enrolments from ml.programme_attrition"))
    assert sum(counts.values()) == population.tables["enrolments"].height
    assert counts["analysed"] == effects(demo)["cost"]["enrolled"]


def test_the_course_adds_up_to_the_years_before_and_after(demo):
    cost = effects(demo)["cost"]
    course = demo.frame("from ml.programme_course where outcome = 'cost' order by quarter")
    years = course["enrolled_mean"].to_numpy().reshape(2, 4).sum(axis=1)
    # Not exactly, since the few who joined or left weigh less in some quarters.
    assert years == approx([cost["mean_before"], cost["mean_after"]], rel=0.03)


@pytest.mark.slow
def test_who_is_followed_and_from_when(tmp_path):
    names = ["plain", "stay", "dies", "leaves", "later", "never", "new", "gone", "recent", "dead"]
    # Enough for people to be drawn. The first is enrolled at a clinic.
    others = [f"other{number}" for number in range(100)]
    names += others
    deaths = {"dies": "2023-09-30", "dead": "2023-02-01"}
    cover = {"leaves": ("2021-01-01", "2023-09-30"), "new": ("2023-03-01", "")}
    cover["gone"] = "2021-01-01", "2023-01-31"
    tables = {
        "patients": "patient_id,birth_date,death_date\nalias,1950-01-01,\n"
        + "\n".join(f"{name},1950-01-01,{deaths.get(name, '')}" for name in names),
        "patient_merges": "patient_id,duplicate_id\nplain,alias",
        "coverage": "patient_id,start_date,end_date\n"
        + "\n".join(",".join((name, *cover.get(name, ("2021-01-01", "")))) for name in names),
        "visits": """
            visit_id,patient_id,start_date,end_date,setting
            1,stay,2023-04-01,2023-04-05,inpatient
            2,later,2023-10-01,2023-10-01,emergency
            3,later,2023-11-01,2023-11-01,emergency
            4,plain,2024-03-31,2024-03-31,emergency
            5,plain,2024-04-01,2024-04-01,emergency
            6,other0,2023-04-01,2023-04-01,outpatient
        """,
        "charges": """
            patient_id,date,amount
            plain,2022-03-31,50
            plain,2023-03-31,1
            plain,2023-04-01,20
            leaves,2023-10-01,70
        """,
        "enrolments": """
            patient_id,start_date,programme
            alias,2023-04-01,Heart
            plain,2023-04-01,heart
            plain,2023-06-01,heart
            stay,2023-04-01,heart
            dies,2023-04-01,heart
            leaves,2023-04-01,heart
            later,2023-10-01,heart
            new,2023-04-01,heart
            gone,2023-04-01,heart
            dead,2023-04-01,heart
            recent,2024-04-01,heart
            nobody,2023-04-01,heart
        """.rstrip()
        + "".join(f"\n{name},2023-04-01,heart" for name in others),
    }
    settings = "as_of: 2024-12-31\ndata_start: 2021-01-01"
    folder = write_input(tmp_path / "in", settings, **tables)
    db = build(folder, tmp_path / "out", select="+programme_follow_up")

    statuses = dict(db.rows("select status, count(*) from staging.stg_enrolments group by all"))
    assert statuses == {"kept": 110, "duplicate": 1, "rejected": 1}
    left_out = "select patient_id, left_out from intermediate.int_programme_starts"
    assert dict(db.rows(f"{left_out} where left_out is not null")) == {
        "plain": "enrolled before",
        "new": "under 3 months of history",
        "gone": "not covered at the start",
        "dead": "died before the follow-up began",
        "recent": "the 12 months are not over",
    }
    eve = date(2023, 3, 31)
    cohort = db.frame("from intermediate.int_programme_cohort")
    assert dict(cohort.filter("is_enrolled").select("patient_id", "as_of").rows()) == {
        **dict.fromkeys(["plain", "dies", "leaves", *others], eve),
        "other0": date(2023, 4, 1),
        "stay": date(2023, 4, 5),
        "later": date(2023, 10, 1),
    }
    compared = cohort.filter(~pl.col("is_enrolled"))
    assert set(compared.filter(as_of=eve)["patient_id"]) == {"later", "never", "recent"}
    assert set(compared["patient_id"]) == {"later", "never", "recent"}

    followed = db.frame("from intermediate.programme_follow_up").filter(as_of=eve)
    assert sorted(
        followed.drop_nulls("outcome")
        .select("patient_id", "outcome", "quarter", "amount", "once_enrolled")
        .rows()
    ) == [
        ("later", "emergency", 3, 2, 1),
        ("plain", "cost", -1, 1, 0),
        ("plain", "cost", 1, 20, 0),
        ("plain", "emergency", 4, 1, 0),
    ]
    seen = {
        row[0]: row[1:] for row in followed.select("patient_id", "follow_up", "has_died").rows()
    }
    assert seen["dies"] == (1, True)
    assert seen["leaves"] == (0.5, False)


@pytest.mark.slow
def test_on_meps_a_placebo_shows_nothing_and_a_saving_is_found(tmp_path):
    truth = plant_in_meps(public_data("meps"), tmp_path / "in")
    only = "outcomes: {admission: false, readmission: false}\ncosts: false\npatient_cost: false"
    db = build(write_input(tmp_path / "in", only), tmp_path / "out", select="+programme_effects")
    placebo, saving = effects(db, "placebo"), effects(db, "saving")
    assert placebo["cost"]["naive_change"] < placebo["cost"]["low"]
    for row in placebo.values():
        assert row["low"] < 0 < row["high"]
    assert saving["cost"]["low"] < truth < saving["cost"]["high"] < 0
