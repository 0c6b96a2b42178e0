"""Samples and batches, made small enough for the demo to need them."""

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from wardhouse.project import project_dir
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.features import FeatureMarts
from wardhouse.tasks.population import Population, sampled_share
from wardhouse.tasks.risk.task import RiskTask

pytestmark = pytest.mark.slow


@pytest.fixture
def db(demo):
    with duckdb.connect(demo.path, read_only=True) as connection:
        yield connection


def task_of(db, outcome, **settings):
    population = Population(db, f"(from ml.risk_examples where outcome = '{outcome}')")
    marts = FeatureMarts(db, "marts.patient_features", "marts.patient_code_features")
    return RiskTask(outcome, 12, population, marts, RiskSettings(**settings), phrases=phrases())


@pytest.fixture
def small_samples(monkeypatch):
    monkeypatch.setattr("wardhouse.tasks.population.SAMPLE_ROWS", 6000)
    monkeypatch.setattr("wardhouse.tasks.population.SAMPLE_EVENTS", 1)


@pytest.mark.parametrize(
    ("rows", "events", "share"),
    [(0, 0, 1), (300_000, 90_000, 1), (3e6, 300_000, 0.1), (3e6, 50_000, 0.2), (4e6, 100, 0.25)],
)
def test_a_rare_outcome_gets_a_larger_sample(rows, events, share):
    assert sampled_share(rows, events) == pytest.approx(share)


def test_a_sample_is_of_whole_people_and_keeps_the_outcomes_rate(db, small_samples):
    population = task_of(db, "admission").population
    everyone = db.sql(f"from {population.table} where label is not null").pl()
    sample = population.to_learn_from()
    assert sample.height == pytest.approx(6000, rel=0.1)
    assert everyone.join(sample, on="person_key", how="semi").height == sample.height
    assert sample["label"].mean() == pytest.approx(everyone["label"].mean(), abs=0.015)
    assert population.to_validate_on().join(sample, on="person_key").is_empty()


def test_a_model_of_a_sample_says_so_and_scores_everyone(db, small_samples):
    task = task_of(db, "admission", learner="logistic")
    result = task.train()
    assert f"a random {100 * task.population.share:.3g}% of the patients" in result.message
    scores = pl.concat(task.score(result.stored))
    published = db.sql("from scores.patient_risk where outcome = 'admission'").pl()
    both = scores.join(published, on="patient_id")
    assert both.height == published.height
    assert both["probability"].mean() == pytest.approx(both["probability_right"].mean(), rel=0.15)


@pytest.mark.parametrize("outcome", ["admission", "readmission"])
def test_batches_give_the_same_scores_and_reasons(db, outcome, monkeypatch):
    ((artifact,),) = db.sql(f"select artifact from ml.models where task = '{outcome}'").fetchall()

    def scores():
        return pl.concat(task_of(db, outcome).score(RiskTask.load(artifact)))

    whole = scores()
    for module in ("features", "risk.scoring"):
        monkeypatch.setattr(f"wardhouse.tasks.{module}.BATCH_ROWS", 2500)
    assert_frame_equal(
        scores().sort("patient_id", "as_of"), whole.sort("patient_id", "as_of"), check_exact=True
    )


def test_a_stored_model_is_validated_on_both_kinds_of_stay(db, small_samples):
    task = task_of(db, "admission", learner="logistic")
    result = task.reuse(RiskTask.load(RiskTask.dump(task.train().stored)))
    found = {row["metric"]: row["value"] for row in result.metrics}
    assert found["auc"] > 0.75 and found["auc_non_birth"] > 0.75
    assert found["observed_expected_non_birth"] == pytest.approx(1, abs=0.2)
    assert result.findings["drift"]


def phrases():
    return pl.read_csv(project_dir() / "seeds" / "feature_phrases.csv")
