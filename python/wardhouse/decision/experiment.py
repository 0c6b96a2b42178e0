"""Which experiment to make next: the one that leaves the least expected posterior variance."""

from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator
from scipy import stats

from wardhouse.decision.quantities import Mistake, Space, mistakes_in
from wardhouse.decision.sampling import INTERVAL, draw_inputs
from wardhouse.settings.base import Section
from wardhouse.settings.file import read_as
from wardhouse.settings.uncertain import Number, Uncertain

# The posterior is draws from the prior, weighted by the likelihood.
PRIOR_DRAWS = 2**18
FEWEST_EFFECTIVE_DRAWS = 500

Point = dict[str, Number]


class Observation(Section):
    at: Point
    trials: int = Field(ge=1)
    events: int = Field(ge=0)

    @model_validator(mode="after")
    def _events_fit(self) -> Self:
        if self.events > self.trials:
            raise ValueError("there are more events than trials. Correct one of them.")
        return self


class ExperimentFile(Section):
    title: str = ""
    parameters: dict[str, Uncertain] = Field(min_length=1)
    probability: str
    target: str
    observed: list[Observation] = Field(default=[])
    candidates: list[Point] = Field(default=[])
    trials: int = Field(default=1, ge=1, le=200)


def next_experiment(path: Path) -> dict[str, Any]:
    with mistakes_in(path):
        return compare_experiments(read_as(ExperimentFile, path))


def variance_after(weight: np.ndarray, target: np.ndarray, likelihoods: Any) -> float:
    """The target's expected variance once a result is known. Each result has a likelihood."""
    centred = target - weight @ target
    explained = sum(
        ((weight * likelihood) @ centred) ** 2 / chance
        for likelihood in likelihoods
        if (chance := weight @ likelihood) > 0
    )
    return float(weight @ centred**2 - explained)


def compare_experiments(file: ExperimentFile) -> dict[str, Any]:
    points = _candidates(file)
    event = Space([*file.parameters, *points[0]], {}).quantity(file.probability, "probability")
    draws = draw_inputs(file.parameters, PRIOR_DRAWS)

    def chance_at(point: Point) -> np.ndarray:
        chance = event({name: np.asarray(value) for name, value in (draws | point).items()})
        if chance.min() < 0 or chance.max() > 1:
            raise Mistake("probability", "it leaves 0 to 1. Wrap it in logistic(), or narrow it.")
        return np.broadcast_to(chance, PRIOR_DRAWS)

    log_likelihood = np.zeros(PRIOR_DRAWS)
    for seen in file.observed:
        log_likelihood += stats.binom.logpmf(seen.events, seen.trials, chance_at(seen.at))
    weight = _posterior_weights(log_likelihood)
    values = Space(file.parameters, {}).quantity(file.target, "target")(draws)
    target = np.broadcast_to(values, PRIOR_DRAWS)
    variance = variance_after(weight, target, [])
    low, high = np.quantile(target, INTERVAL, weights=weight, method="inverted_cdf").tolist()
    rows: list[dict[str, Any]] = []
    for point in points:
        chance = chance_at(point)
        results = (stats.binom.pmf(k, file.trials, chance) for k in range(file.trials + 1))
        after = variance_after(weight, target, results)
        rows.append(
            {"at": point, "event_probability": float(weight @ chance), "expected_variance": after}
        )
    return {
        "title": file.title,
        "trials": file.trials,
        "target": {"mean": float(weight @ target), "variance": variance, "low": low, "high": high},
        "best": min(rows, key=lambda row: row["expected_variance"])["at"],
        "candidates": rows,
        "warnings": _warnings(weight, target, variance),
    }


def _candidates(file: ExperimentFile) -> list[Point]:
    """Those given, or else the points already tried."""
    tried = [seen.at for seen in file.observed]
    points = file.candidates or tried
    if not points:
        raise Mistake("candidates", "list the points to choose from, as in [{dose: 1}, {dose: 2}].")
    for section, listed in (("observed", tried), ("candidates", file.candidates)):
        for position, point in enumerate(listed):
            if point.keys() != points[0].keys() or point.keys() & file.parameters.keys():
                raise Mistake(
                    f"{section}.{position}",
                    "every point must set the same names, and none of them a parameter's.",
                )
    return list({tuple(sorted(point.items())): point for point in points}.values())


def _posterior_weights(log_likelihood: np.ndarray) -> np.ndarray:
    if np.isfinite(log_likelihood.max()):
        weight = np.exp(log_likelihood - log_likelihood.max())
        if weight.sum() ** 2 >= FEWEST_EFFECTIVE_DRAWS * (weight @ weight):
            return weight / weight.sum()
    raise Mistake(
        "parameters",
        "too little of the prior fits what was observed for an exact answer. Check the model, and "
        "narrow the priors to the values that the data allows.",
    )


def _warnings(weight: np.ndarray, target: np.ndarray, variance: float) -> list[str]:
    if (weight * (target - weight @ target) ** 2).max() <= 0.02 * variance:
        return []
    return [
        "A few extreme values make up the target's variance, which may be infinite, so the choice "
        "is unreliable. If the target divides by a parameter, keep its prior away from 0."
    ]
