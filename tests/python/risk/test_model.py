import numpy as np
import polars as pl
import pytest

from risk.synthetic_examples import FEATURES, draw, year_end
from wardhouse.learners.examples import assign_folds, choose_test_rows
from wardhouse.project import project_dir
from wardhouse.settings.risk import RiskSettings
from wardhouse.tasks.reasons import top_factors
from wardhouse.tasks.risk.policy import flags
from wardhouse.tasks.risk.task import RiskTask
from wardhouse.tasks.risk.training import Trainer

DEFAULTS = RiskSettings()


@pytest.fixture(scope="module")
def training():
    return draw(0, 3000, years=(2020, 2021))[0]


@pytest.fixture(scope="module")
def fitted(training):
    return Trainer(FEATURES, DEFAULTS, population=3000).fit(training)


def test_a_person_is_in_one_fold_whatever_the_row_order(training):
    rows = training.rows.with_columns(fold=assign_folds(training.rows, 4))
    assert rows.group_by("person_key").agg(pl.col("fold").n_unique())["fold"].max() == 1
    assert np.array_equal(assign_folds(rows.reverse(), 4), rows["fold"].reverse())


def test_the_latest_year_is_the_test_when_earlier_outcomes_have_ended(training):
    is_training, is_test, _ = choose_test_rows(training.rows)
    assert training.rows.filter(is_training)["as_of"].unique().to_list() == [year_end(2020)]
    assert training.rows.filter(is_test)["as_of"].unique().to_list() == [year_end(2021)]


@pytest.mark.parametrize(("years", "horizon"), [((2020,), 1), ((2020, 2021), 5)])
def test_one_year_or_overlapping_horizons_are_tested_on_other_people(years, horizon):
    rows = draw(0, 1000, years, horizon)[0].rows
    is_training, is_test, _ = choose_test_rows(rows)
    assert is_test.mean() == pytest.approx(0.2)
    assert not set(rows.filter(is_training)["person_key"]) & set(rows.filter(is_test)["person_key"])


def test_a_long_horizon_leaves_a_gap_before_the_test_year():
    rows = draw(0, 1000, (2018, 2019, 2020, 2021), horizon_years=2)[0].rows
    assert rows.filter(choose_test_rows(rows)[0])["as_of"].max() == year_end(2019)


def test_a_sample_of_many_rows_keeps_the_events_and_their_rate(training, monkeypatch):
    monkeypatch.setattr("wardhouse.learners.examples.MAX_FIT_ROWS", 2000)
    sample = training.sample(np.ones(6000, bool), seed=0)
    assert (sample.X.shape[0], sample.y.sum()) == (2000, training.y.sum())
    assert np.average(sample.y, weights=sample.weight) == pytest.approx(training.y.mean())


def test_probabilities_are_calibrated_on_new_patients(fitted):
    new, risk = draw(1, 20_000)
    probability = fitted[0].model.predict(new.X)
    for quarter in np.array_split(np.argsort(probability), 4):
        assert probability[quarter].mean() == pytest.approx(risk[quarter].mean(), rel=0.2)


def test_a_training_row_is_scored_by_the_fits_that_never_saw_it(fitted, training):
    stored, out_of_fold = fitted
    own = stored.training_folds.fold_of(training.rows) == 2
    scores = stored.model.without_fold(2).predict(training.where(own).X)
    assert scores == pytest.approx(out_of_fold.predictions["ensemble"].probability[own])
    assert (stored.training_folds.fold_of(draw(1, 50)[0].rows) == -1).all()


def test_a_horizon_that_overlaps_training_is_not_new_even_from_another_day(fitted, training):
    rows = training.rows.filter(as_of=year_end(2021))
    for shift, is_new in (("1mo", False), ("11mo", False), ("1y", True)):
        later = rows.with_columns(pl.col("as_of").dt.offset_by(shift))
        assert set(fitted[0].training_folds.fold_of(later) < 0) == {is_new}


def test_a_stored_model_comes_back_the_same(fitted, training):
    artifact = RiskTask.dump(fitted[0])
    loaded = RiskTask.load(artifact)
    assert np.array_equal(loaded.model.predict(training.X), fitted[0].model.predict(training.X))
    assert loaded.features == FEATURES


@pytest.mark.parametrize(("capacity", "count"), [("7", 7), ("7%", 14), ("500", 200)])
def test_a_capacity_is_met_exactly_even_with_ties(fitted, capacity, count):
    probability = np.repeat([0.1, 0.5], 100)
    flagged = flags(probability, fitted[0].model, RiskSettings(capacity=capacity), 200)
    assert flagged.sum() == count
    assert flagged[100:].sum() == min(count, 100)


@pytest.mark.parametrize("exact", [True, False])
def test_the_planted_factor_leads_the_reasons_of_those_who_have_it(fitted, exact):
    new = draw(1, 300)[0]
    phrases = pl.read_csv(project_dir() / "seeds" / "feature_phrases.csv")
    factors = top_factors(fitted[0].model, new.X, FEATURES, phrases, np.full(300, exact))
    leading = factors.unique("row", keep="first").filter(name="icd10:A00")["row"]
    assert sorted(leading) == np.flatnonzero(new.X[:, [4]].toarray()).tolist()
    visits = factors.filter(pl.col("name").str.starts_with("visits"))
    assert visits.height and visits["row"].is_unique().all()


@pytest.mark.slow
def test_the_whole_pipeline_keeps_the_limit_on_missed_events():
    """Each run trains on new patients; the share missed is measured on the true risks."""
    new, risk = draw(10_000, 10_000)
    missed = []
    for seed in range(100):
        stored, _ = Trainer(FEATURES, DEFAULTS, 0).fit(draw(seed, 2000, years=(2020, 2021))[0])
        flagged = flags(stored.model.predict(new.X), stored.model, DEFAULTS, 0)
        missed.append(np.average(~flagged, weights=risk))
    print(f"limit broken in {sum(m > 0.05 for m in missed)} of 100; mean {np.mean(missed):.3f}")
    assert sum(share > 0.05 for share in missed) <= 9
    assert np.mean(missed) > 0.02
