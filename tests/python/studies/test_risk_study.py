"""The risk study's protocol, on small made-up matrices and tiny grids."""

import hashlib
from dataclasses import replace
from datetime import date
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from typer.testing import CliRunner

from support import Database, build
from wardhouse.cli import app
from wardhouse.errors import DataError
from wardhouse.learners.examples import Examples
from wardhouse.settings import load_settings
from wardhouse.settings.risk import RiskSettings
from wardhouse.storage.checkpoints import Checkpoints
from wardhouse.studies.risk.evaluator import Evaluator, Recipe
from wardhouse.studies.risk.imbalance import SAMPLINGS, Imbalance
from wardhouse.studies.risk.parts import Parts, split
from wardhouse.studies.risk.plan import BUDGETED, FULL, Plan
from wardhouse.studies.risk.protocol import BASELINE, thesis_threshold
from wardhouse.studies.risk.search import search_forests, search_networks
from wardhouse.studies.risk.study import RiskStudy
from wardhouse.studies.risk.summary import how_to_use
from wardhouse.tasks.features import SUMMARY, Feature

TINY = Plan(
    penalties=(1.0, 0.02, 0.01),
    case_weights=(5,),
    trees=(8,),
    features_per_split=(2, 3),
    node_sizes=(20, 40),
    sample_fractions=(0.7,),
    forests_at={2: None, 8: 2},
    most_layers=2,
    widths=(4,),
    l2=(1e-4, 1e-2),
    batch_sizes=(256,),
    networks_at={1: None, 2: None},
)
FEATURES = [Feature(SUMMARY, name) for name in ("age", "is_female", "signal", "a", "b", "c")]


def made_up(people, years):
    """Everyone has a row in each year."""
    random = np.random.default_rng(0)
    person, year = np.tile(np.arange(people), len(years)), np.repeat(years, people)
    X = random.normal(size=(person.size, len(FEATURES)))
    X[:, 0], X[:, 1] = random.integers(1, 90, person.size), person % 2
    rows = pl.DataFrame(
        {
            "person_key": [hashlib.md5(str(each).encode()).hexdigest() for each in person],
            "as_of": [date(each, 12, 31) for each in year],
            "label": random.random(person.size) < expit(-2.5 + 1.3 * X[:, 2]),
        }
    )
    ends = pl.col("as_of").dt.offset_by("1y")
    return rows.with_columns(year_end="as_of", ends=ends, weight=1.0).with_row_index(), X


@pytest.fixture(scope="module")
def parts():
    rows, X = made_up(1200, [2020, 2021, 2022])
    development, unseen = split(rows, "admission")

    def examples(part):
        return Examples(part, sparse.csr_array(X[part["index"].to_numpy()]))

    unseen = {name: examples(part) for name, part in unseen.items()}
    return Parts("admission", RiskSettings(), FEATURES, examples(development), unseen)


@pytest.fixture
def evaluator(parts, tmp_path):
    return Evaluator(parts, Checkpoints(tmp_path, "test"), print)


@pytest.fixture(scope="module")
def findings(parts, tmp_path_factory):
    return RiskStudy(TINY, tmp_path_factory.mktemp("fits"), print).conduct(parts)


def tables_of(findings):
    return {table.name.removeprefix("risk_"): table.rows for table in findings.tables}


def test_the_split_is_stratified_and_keeps_people_and_years_apart(parts):
    random_parts = [parts.training, parts.validation, parts.unseen["test"]]
    for one, other in combinations(random_parts, 2):
        assert not set(one.person) & set(other.person)
    assert [part.y.size for part in random_parts] == [1536, 384, 480]
    rates = [part.y.mean() for part in random_parts]
    assert np.ptp(rates) < 0.02
    assert {day.year for part in random_parts for day in part.rows["as_of"]} == {2020, 2021}


@pytest.mark.parametrize(
    ("years", "later"), [(1, []), (2, [2021]), (3, [2022]), (4, [2022, 2023]), (6, [2024, 2025])]
)
def test_later_years_are_held_out_where_there_are_any(years, later):
    _, unseen = split(made_up(1000, range(2020, 2020 + years))[0], "admission")
    assert list(unseen) == ["test", *(f"year {year}" for year in later)]


@pytest.mark.parametrize("people", [0, 300])
def test_too_few_events_are_refused(people):
    with pytest.raises(DataError, match="takes 100 patients"):
        split(made_up(300, [2020])[0].head(people), "admission")


def test_the_grids_are_the_thesis_s():
    assert (len(FULL.penalties), max(FULL.penalties), min(FULL.penalties)) == (60, 100, 1e-6)
    # The penalty that the thesis reports as its best lies on this grid.
    assert pytest.approx(0.002453751, rel=1e-3) in FULL.penalties
    assert len(FULL.forests()) * len(FULL.trees) == 240
    first = {"widths": [380], "l2": [1e-5, 1e-5], "batch_size": 64}
    assert first in FULL.networks(None)
    second = {"widths": [380, 45], "l2": [1e-5, 1e-2, 1e-3], "batch_size": 64}
    assert second in FULL.networks(first)
    third = {"widths": [380, 45, 45], "l2": [1e-5, 1e-2, 1e-5, 1e-4], "batch_size": 64}
    assert third in FULL.networks(second)
    thinned = [(n["widths"][0], n["l2"][0], n["batch_size"]) for n in BUDGETED.networks(None)]
    for a, b in combinations(range(3), 2):
        assert len({(each[a], each[b]) for each in thinned}) == len(thinned) == 16


def test_sampling_balances_the_classes(parts):
    events, others = parts.training.y.sum(), (1 - parts.training.y).sum()
    for sampling, size in zip(SAMPLINGS, [events, others, (events + others) // 2], strict=True):
        treated, _ = Imbalance(sampling).apply(parts.training)
        assert np.bincount(treated.y).tolist() == [size, size]
        assert treated.rows.filter("label")["index"].n_unique() == events


@pytest.mark.parametrize("imbalance", [*map(Imbalance, SAMPLINGS), Imbalance(case_weight=20)])
def test_probabilities_are_corrected(evaluator, parts, imbalance):
    later = parts.unseen["year 2022"]
    recipe = Recipe("logistic", "logistic", {"ridge": 5}, imbalance)
    [probability] = evaluator.fit(recipe, parts.training, later)["probabilities"]
    truth = expit(-2.5 + 1.3 * later.X[:, [2]].toarray())
    assert probability.mean() == pytest.approx(truth.mean(), rel=0.15)


def test_trees_that_learn_heavy_rows_by_heart_are_levelled_on_validation(evaluator, parts):
    later, weighted = parts.unseen["year 2022"], Imbalance(case_weight=40)
    recipe = Recipe("forest", "forest", {"node_size": 1, "depth": 0}, weighted)
    held_out, fitted = evaluator.fit(recipe, parts.training, parts.validation, later)[
        "probabilities"
    ]
    assert fitted.mean() < later.y.mean() / 2
    levelled = weighted.levelled(fitted, parts.validation, held_out)
    assert levelled.mean() == pytest.approx(later.y.mean(), rel=0.2)


def test_the_thesis_threshold_misses_exactly_the_limit():
    rows = Examples(pl.DataFrame({"label": [True] * 100 + [False], "weight": 1.0}), None)
    assert thesis_threshold(rows, np.arange(101.0), 0.05) == 5


def test_halving_keeps_the_best_and_adds_trees_to_those_grown(evaluator):
    attempts = search_forests(evaluator, TINY)
    small, large = attempts[:4], attempts[4:]
    leaders = sorted(small, key=lambda attempt: -attempt.auc)[:2]
    assert [a.recipe for a in large] == [a.recipe.having(trees=8) for a in leaders]
    added = evaluator.validate(leaders[0].recipe.having(trees=6, random_state=2))
    assert large[0].probability == pytest.approx((2 * leaders[0].probability + 6 * added) / 8)


def test_a_network_resumed_midway_is_the_one_that_its_options_give(evaluator, parts):
    list(search_networks(evaluator, replace(TINY, most_layers=1, networks_at={1: None})))
    shallow, deep = search_networks(evaluator, TINY)
    winner = min(shallow, key=lambda attempt: attempt.fpr).recipe.options
    assert {attempt.recipe.options["l2"][0] for attempt in deep} == {winner["l2"][0]}
    [afresh] = evaluator.fit(shallow[-1].recipe, parts.training, parts.validation)["probabilities"]
    assert shallow[-1].probability == pytest.approx(afresh)


def test_the_tables_agree_with_a_refit_and_with_each_other(findings, parts, evaluator):
    tables, test = tables_of(findings), parts.unseen["test"]
    validation = tables["validation"]
    assert validation.height == 3 + 4 * 5 + 4
    assert validation["thesis_missed"].max() <= 0.05
    winner = validation.filter("is_winner")
    assert winner["fpr_at_miss_limit"].item() == validation["fpr_at_miss_limit"].min()
    results = tables["results"].join(tables["differences"], ["split", "model", "imbalance"])
    results = results.join(tables["thresholds"], ["split", "model", "imbalance"])
    results = results.filter(split="test")
    assert results.height == validation["is_finalist"].sum()
    logistic = results.filter(model="logistic", imbalance="none").row(0, named=True)
    [probability] = evaluator.fit(BASELINE, parts.development, test)["probabilities"]
    assert logistic["auc"] == pytest.approx(roc_auc_score(test.y, probability))
    for rule in ("thesis", "np"):
        missed = np.mean(probability[test.y == 1] < logistic[f"{rule}_threshold"])
        assert logistic[f"{rule}_missed"] == pytest.approx(missed)
        assert logistic[f"{rule}_broke_limit"] == (missed > 0.05)
    twin = results.filter(model="cloglog", imbalance="none").row(0, named=True)
    assert twin["auc_less_logistic"] == pytest.approx(twin["auc"] - logistic["auc"])
    paired_width = twin["auc_less_logistic_high"] - twin["auc_less_logistic_low"]
    assert 0 < paired_width < (twin["auc_high"] - twin["auc_low"]) / 3
    assert tables["lasso_features"]["name"][0] == "signal"
    assert "fewer than the 59" in findings.summary


@pytest.mark.slow
def test_a_run_resumes_only_from_its_own_data_and_no_choice_sees_the_test_set(
    findings, parts, tmp_path
):
    def stop_at_networks(line):
        if line.startswith("Networks"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        RiskStudy(TINY, tmp_path, stop_at_networks).conduct(parts)
    finished = {path: path.stat().st_ino for path in tmp_path.glob("*/*.zip")}
    finished.popitem()[0].write_bytes(b"cut short")
    said = []
    resumed = RiskStudy(TINY, tmp_path, said.append).conduct(parts)
    assert said[0].startswith("Resuming")
    assert finished == {path: path.stat().st_ino for path in finished}
    assert all(tables_of(findings)[name].equals(rows) for name, rows in tables_of(resumed).items())

    reversed_labels = {
        name: replace(part, rows=part.rows.with_columns(pl.col("label").reverse()))
        for name, part in parts.unseen.items()
    }
    said.clear()
    other = RiskStudy(TINY, tmp_path, said.append).conduct(replace(parts, unseen=reversed_labels))
    assert not said[0].startswith("Resuming")
    for name in ("validation", "search", "lasso_features"):
        assert tables_of(other)[name].equals(tables_of(findings)[name])
    assert not tables_of(other)["results"].equals(tables_of(findings)["results"])


def test_the_fingerprint_covers_features_settings_and_grids(parts):
    changed = [
        replace(parts, settings=RiskSettings(max_missed_share=0.1)),
        replace(parts, development=replace(parts.development, X=parts.development.X * 2)),
    ]
    prints = [each.fingerprint(TINY) for each in (parts, *changed)] + [parts.fingerprint(FULL)]
    assert len(set(prints)) == 4


@pytest.mark.parametrize("outcome", ["admission", "readmission"])
@pytest.mark.parametrize(
    "winner",
    [
        Recipe("network", "network", FULL.networks(FULL.networks(None)[0])[0] | {"epochs": 3}),
        Recipe("forest", "forest", FULL.default_forest(), Imbalance(case_weight=5)),
        Recipe("lasso", "lasso", {"penalty": 1e-6}),
        Recipe("ensemble", "ensemble", {}),
    ],
)
def test_the_printed_settings_give_the_winner(tmp_path, outcome, winner):
    (tmp_path / "wardhouse.yml").write_text(list(how_to_use(outcome, winner))[1].strip())
    chosen = load_settings(tmp_path, None).risk_of(outcome)
    assert (chosen.learner, chosen.options) == (winner.learner, winner.options)


@pytest.mark.slow
def test_the_command_on_the_demo(workspace, monkeypatch):
    monkeypatch.setattr("wardhouse.studies.risk.plan.BUDGETED", TINY)
    command = ["study", "risk", "--out", str(workspace.out)]
    wrong = CliRunner().invoke(app, [*command, "--outcome", "admision"])
    assert wrong.exit_code == 2 and "admission" in wrong.stderr
    done = CliRunner().invoke(app, command, catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    assert "risk: {learner: " in done.stdout
    published = Database(workspace.warehouse)
    assert published.value("select count(*) from studies.risk_search where model = 'lasso'") == 3
    assert published.value("select median(auc) from studies.risk_results") > 0.7
    assert "Which gaps are noise" in workspace.report.read_text()
    assert not list(workspace.scratch.glob("risk-study/*"))


@pytest.mark.slow
def test_the_new_learners_can_be_the_build_s_models(tmp_path):
    (tmp_path / "learners.yml").write_text(
        "risk: {learner: network, options: {widths: [45, 45], l2: [1e-3, 1e-4, 1e-4]}}\n"
        "outcomes: {readmission: {learner: cloglog}, diabetes: {learner: lasso}}"
    )
    built = build(None, tmp_path / "out", config=tmp_path / "learners.yml")
    assert set(built.frame("from ml.models")["model"]) >= {"network", "cloglog", "lasso"}
    assert built.value("select min(value) from ml.metrics where metric = 'auc'") > 0.55
    top = "from scores.patient_risk where tier = 'very high' and coalesce(reasons, '') = ''"
    assert built.rows(top) == []
