"""Next year's cost, on members whose true mean is known."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from pytest import approx

from simulated_members import CONDITION, simulate, tables_of
from wardhouse.evaluation.amounts import cumming_measure
from wardhouse.learners.amount_blend import Calibration
from wardhouse.settings import Settings
from wardhouse.tasks.patient_cost.assessment import MODEL, metrics, predictive_ratios
from wardhouse.tasks.patient_cost.task import PatientCostTask
from wardhouse.tasks.patient_cost.trend import Trend

RISE = 0.12


def task_of(members, **settings):
    config = Settings.model_validate({"patient_cost": settings})
    (task,) = PatientCostTask.each(config, *tables_of(members))
    return task


def scored(members, stored, **settings):
    scores = pl.concat(task_of(members, **settings).score(stored))
    return scores.join(members, on=["patient_id", "as_of"]).sort("patient_id")


def over_truth(scores):
    return scores["expected_cost"].sum() / scores["truth"].sum()


@pytest.fixture(scope="module")
def members():
    return simulate(12_000, RISE, years=4)


@pytest.fixture(scope="module")
def trained(members):
    return task_of(members).train()


@pytest.fixture(scope="module")
def scores(members, trained):
    """With the true trend for the year ahead, so that the error of its estimate is tested apart."""
    return scored(members, trained.stored, trend=RISE)


def test_sums_are_unbiased_overall_and_by_tenth(scores):
    assert scores.height == 12_000
    assert over_truth(scores) == approx(1, abs=0.03)
    tenths = scores.sort("expected_cost").iter_slices(1200)
    assert [over_truth(tenth) for tenth in tenths] == approx([1] * 10, abs=0.05)


def test_rising_prices_are_found_and_carried_forward(members, trained):
    assert trained.findings["trend"] == approx(RISE, abs=0.025)
    # One population's total has a standard error of 2%. The next test averages that away.
    assert over_truth(scored(members, trained.stored)) == approx(1, abs=0.05)


@pytest.mark.parametrize("rise", [0.0, 0.06, RISE])
def test_next_years_level_is_right_on_average(rise):
    ends, ratios = [date(2021 + n, 12, 31) for n in range(4)], []
    for noise in np.random.default_rng(0).normal(0, 0.02, (100, 4)):
        seen = (1 + rise) ** np.arange(-3, 1) * np.exp(noise)
        levels = pl.DataFrame({"year_end": ends, "cost_level": seen, "relative_error": 0.02})
        trend = Trend.fit(levels)
        learnt = np.mean(seen[1:] / trend.level(trend.years[1:]))
        ratios.append(learnt * trend.level(trend.years[-1] + 1) / (1 + rise))
    assert np.mean(ratios) == approx(1, abs=0.02)


def test_those_who_may_leave_are_expected_to_cost_that_much_less(scores):
    # Priced for a whole year, they would come to 1.33.
    assert over_truth(scores.filter(pl.col("age") < 40)) == approx(1, abs=0.05)


def test_intervals_hold_nine_costs_in_ten_though_a_fifth_are_0(scores):
    is_inside = pl.col("outcome").is_between("cost_low", "cost_high")
    assert scores.select(is_inside.mean()).item() == approx(0.9, abs=0.012)
    for fifth in scores.sort("expected_cost").iter_slices(2400):
        assert fifth.select(is_inside.mean()).item() == approx(0.9, abs=0.025)
    assert scores.select(pl.col("expected_cost").is_between("cost_low", "cost_high").all()).item()


def test_the_condition_is_given_as_a_reason(scores):
    names = scores.filter("is_ill")["factors"].list.eval(pl.element().struct.field("name"))
    assert names.list.contains(CONDITION).mean() > 0.95


def test_the_test_year_is_forecast_and_beats_the_baseline(trained):
    found = {(row["model"] == MODEL, row["metric"]): row["value"] for row in trained.metrics}
    assert found[True, "rows"] == 12_000
    assert found[True, "observed_expected"] == approx(1, abs=0.05)
    assert found[True, "r2_capped"] > found[False, "r2_capped"] + 0.05
    assert not trained.warnings


def test_a_stored_model_scores_alike_and_is_validated_only_on_new_people(members, trained, scores):
    stored = PatientCostTask.load(PatientCostTask.dump(trained.stored))
    assert scored(members, stored, trend=RISE)["expected_cost"].equals(scores["expected_cost"])
    assert not task_of(members).reuse(stored).metrics
    others = simulate(3000, RISE, seed=1)
    (whole, *_) = task_of(others).reuse(stored).findings["ratios"]
    assert (whole["split"], whole["patients"]) == ("external", 6000)
    assert whole["low"] < 1 < whole["high"]
    dearer = task_of(others.with_columns(pl.col("label") * 2)).reuse(stored)
    assert "times the actual one" in dearer.warnings[0]


def test_a_stored_model_follows_the_trend_into_later_years(trained):
    later = simulate(2000, years=1, seed=1).with_columns(
        pl.col("prior_cost", "truth") * (1 + RISE),
        as_of=date(2025, 12, 31),
        year_end=date(2025, 12, 31),
    )
    assert over_truth(scored(later, trained.stored, trend="12%")) == approx(1 + RISE, rel=0.03)


def test_a_stored_model_is_not_used_without_what_it_leans_on(trained):
    bare = simulate(2000, seed=1).with_columns(is_ill=False, prior_cost=0.0)
    result = task_of(bare).reuse(trained.stored)
    assert (result.status, CONDITION in result.message) == ("skipped", True)


def test_more_coding_with_no_more_cost_does_not_raise_the_total():
    members = simulate(8000)
    is_newly_coded = pl.col("is_scored") & (pl.int_range(pl.len()) % 10 == 0)
    members = members.with_columns(is_ill=pl.col("is_ill") | is_newly_coded)
    stored = task_of(members, trend=0).train().stored
    assert stored.model.factor < 0.9
    assert over_truth(scored(members, stored, trend=0)) == approx(1, abs=0.04)


@pytest.mark.parametrize(
    ("people", "years", "reason"), [(500, 1, "two years of data"), (150, 3, "200 patients")]
)
def test_too_little_data_is_skipped_with_its_reason(people, years, reason):
    result = task_of(simulate(people, years=years)).train()
    assert (result.status, reason in result.message) == ("skipped", True)


def test_the_smallest_data_with_unknown_ages_and_refunds_is_scored():
    row = pl.int_range(pl.len())
    members = simulate(300, years=2).with_columns(
        pl.when(row % 20 > 0).then(pl.col("age", "sex", "is_female")),
        label=pl.col("label") - 500 * (row % 50 == 1),
    )
    scores = scored(members, task_of(members).train().stored)
    assert scores["expected_cost"].min() > 0
    assert over_truth(scores) == approx(1, abs=0.2)


@pytest.mark.parametrize(
    ("levels", "error", "low", "high"),
    [
        ([1, 1.3, 1.69, 2.197], 0.005, 0.28, 0.3),
        ([1, 1, 1, 1, 1], 0.005, 0, 0.01),
        # One step among level years is mostly not expected again; nor is noise.
        ([1, 1, 1, 1, 1.2], 0.005, 0, 0.05),
        ([1, 1.3], 0.3, 0.02, 0.05),
    ],
)
def test_a_trend_is_believed_as_far_as_the_years_show_it(levels, error, low, high):
    ends = [date(2020 + n, 12, 31) for n in range(len(levels))]
    table = pl.DataFrame(
        {"year_end": ends, "cost_level": levels, "relative_error": error}, strict=False
    )
    assert low < Trend.fit(table).yearly_rise < high


def test_a_score_that_says_nothing_is_calibrated_to_the_mean():
    random = np.random.default_rng(0)
    y, score = random.gamma(2, 500, 20_000), random.normal(1000, 300, 20_000)
    assert Calibration.fit(score, y).mean(score).std() < 30
    assert Calibration.fit(np.full(y.size, 7.0), y).mean(score) == approx(y.mean())


def test_measures_match_their_definitions():
    y, expected = np.array([0.0, 100, 200, 900]), np.array([100.0, 100, 300, 600])
    assert cumming_measure(y, expected, np.ones((1, 4))) == approx(1 - 500 / 1200)
    rows = simulate(4, years=1).with_columns(
        label=y, expected_cost=expected, cost_low=expected / 2, cost_high=expected * 2
    )
    found = {row["metric"]: row["value"] for row in metrics(rows, "test", cap=500)}
    assert found["r2_capped"] == approx(1 - 20_000 / 140_000)
    assert found["coverage"] == 0.75
    assert predictive_ratios(rows, "test")[0]["predictive_ratio"] == approx(1100 / 1200)


def test_the_demo_scores_everyone_covered_and_names_its_reasons(demo):
    scores = demo.frame("from scores.patient_cost order by expected_cost desc")
    covered = demo.value("select count(*) from scores.patient_risk where outcome = 'admission'")
    assert scores.height >= covered > 0
    assert scores["relative_risk"].mean() == approx(1)
    assert scores["reasons"].head(50).str.contains(r"\d{4}-\d\d-\d\d").mean() >= 0.9
    ratio = demo.value("select predictive_ratio from ml.predictive_ratios where dimension = 'all'")
    assert ratio == approx(1, abs=0.1)
