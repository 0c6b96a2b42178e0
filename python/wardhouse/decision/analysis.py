"""Solve a decision file, and gather everything that `wardhouse decide` reports."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wardhouse.decision.information import information_from_tests, perfect_information
from wardhouse.decision.quantities import Mistake, mistakes_in
from wardhouse.decision.sampling import INTERVAL, draw_inputs
from wardhouse.decision.schema import DecisionFile
from wardhouse.decision.solver import Plan, Scenario
from wardhouse.decision.switch_points import switch_points
from wardhouse.decision.tree import WILLINGNESS, Problem
from wardhouse.rows import Row
from wardhouse.settings.file import read_as

LEVELS = (0.025, 0.25, 0.5, 0.75, 0.975)
MOST_OUTCOMES_LISTED = 20
# The curves run from nothing to three times the stated willingness to pay.
PRICE_MULTIPLES = np.arange(13) / 4


def decide(path: Path) -> Row:
    with mistakes_in(path):
        return analyse(Problem(read_as(DecisionFile, path)))


def analyse(problem: Problem) -> Row:
    draws = {name: values[None] for name, values in draw_inputs(problem.uncertain).items()}
    scenario = Scenario(problem, draws)
    plans, best = scenario.options(), scenario.best()
    choice = best.steps[0].choice
    has_qalys = "qalys" in problem.payoffs_used
    compared = _compared(scenario, plans)
    return {
        "title": problem.file.title,
        "unit": problem.file.unit,
        "payoffs": sorted(problem.payoffs_used),
        "is_risk_averse": problem.file.risk is not None,
        "uncertain_inputs": list(problem.uncertain),
        "beliefs": scenario.beliefs(scenario.belief),
        "best": choice,
        "comparator": problem.comparator,
        "options": {
            name: _option(scenario, plan, plans[problem.comparator]) | compared[name]
            for name, plan in plans.items()
        },
        "policy": _policy(scenario, best),
        "perfect_information": perfect_information(scenario, draws),
        "tests": information_from_tests(scenario),
        "willingness_to_pay": problem.file.willingness_to_pay,
        "curves": list(_curves(problem, draws)) if has_qalys else [],
        "flips": list(switch_points(problem, draws, choice)),
    }


def _option(scenario: Scenario, plan: Plan, comparator: Plan) -> Row:
    used = scenario.problem.payoffs_used
    cost, qalys = (plan.expected(kind) - comparator.expected(kind) for kind in ("cost", "qalys"))
    low, high = _quantiles(scenario.worth_by_draw(plan), scenario.draw_weights(), INTERVAL)
    return {
        "expected_utility": float(plan.gain.sum()),
        "expected_value": plan.expected("net"),
        "certainty_equivalent": scenario.worth(plan),
        "low": low,
        "high": high,
        "expected_cost": plan.expected("cost") if "cost" in used else None,
        "expected_qalys": plan.expected("qalys") if "qalys" in used else None,
        # A ratio means nothing where one option is both cheaper and better.
        "cost_per_qaly": cost / qalys if abs(qalys) > 1e-12 and cost * qalys > 0 else None,
        "distribution": _distribution(plan),
        "later_choices": _policy(scenario, plan),
    }


def _compared(scenario: Scenario, plans: dict[str, Plan]) -> dict[str, Row]:
    """Each option against the comparator and against the rest, over the draws of the inputs."""
    comparator, weight = scenario.problem.comparator, scenario.draw_weights()
    worth = {name: scenario.worth_by_draw(plan) for name, plan in plans.items()}
    is_best = np.isclose(list(worth.values()), np.max(list(worth.values()), axis=0), 1e-12, 0)
    shares = is_best / is_best.sum(axis=0) @ weight[weight > 0]
    rows = {}
    for (name, plan), share in zip(plans.items(), shares, strict=True):
        low, high = _quantiles(worth[name] - worth[comparator], weight, INTERVAL)
        rows[name] = {
            "incremental_net_benefit": scenario.worth(plan) - scenario.worth(plans[comparator]),
            "incremental_low": low,
            "incremental_high": high,
            "probability_best": float(share),
        }
    return rows


def _curves(problem: Problem, draws: dict[str, np.ndarray]) -> Iterator[Row]:
    for price in np.unique(PRICE_MULTIPLES * problem.inputs[WILLINGNESS].expected).tolist():
        try:
            scenario = Scenario(problem, draws | {WILLINGNESS: price})
            plans = scenario.options()
        except Mistake:
            # A risk-averse utility may be undefined at prices far from the stated one.
            continue
        best = max(plans, key=lambda name: plans[name].gain.sum())
        yield {WILLINGNESS: price, "best": best, "options": _compared(scenario, plans)}


def _policy(scenario: Scenario, plan: Plan) -> list[Row]:
    return [
        {
            "after": list(step.after),
            "choose": step.choice,
            "probability": float(step.weight.sum()),
            "beliefs": scenario.beliefs(step.weight),
        }
        for step in plan.steps
        if step.weight.any()
    ]


def _distribution(plan: Plan) -> Row:
    """Of the payoff that one decider gets, through both chance and uncertain inputs."""
    pairs = [np.broadcast_arrays(end.totals["net"], end.weight) for end in plan.ends]
    payoff, weight = (np.concatenate(side, axis=None) for side in zip(*pairs, strict=True))
    values, position = np.unique(payoff[weight > 0].round(10), return_inverse=True)
    chances = np.bincount(position, weight[weight > 0])
    is_short = values.size <= MOST_OUTCOMES_LISTED
    return {
        "sd": float(np.sqrt(chances @ (values - chances @ values) ** 2)),
        "quantiles": dict(zip(map(str, LEVELS), _quantiles(values, chances, LEVELS), strict=True)),
        "outcomes": [
            {"value": value, "probability": chance}
            for value, chance in zip(values.tolist(), chances.tolist(), strict=True)
            if is_short
        ],
    }


def _quantiles(values: np.ndarray, weight: np.ndarray, levels: tuple[float, ...]) -> list[float]:
    """`values` are those of the weights above 0."""
    return np.quantile(values, levels, weights=weight[weight > 0], method="inverted_cdf").tolist()
