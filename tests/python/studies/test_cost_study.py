"""`wardhouse study cost` on the demo, with a small plan."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import r2_score

from support import Database, run
from wardhouse.errors import UsageError
from wardhouse.pipeline.studying import run_study
from wardhouse.storage.warehouse import reading
from wardhouse.studies.cost import comparators
from wardhouse.studies.cost.parts import Parts, Problem
from wardhouse.studies.cost.plan import Plan
from wardhouse.studies.cost.study import CostStudy

pytestmark = pytest.mark.slow

SMALL = Plan(1200, 300, 400, 100, (1, 2), (5,), 5)


def test_the_study_publishes_what_its_learners_did(workspace):
    study = CostStudy(SMALL, print)
    said = run_study(workspace, "cost", lambda db: Parts.read(db, None), study.conduct, print)
    db = Database(workspace.warehouse)
    rows = db.frame("from studies.cost_cluster_learners where knows_length_of_stay")
    accuracy = dict(rows["learner", "accuracy"].rows())
    points = dict(rows["learner", "points_over_adaboost"].rows())
    assert accuracy["xgboost"] > accuracy["baseline"] + 0.1
    assert points["network"] == pytest.approx(100 * (accuracy["network"] - accuracy["adaboost"]))
    assert f"{points['network']:.2f} points" in said
    assert db.rows("select depth, width from studies.cost_network_sweep order by 1") == [
        (1, 5),
        (2, 5),
    ]
    fits = dict(db.rows("select learner, r2_log from studies.cost_amount_learners"))
    tested = db.frame(
        "select ln(actual_cost) as actual, ln(typical_cost) as typical from scores.stay_costs "
        "where ('0x' || left(md5(patient_id), 15))::bigint % 5 = 0"
    )
    assert fits["ridge_xgboost"] == pytest.approx(r2_score(tested["actual"], tested["typical"]))
    assert fits["baseline"] <= 0 < fits["adaboost"] < fits["xgboost"]
    assert "Depth and width" in workspace.report.read_text()


def test_no_patient_is_on_two_sides_and_an_unknown_disease_is_named(workspace):
    workspace.create()
    with reading(workspace) as db:
        parts = Parts.read(db, "icd10:J18")
        with pytest.raises(UsageError, match="Did you mean 'icd10:J18'"):
            Parts.read(db, "icd10:J18.9")
    problem = parts.log_cost()
    people = [set(parts.stays.person[rows]) for rows in (problem.train, problem.stop, problem.test)]
    assert len(set.union(*people)) == sum(map(len, people))
    assert parts.clusters(False).X.shape[1] < parts.clusters(True).X.shape[1]


def test_the_network_learns_what_stumps_cannot():
    X = np.random.default_rng(0).choice([-1.0, 1.0], (1800, 2)).astype(np.float32)
    rows = np.split(np.arange(1800), [1400, 1600])
    problem = Problem(sparse.csr_array(X), (X[:, 0] == X[:, 1]).astype(int), *rows)
    predict = comparators.network(problem, 4, 35, 300)
    assert [layer.shape[1] for layer in predict.__self__.coefs_] == [35] * 6 + [1]
    assert (predict(problem.X) == problem.y).all()
    assert (comparators.adaboost(problem, 20)(problem.X) == problem.y).mean() < 0.8


def test_the_command_says_when_there_is_no_warehouse(tmp_path):
    result = run("wardhouse", "study", "cost", "--out", tmp_path)
    assert result.returncode == 2 and "Build it first" in result.stderr
