import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from scipy import stats

from support import build, public_data, write_input
from wardhouse.decision.curves import THRESHOLDS, decision_curve
from wardhouse.decision.programme import Appraisal
from wardhouse.errors import UsageError
from wardhouse.evaluation.recalibration import Recalibration
from wardhouse.report.contents import gather
from wardhouse.report.summary import attention_lines
from wardhouse.settings import Settings, load_settings
from wardhouse.settings.programme import Programme
from wardhouse.storage.warehouse import reading
from wardhouse.storage.workspace import Workspace

RISKS = np.array([0.8, 0.5, 0.3, 0.1])
DECISION_TABLES = ["patient_decisions", "programme", "programme_sensitivity", "programme_sizes"]


def appraise(risks=RISKS, recalibration=None, costs=10_000.0, **changes):
    given = {"cost_per_patient": 400, "effect": "20%", "event_cost": 10_000} | changes
    programme = Programme.model_validate(given)
    return Appraisal(programme, risks, np.resize(costs, risks.size), recalibration)


def test_decision_curves_agree_with_dcurves():
    from dcurves import dca

    random = np.random.default_rng(0)
    # Rounded, so that some risks lie exactly on a threshold.
    risk, weight = random.beta(1, 4, 300).round(2), random.integers(1, 4, 300)
    y = random.random(300) < risk
    data = pd.DataFrame({"y": y.repeat(weight).astype(int), "risk": risk.repeat(weight)})
    theirs = dca(data, outcome="y", modelnames=["risk"], thresholds=THRESHOLDS.tolist())
    ours = decision_curve(risk, y, weight)
    for column, model, name in [
        ("net_benefit", "risk", "net_benefit"),
        ("net_benefit_of_all", "all", "net_benefit"),
        ("interventions_avoided", "risk", "net_intervention_avoided"),
    ]:
        assert ours[column].to_numpy() == approx(theirs[theirs["model"] == model][name].to_numpy())


@pytest.mark.parametrize(
    ("changes", "enrolled", "net_benefit"),
    [
        ({}, 3, 1.6 * 2000 - 1200),
        ({"budget": 800}, 2, 1.3 * 2000 - 800),
        ({"budget": 399}, 0, 0),
        ({"effect": -0.1}, 0, 0),
        ({"effect": 0}, 0, 0),
        ({"cost_per_patient": 0, "budget": 0}, 4, 1.7 * 2000),
        ({"qalys_lost": 0.5, "willingness_to_pay": 40_000}, 4, 1.7 * 6000 - 1600),
    ],
)
def test_patients_are_enrolled_while_it_pays_and_money_lasts(changes, enrolled, net_benefit):
    total = appraise(**changes).total()
    assert (total["enrolled"], total["net_benefit"]) == (enrolled, approx(net_benefit))


def test_other_sizes_are_valued_beside_the_one_that_the_budget_allows():
    appraisal = appraise(budget=800, effect={"mean": 0.2, "sd": 0.1})
    sizes = pl.DataFrame(list(appraisal.sizes()))
    assert sizes["enrolled", "is_chosen", "is_best"].rows() == [
        (1, False, False),
        (2, True, False),
        (3, False, True),
    ]
    assert sizes["events_prevented"].to_list() == approx([0.16, 0.26, 0.32])
    assert sizes["net_benefit"].to_list() == approx([1200, 1800, 2000])
    assert sizes["net_benefit_low"][1] == appraisal.total()["net_benefit_low"]
    assert sizes["net_benefit_high"][2] == approx(stats.norm(2000, 1600).ppf(0.975), 0.01)


def test_an_uncertain_effect_gives_its_closed_forms():
    total = appraise(effect={"mean": 0.2, "sd": 0.1}).total()
    net = stats.norm(2000, 1600)
    assert (total["net_benefit_low"], total["net_benefit_high"]) == approx(net.interval(0.95), 0.01)
    assert total["probability_pays"] == approx(net.sf(0), abs=0.002)
    gains = np.outer(stats.norm(0.2, 0.1).ppf(np.arange(0.5, 1e4) / 1e4), RISKS) * 10_000 - 400
    assert total["value_of_information"] == approx(gains.clip(0).sum(axis=1).mean() - 2000, 0.02)


def test_sensitivity_gives_each_break_even_and_each_end():
    rows = {row["assumption"]: row for row in appraise().sensitivity()}
    assert {name: row["break_even"] for name, row in rows.items()} == approx(
        {"effect": 0.075, "cost_per_patient": 3200 / 3, "event_cost": 3750}
    )
    assert rows["effect"]["net_benefit_at_low"] == approx(1.6 * 1500 - 1200)
    assert rows["cost_per_patient"]["enrolled_at_high"] == 3


def test_scores_that_came_true_half_as_often_show_in_the_sensitivity():
    random = np.random.default_rng(0)
    risks = np.sort(random.beta(2, 8, 5000))[::-1]
    appraisal = appraise(risks, Recalibration.of(risks, random.random(5000) < risks / 2))
    level = next(row for row in appraisal.sensitivity() if row["assumption"] == "risk_level")
    assert 0.4 < level["low"] < 0.5 < level["high"] < 0.6
    total = appraisal.total()
    assert total["net_benefit_low"] < total["net_benefit"] < total["net_benefit_high"]


def test_scores_that_come_true_at_0_55_do_not_promise_a_gain_that_is_a_loss():
    random = np.random.default_rng(0)
    held_out, scores = random.beta(1, 9, (2, 30_000))
    events = random.random(held_out.size) < 0.55 * held_out
    recalibration = Recalibration.of(held_out, events, bends=True)

    def truth(appraisal):
        return (0.55 * scores[appraisal.order[: appraisal.enrolled]] * 2000 - 400).sum()

    trusting, corrected = appraise(scores), appraise(scores, recalibration)
    assert truth(trusting) < 0 < trusting.total()["net_benefit"]
    total = corrected.total()
    assert corrected.enrolled < trusting.enrolled / 5
    assert 0 < total["net_benefit_low"] < truth(corrected) < total["net_benefit_high"]
    assert total["net_benefit"] == approx(corrected.net_benefits.clip(0).sum())
    assert corrected.risks.sum() == approx(0.55 * scores.sum(), rel=0.05)


def test_a_dear_patient_is_enrolled_before_a_likelier_cheap_one():
    # At stake: 800, 5,000, 3,000 and 9,000.
    appraisal = appraise(costs=[1000.0, 10_000, 10_000, 90_000], event_cost=None, budget=800)
    total = appraisal.total()
    assert appraisal.order.tolist() == [3, 1, 2, 0]
    assert appraisal.net_benefits == approx([-240, 600, 200, 1400])
    assert (total["enrolled"], total["net_benefit"]) == (2, approx(2000))
    assert (total["expected_events"], total["event_cost"]) == approx((0.6, 14_000 / 0.6))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cost_per_patient: 5", "programme.effect: Field required"),
        ("cost_per_patient: 5, effect: 20", "programme.effect: give the share"),
        ("cost_per_patient: '1,200', effect: 0.2", "cost_per_patient: '1,200' is not a number"),
        ("cost_per_patient: {mean: 5, sd: 5}, effect: 0.2", "make it lognormal"),
        ("cost_per_patient: 5, effect: 0.2, qalys_lost: 1", "both qalys_lost and"),
        ("cost_per_patient: 5, effect: 0.2, outcome: admision", "Did you mean 'admission'"),
        ("cost_per_patient: 5, effect: 0.2, outcome: death", "programme.event_cost"),
        ("cost_per_patient: 5, effect: measured, outcome: death", "'death' is neither"),
    ],
)
def test_a_mistake_in_the_programme_is_named(tmp_path, text, message):
    write_input(tmp_path, settings=f"outcomes: [death]\nprogramme: {{{text}}}")
    with pytest.raises(UsageError, match=message):
        settings = load_settings(tmp_path)
        settings.programme.require_its_outcome(settings.active_outcomes)


def test_a_programme_survives_being_stored():
    effect = {"low": "5%", "high": "30%"}
    settings = Settings.model_validate({"programme": {"cost_per_patient": 9, "effect": effect}})
    assert Settings.model_validate_json(settings.model_dump_json()).programme == settings.programme


def test_the_demo_s_list_adds_up_and_its_total_holds_under_the_true_risks(demo, population):
    total = demo.frame("from scores.programme").row(0, named=True)
    decisions = demo.frame("from scores.patient_decisions")
    enrolled = decisions.filter(action="enrol")
    assert decisions.height == total["patients"]
    assert enrolled.height == total["enrolled"] > 0
    assert total["total_cost"] <= total["budget"]
    assert enrolled["expected_net_benefit"].sum() == approx(total["net_benefit"])
    assert (decisions["expected_net_benefit"] > 0).equals(
        decisions["reason"] != "not expected to pay"
    )
    assert total["effect_source"] == "measured" and "never recorded" in total["message"]
    assert enrolled["priority"].max() == enrolled.height
    assert decisions["event_cost"].n_unique() > decisions.height / 2
    truth = population.truth["risk"].filter(year=2024).join(enrolled, on="patient_id")
    saved = (truth["admission_probability"] * truth["event_cost"]).sum() * total["effect"]
    assert saved == approx(total["net_benefit"] + total["total_cost"], rel=0.15)


def test_the_demo_s_models_are_checked_in_every_way(demo):
    checks = demo.frame("from ml.model_checks where task = 'admission'")
    assert set(checks["dimension"]) == {"as scored", "age", "sex", "decile", "hospital"}
    assert set(checks["status"]) == {"passed"}
    events = demo.value(
        "select value from ml.metrics "
        "where task = 'admission' and model = 'ensemble' and split = 'test' and metric = 'events'"
    )
    assert checks.filter(dimension="age")["observed"].sum() == events
    tails = demo.frame("from ml.model_checks where task = 'stay_cost' and subgroup = 'everyone'")
    assert (tails["observed"] / tails["patients"]).to_list() == approx([0.05, 0.05], abs=0.015)
    curve = demo.frame("from ml.decision_curves where task = 'admission' and threshold = 0.2")
    assert curve["net_benefit"].item() > max(curve["net_benefit_of_all"].item(), 0)


@pytest.mark.slow
def test_stored_models_fail_their_checks_on_a_population_with_fewer_admissions(demo, tmp_path):
    from wardhouse.demo import generate

    tables = dict(generate(seed=7).tables)
    is_dropped = (pl.col("setting") == "inpatient") & (pl.int_range(pl.len()) % 3 > 0)
    tables["visits"] = tables["visits"].with_columns(
        setting=pl.when(is_dropped).then(pl.lit("other")).otherwise("setting")
    )
    built = build(write_input(tmp_path / "in", **tables), tmp_path / "out", models=demo.path)
    with reading(Workspace(tmp_path / "out")) as connection:
        said = "\n".join(attention_lines(gather(connection)))
    assert re.search(r"Admission risk: It failed \d+ of its checks: .* had 0\.\d\d times", said)
    assert built.rows("select distinct split from ml.decision_curves") == [("external",)]
    for table in DECISION_TABLES:
        assert built.value(f"select count(*) from scores.{table}") == 0


@pytest.mark.slow
def test_meps_gives_a_decision_list_and_model_checks(tmp_path):
    write_input(tmp_path, "programme: {cost_per_patient: 600, effect: {low: 5%, high: 30%}}")
    built = build(public_data("meps"), tmp_path / "out", config=tmp_path / "wardhouse.yml")
    enrolled = built.value("select count(*) from scores.patient_decisions where action = 'enrol'")
    assert enrolled == built.value("select enrolled from scores.programme") > 0
    assert built.value("select count(*) from ml.model_checks where status = 'passed'") > 20
