"""Planted risks: births beside other stays, and a yearly hazard behind a long horizon."""

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from risk.synthetic_examples import FEATURES, draw, year_end
from wardhouse.learners.examples import Examples
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.risk.task import RiskTask
from wardhouse.tasks.risk.training import Trainer

TRAINER = Trainer(FEATURES, RiskSettings(learner="logistic", options={"ridge": 1}), 1000)


def column(examples, at):
    return examples.X[:, [at]].toarray().ravel()


def with_births(seed, patients):
    """A woman of 18 to 45 with the second code gives birth four times in five."""
    examples, other = draw(seed, patients)
    age, is_female, has_code = (column(examples, at) for at in (0, 1, 5))
    birth = 0.8 * is_female * has_code * ((age >= 18) & (age <= 45))
    gave_birth = np.random.default_rng([seed, 1]).random(patients) < birth
    rows = examples.rows.with_columns(label=pl.col("label") | pl.Series(gave_birth))
    return Examples(rows, examples.X), other, birth


@pytest.fixture(scope="module")
def fitted():
    training = with_births(0, 12_000)[0]
    return training, *TRAINER.fit(training)


def test_births_count_towards_any_admission_and_not_towards_the_other_kind(fitted):
    model = RiskTask.load(RiskTask.dump(fitted[1])).model
    new, other, birth = with_births(1, 20_000)
    either, non_birth, pregnant = model.predict(new.X), model.predict_non_birth(new.X), birth > 0
    assert either[pregnant].mean() == pytest.approx(0.81, abs=0.08)
    assert non_birth[pregnant].mean() == pytest.approx(other[pregnant].mean(), abs=0.025)
    assert either.mean() == pytest.approx((other + (1 - other) * birth).mean(), rel=0.07)
    assert pregnant[np.argsort(-either)[:200]].mean() > 0.8
    assert pregnant[np.argsort(-non_birth)[:200]].mean() < 0.05
    is_man = column(new, 1) == 0
    assert np.array_equal(either[is_man], non_birth[is_man])


def test_both_kinds_leave_out_the_same_fold(fitted):
    training, stored, out_of_fold = fitted
    own = stored.training_folds.fold_of(training.rows) == 1
    scores = stored.model.without_fold(1).predict(training.where(own).X)
    assert scores == pytest.approx(out_of_fold.predictions["logistic"].probability[own])


def person_years(seed, patients):
    """Three years of one hazard. Only the first cut-off sees all three out."""
    examples, _ = draw(seed, patients, years=(2020, 2021, 2022), horizon_years=3)
    hazard = expit(-4.5 + 0.025 * column(examples, 0) + 1.5 * column(examples, 4))
    happens = (np.random.default_rng([seed, 1]).random(hazard.size) < hazard).reshape(3, -1)
    is_first = (examples.rows["as_of"] == year_end(2020)).to_numpy()
    rows = examples.rows.with_columns(
        label_first_year=happens.ravel(),
        label=pl.when(pl.Series(is_first)).then(pl.Series(np.tile(happens.any(axis=0), 3))),
    ).with_columns(label_non_birth="label")
    is_at_risk = (np.cumsum(happens, axis=0) - happens == 0).ravel()
    everyone = Examples(rows, examples.X)
    whole = 1 - (1 - hazard).reshape(3, -1).prod(axis=0)
    return everyone.where(is_first), everyone.where(is_at_risk), whole


def test_a_long_horizon_is_learnt_from_every_year_and_calibrated_to_the_whole():
    whole, years, risk = person_years(0, 6000)
    stored, _ = TRAINER.fit(whole, years)
    assert stored.last_as_of == year_end(2022)
    fit = stored.model.fits["logistic"][0]
    assert fit.predict_proba(years.X)[:, 1].mean() == pytest.approx(
        years.rows["label_first_year"].mean(), rel=0.1
    )
    assert stored.model.predict(whole.X).mean() == pytest.approx(risk.mean(), rel=0.08)


def test_no_year_of_a_tested_patient_is_learnt_from(monkeypatch):
    whole, years, _ = person_years(0, 2000)
    seen, cross_fit = set(), Trainer.cross_fit

    def watched(self, examples, *others):
        seen.update(examples.rows["person_key"])
        return cross_fit(self, examples, *others)

    monkeypatch.setattr(Trainer, "cross_fit", watched)
    test, _ = TRAINER.test(whole, years)
    assert len(seen) == 1600 and not seen & set(test.rows["person_key"])
