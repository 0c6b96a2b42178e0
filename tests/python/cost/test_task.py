"""The cost task on stays whose law is known."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from polars.testing import assert_frame_equal
from scipy import sparse, stats
from sklearn import linear_model
from sklearn.metrics import r2_score

from cost import synthetic_stays as synthetic
from wardhouse.cost.calibration import conformal_quantile
from wardhouse.cost.flags import GROSS_CHANCE, ordinary_scores, p_values
from wardhouse.cost.network import Network
from wardhouse.cost.ridge import Moments, Ridge
from wardhouse.settings.costs import CostSettings
from wardhouse.tasks.stay_cost.clusters import measures
from wardhouse.tasks.stay_cost.stays import Stays
from wardhouse.tasks.stay_cost.task import CostTask


def train(stays, **settings):
    task = CostTask(stays, CostSettings(**settings))
    return scored(task, task.train())


def reuse(stays, trained):
    task = CostTask(stays, CostSettings())
    return scored(task, task.reuse(task.load(task.dump(trained.stored))))


def scored(task, result):
    scores = result.stored and pl.concat(task.score(result.stored))
    return SimpleNamespace(**vars(result), **result.findings, scores=scores)


def metrics(result):
    return {row["metric"]: row["value"] for row in result.metrics if row["model"] != "case_mix"}


def by_grade(stays, result):
    grade = stays.entries.filter(factor="visits.grade")["level"]
    return (
        result.scores.with_columns(cost=stays.cost, grade=grade)
        .group_by("grade")
        .agg(
            coverage=pl.col("cost").is_between("cost_low", "cost_high").mean(),
            ratio=pl.col("cost").sum() / pl.col("expected_cost").sum(),
            naive=pl.col("cost").sum() / pl.col("typical_cost").sum(),
        )
    )


@pytest.fixture(scope="module")
def stays():
    return synthetic.stays(8000)[0]


@pytest.fixture(scope="module")
def trained(stays):
    return train(stays)


def test_ridge_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    X, y, weight = random.random((50, 5)), random.random((50, 2)), random.random(50)
    columns = np.array([True, False, True, True, False])
    ours = Ridge(Moments(sparse.csr_array(X), weight), 2.0, columns).fit(y)
    theirs = linear_model.Ridge(2.0).fit(X[:, columns], y, weight)
    np.testing.assert_allclose(ours(sparse.csr_array(X)), theirs.predict(X[:, columns]))


def test_a_conformal_quantile_counts_the_next_score_too():
    assert conformal_quantile(np.arange(1.0, 20), 0.9) == 18
    assert conformal_quantile(np.arange(1.0, 9), 0.9) == np.inf


def test_intervals_and_sums_hold_within_groups_of_unequal_spread_on_new_stays(trained):
    new = synthetic.stays(15_000, seed=1)[0]
    result = reuse(new, trained)
    found = by_grade(new, result)
    assert found["coverage"].is_between(0.88, 0.92).all()
    assert found["ratio"].is_between(0.94, 1.06).all()
    assert found["naive"].max() > 1.3
    assert {row["split"] for row in result.metrics} == {"external"}
    assert metrics(result)["flagged_share"] < 0.014
    assert result.warnings == []


def test_metrics_are_those_of_the_scores(stays, trained):
    measured, scores = metrics(trained), trained.scores
    fit = r2_score(np.log(stays.cost), scores["typical_cost"].log())
    assert measured["r2_log"] == pytest.approx(fit)
    assert measured["r2"] == pytest.approx(r2_score(stays.cost, scores["expected_cost"]))
    assert measured["observed_expected"] == pytest.approx(1, abs=0.005)
    assert measured["coverage"] == pytest.approx(0.9, abs=0.005)


def test_no_bill_of_a_patient_moves_that_patients_typical_cost():
    stays = synthetic.stays(600)[0]
    is_own = stays.person == stays.person[0]
    raised = stays.rows.with_columns(cost=stays.cost * np.where(is_own, 50, 1))
    before, after = (train(Stays(rows, stays.entries)).scores for rows in (stays.rows, raised))
    moved = (before["typical_cost"] != after["typical_cost"]).to_numpy()
    assert is_own.sum() == 2 and not moved[is_own].any() and moved.any()
    assert after.filter(is_own)["is_outlier"].all()


def test_a_stored_model_repeats_its_scores_and_validates_on_nothing_that_it_saw(stays, trained):
    again = reuse(stays, trained)
    assert_frame_equal(again.scores, trained.scores, check_exact=True)
    assert (again.status, again.metrics) == ("stored", [])


def test_the_order_of_factors_changes_nothing():
    stays = synthetic.stays(600, itemised=True)[0]
    shuffled = Stays(stays.rows, stays.entries.sample(fraction=1, shuffle=True, seed=0))
    first, second = train(stays), train(shuffled)
    assert CostTask.dump(first.stored) == CostTask.dump(second.stored)
    assert first.drivers == second.drivers


def test_a_stored_model_warns_of_new_prices_and_hospitals_and_refuses_missing_factors(trained):
    dearer = synthetic.stays(1000, seed=2, inflation=1.3)[0]
    assert "Build without --models" in reuse(dearer, trained).warnings[0]
    renamed = pl.when(factor="hospital").then(pl.lit("new")).otherwise("level").alias("level")
    moved = reuse(Stays(dearer.rows, dearer.entries.with_columns(renamed)), trained)
    assert "does not know the hospital of 100%" in moved.warnings[-1]
    lacking = dearer.entries.filter(~pl.col("factor").is_in(["length of stay", "disease"]))
    refused = reuse(Stays(dearer.rows, lacking), trained)
    assert refused.status == "skipped" and "length of stay" in refused.message


@pytest.mark.parametrize("itemised", [True, False])
def test_much_padding_does_not_use_up_the_allowance_for_false_flags(itemised):
    stays, is_padded = synthetic.stays(4000, itemised=itemised, padded=0.04)
    scores = train(stays).scores
    assert scores.filter(is_padded)["is_outlier"].mean() > (0.95 if itemised else 0.85)
    assert scores.filter(~is_padded)["is_outlier"].mean() <= 0.01
    is_clear = (scores["q_value"] <= 0.05).to_numpy()
    assert is_padded[is_clear].mean() >= 0.95
    assert is_clear[is_padded].mean() > (0.9 if itemised else 0.1)
    found = scores.filter(is_padded & scores["is_outlier"].to_numpy())
    assert set(found["outlier_category"]) == {"drugs" if itemised else None}


@pytest.mark.slow
def test_a_referral_centres_prices_are_not_put_down_to_its_diseases(stays):
    random = np.random.default_rng(0)
    is_grave = (stays.rows["disease"] == "b").to_numpy()
    is_referred = random.random(len(stays)) < np.where(is_grave, 0.85, 0.05)
    hospital = np.where(is_referred, 0, random.integers(1, 4, len(stays)))
    prices = np.array([1.3, 1.15, 1, 1])
    cost = 1000 * (1 + is_grave) * prices[hospital] * random.lognormal(0, 0.2, len(stays))
    expected = train(synthetic.at_hospitals(stays, hospital, cost)).scores["case_mix_cost"]
    ratio = np.bincount(hospital, cost) / np.bincount(hospital, expected)
    np.testing.assert_allclose(ratio / ratio[2:].mean(), prices, atol=0.03)
    assert expected.sum() == pytest.approx(cost.sum(), rel=0.005)


@pytest.mark.slow
def test_intervals_hold_at_small_hospitals(stays):
    random = np.random.default_rng(0)
    is_small = random.random(len(stays)) < 0.1
    hospital = np.where(is_small, random.integers(10, 150, len(stays)), np.arange(len(stays)) % 10)
    cost = random.lognormal(7, 0.4, 150)[hospital] * random.lognormal(0, 0.15, len(stays))
    scores = train(synthetic.at_hospitals(stays, hospital, cost)).scores
    is_covered = pl.Series(cost).is_between(scores["cost_low"], scores["cost_high"]).to_numpy()
    assert is_covered[is_small].mean() == pytest.approx(0.9, abs=0.025)
    assert is_covered[~is_small].mean() == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize("shape", [0, 0.25])
def test_a_p_value_is_a_rank_and_then_follows_the_tail(shape):
    truth, size = stats.genpareto(shape), 1_000_000
    ordinary = truth.ppf(np.arange(1, size) / size)
    found = p_values(np.array([ordinary[-10], truth.isf(np.exp(-15))]), ordinary)
    assert found[0] == pytest.approx(11 / size + GROSS_CHANCE)
    assert np.log(found[1]) == pytest.approx(-15, rel=0.02)


def test_honest_costs_with_a_heavy_tail_seldom_stand_out():
    random = np.random.default_rng(0)
    learnt, new = random.standard_t(4, (2, 20, 5000))
    q_values = [
        stats.false_discovery_control(p_values(scores, ordinary_scores(before)))
        for before, scores in zip(learnt, new, strict=True)
    ]
    assert (np.array(q_values) <= 0.05).any(axis=1).sum() <= 3


def test_honest_bills_raise_flags_but_no_excess_is_stated(trained):
    (flags,) = trained.flags
    assert flags["flagged"] == pytest.approx(80, abs=10)
    assert flags["flagged_by_chance"] == min(flags["flagged"], 80)
    assert (flags["beyond_chance"], flags["excess_amount"]) == (0, None)
    assert trained.scores["q_value"].min() > 0.5


def test_padding_of_the_stated_size_is_found_as_often_as_stated(trained):
    new = synthetic.stays(2000, seed=3)[0]
    for percent in (50, 80):
        cost = new.cost * (1 + trained.flags[0][f"padding_found_{percent}"])
        scores = reuse(Stays(new.rows.with_columns(cost=cost), new.entries), trained).scores
        assert scores["is_outlier"].mean() == pytest.approx(percent / 100, abs=0.04)


def test_an_inflated_share_is_flagged_under_an_ordinary_total():
    stays = synthetic.stays(2000, itemised=True)[0]
    swapped = stays.rows.head(1).with_columns(bed_share="tests_share", tests_share="bed_share")
    first = train(Stays(pl.concat([swapped, stays.rows[1:]]), stays.entries)).scores.row(
        0, named=True
    )
    assert (first["outlier_reason"], first["outlier_category"]) == ("share", "tests")
    assert first["excess_amount"] > 0


def test_an_open_stay_is_scored_but_never_flagged(stays, trained):
    rows = stays.rows.head(2).with_columns(length_of_stay=pl.Series([None, 3]), cost=1e7)
    entries = stays.entries.filter(pl.col("row") < 2).remove(row=0, factor="length of stay")
    scores = reuse(Stays(rows, entries), trained).scores
    assert scores["is_outlier"].to_list() == [False, True]
    assert scores["q_value"].to_list() == [None, pytest.approx(0, abs=0.001)]


def test_an_attribute_that_copies_the_bill_is_left_out_unless_the_user_places_it():
    stays = synthetic.stays(600)[0]
    paid = synthetic.number("diagnosis", "visits.paid", stays.cost * 0.8)
    stays = Stays(stays.rows, pl.concat([stays.entries, paid]))
    result = train(stays)
    assert "visits.paid" not in result.stored.model.vocabulary.groups
    assert "visits.paid follows the bill" in result.warnings[0]
    placed = train(stays, factor_groups={"visits.paid": "diagnosis"})
    assert "visits.paid" in placed.stored.model.vocabulary.groups


def test_drivers_have_their_true_direction_and_size(stays, trained):
    drivers = {
        row["name"]: row
        for row in trained.drivers
        if row["disease_group"] == "a" and row["kind"] == "factor"
    }
    ranked = sorted(drivers, key=lambda name: -drivers[name]["contribution_weight"])
    assert ranked[:2] == ["length of stay", "hospital"]
    assert drivers["length of stay"]["direction"] == "raises"
    hospital, levels = drivers["hospital"], synthetic.PRICE_LEVELS
    mean = stays.rows.filter(disease="a")["cost"].mean()
    assert (hospital["dearest_level"], hospital["cheapest_level"]) == ("3", "0")
    assert hospital["dearest_effect"] == pytest.approx(mean * (1.4 / levels.mean() - 1), rel=0.15)


def test_the_network_finds_what_no_sum_of_effects_can_and_credits_the_right_factors():
    random = np.random.default_rng(0)
    X = sparse.csr_array(random.integers(2, size=(6000, 4)).astype(float))
    true = np.logical_xor(*X[:, :2].toarray().T).astype(float)
    network = Network.fit(X, true + random.normal(0, 0.1, true.size), noise=0.1)
    assert r2_score(true, network(X)) > 0.98
    credit = network.contributions(X, np.array([0, 0, 1, 2]), 3)
    usual = network(sparse.csr_array(network.centre[None, :]))
    np.testing.assert_allclose(credit.sum(axis=1), network(X) - usual, atol=1e-9)
    assert np.abs(credit[:, 1:]).mean() < 0.05 * np.abs(credit[:, 0]).mean()


def test_contributions_add_up_to_the_averaged_prediction(stays, trained):
    model = trained.stored.model
    fit, design = model.fits[0].log_cost, model.vocabulary.design(stays)
    rest = fit.predict(model.vocabulary, design) - fit.contributions(model.vocabulary, design).sum(
        1
    )
    assert fit.network is not None and np.ptp(rest) < 1e-4


def test_a_network_that_blurs_an_exact_tariff_is_dropped():
    stays = synthetic.stays(3000)[0]
    rows = stays.rows.with_columns(cost=pl.when(disease="a").then(900.0).otherwise(2500.0))
    result = train(Stays(rows, stays.entries))
    assert not any(fit.log_cost.network for fit in result.stored.model.fits)
    np.testing.assert_allclose(result.scores["typical_cost"], rows["cost"], rtol=0.001)


def test_association_is_the_adjusted_r_squared_of_memberships(stays, trained):
    rows = stays.positions_by("disease")["a"]
    memberships = trained.stored.clusters["a"].memberships(measures(stays)[rows])
    hospitals = stays.rows[rows].select("facility_id").to_dummies().to_numpy().astype(float)
    fits = [sm.OLS(column, hospitals).fit() for column in memberships.T]
    expected = 1 - sum(fit.mse_resid for fit in fits) / sum(fit.mse_total for fit in fits)
    found = pl.DataFrame(trained.drivers, infer_schema_length=None).filter(
        disease_group="a", kind="factor", name="hospital"
    )
    assert found["membership_association"].item() == pytest.approx(expected)


def test_a_fixed_tariff_is_predicted_and_nothing_is_flagged():
    stays = synthetic.stays(600)[0]
    for cost in (pl.lit(900.0), pl.when(disease="a").then(900.0).otherwise(2500.0)):
        rows = stays.rows.with_columns(cost=cost)
        scores = train(Stays(rows, stays.entries)).scores
        np.testing.assert_allclose(scores["expected_cost"], rows["cost"], rtol=0.01)
        assert not scores["is_outlier"].any()


def test_too_few_stays_skip_the_task_or_its_flags():
    assert "It takes 100 patients" in train(synthetic.stays(150)[0]).message
    result = train(synthetic.stays(300)[0], false_flag_rate=0.001)
    assert "No bill is flagged" in result.warnings[0] and not result.scores["is_outlier"].any()
