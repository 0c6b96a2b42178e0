"""Whole builds: a user's own definitions, stored models, and real data."""

from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from support import build, public_data
from wardhouse.demo import generate

pytestmark = pytest.mark.slow

OWN = """
outcomes: {admission: false, readmission: false}
attributes: {visits: [ward, payment], charges: [markup]}
costs:
  diseases:
    stented: {diagnoses: [I21, I25], surgeries: ["027"]}
    heart: [I2, I5]
  categories: {bed: [Nursing]}
  factor_groups: {visits.payment: none}
"""


def test_own_definitions_travel_with_the_stored_model(tmp_path):
    population = generate(3000, seed=2, years=3, dirty=False)
    tables = population.tables
    tables["visits"] = tables["visits"].with_columns(ward="w" + pl.col("facility_id"), payment=1)
    tables["charges"] = tables["charges"].with_columns(markup="amount")
    population.write(tmp_path / "in")
    (tmp_path / "own.yml").write_text(OWN + "as_of: 2023-12-31")
    first = build(tmp_path / "in", tmp_path / "first", config=tmp_path / "own.yml")
    attributes = (
        "select distinct factor, factor_group from marts.stay_factors where factor like '%.%'"
    )
    assert first.rows(attributes) == [("visits.ward", "hospital")]

    (tmp_path / "later.yml").write_text("attributes: {visits: [ward]}")
    second = build(
        tmp_path / "in", tmp_path / "out", config=tmp_path / "later.yml", models=first.path
    )
    assert second.rows("select status from ml.tasks where task = 'stay_cost'") == [("stored",)]
    stored = "select artifact, settings, last_as_of from ml.models where task = 'stay_cost'"
    assert second.rows(stored) == first.rows(stored)
    assert first.rows(stored)[0][2] <= date(2023, 12, 31)
    old = "select * exclude (disease_group, q_value) from scores.stay_costs where year < 2024"
    old += " order by 1"
    assert_frame_equal(second.frame(old), first.frame(old), check_exact=True)
    assert {"stented", "heart"} <= set(second.frame("from scores.stay_costs")["disease"])
    measured = dict(
        second.rows("select metric, value from ml.metrics where model = 'ridge_xgboost'")
    )
    assert measured["rows"] == second.value(
        "select count(*) from scores.stay_costs where year = 2024"
    )
    assert measured["r2_log"] > 0.85


def test_hip_replacements_are_predicted_and_covered_at_each_severity(tmp_path):
    db = build(public_data("sparcs_hip"), tmp_path)
    assert (
        db.value("select value from ml.metrics where model = 'ridge_xgboost' and metric = 'r2_log'")
        > 0.81
    )
    coverage = db.frame("""
        select avg((actual_cost between cost_low and cost_high)::int) as coverage
        from scores.stay_costs inner join marts.stay_factors using (visit_id)
        where factor = 'visits.severity'
        group by rollup (level)
        having count(*) >= 1000
    """)["coverage"]
    assert coverage.len() == 4 and coverage.is_between(0.88, 0.92).all()
    small = db.frame("""
        select actual_cost between cost_low and cost_high as is_covered
        from scores.stay_costs
        qualify count(*) over (partition by facility_id) < 20
    """)["is_covered"]
    assert 0.87 < small.mean() < 0.93
    assert db.value("select count(drugs_share) from marts.stays") == 0
    region = "select distinct factor_group from marts.stay_factors where factor = 'visits.region'"
    assert db.value(region) == "hospital"
