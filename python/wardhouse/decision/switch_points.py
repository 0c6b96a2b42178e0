"""How far each input must move, the others staying as they are, to change the first choice."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from wardhouse.decision.quantities import Mistake
from wardhouse.decision.solver import Scenario
from wardhouse.decision.tree import Problem

# The search walks outward by these multiples of the input's size.
STRIDES = np.concatenate([np.linspace(0.1, 1, 10), np.geomspace(1.5, 1e6, 16)])
HALVINGS = 24


def switch_points(
    problem: Problem, draws: dict[str, np.ndarray], best: str
) -> Iterator[dict[str, Any]]:
    for name, given in problem.inputs.items():

        def choice_at(value: float, name: str = name) -> str | None:
            try:
                return Scenario(problem, draws | {name: value}).best().steps[0].choice
            except Mistake:
                return None

        start = given.expected
        # With a formula that is not linear, an input held at its mean may choose differently.
        held = best if given.is_fixed else choice_at(start)
        least, most = given.quantile(np.array([0.001, 0.999]))
        size = max(abs(start), most - least) or 1.0
        # An input keeps its sign, unless it is 0 or its distribution has both.
        limits = (0 if least > 0 else -np.inf, 0 if most < 0 else np.inf)
        below, above = (
            _first_change(choice_at, held, start, np.clip(start + way * size * STRIDES, *limits))
            for way in (-1, 1)
        )
        yield {"input": name, "value": start, "choice": held, "below": below, "above": above}


def _first_change(
    choice_at: Callable[[float], str | None], held: str | None, near: float, walk: np.ndarray
) -> dict[str, Any] | None:
    """`choice_at` gives None where a value is impossible, such as a probability above 1."""
    for far in dict.fromkeys(walk.tolist()):
        if (other := choice_at(far)) != held:
            break
        near = far
    else:
        return None
    for _ in range(HALVINGS):
        middle = (near + far) / 2
        if (found := choice_at(middle)) == held:
            near = middle
        else:
            far, other = middle, found
    return {"at": (near + far) / 2, "choice": other} if other else None
