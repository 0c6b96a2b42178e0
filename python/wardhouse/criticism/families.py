"""Models of one column, each with its posterior."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import stats
from scipy.special import softmax

from wardhouse.criticism.posterior import Posterior, Sample

T_DEGREES_OF_FREEDOM = 4
CHAINS, WARM_UP = 100, 30


@dataclass(frozen=True)
class Prior:
    """A mean and sd for the estimand. Without them, one of two priors that say little."""

    mean: float = 0.0
    sd: float = np.inf
    is_alternative: bool = False


def bernoulli(sample: Sample, prior: Prior, draws: int, random: np.random.Generator) -> Posterior:
    """The prior is uniform, and its alternative is Jeffreys's."""
    a = b = 0.5 if prior.is_alternative else 1.0
    if np.isfinite(prior.sd):
        size = prior.mean * (1 - prior.mean) / prior.sd**2 - 1
        a, b = prior.mean * size, (1 - prior.mean) * size
    chance = random.beta(a + sample.y.sum(), b + (1 - sample.y).sum(), draws)
    return Posterior(stats.bernoulli, {"p": chance[:, None]}, chance)


def poisson(sample: Sample, prior: Prior, draws: int, random: np.random.Generator) -> Posterior:
    """The prior is flat, and its alternative is Jeffreys's."""
    shape, rate = (0.5 if prior.is_alternative else 1.0), 0.0
    if np.isfinite(prior.sd):
        shape, rate = (prior.mean / prior.sd) ** 2, prior.mean / prior.sd**2
    mean = random.gamma(shape + sample.y.sum(), 1 / (rate + sample.y.size), draws)
    return Posterior(stats.poisson, {"mu": mean[:, None]}, mean)


def location_and_scale(
    sample: Sample, prior: Prior, draws: int, random: np.random.Generator, df: int | None = None
) -> Posterior:
    """A normal model or, with `df`, a t, which Gibbs sampling treats as a mixture of normals.

    The prior is flat in the logarithm of the scale, and its alternative is flat in the scale.
    """
    y, weight = sample.y, sample.precision[None]
    variance = np.full(CHAINS, y.var() if sample.se is None else 1.0)
    kept = []
    for _ in range(WARM_UP + -(-draws // CHAINS)):
        total = weight.sum(axis=1)
        average = weight @ y / total
        precision = total / variance + prior.sd**-2
        likeliest = (total * average / variance + prior.mean * prior.sd**-2) / precision
        centre = random.normal(likeliest, precision**-0.5)
        if sample.se is None:
            about_average = (weight * (y - average[:, None]) ** 2).sum(axis=1)
            squares = about_average + total * (average - centre) ** 2
            variance = squares / random.chisquare(y.size - prior.is_alternative, CHAINS)
        if df:
            distance = sample.precision * (y - centre[:, None]) ** 2 / variance[:, None]
            weight = sample.precision * random.chisquare(df + 1, distance.shape) / (df + distance)
        kept.append((centre, np.sqrt(variance)))
    centre, scale = np.hstack(kept[WARM_UP:])[:, :draws]
    family = partial(stats.t, df) if df else stats.norm
    return Posterior(family, {"loc": centre[:, None], "scale": scale[:, None]}, centre)


def hierarchical(
    sample: Sample, prior: Prior, draws: int, random: np.random.Generator
) -> Posterior:
    """Normal groups whose means are normal too. The two spreads are drawn from a grid.

    The prior is flat in the spread between groups, and its alternative is flat in its square root.
    """
    size = np.bincount(sample.group, sample.precision, sample.groups)
    is_seen = size > 0
    sums = np.bincount(sample.group, sample.precision * sample.y, sample.groups)
    means = sums / np.where(is_seen, size, 1)
    scales, log_scale_weight = _scales_within(sample, means, int(is_seen.sum()))
    typical = np.sqrt(sample.y.var() + np.median(scales) ** 2 / size[is_seen].min())
    spreads = typical * np.geomspace(1e-4, 1e2, 600)

    def given(scale: np.ndarray, spread: np.ndarray) -> tuple[np.ndarray, ...]:
        """The overall mean's centre and precision, and the log likelihood with it summed out."""
        weight = 1 / (scale[:, None] ** 2 / size[is_seen] + spread[:, None] ** 2)
        precision = weight.sum(axis=1) + prior.sd**-2
        centre = (weight @ means[is_seen] + prior.mean * prior.sd**-2) / precision
        misfit = (weight * (means[is_seen] - centre[:, None]) ** 2).sum(axis=1)
        misfit += ((centre - prior.mean) / prior.sd) ** 2
        return centre, precision, (np.log(weight).sum(axis=1) - np.log(precision) - misfit) / 2

    log_weight = np.array([given(scale[None], spreads)[2] for scale in scales])
    # The grid is even in the logarithm, so a flat prior weighs each point by its value.
    log_weight += log_scale_weight[:, None] + np.log(spreads) * (0.5 if prior.is_alternative else 1)
    picked = random.choice(log_weight.size, draws, p=softmax(log_weight).ravel())
    scale, spread = scales[picked // spreads.size], spreads[picked % spreads.size]
    centre, precision, _ = given(scale, spread)
    overall = random.normal(centre, precision**-0.5)
    own, shared = size / scale[:, None] ** 2, spread[:, None] ** -2
    shrunk = (own * means + shared * overall[:, None]) / (own + shared)
    centres = random.normal(shrunk, (own + shared) ** -0.5)
    return Posterior(stats.norm, {"loc": centres, "scale": scale[:, None]}, overall)


def _scales_within(sample: Sample, means: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray]:
    """A grid for the scale within groups, and its log weights from the rows about their means."""
    if sample.se is not None:
        return np.ones(1), np.zeros(1)
    squares, df = ((sample.y - means[sample.group]) ** 2).sum(), sample.y.size - groups
    least, most = np.sqrt(squares / stats.chi2.ppf([1 - 1e-7, 1e-7], df))
    scales = np.geomspace(least, most, 60)
    return scales, -df * np.log(scales) - squares / (2 * scales**2)


MODELS: dict[str, Callable[..., Posterior]] = {
    "normal": location_and_scale,
    "t": partial(location_and_scale, df=T_DEGREES_OF_FREEDOM),
    "hierarchical": hierarchical,
    "bernoulli": bernoulli,
    "poisson": poisson,
}
