"""Average the models of a table's sample, and give the results by column name."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from wardhouse.averaging.diagnostics import fit_warnings
from wardhouse.averaging.fitting import Average, Recipe, fit_average
from wardhouse.one_table.sample import Sample

_EVENTS_A_COEFFICIENT = 5


def recipe_for(sample: Sample, choices: Recipe) -> Recipe:
    always = [at for name in sample.always for at in sample.places.get(name, [])]
    optional = [places for name, places in sample.places.items() if name not in sample.always]
    return replace(choices, always=always, optional=optional)


def analyse(sample: Sample, recipe: Recipe) -> dict[str, Any]:
    """What `wardhouse average --json` prints."""
    average = fit_average(sample.X, sample.y, np.ones(sample.y.size), recipe)
    masks = average.by_column(average.masks, len(sample.names))
    has = {name: masks[:, places].sum(axis=1) > 0 for name, places in sample.places.items()}
    optional = [name for name in has if name not in sample.always]
    ranked = np.argsort(-average.weights, kind="stable")[: np.count_nonzero(average.weights)]
    candidates: list[dict[str, Any]] = [
        {
            "columns": [name for name in optional if has[name][at]],
            "parameters": int(average.masks[at].sum()),
            "weight": float(average.weights[at]),
        }
        for at in ranked
    ]
    coefficients = average.by_column(average.coef, len(sample.names)).tolist()
    return {
        "file": sample.label,
        "outcome": sample.outcome,
        "event": sample.event,
        "rows_read": sample.rows_read,
        "rows": sample.y.size,
        "events": int(sample.y.sum()),
        "dropped_lines": sample.dropped,
        "columns_left_out": sample.left_out,
        "always": sample.always,
        "weighting": recipe.weighting,
        "penalty": recipe.penalty,
        "candidate_kind": recipe.kind,
        "candidate_count": average.weights.size,
        "criterion": average.criterion,
        "weights": {" + ".join(c["columns"]) or "(none)": c["weight"] for c in candidates},
        "candidates": candidates,
        "intercept": float(average.coef[0]),
        "coefficients": dict(zip(sample.names, coefficients, strict=True)),
        "inclusion": {name: round(float(average.weights @ has[name]), 12) for name in has},
        "notes": sample.notes,
        "warnings": [*fit_warnings(average, sample.X, sample.names), *_too_few(sample, average)],
    }


def _too_few(sample: Sample, average: Average) -> Iterator[str]:
    rarer = int(min(sample.y.sum(), sample.y.size - sample.y.sum()))
    if rarer < _EVENTS_A_COEFFICIENT * average.used.size:
        yield (
            f"The rarer outcome has {rarer} rows for up to {average.used.size} coefficients, so "
            "they are unstable and probably too large."
        )
