import numpy as np
import polars as pl
import pytest
from scipy import sparse
from sklearn.metrics import f1_score, roc_auc_score

from planted_prescriptions import planted_tables
from wardhouse.studies.prescribing import mistakes, networks
from wardhouse.studies.prescribing.comparators import Problem
from wardhouse.studies.prescribing.inputs import one_hot, usual_groups
from wardhouse.studies.prescribing.measures import micro_auc, weighted_f1
from wardhouse.studies.prescribing.plan import FULL, Plan
from wardhouse.studies.prescribing.splits import at_random, by_time_and_patient
from wardhouse.studies.prescribing.study import PrescribingStudy
from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.visits import Visits


def test_metrics_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    scores = random.random((80, 6)).round(1)
    true = random.random(scores.shape) < scores / 2
    prescribed = sparse.csr_array(true)
    assert micro_auc(scores, prescribed) == pytest.approx(
        roc_auc_score(true, scores, average="micro")
    )
    # The last drug was unseen in training, so it is never suggested.
    predicted = (scores >= 0.6) & (np.arange(6) < 5)
    assert weighted_f1(predicted[:, :5], prescribed[:, :5], true.sum()) == pytest.approx(
        f1_score(true, predicted, average="weighted")
    )


def test_the_time_split_shares_no_patient_and_no_day(visits):
    split = by_time_and_patient(visits, FULL)
    known = pl.concat([split.train.rows, split.validation.rows])
    assert known["start_date"].max() < split.test.rows["start_date"].min()
    assert not set(known["person_key"]) & set(split.test.rows["person_key"])
    assert len(at_random(visits, FULL).test) == len(visits) // 10


def test_usual_groups_never_come_from_the_visits_own_drugs(tables):
    alone = tables["diagnoses"].with_columns(category="visit_id")
    split = at_random(Visits.of(**tables | {"diagnoses": alone}), FULL)
    assert [each.nnz for each in usual_groups(split)] == [0, 0, 0]
    assert all(each.nnz for each in usual_groups(at_random(Visits.of(**tables), FULL)))


def test_errors_pair_within_their_group_first(tables):
    labels = pl.DataFrame(
        {"visit_id": "0", "level": "substance", "drug": ["a1", "b1", "new"], "drug_group": "z"}
    )
    first = tables["rows"].filter(visit_id="0")
    visit = Visits.of(**tables | {"rows": first, "labels": labels})
    drugs = Drugs("substance", ["a1", "b1", "b2", "c1"], ["a", "b", "b", "c"])
    pairs = mistakes.paired(visit, drugs, np.array([[0.7, 0.1, 0.8, 0.9]]))
    assert pairs.rows() == [("a1", "a1", "drug"), ("b1", "b2", "group"), ("new", "c1", "none")]
    assert mistakes.in_group_share(pairs, drugs) == 0.5


def test_the_study_keeps_its_two_questions_apart(monkeypatch):
    monkeypatch.setattr(networks, "is_installed", lambda: False)
    visits = Visits.of(**planted_tables(1000, drugs=16, codes=20))
    findings = PrescribingStudy(Plan(500, 200, 30, 2, 1), None, print).conduct(visits)
    tables = {table.name.removeprefix("prescribing_"): table.rows for table in findings.tables}
    assert set(tables["models"]["inputs"]) == {"plain", "usual groups"}
    assert set(tables["given_group"]["inputs"]) == {"true groups"}
    assert tables["models"].height == tables["children"].height == 2 * (6 + 5)
    plain = tables["models"].filter(inputs="plain", split="time and patient")
    accuracy = dict(plain.select("model", "top_k_accuracy").rows())
    assert accuracy["ranker"] > accuracy["commonest"] + 0.1
    assert tables["confusion"].height and tables["cases"].height
    assert "networks were skipped" in findings.summary


@pytest.mark.slow
@pytest.mark.skipif(not networks.is_installed(), reason="needs the networks extra")
@pytest.mark.parametrize("network", [networks.dense, networks.convolutional])
def test_the_networks_learn(visits, network):
    split = at_random(visits.where(visits.drug_counts() > 0), FULL)
    drugs = Drugs.learn(split.train, "substance")
    X, X_validation, X_test = one_hot(split, "substance", None)
    Y, Y_validation = drugs.prescribed(split.train), drugs.prescribed(split.validation)
    problem = Problem(X, Y, X_validation, Y_validation, X_test, Plan(None, None, None, None, 15))
    true = drugs.prescribed(split.test)
    assert micro_auc(network(problem), true) > micro_auc(problem.frequencies(), true) + 0.1
