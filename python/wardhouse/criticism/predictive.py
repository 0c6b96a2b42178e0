"""Posterior predictive checks: does data replicated from the model look like the real data?"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from wardhouse.criticism.posterior import Posterior, Sample
from wardhouse.criticism.quantities import TestQuantity
from wardhouse.criticism.verdicts import ALARM_RATE, adjusted_p_values
from wardhouse.errors import UsageError


def predictive_checks(
    sample: Sample,
    posterior: Posterior,
    quantities: Mapping[str, TestQuantity],
    random: np.random.Generator,
) -> dict[str, dict[str, Any]]:
    pairs: dict[str, list[np.ndarray]] = {name: [] for name in quantities}
    for distribution in posterior.distributions(sample):
        replicas = distribution.rvs(random_state=random)
        for name, quantity in quantities.items():
            with np.errstate(all="ignore"):
                both = [quantity(y, distribution, sample) for y in (sample.y[None], replicas)]
            pairs[name].append(np.array([np.broadcast_to(side, len(replicas)) for side in both]))
    rows = {name: _compared(name, *np.hstack(parts)) for name, parts in pairs.items()}
    tails = np.array([(row["p_at_least"], row["p_at_most"]) for row in rows.values()])
    # The real data counts as one more replica, so that no tail area is 0.
    draws = posterior.estimand.size
    adjusted = adjusted_p_values(*(tails.T * draws + 1) / (draws + 1))
    for row, p, tail in zip(rows.values(), adjusted.tolist(), tails.min(axis=1), strict=True):
        verdict = "fails" if p < ALARM_RATE else "doubtful" if tail < ALARM_RATE else "passes"
        row |= {"adjusted_p": p, "verdict": verdict}
    return rows


def _compared(name: str, observed: np.ndarray, replicated: np.ndarray) -> dict[str, Any]:
    if not np.isfinite([observed, replicated]).all():
        raise UsageError(f"The test quantity '{name}' is not always finite. Look for a 0 in it.")
    is_tie = np.isclose(replicated, observed, rtol=1e-12, atol=0)
    low, median, high = np.quantile(replicated, [0.025, 0.5, 0.975]).tolist()
    return {
        "observed": float(observed.mean()),
        "replicated": median,
        "low": low,
        "high": high,
        "p_at_least": float((is_tie | (replicated > observed)).mean()),
        "p_at_most": float((is_tie | (replicated < observed)).mean()),
    }
