"""The checks of every build, on simulated builds whose truth is known."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from scipy.special import expit, logit

from wardhouse.evaluation.recalibration import Recalibration
from wardhouse.model_checks.events import independent_rows, with_verdicts
from wardhouse.model_checks.scores import check_cost_tails, check_risks, describe_misfit


def patients(random, count, shift=None):
    """`shift` is added to the true log-odds, and the scores know nothing of it."""
    rows = pl.DataFrame(
        {
            "patient_id": np.arange(count),
            "age": random.integers(0, 95, count),
            "is_female": random.random(count) < 0.5,
            "hospital": pl.Series(random.integers(1, 9, count)).cast(pl.String),
            "frailty": random.normal(size=count),
        }
    ).with_columns(
        score=pl.col("age") / 40 + 0.3 * pl.col("is_female") + pl.col("frailty") - 3.9,
        sex=pl.col("is_female").replace_strict({True: "female", False: "male"}),
        weight=1.0,
    )
    truth = rows.select(pl.col("score") + (0 if shift is None else shift))["score"].to_numpy()
    label = random.random(count) < expit(truth)
    return rows.with_columns(probability=expit(rows["score"].to_numpy()), label=label)


def stays(random, count, spread=0.5):
    expected = random.lognormal(9, 0.6, count)
    reach = np.exp(0.5 * stats.norm.ppf(0.95))
    return pl.DataFrame(
        {
            "patient_id": np.arange(count),
            "disease": pl.Series(np.arange(count) % 5).cast(pl.String),
            "hospital": pl.Series(random.integers(1, 9, count)).cast(pl.String),
            "expected_cost": expected,
            "actual_cost": expected * random.lognormal(0, spread, count),
            "cost_low": expected / reach,
            "cost_high": expected * reach,
        }
    )


def failures(*checks):
    judged = with_verdicts([row for part in checks for row in part])
    return {(r["dimension"], r["subgroup"]): r for r in judged if r["status"] == "failed"}


def fitted_checks(random, count, shift=None):
    """Of a logistic model of the right form, fitted to as many other patients."""
    training, held_out = patients(random, count), patients(random, count, shift)
    seen, unseen = (
        sm.add_constant(rows["age", "is_female", "frailty"].to_numpy())
        for rows in (training, held_out)
    )
    model = sm.Logit(training["label"].to_numpy(), seen).fit(disp=False)
    scored = held_out.with_columns(probability=model.predict(unseen))
    return check_risks(scored, training["label"].sum())


def false_alarms(builds):
    """Each build has a large risk task, a small one and the cost tails, all of them correct."""
    alarms = 0
    for random in map(np.random.default_rng, range(builds)):
        risks = fitted_checks(random, 8000), fitted_checks(random, 800)
        alarms += bool(failures(*risks, check_cost_tails(stays(random, 2000))))
    return alarms


DOUBLED = float(np.log(2))
PLANTED = {
    ("hospital", "3"): DOUBLED * (pl.col("hospital") == "3"),
    ("sex", "female"): DOUBLED * pl.col("is_female"),
    ("age", "80+"): DOUBLED * (pl.col("age") >= 80),
    ("as scored", "everyone"): pl.lit(np.log(1.5)),
    ("as scored", "lower half"): -0.4 * (pl.col("score") + 1.7),
    ("decile", "01"): 2.5 * (pl.col("score") < -4.2),
}


@pytest.mark.parametrize("place", PLANTED, ids=" ".join)
def test_a_planted_misfit_is_caught_where_it_is(place):
    assert place in failures(fitted_checks(np.random.default_rng(0), 20_000, PLANTED[place]))


def test_a_disease_with_heavier_tails_of_cost_is_caught():
    spread = np.where(np.arange(5000) % 5 == 2, 0.8, 0.5)
    failed = failures(check_cost_tails(stays(np.random.default_rng(0), 5000, spread)))
    assert describe_misfit(failed["disease", "2"]).startswith("disease 2 had ")


def test_correct_models_pass():
    assert false_alarms(4) == 0


@pytest.mark.slow
def test_correct_models_alarm_in_at_most_one_build_in_twenty():
    alarms = false_alarms(200)
    print(f"{alarms} alarms in 200 builds")
    assert alarms <= 10


@pytest.mark.slow
@pytest.mark.parametrize("place", PLANTED, ids=" ".join)
def test_a_planted_misfit_is_caught_in_most_builds(place):
    seeds = map(np.random.default_rng, range(20))
    caught = sum(bool(failures(fitted_checks(seed, 20_000, PLANTED[place]))) for seed in seeds)
    print(f"{place}: caught in {caught} of 20 builds")
    assert caught >= 16


def test_a_misfit_under_a_tenth_raises_no_alarm():
    row = {"observed": 10_500, "expected": 10_000, "p_at_least": 1e-7, "p_at_most": 1}
    assert with_verdicts([row])[0]["status"] == "slight"


def test_the_recalibration_posterior_agrees_with_maximum_likelihood():
    rows = patients(np.random.default_rng(0), 20_000, -0.2 * pl.col("score"))
    probability, y = rows["probability"].to_numpy(), rows["label"].to_numpy()
    posterior = Recalibration.of(probability, y)
    design = sm.add_constant(logit(probability) - posterior.centre)
    fit = sm.GLM(y, design, sm.families.Binomial(), offset=logit(probability)).fit()
    assert posterior.changes.mean(axis=0) == approx(fit.params, abs=0.004)
    assert posterior.changes.std(axis=0) == approx(fit.bse, rel=0.06)


def test_thinning_restores_the_weighted_rate_and_keeps_a_patient_once():
    label = np.arange(20_000) % 2 == 0
    rows = pl.DataFrame(
        {"patient_id": np.arange(20_000), "label": label, "weight": np.where(label, 1.0, 3.0)}
    )
    kept = independent_rows(pl.concat([rows, rows]))
    assert kept["patient_id"].is_unique().all()
    assert kept["label"].mean() == approx(0.25, abs=0.015)


def test_too_few_rows_give_no_checks():
    random = np.random.default_rng(0)
    assert [*check_risks(patients(random, 10), 100), *check_cost_tails(stays(random, 50))] == []
