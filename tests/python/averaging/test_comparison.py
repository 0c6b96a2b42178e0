import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.special import expit

from support import public_data
from wardhouse.averaging import LogisticAverage
from wardhouse.averaging.comparison import compare, draw_splits
from wardhouse.averaging.fitting import Recipe
from wardhouse.one_table.averaging import analyse, recipe_for
from wardhouse.one_table.sample import Roles, read_sample
from wardhouse.reading.any_table import FileForm


@pytest.fixture(scope="module")
def pima():
    roles = Roles(
        "diabetes",
        always=["glucose", "insulin", "pedigree"],
        zero_is_missing=["glucose", "blood_pressure", "skin_thickness", "insulin", "bmi"],
    )
    sample = read_sample(public_data("pima") / "pima.csv", roles, FileForm())
    return sample, recipe_for(sample, Recipe([], []))


def test_pima_gives_the_values_of_an_independent_run(pima):
    result = analyse(*pima)
    assert (result["rows"], result["candidate_count"]) == (392, 32)
    assert result["criterion"] == pytest.approx(356.677, abs=5e-4)
    weights = {"bmi + age": 0.424, "pregnancies + bmi": 0.416, "skin_thickness + age": 0.160}
    assert result["weights"] == pytest.approx(weights, abs=5e-4)
    assert result["coefficients"]["glucose"] == pytest.approx(0.0388, abs=5e-5)
    assert result["coefficients"]["bmi"] == pytest.approx(0.0663, abs=5e-5)
    assert result["inclusion"]["bmi"] == pytest.approx(0.840, abs=1e-3)


def test_pima_errors_are_those_of_an_independent_run(pima):
    sample, recipe = pima
    results = compare(sample.X, sample.y, recipe, splits=300)
    assert [result.training_share for result in results] == [n / 100 for n in range(50, 91, 5)]
    assert all(result.error.difference < 0 for result in results)
    # That run drew other splits. The margins are 2.5 standard errors of the gap between two runs.
    half, most = results[0].error, results[-1].error
    assert (half.averaging, half.full) == pytest.approx((0.220, 0.224), abs=0.005)
    assert (most.averaging, most.full) == pytest.approx((0.217, 0.221), abs=0.013)


@pytest.mark.filterwarnings("ignore::wardhouse.averaging.AveragingWarning")
@pytest.mark.parametrize("options", [{}, {"candidates": "screened", "max_optional": 1}])
def test_each_split_is_fitted_on_its_training_rows_alone(options):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 4))
    y = (rng.random(150) < expit(X @ [1, 0.3, 0.3, 0])).astype(float)
    found = compare(X, y, Recipe([0], [[1], [2], [3]], **options), splits=6, seed=3)[2]
    probabilities = [
        (
            LogisticAverage(always=[0], **options)
            .fit(X[seen], y[seen])
            .predict_proba(X[out])[:, 1],
            sm.Logit(y[seen], sm.add_constant(X[seen]))
            .fit(disp=0)
            .predict(sm.add_constant(X[out])),
            y[out],
        )
        for seen, out in draw_splits(150, 60, 6, seed=3)
    ]
    *said, truth = np.transpose(probabilities, (1, 0, 2))
    assert truth.shape == (6, 60)
    errors = [((p > 0.5) != truth).mean(axis=1) for p in said]
    briers = [np.square(p - truth).mean(axis=1) for p in said]
    for paired, (ours, full) in ((found.error, errors), (found.brier, briers)):
        expected = ours.mean(), full.mean(), (ours - full).mean(), stats.sem(ours - full)
        assert tuple(vars(paired).values()) == pytest.approx(expected, abs=1e-6)


def test_splits_without_an_event_to_train_on_are_not_counted():
    X, y = np.random.default_rng(0).normal(size=(20, 1)), np.arange(20) == 0
    half = compare(X, y.astype(float), Recipe([], [[0]]), splits=12)[0]
    assert half.splits == sum(0 in seen for seen, _ in draw_splits(20, 50, 12, seed=0)) < 12
