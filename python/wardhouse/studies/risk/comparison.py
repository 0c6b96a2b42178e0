"""Rows of figures with intervals. Models share each part's resamples, so differences are paired."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wardhouse.evaluation.bootstrap import Bootstrap
from wardhouse.evaluation.metrics import Metrics, measure
from wardhouse.learners.examples import Examples
from wardhouse.rows import Row
from wardhouse.studies.risk.evaluator import Recipe
from wardhouse.studies.risk.parts import Parts
from wardhouse.studies.risk.protocol import BASELINE, Contest, thesis_threshold

COMPARED = {"fpr_at_miss_limit": "fpr", "auc": "auc"}
RULES = ("thesis", "np")


@dataclass(frozen=True)
class Entrant:
    recipe: Recipe
    probability: np.ndarray
    # By the name of the rule that set each.
    thresholds: dict[str, float]
    # By the prefix of the columns for the differences from each.
    comparators: dict[str, Recipe]


def validation_rows(parts: Parts, contest: Contest) -> list[Row]:
    limit, final = parts.settings.max_missed_share, [f.recipe for f in contest.finalists]
    recipes = [attempt.recipe for attempt in contest.compared]
    untreated = {r.model: r for r in recipes if r.imbalance.approach == "threshold"}
    entrants = [
        Entrant(
            attempt.recipe,
            attempt.probability,
            {"thesis": thesis_threshold(parts.validation, attempt.probability, limit)},
            {"untreated": untreated[attempt.recipe.model]},
        )
        for attempt in contest.compared
    ]
    return [
        row | {"is_finalist": recipe in final, "is_winner": recipe == contest.winner}
        for recipe, row in zip(recipes, _compare(parts.validation, entrants, limit), strict=True)
    ]


def unseen_rows(parts: Parts, contest: Contest) -> Iterator[Row]:
    limit, comparators = (
        parts.settings.max_missed_share,
        {"logistic": BASELINE, "winner": contest.winner},
    )
    for split, examples in parts.unseen.items():
        entrants = [
            Entrant(
                finalist.recipe,
                finalist.probabilities[split],
                {"thesis": finalist.thesis_threshold, "np": finalist.np_threshold.value},
                comparators,
            )
            for finalist in contest.finalists
        ]
        for row in _compare(examples, entrants, limit):
            broke = {f"{rule}_broke_limit": row[f"{rule}_missed"] > limit + 1e-9 for rule in RULES}
            yield row | broke | {"split": split}


def _compare(examples: Examples, entrants: list[Entrant], limit: float) -> list[Row]:
    y = examples.y

    def own_metrics(entrant: Entrant, rows: np.ndarray, weights: np.ndarray) -> Metrics:
        probability = entrant.probability[rows]
        found: Metrics = {}
        for rule, threshold in entrant.thresholds.items():
            found |= measure(y[rows], probability, weights, probability >= threshold, limit)
            found[f"{rule}_missed"] = found["missed_share"]
            found[f"{rule}_fpr"] = found["false_positive_rate"]
        return found

    def all_metrics(rows: np.ndarray, weights: np.ndarray) -> Metrics:
        found = {str(entrant.recipe): own_metrics(entrant, rows, weights) for entrant in entrants}
        for entrant in entrants:
            own = found[str(entrant.recipe)]
            own |= {
                f"{short}_less_{prefix}": own[metric] - found[str(comparator)][metric]
                for prefix, comparator in entrant.comparators.items()
                for metric, short in COMPARED.items()
                if comparator != entrant.recipe
            }
        return {f"{name}|{key}": value for name, own in found.items() for key, value in own.items()}

    table: dict[str, Row] = {
        str(entrant.recipe): describe(entrant.recipe)
        | {f"{rule}_threshold": value for rule, value in entrant.thresholds.items()}
        for entrant in entrants
    }
    for key, estimate in Bootstrap(examples.person, examples.weight).estimate(all_metrics).items():
        name, metric = key.split("|")
        ends = {f"{metric}_low": estimate.low, f"{metric}_high": estimate.high}
        table[name] |= {metric: estimate.value} | ends
    return list(table.values())


def describe(recipe: Recipe) -> Row:
    return {
        "name": str(recipe),
        "model": recipe.model,
        "imbalance": str(recipe.imbalance),
        "options": recipe.options_text,
    }
