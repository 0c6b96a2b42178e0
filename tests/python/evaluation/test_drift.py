import numpy as np
import pytest

from wardhouse.evaluation.drift import Profile, compare_rates


def test_the_stability_index_has_its_known_value():
    before = Profile.of(np.repeat([0.0, 1.0], [50_000, 50_000]), 100_000)
    shift = before.compare(np.repeat([0.0, 1.0], [80_000, 20_000]), 100_000)
    assert shift.stability_index == pytest.approx(0.3 * np.log(1.6) - 0.3 * np.log(0.4), rel=1e-3)
    assert shift.is_drift


def test_the_same_population_is_not_drift():
    random = np.random.default_rng(0)
    before = Profile.of(random.lognormal(0, 2, 3000), 5000)
    shifts = [
        before.compare(random.lognormal(0, 2, random.binomial(300, 0.6)), 300) for _ in range(200)
    ]
    assert not any(shift.is_drift for shift in shifts)


def test_something_uncommon_that_halves_is_drift():
    shift = Profile.of(np.ones(2000), 20_000).compare(np.ones(1000), 20_000)
    assert shift.stability_index < 0.1 and shift.is_drift


def test_a_signed_score_is_not_judged_by_the_ratio_of_its_means():
    before = Profile.of(np.repeat([-4.0, 0.0, 5.0], [5000, 90_000, 5000]), 100_000)
    shift = before.compare(np.repeat([-4.0, 0.0, 5.0], [5000, 90_600, 4400]), 100_000)
    assert shift.before > 2 * shift.now and not shift.is_drift


def test_a_rate_must_move_both_far_and_surely():
    assert compare_rates(1500, 10_000, 800, 10_000).is_drift
    assert not compare_rates(15, 100, 8, 100).is_drift
    assert not compare_rates(150_000, 1_000_000, 145_000, 1_000_000).is_drift
