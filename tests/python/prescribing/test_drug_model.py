"""The default model and its metrics, on made-up visits."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.metrics import f1_score

from planted_prescriptions import planted_tables
from wardhouse.tasks.prescribing import training
from wardhouse.tasks.prescribing.encoding import Ladder
from wardhouse.tasks.prescribing.evidence import PRIOR_VISITS, RIDGE_PENALTY, Counts, ridge_weights
from wardhouse.tasks.prescribing.rankings import Rankings, best_threshold, shares_found
from wardhouse.tasks.prescribing.task import PrescribingTask
from wardhouse.tasks.prescribing.visits import Visits


def figures(result, model="ranker"):
    return {row["metric"]: row["value"] for row in result.metrics if row["model"] == model}


@pytest.fixture(scope="module")
def later():
    return planted_tables(2000, drugs=48, codes=60, seed=1, treated_share=0.6)


def test_top_k_accuracy_counts_an_unseen_drug_as_a_miss():
    scores = np.array([[0.9, 0.8, 0.1, 0.0], [0.5, 0.5, 0.5, 0.5], [0.1, 0.2, 0.3, 0.4]])
    prescribed = sparse.csr_array([[1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 1, 0]])
    rankings = Rankings.of([(np.array([2, 0, 1]), scores[[2, 0, 1]])], prescribed)
    # The last visit has a second drug, which no column stands for.
    shares = shares_found(rankings.place, np.array([2, 1, 2]))
    assert shares["top_k_accuracy"].tolist() == [0.5, 0, 0.5]
    assert shares["recall_at_10"].tolist() == [1, 1, 0.5]
    assert rankings.drug.tolist() == [[0, 1, 2, 3], [0, 1, 2, 3], [3, 2, 1, 0]]


def test_the_threshold_has_the_best_f1():
    random = np.random.default_rng(0)
    score = random.random((40, 5)).round(1)
    is_hit = random.random(score.shape) < score**2
    best = max(np.unique(score), key=lambda cut: f1_score(is_hit.ravel(), score.ravel() >= cut))
    assert best_threshold(score, is_hit, is_hit.sum()) == best


def test_the_linear_model_is_ridge_regression():
    X, Y = (sparse.random_array((90, size), density=0.3, rng=size).tocsr() for size in (12, 5))
    expected = Ridge(RIDGE_PENALTY, fit_intercept=False).fit(X.toarray(), Y.toarray()).coef_.T
    assert ridge_weights(X, Y) == pytest.approx(expected, abs=1e-6)


def test_a_new_code_takes_its_parents_rate():
    seen = Ladder(sparse.csr_array(np.ones((30, 1))), np.array([[0, 1]]))
    counts = Counts.learn(seen, sparse.csr_array(np.ones((30, 1))))
    asked = Ladder(sparse.csr_array(np.eye(3)), np.array([[0, 1], [-1, 1], [-1, -1]]))
    rates, unknown = counts.smoothed(asked, np.zeros(1))
    parent = 30 / (30 + PRIOR_VISITS)
    own = (30 + PRIOR_VISITS * parent) / (30 + PRIOR_VISITS)
    assert rates.ravel() == pytest.approx([own, parent, 0])
    assert unknown == pytest.approx([1 - own, 1 - parent, 1])


def test_only_the_commonest_drugs_are_learnt_and_it_says_so(visits, trained, monkeypatch):
    monkeypatch.setattr("wardhouse.tasks.prescribing.drugs.MAX_DRUGS", 30)
    result = training.train(visits)
    commonest = trained.stored.model.drugs("substance").names[:30]
    suggested = result.stored.score(visits).filter(level="substance")
    assert set(suggested["drug"]) <= set(commonest)
    rare = 1 - visits.labels.filter(level="substance")["drug"].is_in(commonest).mean()
    assert any(f"substance are learnt. The others, {rare:.1%}" in said for said in result.warnings)
    assert figures(result)["top_k_accuracy"] < figures(trained)["top_k_accuracy"]
    assert trained.warnings == []


def test_it_learns_and_stays_calibrated_on_new_visits(trained, later):
    external = training.reuse(
        Visits.of(**later), PrescribingTask.load(PrescribingTask.dump(trained.stored))
    )
    found = figures(external)
    assert (external.status, external.warnings) == ("stored", [])
    assert found["top_k_accuracy"] > 0.5 > 0.25 > figures(external, "commonest")["top_k_accuracy"]
    assert found["top_k_accuracy"] == pytest.approx(figures(trained)["top_k_accuracy"], abs=0.04)
    assert found["observed_expected"] == pytest.approx(1, abs=0.07)
    assert found["calibration_slope"] == pytest.approx(1, abs=0.15)


def test_a_training_visit_is_scored_out_of_fold(tables):
    """Some patients have a code and a drug of their own, so only a leak could link the two."""
    own = tables["rows"].filter(pl.col("person_key") < "1").select("visit_id", own="person_key")
    changed = {
        "diagnoses": ["code", "category", "chapter"],
        "labels": ["drug", "drug_group"],
    }
    tables = tables | {
        name: tables[name]
        .join(own, on="visit_id", how="left")
        .with_columns(pl.coalesce("own", column).alias(column) for column in columns)
        .unique(["visit_id", columns[0], *(["level"] if name == "labels" else [])], keep="first")
        .drop("own")
        for name, columns in changed.items()
    }
    visits = Visits.of(**tables | {"history": tables["history"].clear()})
    stored = training.train(visits).stored
    scores = stored.score(visits).join(own, on="visit_id")
    assert scores["visit_id"].n_unique() == own.height
    assert not (scores["drug"] == scores["own"]).any()
    leaky = stored.model.on(visits.where(np.isin(visits.column("visit_id"), own["visit_id"])))
    assert training.rank(leaky)["substance"].hits().any(axis=1).mean() > 0.2


def test_scores_do_not_read_the_visits_own_drugs(trained, later):
    unlabelled = Visits.of(**later | {"labels": None})
    assert_frame_equal(
        trained.stored.score(Visits.of(**later)),
        trained.stored.score(unlabelled),
        check_row_order=False,
        check_exact=True,
    )
    assert (
        "no prescriptions that it had not seen"
        in training.reuse(unlabelled, trained.stored).message
    )


def test_row_order_changes_nothing(tables, trained):
    shuffled = {name: t.sample(fraction=1, shuffle=True, seed=0) for name, t in tables.items()}
    again = training.train(Visits.of(**shuffled))
    assert PrescribingTask.dump(again.stored) == PrescribingTask.dump(trained.stored)
    assert again.findings == trained.findings


def test_training_visits_are_no_external_validation(visits, trained):
    assert training.reuse(visits, trained.stored).metrics == []


def test_a_stored_model_refuses_other_codes_and_warns_of_lost_history(trained, later):
    recoded = later["diagnoses"].with_columns(system=pl.lit("icd9"))
    result = training.reuse(Visits.of(**later | {"diagnoses": recoded}), trained.stored)
    assert (result.status, result.stored) == ("skipped", None)
    result = training.reuse(
        Visits.of(**later | {"history": later["history"].clear()}), trained.stored
    )
    assert "earlier prescriptions" in result.warnings[-1]


def test_too_few_prescriptions_skip_the_task():
    result = training.train(Visits.of(**planted_tables(400, drugs=8, codes=10, treated_share=0.1)))
    assert (result.status, result.message) == ("skipped", training.TOO_LITTLE)


def test_one_drug_and_no_diagnoses_still_give_scores():
    tables = planted_tables(400, drugs=1, codes=10)
    visits = Visits.of(**tables | {"diagnoses": tables["diagnoses"].clear()})
    scores = training.train(visits).stored.score(visits)
    assert scores.height == 2 * 400 and scores["probability"].min() > 0.9
