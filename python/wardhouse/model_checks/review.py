"""All the checks of one model of one column: what `wardhouse check-model` reports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from wardhouse.criticism.families import MODELS, T_DEGREES_OF_FREEDOM, Prior
from wardhouse.criticism.posterior import Sample
from wardhouse.criticism.predictive import predictive_checks
from wardhouse.criticism.quantities import parse_quantity
from wardhouse.errors import DataError, UsageError
from wardhouse.model_checks.validation import cross_validate, validate

FEWEST_ROWS, FEWEST_GROUPS = 5, 4
# Small samples are cheap to replicate, and get the more exact tail areas.
MOST_DRAWS, FEWEST_DRAWS, CELLS = 20_000, 2000, 5_000_000
VALIDATION_DRAWS = 500

OMNIBUS = ["chi_square", "deviance", "worst_deviance"]
CONTINUOUS = ["normal", "t", "hierarchical"]
USUAL_QUANTITIES = {
    **dict.fromkeys(CONTINUOUS, ("min", "max", "variance", *OMNIBUS)),
    "bernoulli": ("switches",),
    "poisson": ("zeros", "max", "variance", *OMNIBUS),
}


def review(
    sample: Sample,
    model: str,
    prior: Prior,
    quantities: Sequence[str] = (),
    external: Sample | None = None,
) -> dict[str, Any]:
    if reason := _unfit(model, sample, prior, external):
        raise DataError(f"The {model} model {reason}")
    random = np.random.default_rng(0)
    draws = int(np.clip(CELLS // sample.y.size, FEWEST_DRAWS, MOST_DRAWS))
    names = quantities or [*USUAL_QUANTITIES[model], *["group_spread"] * (sample.groups > 1)]
    try:
        test_quantities = {name: parse_quantity(name) for name in names}
    except ValueError as error:
        raise UsageError(f"--quantity: {error}") from None
    checks = predictive_checks(
        sample, MODELS[model](sample, prior, draws, random), test_quantities, random
    )
    alternatives = []
    for name, label, belief in _alternatives(model, prior):
        if _unfit(name, sample, belief, external):
            continue
        fit = partial(MODELS[name], prior=belief, random=random)
        posterior = fit(sample, draws=draws)
        low, median, high = np.quantile(posterior.estimand, [0.025, 0.5, 0.975]).tolist()
        alternatives.append(
            {
                "model": name,
                "prior": label,
                "estimate": median,
                "low": low,
                "high": high,
                "held_out": cross_validate(partial(fit, draws=VALIDATION_DRAWS), sample),
                "external": validate(posterior, external) if external else None,
            }
        )
    return {"model": model, "rows": sample.y.size, "checks": checks, "sensitivity": alternatives}


def _alternatives(model: str, prior: Prior) -> Iterator[tuple[str, str, Prior]]:
    """The model as asked, then with other priors, then with other likelihoods."""
    label = "as given" if np.isfinite(prior.sd) else "flat"
    yield model, label, prior
    if np.isfinite(prior.sd):
        yield model, "half as wide", replace(prior, sd=prior.sd / 2)
        yield model, "twice as wide", replace(prior, sd=prior.sd * 2)
        yield model, "flat", Prior()
    yield model, "alternative", Prior(is_alternative=True)
    if model in CONTINUOUS:
        yield from ((other, label, prior) for other in CONTINUOUS if other != model)


def _unfit(model: str, sample: Sample, prior: Prior, external: Sample | None) -> str | None:
    """Why the model cannot be used on this data, if it cannot."""
    y = np.concatenate([part.y for part in (sample, external) if part])
    has_prior = np.isfinite(prior.sd)
    if sample.y.size < FEWEST_ROWS:
        return f"needs at least {FEWEST_ROWS} rows."
    if model in CONTINUOUS:
        return _unfit_continuous(model, sample)
    if sample.se is not None:
        return "takes no standard errors. Leave out --se."
    if model == "bernoulli" and not np.isin(y, (0, 1)).all():
        return "needs a column of 0 and 1."
    if model == "bernoulli" and has_prior and prior.sd**2 >= prior.mean * (1 - prior.mean):
        return "needs a prior mean between 0 and 1, and sd² below mean × (1 - mean)."
    if (y < 0).any() or (y % 1).any() or (has_prior and prior.mean <= 0):
        return "needs counts (0, 1, 2 and so on), and any prior mean above 0."
    return None


def _unfit_continuous(model: str, sample: Sample) -> str | None:
    if model == "hierarchical" and np.unique(sample.group).size < FEWEST_GROUPS:
        return f"needs --group, with at least {FEWEST_GROUPS} groups."
    if sample.se is not None:
        return None
    # The scale has no posterior if a fold's rows can all be fitted exactly, or nearly all for a t.
    group = sample.group if model == "hierarchical" else 0 * sample.group
    cells, counts = np.unique([group, sample.y], axis=1, return_counts=True)
    commonest = np.zeros(sample.groups)
    np.maximum.at(commonest, cells[0].astype(int), counts)
    varying = sample.y.size - commonest.sum()
    needed = sample.y.size / T_DEGREES_OF_FREEDOM if model == "t" else 0
    if varying <= max(needed, min(np.ceil(sample.y.size / 10), 10)):
        return "needs values that vary more, within any groups. For 0 and 1, use --model bernoulli."
    return None
