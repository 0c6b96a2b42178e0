"""`wardhouse check-model`, against textbook answers and exact posteriors."""

import json
import math

import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy import integrate, special, stats
from statsmodels.stats.multitest import multipletests
from typer.testing import CliRunner

from wardhouse.cli import app
from wardhouse.criticism.families import MODELS, Prior
from wardhouse.criticism.posterior import Sample
from wardhouse.criticism.predictive import predictive_checks
from wardhouse.criticism.quantities import parse_quantity
from wardhouse.criticism.verdicts import adjusted_p_values
from wardhouse.model_checks.validation import validate
from wardhouse.project import project_dir
from wardhouse.report.model_checks_text import describe_review

EXAMPLES = project_dir() / "examples" / "checks"
LIGHT = pl.read_csv(EXAMPLES / "newcomb.csv")["deviation"].to_numpy()


def invoke(path, *arguments):
    return CliRunner().invoke(app, ["check-model", str(path), *map(str, arguments)])


def review(path, *arguments):
    result = json.loads(invoke(path, *arguments, "--json").stdout)
    assert "Under other assumptions" in describe_review(result)
    return result["checks"], {(row["model"], row["prior"]): row for row in result["sensitivity"]}


def fit(model, sample, prior=None, draws=20_000):
    return MODELS[model](sample, prior or Prior(), draws, np.random.default_rng(0))


def test_three_switches_are_too_few_for_independent_trials():
    checks, _ = review(EXAMPLES / "switches.csv", "--column", "outcome", "--model", "bernoulli")
    # Sequences with k ones and at most two switches: one run of ones, or one of zeros inside.
    fewer = sum((20 if 0 < k < 20 else 1) * special.beta(8 + k, 34 - k) for k in range(21))
    assert 1 - fewer / special.beta(8, 14) == approx(0.983, abs=1e-3)
    assert checks["switches"]["observed"] == 3
    assert checks["switches"]["p_at_least"] == approx(0.983, abs=3e-3)


def test_a_normal_model_of_light_fails_only_on_its_outliers():
    checks, models = review(EXAMPLES / "newcomb.csv", "--column", "deviation")
    assert (checks["min"]["observed"], checks["min"]["verdict"]) == (-44, "fails")
    assert checks["worst_deviance"]["verdict"] == "fails"
    for name in ("variance", "chi_square", "deviance"):
        assert checks[name]["verdict"] == "passes"
        assert checks[name]["p_at_least"] == approx(0.5, abs=0.02)
    normal, robust = models["normal", "flat"], models["t", "flat"]
    exact = stats.t(65, LIGHT.mean(), stats.sem(LIGHT)).interval(0.95)
    assert (normal["low"], normal["high"]) == approx(exact, abs=0.1)
    assert robust["estimate"] > normal["estimate"] + 1
    assert robust["held_out"]["log_density"] > normal["held_out"]["log_density"]


def test_the_t_posterior_matches_a_grid():
    centre, scale = np.meshgrid(np.linspace(24, 31, 80), np.geomspace(2, 9, 80))
    log_weight = stats.t.logpdf(LIGHT[:, None, None], 4, centre, scale).sum(axis=0)
    weight = special.softmax(log_weight + stats.norm.logpdf(centre, 25, 1))
    posterior = fit("t", Sample.of(LIGHT), Prior(25, 1))
    assert posterior.estimand.mean() == approx((weight * centre).sum(), abs=0.02)
    assert posterior.parameters["scale"].mean() == approx((weight * scale).sum(), abs=0.02)


def test_pooling_the_schools_passes_its_checks_yet_changes_the_answer():
    arguments = "--column", "effect", "--se", "se", "--group", "school"
    checks, models = review(EXAMPLES / "schools.csv", *arguments)
    assert {row["verdict"] for row in checks.values()} == {"passes"}
    pooled, shared = models["normal", "flat"], models["hierarchical", "flat"]
    assert (pooled["low"], pooled["high"]) == approx((7.69 - 7.98, 7.69 + 7.98), abs=0.2)
    assert shared["high"] - shared["low"] > 1.2 * (pooled["high"] - pooled["low"])


def test_the_hierarchical_posterior_matches_quadrature():
    _, y, se = (part.to_numpy() for part in pl.read_csv(EXAMPLES / "schools.csv"))

    def weighted(spread):
        precision = 1 / (se**2 + spread**2)
        mean = np.average(y, weights=precision)
        weight = stats.norm.pdf(y, mean, precision**-0.5).prod() / math.sqrt(precision.sum())
        first = mean + (y[0] - mean) * spread**2 * precision[0]
        return 1e13 * weight * np.array([1, mean, first])

    total, *sums = integrate.quad_vec(weighted, 0, 200, epsrel=1e-4)[0]
    posterior = fit("hierarchical", Sample.of(y, np.arange(8), se))
    found = posterior.estimand.mean(), posterior.parameters["loc"][:, 0].mean()
    assert found == approx(np.array(sums) / total, abs=0.15)


def test_groups_that_differ_fail_the_pooled_model_only():
    random, group = np.random.default_rng(1), np.arange(120) % 8
    sample = Sample.of(random.normal(np.linspace(-3, 3, 8)[group], 2), group)
    asked = {"spread": parse_quantity("group_spread"), "width": parse_quantity("q90 - q10")}
    for model, verdict in {"normal": "fails", "hierarchical": "passes"}.items():
        posterior = fit(model, sample, draws=1000)
        assert predictive_checks(sample, posterior, asked, random)["spread"]["verdict"] == verdict
    assert posterior.parameters["scale"].mean() == approx(2, rel=0.15)


def test_validation_gives_the_exact_predictive_density_of_counts():
    seen, unseen = Sample.of([3, 1, 4, 1, 5]), Sample.of([0, 2, 6, 12])
    found = validate(fit("poisson", seen, Prior(2, 1)), unseen)
    exact = stats.nbinom(4 + 14, 7 / 8)
    assert found["log_density"] == approx(exact.logpmf(unseen.y).mean(), abs=0.02)
    assert found["coverage"] == 0.75


def test_an_external_file_and_a_prior_reach_the_result(tmp_path):
    (tmp_path / "own.csv").write_text("n\n" + "0\n" * 12 + "9\n" * 4)
    (tmp_path / "new.csv").write_text("n\n30\n40\n")
    flags = "--model", "poisson", "--prior", 1, 0.5, "--external", tmp_path / "new.csv"
    checks, models = review(tmp_path / "own.csv", "--column", "n", "--quantity", "zeros", *flags)
    assert checks["zeros"]["verdict"] == "fails"
    priors = ["half as wide", "as given", "twice as wide", "flat"]
    estimates = [models["poisson", prior]["estimate"] for prior in priors]
    assert estimates == sorted(estimates)
    assert models["poisson", "flat"]["external"]["coverage"] == 0


def test_holm_agrees_with_statsmodels():
    tail = np.random.default_rng(0).random(30) ** 4 / 2
    assert adjusted_p_values(tail, 1 - tail) == approx(multipletests(2 * tail, method="holm")[1])


@pytest.mark.parametrize(
    ("values", "flags", "message"),
    [
        ("1 2 x 4 5 6", [], "line 4: column 'y' must hold one number"),
        ("1 2 3", [], "at least 5 rows"),
        ("7 7 7 7 7 7", [], "values that vary more"),
        ("1 2 3 4 5", ["--model", "bernoulli"], "a column of 0 and 1"),
        ("1 2 3 4 5.5", ["--model", "poisson"], "needs counts"),
        ("1 2 3 4 5", ["--model", "hierarchical"], "needs --group"),
        ("1 2 3 4 5", ["--quantity", "varience"], "Did you mean 'variance'"),
        ("1 2 3 4 5", ["--prior", 0, 0], "an sd above 0"),
    ],
)
def test_what_cannot_be_checked_is_refused(tmp_path, values, flags, message):
    (tmp_path / "data.csv").write_text("\n".join(["y", *values.split()]))
    result = invoke(tmp_path / "data.csv", "--column", "y", *flags)
    assert result.exit_code in (1, 2)
    assert message in result.stderr
