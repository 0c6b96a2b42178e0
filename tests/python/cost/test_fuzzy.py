"""Fuzzy c-means against scikit-fuzzy and known answers."""

import numpy as np
import pytest
from skfuzzy.cluster import cmeans
from sklearn.datasets import make_blobs
from sklearn.utils.estimator_checks import check_estimator

from wardhouse.cost.fuzzy import FuzzyCMeans
from wardhouse.tasks.stay_cost.clusters import Clusters


@pytest.mark.parametrize("fuzziness", [1.5, 2.0, 3.0])
def test_it_agrees_with_scikit_fuzzy(fuzziness):
    X, _ = make_blobs(5000, 4, centers=3, cluster_std=3, random_state=0)
    ours = FuzzyCMeans(3, fuzziness, tol=1e-10).fit(X + 1000)
    centres, memberships, _, _, objective, *_ = cmeans(X.T, 3, fuzziness, 1e-9, 500, seed=0)
    mine, theirs = np.argsort(ours.cluster_centers_[:, 0]), np.argsort(centres[:, 0])
    np.testing.assert_allclose(ours.cluster_centers_[mine] - 1000, centres[theirs], atol=1e-7)
    found = ours.predict_proba(X + 1000)[:, mine]
    np.testing.assert_allclose(found, memberships[theirs].T, atol=1e-7)
    assert ours.objective_ == pytest.approx(objective[-1])


def test_rows_on_a_centre_belong_wholly_to_it():
    fuzzy = FuzzyCMeans(2).fit([[0.0], [0.0], [4.0], [4.0]])
    found = fuzzy.predict_proba([[0.0], [4.0], [1.0]])
    np.testing.assert_allclose(found, [[1, 0], [0, 1], [0.9, 0.1]], atol=1e-12)


def test_the_xie_beni_index_is_compactness_over_separation():
    fuzzy = FuzzyCMeans(2).fit([[-1.0], [1.0], [999.0], [1001.0]])
    assert fuzzy.xie_beni_ == pytest.approx(1 / 1000**2, rel=1e-4)


def test_it_is_a_scikit_learn_estimator():
    check_estimator(FuzzyCMeans())


@pytest.mark.parametrize("planted", [2, 3, 4])
def test_the_planted_number_of_clusters_is_chosen_and_ordered_by_cost(planted):
    random = np.random.default_rng(planted)
    kind = np.arange(400) % planted
    measured = np.full((400, 8), np.nan)
    measured[:, :2] = np.exp(np.c_[7 + kind, kind % 2] + random.normal(0, 0.08, (400, 2)))
    clusters = Clusters.fit(measured)
    memberships = clusters.memberships(measured)
    assert (memberships.argmax(axis=1) == kind).all()
    profiles = [row["profile"] for row in clusters.profiles(measured, memberships)]
    assert profiles[0].startswith("Low cost") and "long stay" in profiles[1]


def test_stays_that_are_all_alike_have_no_clusters():
    assert Clusters.fit(np.tile([500.0, 2, *[np.nan] * 6], (60, 1))) is None
