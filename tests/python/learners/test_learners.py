"""The learners against scikit-learn's protocol, statsmodels and their own definitions."""

from itertools import islice

import numpy as np
import pytest
import statsmodels.api as sm
from pydantic import ValidationError
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.utils.estimator_checks import check_estimator

from wardhouse.learners.catalogue import LEARNERS
from wardhouse.learners.cloglog import ComplementaryLogLog
from wardhouse.learners.lasso import Lasso
from wardhouse.learners.linear import Logistic
from wardhouse.learners.network import Network
from wardhouse.settings.risk import RiskSettings
from wardhouse.storage import artifacts
from wardhouse.tasks.stored_learners import LEARNER_PARTS

QUICK = ["logistic", "cloglog", "lasso", "forest"]
NEW = ["cloglog", "lasso", "network"]


@pytest.fixture(scope="module")
def sample():
    """Two features matter, the second often unrecorded; four are noise."""
    random = np.random.default_rng(0)
    X = random.normal(size=(1500, 6))
    y = random.random(1500) < expit(-1.5 + X[:, 0] - 0.8 * X[:, 1])
    X[random.random(1500) < 0.3, 1] = np.nan
    return X, y.astype(int), random.uniform(0.5, 2, 1500)


def design_of(learner, X):
    return learner.design_.transform(learner._checked(X)).toarray()


@pytest.mark.parametrize(
    "name",
    [*(pytest.param(name, marks=pytest.mark.slow) for name in ("xgboost", "network")), *QUICK],
)
def test_scikit_learn_protocol(name):
    # scikit-learn excuses its own subsampled ensembles from these two.
    excused = dict.fromkeys(
        [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")],
        "Caps, scales, subsamples and batches count rows, so a weight of 2 is not a repeated row.",
    )
    check_estimator(LEARNERS[name](), expected_failed_checks=excused, on_skip=None)


@pytest.mark.parametrize(
    ("kind", "link"),
    [(Logistic, sm.families.links.Logit), (ComplementaryLogLog, sm.families.links.CLogLog)],
)
def test_glms_match_statsmodels(sample, kind, link):
    X, y, weight = sample
    ours = kind(ridge=0, tol=1e-9).fit(X, y, weight)
    design = sm.add_constant(design_of(ours, X))
    theirs = sm.GLM(y, design, sm.families.Binomial(link()), freq_weights=weight).fit(tol=1e-12)
    assert [ours.intercept_, *ours.coef_] == pytest.approx(theirs.params, abs=1e-5)
    assert ours.predict_proba(X)[:, 1] == pytest.approx(theirs.fittedvalues, abs=1e-5)


def test_the_cloglog_ridge_is_a_normal_prior(sample):
    X, y, _ = sample
    ours = ComplementaryLogLog(ridge=30, tol=1e-9).fit(X, y)
    family = sm.families.Binomial(sm.families.links.CLogLog())
    score = sm.GLM(y, sm.add_constant(design_of(ours, X)), family).score(
        np.append(ours.intercept_, ours.coef_)
    )
    assert score == pytest.approx([0, *(30 * ours.coef_)], abs=1e-3)


@pytest.mark.parametrize("penalty", [0.001, 0.03])
def test_the_lasso_matches_statsmodels(sample, penalty):
    X, y, _ = sample
    ours = Lasso(penalty, tol=1e-9).fit(X, y)
    design = design_of(ours, X)
    theirs = sm.Logit(y, sm.add_constant(design)).fit_regularized(
        alpha=np.append(0, penalty * y.size * design.std(axis=0)), acc=1e-12, disp=0
    )
    assert [ours.intercept_, *ours.coef_] == pytest.approx(theirs.params, abs=1e-4)


def test_the_lasso_drops_noise_and_a_warm_start_ends_in_the_same_place(sample):
    X, y, weight = sample
    warm = Lasso(100, tol=1e-8, warm_start=True).fit(X, y, weight)
    assert warm.predict_proba(X)[:, 1] == pytest.approx(np.average(y, weights=weight))
    warm.set_params(penalty=0.001).fit(X, y, weight).set_params(penalty=0.03).fit(X, y, weight)
    assert np.flatnonzero(warm.feature_weights()).tolist() == [0, 1]
    assert warm.coef_ == pytest.approx(Lasso(0.03, tol=1e-8).fit(X, y, weight).coef_, abs=1e-5)


def test_the_network_learns_what_no_line_can():
    X = np.random.default_rng(0).normal(size=(1500, 2))
    y = X[:, 0] * X[:, 1] > 0
    network = Network([16, 8], l2=1e-5, learning_rate=0.01).fit(X[:1000], y[:1000])
    assert roc_auc_score(y[1000:], network.decision_function(X[1000:])) > 0.98
    line = LogisticRegression().fit(X[:1000], y[:1000])
    assert roc_auc_score(y[1000:], line.decision_function(X[1000:])) < 0.6


@pytest.mark.parametrize("layer", [0, 1, 2])
def test_each_layer_has_its_own_penalty(sample, layer):
    l2 = [1.0 if place == layer else 0.0 for place in range(3)]
    network = Network([8, 8], l2, learning_rate=0.01).fit(*sample)
    sizes = [np.square(weights).sum() for weights in network.weights_]
    assert sizes.pop(layer) < min(sizes) / 20


def test_training_by_epoch_gives_the_same_network(sample):
    *_, stepped = islice(Network().fit_by_epoch(*sample), 3)
    whole = Network(epochs=3).fit(*sample)
    assert np.array_equal(stepped.decision_function(sample[0]), whole.decision_function(sample[0]))


@pytest.mark.parametrize("name", NEW)
def test_contributions_add_up_and_the_fit_is_stored_as_data(sample, name):
    X, y, weight = sample
    options = {"widths": [12, 6], "learning_rate": 0.01} if name == "network" else {}
    learner = LEARNERS[name](**options).fit(sparse.csr_array(np.nan_to_num(X)), y, weight)
    stored = artifacts.load(artifacts.dump(learner, LEARNER_PARTS), LEARNER_PARTS)
    log_odds, shares = stored.decision_function(X), stored.contributions(X)
    assert np.array_equal(log_odds, learner.decision_function(X))
    assert np.ptp(log_odds - shares.sum(axis=1)) < 1e-5
    assert set(np.argsort(np.abs(shares).mean(axis=0))[-2:]) == {0, 1}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"widths": ["95", "0"]}, "'widths' parameter must be"),
        ({"widths": ["95", "45"], "l2": ["0.1", "0.1"]}, "or 3"),
        ({"l2": ["much"]}, "'l2' parameter must be"),
        ({"width": "95"}, "widths"),
    ],
)
def test_wrong_network_options_are_refused_with_the_settings(options, words):
    with pytest.raises(ValidationError, match=words):
        RiskSettings(learner="network", options=options)
