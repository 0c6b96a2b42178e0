"""The study's steps in order: choose on validation, refit, and look once at the unseen rows."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from wardhouse.evaluation.threshold import Threshold, choose_threshold
from wardhouse.learners.examples import Examples
from wardhouse.studies.risk.evaluator import ENSEMBLE, Attempt, Evaluator, Recipe, best
from wardhouse.studies.risk.imbalance import SAMPLINGS, Imbalance
from wardhouse.studies.risk.plan import Plan
from wardhouse.studies.risk.search import search_forests, search_lasso, search_networks
from wardhouse.tasks.risk.model import independent_event_scores

BASELINE = Recipe("logistic", "logistic", {})


@dataclass(frozen=True)
class Finalist:
    """A recipe refitted on training and validation together."""

    attempt: Attempt
    thesis_threshold: float
    np_threshold: Threshold
    # For the test set and each later year.
    probabilities: dict[str, np.ndarray]
    feature_weights: np.ndarray | None

    @property
    def recipe(self) -> Recipe:
        return self.attempt.recipe


@dataclass(frozen=True)
class Contest:
    searched: list[Attempt]
    # Each learner at its best options, under each treatment of imbalance.
    compared: list[Attempt]
    finalists: list[Finalist]

    @property
    def winner(self) -> Recipe:
        return best([finalist.attempt for finalist in self.finalists]).recipe


def run_protocol(evaluator: Evaluator, plan: Plan) -> Contest:
    treated = [
        BASELINE,
        Recipe("cloglog", "cloglog", {}),
        Recipe("forest", "forest", plan.default_forest()),
        Recipe("xgboost", "xgboost", {}),
    ]
    treatments = [
        *(Imbalance(sampling=sampling) for sampling in SAMPLINGS),
        *(Imbalance(case_weight=weight) for weight in plan.case_weights),
    ]
    fixed = [
        Recipe(ENSEMBLE, ENSEMBLE, {}),
        *(Recipe(f"{name}, no penalty", name, {"ridge": 0}) for name in ("logistic", "cloglog")),
        *treated,
        *(replace(recipe, imbalance=treatment) for recipe in treated for treatment in treatments),
    ]
    compared = evaluator.each(
        "Fixed learners, each treatment of imbalance",
        lambda recipe: evaluator.attempt(recipe, evaluator.validate(recipe)),
        fixed,
    )
    lasso, forests = search_lasso(evaluator, plan), search_forests(evaluator, plan)
    networks = list(search_networks(evaluator, plan))
    grown = [attempt for attempt in forests if attempt.recipe.options["trees"] in plan.trees]
    compared += map(best, [lasso, grown, *networks])
    compared.sort(key=lambda attempt: attempt.recipe.model.partition(",")[0])
    finalists = evaluator.each(
        "Refitting the finalists", lambda a: _refit(evaluator, a), _short_list(compared)
    )
    searched = [attempt for attempts in (lasso, forests, *networks) for attempt in attempts]
    return Contest(searched, compared, finalists)


def thesis_threshold(rows: Examples, probability: np.ndarray, max_missed: float) -> float:
    """The highest that misses no more than the limit among these very rows."""
    scores, weight = probability[rows.y == 1], rows.weight[rows.y == 1]
    order = np.argsort(scores, kind="stable")
    below = np.cumsum(weight[order]) - weight[order]
    return float(scores[order][below <= max_missed * weight.sum() + 1e-9][-1])


def _short_list(compared: list[Attempt]) -> list[Attempt]:
    """Each model's best under each approach to imbalance, and the best depth of network."""
    comparators = defaultdict(list)
    for attempt in compared:
        recipe = attempt.recipe
        model = recipe.learner if recipe.learner == "network" else recipe.model
        comparators[model, recipe.imbalance.approach].append(attempt)
    return [best(attempts) for attempts in comparators.values()]


def _refit(evaluator: Evaluator, attempt: Attempt) -> Finalist:
    parts, recipe = evaluator.parts, attempt.recipe
    limit, confidence = parts.settings.max_missed_share, parts.settings.confidence
    fitted = evaluator.checkpoints.recall(
        f"refit {recipe!r}",
        lambda: evaluator.fit(recipe, parts.development, *parts.unseen.values()),
    )
    # The ensemble brings out-of-fold scores for all its events, as it does in a build.
    events = fitted.get(
        "event_scores", independent_event_scores(attempt.probability, parts.validation)
    )
    return Finalist(
        attempt,
        thesis_threshold(parts.validation, attempt.probability, limit),
        choose_threshold(events, limit, confidence),
        {
            split: recipe.imbalance.levelled(probability, parts.validation, attempt.as_fitted)
            for split, probability in zip(parts.unseen, fitted["probabilities"], strict=True)
        },
        fitted.get("weights"),
    )
