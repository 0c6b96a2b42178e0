"""Limits, warnings and drift, on rows whose right answer is known."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest

from risk.synthetic_examples import FEATURES, draw
from wardhouse.evaluation.metrics import exact_limits
from wardhouse.learners.base import recorded_entries
from wardhouse.learners.examples import Examples
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.features import Feature
from wardhouse.tasks.risk.assessment import Holdout, Prediction, overall_metrics, subgroup_metrics
from wardhouse.tasks.risk.cautions import auc_warnings, groups_over_limit
from wardhouse.tasks.risk.monitoring import Reference
from wardhouse.tasks.risk.training import Trainer, choose_alike_test_rows


def holdout(label, flagged, age=50):
    rows = draw(0, label.size)[0].rows.with_columns(
        label=label, label_non_birth=label, age=age, sex=pl.lit("female")
    )
    probability = np.linspace(0.9, 0.1, label.size)
    prediction = Prediction(probability, flagged, probability, np.arange(label.size) < 50)
    return Holdout("test", rows, {"model": prediction}, 0.05)


@pytest.mark.parametrize("count", [0, 1, 9, 66])
def test_exact_limits_are_scipys(count):
    assert exact_limits(count / 66, np.ones(66)) == pytest.approx(
        binomtest(count, 66).proportion_ci(method="exact")
    )


def test_none_missed_of_66_may_be_5_percent_and_the_list_is_measured():
    place = np.arange(1000)
    label = (place % 5 == 0) & (place < 330)
    found = {row["metric"]: row for row in overall_metrics(holdout(label, place < 500))}
    missed = found["missed_share"]
    assert (missed["value"], missed["low"]) == (0, 0)
    assert missed["high"] == pytest.approx(1 - 0.025 ** (1 / 66))
    listed = [found[f"listed_{name}"]["value"] for name in ("share", "precision", "caught_share")]
    assert listed == pytest.approx([0.05, 10 / 50, 10 / 66])


def test_a_group_whose_misses_exceed_the_limit_is_named():
    place = np.arange(4000)
    age = np.where(place < 1000, 10, 50)
    rows = list(subgroup_metrics(holdout(place % 10 == 0, place >= 130, age), "sex", "age"))
    assert groups_over_limit(rows, 0.05, "low") == "age 0-17 (13.0%)"
    assert groups_over_limit(rows, 0.1, "low") == ""


@pytest.mark.parametrize("leaks", [False, True])
def test_an_auc_too_good_to_be_true_names_the_leak(leaks):
    examples = draw(0, 1500)[0]
    if leaks:
        is_coded = examples.X[:, [7]].toarray().ravel() > 0
        rows = examples.rows.with_columns(label=is_coded, label_non_birth=is_coded)
        examples = Examples(rows, examples.X)
    stored, scores = Trainer(FEATURES, RiskSettings(learner="logistic"), 1).fit(examples)
    warnings = list(auc_warnings(list(overall_metrics(scores)), stored))
    assert ["too good" in said and "icd10:A03" in said for said in warnings] == [True] * leaks


BMI = [Feature("measurement", "bmi")]


def weighed(seed, months, mean=27, yearly=0.3):
    """Each year of history is another chance of having been weighed."""
    random = np.random.default_rng(seed)
    months = np.resize(months, 6000)
    is_recorded = random.random(months.size) < 1 - (1 - yearly) ** (months / 12)
    values = np.where(is_recorded, random.normal(mean, 4, months.size), np.nan)
    return Examples(pl.DataFrame({"history_months": months}), recorded_entries(values[:, None]))


def drift(training, latest):
    model = SimpleNamespace(contributions=lambda X: np.ones(X.shape))
    reference = Reference.of(model, training, BMI, pl.Series([True]))
    return list(reference.feature_drift(latest, BMI))


def test_a_longer_history_is_not_drift_and_a_missing_value_is_not_zero():
    (row,) = drift(weighed(0, [12, 12, 12, 12, 36]), weighed(1, [36]))
    assert not row["is_drift"]
    assert (row["before"], row["now"]) == pytest.approx((27, 27), abs=0.4)
    assert (row["recorded_before"], row["recorded_now"]) == pytest.approx((0.657, 0.657), abs=0.04)


@pytest.mark.parametrize("change", [{"mean": 31}, {"yearly": 0.1}])
def test_a_real_change_at_the_same_history_is_drift(change):
    (row,) = drift(weighed(0, [12, 24, 36]), weighed(1, [36], **change))
    assert row["is_drift"]


def test_a_feature_with_nothing_alike_to_compare_is_not_judged():
    assert drift(weighed(0, [12]), weighed(1, [24])) == []


@pytest.mark.parametrize(("months", "beyond"), [([24], 1), ([12], 0), ([3, 12, 24], 0)])
def test_more_history_than_was_learnt_from_is_noticed(months, beyond):
    model = SimpleNamespace(contributions=lambda X: np.ones(X.shape))
    reference = Reference.of(model, weighed(0, [12]), BMI, pl.Series([True]))
    assert reference.importance_beyond_training(weighed(1, months), BMI) == beyond


@pytest.mark.parametrize(("years", "share"), [((2020, 2021), 1 / 5), ((2020, 2021, 2022), 1 / 3)])
def test_a_first_year_without_history_is_not_all_that_a_tested_model_learns_from(years, share):
    rows = draw(0, 1000, years)[0].rows.with_columns(
        history_months=6 + 12 * (pl.col("as_of").dt.year() - 2020)
    )
    is_training, is_test, _ = choose_alike_test_rows(rows)
    assert is_test.mean() == pytest.approx(share)
    assert rows.filter(is_training)["history_months"].max() >= 12
