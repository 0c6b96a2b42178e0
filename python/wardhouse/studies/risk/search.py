"""Tune the lasso, the forest and the network on validation. Each fit builds on the one before."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import cast

import numpy as np
from scipy.special import expit

from wardhouse.learners.lasso import Lasso
from wardhouse.learners.network import Network
from wardhouse.studies.risk.evaluator import Attempt, Evaluator, Recipe, best
from wardhouse.studies.risk.plan import Options, Plan

# Yields a recipe's attempt at each of these sizes, doing the work only when asked for the next.
Climb = Callable[[Evaluator, Recipe, list[int]], Iterator[Attempt]]


def search_lasso(evaluator: Evaluator, plan: Plan) -> list[Attempt]:
    training, validation = evaluator.parts.training, evaluator.parts.validation
    recipe = Recipe("lasso", "lasso", {})

    def path() -> list[tuple[np.ndarray, int]]:
        lasso = cast(Lasso, evaluator.make(recipe.having(warm_start=True)))
        steps = []
        for penalty in plan.penalties:
            lasso.set_params(penalty=penalty).fit(training.X, training.y, training.weight)
            kept = int(np.count_nonzero(lasso.feature_weights()))
            steps.append((lasso.predict_proba(validation.X)[:, 1], kept))
        return steps

    stage = f"Lasso, a path of {len(plan.penalties)} penalties"
    [steps] = evaluator.each(
        stage, lambda key: evaluator.checkpoints.recall(key, path), ["lasso path"]
    )
    return [
        replace(evaluator.attempt(recipe.having(penalty=penalty), probability), features_kept=kept)
        for penalty, (probability, kept) in zip(plan.penalties, steps, strict=True)
    ]


def search_forests(evaluator: Evaluator, plan: Plan) -> list[Attempt]:
    recipes = [Recipe("forest, tuned", "forest", options) for options in plan.forests()]
    return _halve(evaluator, recipes, _grow_forest, plan.forests_at, "Forests, trees")


def search_networks(evaluator: Evaluator, plan: Plan) -> Iterator[list[Attempt]]:
    """The attempts at each depth."""
    shallower: Options | None = None
    for layers in range(1, plan.most_layers + 1):
        model = f"network, {layers} layer{'s' * (layers > 1)}"
        recipes = [Recipe(model, "network", options) for options in plan.networks(shallower)]
        stage = f"Networks of depth {layers}, epochs"
        attempts = _halve(evaluator, recipes, _train_network, plan.networks_at, stage)
        shallower = best(attempts).recipe.options
        yield attempts


def _halve(
    evaluator: Evaluator,
    recipes: list[Recipe],
    climb: Climb,
    places: dict[int, int | None],
    stage: str,
) -> list[Attempt]:
    """Successive halving. The best by AUC go on: a few low-scoring events would decide the FPR."""
    sizes = list(places)
    climbers = [climb(evaluator, recipe, sizes) for recipe in recipes]
    if not any(places.values()):
        # Nobody is dropped, so each runs to its end and frees its memory.
        climbed: list[list[Attempt]] = evaluator.each(f"{stage} to {sizes[-1]}", list, climbers)
        return [attempt for attempts in climbed for attempt in attempts]
    attempts: list[Attempt] = []
    for size, count in places.items():
        climbers = climbers[:count]
        latest: list[Attempt] = evaluator.each(f"{stage} to {size}", next, climbers)
        attempts += latest
        climbers = [climbers[i] for i in np.argsort([-a.auc for a in latest], kind="stable")]
    return attempts


def _grow_forest(evaluator: Evaluator, recipe: Recipe, sizes: list[int]) -> Iterator[Attempt]:
    """A forest is the mean of its trees, so only the added ones are grown."""
    votes = np.zeros(evaluator.parts.validation.y.size)
    for grown, size in pairwise([0, *sizes]):
        added = size - grown
        votes += added * evaluator.validate(recipe.having(trees=added, random_state=grown))
        yield evaluator.attempt(recipe.having(trees=size), votes / size)


def _train_network(evaluator: Evaluator, recipe: Recipe, sizes: list[int]) -> Iterator[Attempt]:
    training, validation = evaluator.parts.training, evaluator.parts.validation
    network = cast(Network, evaluator.make(recipe))
    epochs, trained = network.fit_by_epoch(training.X, training.y, training.weight), 0

    for size in sizes:

        def compute(size: int = size) -> np.ndarray:
            nonlocal trained
            # After a resume this also repeats the epochs whose scores were recalled.
            list(islice(epochs, size - trained))
            trained = size
            return expit(network.decision_function(validation.X))

        sized = recipe.having(epochs=size)
        yield evaluator.attempt(sized, evaluator.checkpoints.recall(f"validate {sized!r}", compute))
