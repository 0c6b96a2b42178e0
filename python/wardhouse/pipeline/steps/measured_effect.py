"""Give the decision its effect: the one that the user assumed, or the one that was measured."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from wardhouse.settings import Settings
from wardhouse.settings.programme import ASSUMED, MEASURED, Programme
from wardhouse.settings.uncertain import Uncertain

TRIAL = "trial"


class SharePrevented(Uncertain):
    """One less the ratio that the fields describe."""

    @property
    def expected(self) -> float:
        return 1 - super().expected

    def quantile(self, levels: Any) -> Any:
        return 1 - super().quantile(1 - levels)


@dataclass(frozen=True)
class KnownEffect:
    # With its effect as a distribution. None if there is no estimate to take.
    programme: Programme | None
    # Where the effect comes from, or why there is none.
    message: str
    source: str = MEASURED


def known_effect(programme: Programme, settings: Settings, effects: Any) -> KnownEffect:
    """`effects` is ml.programme_effects."""
    if isinstance(given := programme.effect, Uncertain):
        message = f"The effect ({given.expected:.1%}) is your assumption, not a finding."
        certain = " It is given as certain, so the interval is too narrow."
        return KnownEffect(programme, message + certain * given.is_fixed, ASSUMED)
    rows = effects.pl().filter(outcome=programme.measured_outcome(settings.active_outcomes))
    rows = rows.with_columns(pl.col("programme").str.strip_suffix(" (trial)"))
    names, wanted = sorted(set(rows["programme"])), " ".join(programme.name.lower().split())
    if not names:
        reason = "That takes an enrolments table, with programme_effects left on."
        return KnownEffect(None, f"The effect is to be measured. {reason}")
    # Where there is only one, either the settings or the enrolments may leave it unnamed.
    # Its trial still goes by the settings' name.
    observed = set(rows.filter(pl.col("design") != TRIAL)["programme"]) or set(names)
    is_unnamed = len(observed) == 1 and "programme" in (wanted, *observed)
    own = rows.filter(pl.col("programme").is_in([wanted, *(observed if is_unnamed else [])]))
    if own.is_empty():
        listed = ", ".join(f"'{name}'" for name in names)
        return KnownEffect(None, f"Set programme.name to the one that was measured: {listed}.")
    best = own.sort(pl.col("estimate").is_null(), pl.col("design") != TRIAL)
    return _measured(programme, best.row(0, named=True))


def _measured(programme: Programme, row: dict[str, Any]) -> KnownEffect:
    if row["estimate"] is None:
        return KnownEffect(None, f"The effect is to be measured. {row['message']}")
    low, high = (1 + row[f"relative_{end}"] for end in ("low", "high"))
    effect = SharePrevented(distribution="lognormal", low=low, high=high)
    is_trial = row["design"] == TRIAL
    message = f"The effect ({effect.expected:.1%} of events prevented) was measured " + (
        "in your trial. It is that of an offer, so cost_per_patient must be the cost of one too."
        if is_trial
        else "on those enrolled so far, and cannot allow for what was never recorded."
    )
    measured = programme.model_copy(update={"effect": effect})
    return KnownEffect(measured, message, TRIAL if is_trial else MEASURED)
