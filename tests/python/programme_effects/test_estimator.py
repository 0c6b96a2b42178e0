"""The estimator alone: known answers, another implementation, and each reason to withhold."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from scipy.special import expit

from programme_effects import results
from wardhouse.causal import Outcome, Sample, measure
from wardhouse.causal.balance import balance
from wardhouse.causal.comparison import Comparison, doubly_robust
from wardhouse.causal.effect import e_value
from wardhouse.causal.nuisance import cross_fit
from wardhouse.causal.study import Check, Failure


def population(size=4000, ratio=0.7, chance=lambda need: expit(need - 1.5)):
    """Need is recorded, and raises both cost and the chance of enrolment. Returns the truth too."""
    rng = np.random.default_rng(0)
    need = rng.normal(size=size)
    is_enrolled = rng.random(size) < chance(need)
    before, untreated = rng.gamma(8, 125, (2, size)) * np.exp(0.4 * need)
    cost = Outcome(before, untreated * np.where(is_enrolled, ratio, 1), np.zeros(size))
    X = sparse.csr_array(np.column_stack([need, before, rng.normal(size=size)]))
    whole = np.ones(size)
    sample = Sample(X, is_enrolled, np.arange(size), whole, whole, {"cost": cost})
    return sample, (ratio - 1) * untreated[is_enrolled].mean()


def with_cost(sample, **parts):
    return replace(sample, outcomes={"cost": replace(sample.outcomes["cost"], **parts)})


def change(sample):
    return measure(sample).effects["cost"].change


def test_a_known_effect_is_found_where_the_plain_difference_has_the_wrong_sign():
    sample, truth = population(ratio=0.85)
    cost, study = sample.outcomes["cost"].after, measure(sample)
    assert cost[sample.is_enrolled].mean() > cost[~sample.is_enrolled].mean()
    effect = study.effects["cost"]
    assert effect.change.low < truth < effect.change.high < 0
    assert effect.log_ratio.low < np.log(0.85) < effect.log_ratio.high
    assert study.year_before["cost"].low < 0 < study.year_before["cost"].high
    need = study.balance.row(0, named=True)
    assert need["difference_before"] > 0.7 and abs(need["difference_after"]) < 0.1


@pytest.mark.slow
def test_it_agrees_with_doubleml():
    from doubleml import DoubleMLData, DoubleMLIRM
    from sklearn.linear_model import LogisticRegression, PoissonRegressor

    sample, _ = population(10_000)
    y, d = sample.outcomes["cost"].after, sample.is_enrolled.astype(int)
    np.random.seed(0)
    data = DoubleMLData.from_arrays(sample.X.toarray()[:, [0]], y, d)
    theirs = DoubleMLIRM(data, PoissonRegressor(alpha=0), LogisticRegression(), score="ATTE").fit()

    # Given their two models, the score and its standard error are the same.
    without, chance = (theirs.predictions[name].ravel() for name in ("ml_g0", "ml_m"))
    same = doubly_robust(d / d.sum(), (1 - d) * chance / (1 - chance) / d.sum(), y - without)
    assert same.value == approx(theirs.coef[0], rel=1e-6)
    assert same.standard_error(sample.person) == approx(theirs.se[0], rel=1e-3)

    # Theirs have the true form, and ours have to find it.
    ours = change(sample)
    assert ours.value == approx(theirs.coef[0], abs=theirs.se[0])
    assert ours.standard_error == approx(theirs.se[0], rel=0.25)


def test_using_everyone_twice_does_not_narrow_the_interval():
    sample, _ = population()
    twice = np.tile(np.arange(sample.person.size), 2)
    cost = Outcome(*(part[twice] for part in vars(sample.outcomes["cost"]).values()))
    whole = np.ones(twice.size)
    doubled = Sample(
        sample.X[twice], sample.is_enrolled[twice], twice, whole, whole, {"cost": cost}
    )
    assert change(doubled).standard_error == approx(change(sample).standard_error, rel=0.15)


def test_nobody_s_own_outcome_shapes_what_is_expected_of_them():
    sample, _ = population(1000)
    cost = sample.outcomes["cost"].after.copy()
    # An exchange leaves the cap and the mean, which all folds share, as they were.
    others = np.flatnonzero(~sample.is_enrolled & (sample.person % 4 == 0))
    cost[others] = cost[others[::-1]]
    first, second = (cross_fit(s).expected["cost"] for s in (sample, with_cost(sample, after=cost)))
    assert second[others] == approx(first[others], rel=1e-4)
    assert second != approx(first, rel=1e-4)


def test_leaving_cover_is_not_taken_for_a_saving():
    sample, truth = population()
    leaves = np.random.default_rng(1).random(sample.person.size) < 0.2 + 0.3 * sample.is_enrolled
    seen = np.where(leaves, 0.5, 1)
    sample = with_cost(replace(sample, follow_up=seen), after=sample.outcomes["cost"].after * seen)
    assert change(sample).low < truth < change(sample).high


def test_people_compared_who_enrol_later_do_not_dilute_the_effect():
    sample, truth = population(ratio=0.5)
    cost = sample.outcomes["cost"].after
    # The costlier ones enrol half-way, so that leaving them out would mislead too.
    enrols = ~sample.is_enrolled & (cost > 1000)
    later = np.where(enrols, cost / 2 * 0.5, 0)
    diluted = with_cost(sample, after=np.where(enrols, cost / 2 + later, cost))
    found = change(with_cost(diluted, once_enrolled=later))
    assert found.low < truth < found.high < change(diluted).low


def test_a_trial_with_few_held_out_keeps_everyone():
    sample, truth = population(chance=lambda need: 0.95)
    study = measure(replace(sample, randomised_odds=np.full(sample.person.size, 19.0)))
    assert study.without_overlap == 0
    assert study.effects["cost"].change.low < truth < study.effects["cost"].change.high


def test_too_few_enrolled_or_with_the_outcome_gives_the_number_needed():
    assert measure(population(300)[0]).failures == {"cost": Failure(Check.ENROLLED, 100)}
    sample, _ = population()
    has_any = (np.cumsum(sample.is_enrolled) <= 10) | ~sample.is_enrolled
    failure = measure(with_cost(sample, after=1.0 * has_any)).failures["cost"]
    assert failure.check is Check.EVENTS
    assert 2 <= failure.needed / sample.is_enrolled.sum() < 3


def test_a_programme_that_took_all_the_sickest_has_no_estimate():
    study = measure(population(chance=lambda need: need > 1)[0])
    assert study.failures == {"cost": Failure(Check.OVERLAP)}
    assert not study.effects


def test_a_difference_in_the_year_before_withholds_the_estimate():
    sample, _ = population()
    # No feature shows it, and nobody compared comes near it.
    before = sample.outcomes["cost"].before * np.where(
        np.arange(4000) % 10, 1, 1 + 30 * sample.is_enrolled
    )
    assert not measure(with_cost(sample, before=before)).effects


def test_balance_worked_by_hand(monkeypatch):
    monkeypatch.setattr("wardhouse.causal.balance.MIN_RECORDED", 1)
    # A count, whose gaps are zeros, and a measurement, whose gaps are not.
    X = sparse.csr_array(np.array([[2.0, 10], [4, 0], [0, 6], [2, 2]]))
    is_enrolled, whole = np.array([True, True, False, False]), np.ones(4)
    sample = Sample(X, is_enrolled, np.arange(4), whole, whole, {}, levels=[1])
    weighted = Comparison(is_enrolled / 2, np.array([0, 0, 0.25, 0.75]), whole[:, None])
    found = balance(sample, weighted).drop("standard_error").rows()
    assert found == [approx((3, 1.5, 2, 1.5)), approx((10, 3, 6 / 2**0.5, 7 / 2**0.5))]


def test_e_values():
    assert [e_value(ratio) for ratio in (1, 2, 0.5)] == approx([1, 2 + 2**0.5, 2 + 2**0.5])


@pytest.mark.slow
@pytest.mark.parametrize("saving", [0, 0.3])
def test_intervals_cover_the_truth_in_simulated_populations(saving):
    """A small run of benchmarks/programme_effects.py."""
    found = results(range(20), saving)
    assert found["failure"].count() <= 3
    assert found["is_covered"].mean() >= 0.87
    cost = found.filter(outcome="cost")
    assert cost["naive"].mean() < 3 * cost["low"].mean()
    bias = (cost["value"] - cost["truth"]).mean()
    assert abs(bias) < 3 * cost["standard_error"].mean() / 20**0.5
