"""The `averaging` learner, alone and as the demo's diabetes model."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn.utils.estimator_checks import check_estimator

from wardhouse.learners.averaged import Averaged
from wardhouse.storage import artifacts
from wardhouse.tasks.stored_learners import LEARNER_PARTS


@pytest.fixture(scope="module")
def planted():
    """Age, sex, two measurements that matter, one that does not, a code that does, and noise."""
    rng = np.random.default_rng(0)
    rows = 6000
    levels = rng.normal(size=(rows, 5))
    levels[:, 1] = levels[:, 1] > 0
    is_measured = rng.random((rows, 5)) < [1, 1, 0.5, 0.7, 0.5]
    codes = rng.random((rows, 200)) < 0.05
    seen = np.where(is_measured, levels, 0)
    log_odds = -2 + seen @ [0.4, 0, 0.8, 0.5, 0] + 0.6 * is_measured[:, 2] + 1.2 * codes[:, 7]
    X = np.hstack([np.where(is_measured, 50 + 9 * levels, np.nan), np.where(codes, 1, np.nan)])
    y = rng.random(rows) < expit(log_odds)
    return X, y, log_odds, Averaged(age_and_sex=(0, 1), measurements=(2, 3, 4)).fit(X, y)


def test_it_finds_the_features_and_risks_despite_missing_values(planted):
    X, y, log_odds, model = planted
    used = set(np.flatnonzero(np.abs(model.contributions(X)).sum(axis=0)))
    assert {0, 1, 2, 3, 12} <= used and len(used) <= 6
    true_columns = np.hstack([np.nan_to_num(X[:, [0, 1, 2, 3, 12]]), np.isnan(X[:, [2, 3]])])
    told = sm.Logit(y, sm.add_constant(true_columns)).fit(disp=False).fittedvalues
    error = np.abs(model.decision_function(X) - log_odds).mean()
    assert error < 1.25 * np.abs(told - log_odds).mean()


def test_contributions_add_up_and_storing_changes_nothing(planted):
    X, _, _, model = planted
    log_odds = model.decision_function(X)
    np.testing.assert_allclose(model.contributions(X).sum(axis=1), log_odds - log_odds.mean())
    loaded = artifacts.load(artifacts.dump(model, LEARNER_PARTS), LEARNER_PARTS)
    np.testing.assert_array_equal(loaded.decision_function(X), log_odds)


def test_with_no_usable_feature_everyone_gets_the_weighted_rate():
    model = Averaged().fit(np.ones((40, 2)), np.arange(40) < 10, np.arange(40) % 20)
    assert model.predict_proba(np.ones((1, 2)))[0, 1] == pytest.approx(45 / 380)


@pytest.mark.filterwarnings("ignore")
def test_it_follows_scikit_learns_protocol():
    reason = "The design's caps and scales are unweighted."
    unequal = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]
    check_estimator(Averaged(), expected_failed_checks=dict.fromkeys(unequal, reason))


def test_the_demos_scores_recover_its_planted_diabetes_risks(demo, population):
    assert demo.value(
        "select count(*) from ml.metrics where task = 'diabetes' and model = 'averaging'"
    )
    scores = demo.frame("from scores.patient_risk where outcome = 'diabetes'")
    truth = population.truth["risk"].filter(year=2024).rename({"diabetes_probability": "true"})
    both = scores.join(truth, on="patient_id")
    assert both["true"].count() == scores.height

    # A third of them have no glucose reading, so no model can rank them all.
    assert both.select(pl.corr("probability", "true", method="spearman")).item() > 0.7
    assert both["probability"].mean() == pytest.approx(both["true"].mean(), rel=0.15)
    fifth = (pl.col("probability").rank("ordinal") - 1) * 5 // pl.len()
    fifths = both.group_by(fifth=fifth).agg(pl.mean("probability", "true")).sort("fifth")
    assert fifths["true"].is_sorted() and fifths["true"][-1] > 6 * fifths["true"][0]
    np.testing.assert_allclose(fifths["probability"], fifths["true"], rtol=0.25, atol=0.003)

    reasons = " ".join(map(str, scores["reasons"].drop_nulls())).lower()
    assert "glucose" in reasons and "bmi" in reasons
