"""Learners, cross-fitting and evaluation on amounts whose true mean is known."""

from hashlib import md5

import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.utils.estimator_checks import check_estimator

from wardhouse.evaluation.amounts import measure_amounts
from wardhouse.learners.base import recorded_entries
from wardhouse.learners.catalogue import AMOUNT_LEARNERS, make_learner
from wardhouse.learners.cross_fitting import blend, cross_fit
from wardhouse.learners.examples import Examples, assign_folds
from wardhouse.storage import artifacts
from wardhouse.tasks.stored_learners import LEARNER_PARTS

PEOPLE = 3000


@pytest.fixture(scope="module")
def costs():
    random = np.random.default_rng(0)
    X = random.normal(size=(2 * PEOPLE, 5))
    mean = 1000 * np.exp(0.5 * X[:, 0] - 0.3 * X[:, 1])
    label = random.gamma(4, mean / 4) * (random.random(mean.size) < 0.8) / 0.8
    keys = [md5(bytes(n % PEOPLE)).hexdigest() for n in range(mean.size)]
    rows = pl.DataFrame({"person_key": keys, "label": label, "weight": 1.0})
    return Examples(rows, recorded_entries(X)), mean


def test_cross_fitted_amounts_find_the_true_mean(costs):
    examples, mean = costs
    fits = cross_fit(examples, ["ridge", "tweedie"], lambda name: make_learner(name, {}))
    predicted = blend({"ridge": 0.5, "tweedie": 0.5}, fits.held_out)
    # The mean is curved, so the best straight line explains only part of it.
    X = examples.X.toarray()
    straight = LinearRegression().fit(X, mean).score(X, mean)
    assert r2_score(mean, fits.held_out["ridge"]) == pytest.approx(straight, abs=0.02)
    assert r2_score(mean, predicted) > straight + 0.03
    assert predicted.sum() == pytest.approx(examples.y.sum(), rel=0.02)


def test_folds_keep_a_person_whole_and_share_the_money_evenly(costs):
    fold = assign_folds(costs[0].rows, 4)
    assert np.array_equal(fold[:PEOPLE], fold[PEOPLE:])
    totals = np.bincount(fold, costs[0].y)
    assert totals.max() / totals.min() < 1.02


def test_a_sample_keeps_the_highest_amounts_and_the_mean(costs, monkeypatch):
    monkeypatch.setattr("wardhouse.learners.examples.MAX_FIT_ROWS", 2000)
    examples = costs[0]
    sample = examples.sample(np.ones(2 * PEOPLE, bool), seed=0)
    assert (sample.y.size, sample.y.max()) == (2000, examples.y.max())
    assert np.average(sample.y, weights=sample.weight) == pytest.approx(examples.y.mean(), rel=0.04)


@pytest.mark.parametrize("name", AMOUNT_LEARNERS)
def test_a_stored_learners_contributions_add_up_to_the_amount(costs, name):
    X, y = costs[0].X[:500], costs[0].y[:500]
    learner = make_learner(name, {}).fit(X, y)
    learner = artifacts.load(artifacts.dump(learner, LEARNER_PARTS), LEARNER_PARTS)
    assert np.ptp(learner.predict(X) - learner.contributions(X, exact=True).sum(axis=1)) < 0.1


@pytest.mark.parametrize("name", ["ridge", pytest.param("tweedie", marks=pytest.mark.slow)])
def test_scikit_learn_protocol(name):
    excused = dict.fromkeys(
        [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")],
        "Caps, scales and subsamples count rows, so a weight of 2 is not a repeated row.",
    )
    check_estimator(AMOUNT_LEARNERS[name](), expected_failed_checks=excused, on_skip=None)


def test_metrics_agree_with_scikit_learn(costs):
    y, mean = costs[0].y, costs[1]
    weight = np.random.default_rng(1).random(y.size)
    found = measure_amounts(y, mean, weight[None])
    assert found["r2"][0] == pytest.approx(r2_score(y, mean, sample_weight=weight))
    error = mean_absolute_error(y, mean, sample_weight=weight)
    assert found["mean_absolute_error"][0] == pytest.approx(error)
