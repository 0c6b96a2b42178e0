"""Whom a programme should enrol, what it should save, and how much that rests on each assumption.

Enrolling a patient is worth risk × effect × (event cost + the worth of its QALYs), less the cost.
The risk is the score as held-out outcomes correct it, and the event cost is the patient's own.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wardhouse.decision.sampling import DRAWS, INTERVAL, draw_inputs
from wardhouse.evaluation.recalibration import Recalibration
from wardhouse.rows import Row
from wardhouse.settings.programme import ASSUMED, Programme
from wardhouse.settings.uncertain import Uncertain

Values = Mapping[str, Any]

# An assumption given as one number is varied by this share each way.
SWING = 0.25
RISK_LEVEL = "risk_level"
# Other sizes that are valued, as shares of those scored.
SIZES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


@dataclass(frozen=True)
class Appraisal:
    programme: Programme
    # For everyone scored: their risk as scored, and what their events would cost.
    scores: np.ndarray
    event_costs: np.ndarray
    # None where no held-out outcomes show how well the scores are calibrated.
    recalibration: Recalibration | None
    # The standard error of costs that come from the data, as a share of them.
    cost_error: float = 0.0
    effect_source: str = ASSUMED

    @property
    def effect(self) -> Uncertain:
        """A measured one must already have taken the word's place."""
        assert isinstance(self.programme.effect, Uncertain)
        return self.programme.effect

    @cached_property
    def risks(self) -> np.ndarray:
        """The posterior mean of each patient's true risk."""
        return self.recalibration.corrected(self.scores) if self.recalibration else self.scores

    @cached_property
    def net_benefits(self) -> np.ndarray:
        """Of enrolling each patient."""
        return self._stakes * self.effect.expected - self.programme.cost_per_patient.expected

    @cached_property
    def order(self) -> np.ndarray:
        """Everyone costs the same, so the best use of a budget is those with the most at stake."""
        return np.argsort(-self._stakes, kind="stable")

    @cached_property
    def enrolled(self) -> int:
        effect, cost = self.effect.expected, self.programme.cost_per_patient.expected
        return int(self._worth_enrolling(effect, cost))

    @cached_property
    def assumptions(self) -> dict[str, Uncertain]:
        programme = self.programme
        given = {"effect": self.effect, "cost_per_patient": programme.cost_per_patient}
        if programme.qalys_lost:
            price = Uncertain.model_validate(programme.willingness_to_pay)
            given |= {"qalys_lost": programme.qalys_lost, "willingness_to_pay": price}
        return given | {"event_cost": programme.event_cost or self._mean_event_cost()}

    @cached_property
    def expected(self) -> dict[str, float]:
        means = {name: given.expected for name, given in self.assumptions.items()}
        return means | {RISK_LEVEL: 1.0 if self.levels is None else self.levels.mean()}

    @cached_property
    def levels(self) -> np.ndarray | None:
        """Draws of true over scored risk among the enrolled, each weighted by their harm."""
        if not self.recalibration:
            return None
        harms = self._harms[self._chosen]
        return self.recalibration.level(self.scores[self._chosen], harms if harms.any() else None)

    def total(self) -> Row:
        values, enrolled, draws = self.expected, self.enrolled, self._draws
        totals = self._net_benefit(draws, enrolled)
        regrets = self._net_benefit(draws, self._best_size(draws)) - totals
        low, high = np.quantile(totals, INTERVAL).tolist()
        benefit = values["effect"] * _harm(values)
        events = self.risks[self.order[:enrolled]].sum()
        return {
            "patients": self.risks.size,
            "enrolled": enrolled,
            "effect": values["effect"],
            "effect_source": self.effect_source,
            "effect_low": self.effect.quantile(INTERVAL[0]),
            "effect_high": min(self.effect.quantile(INTERVAL[1]), 1),
            "cost_per_patient": values["cost_per_patient"],
            "event_cost": values["event_cost"],
            "break_even_risk": values["cost_per_patient"] / benefit if benefit > 0 else None,
            "budget": self.programme.budget,
            "total_cost": enrolled * values["cost_per_patient"],
            "expected_events": events,
            "events_prevented": events * values["effect"],
            "net_benefit": self._net_benefit(values, enrolled),
            "net_benefit_low": low,
            "net_benefit_high": high,
            "probability_pays": (totals > 0).mean() if enrolled else None,
            "value_of_information": max(regrets.mean(), 0.0),
            "value_of_knowing_effect": self.value_of_measuring(0),
        }

    def value_of_measuring(self, standard_error: float) -> float:
        """What a new estimate of the effect would add to one year's choice of whom to enrol (EVSI).

        The mean that it would lead to varies as the effect does now, but less: by moment matching.
        """
        effects, mean = self._draws["effect"], self.effect.expected
        if self.effect.is_fixed:
            return 0.0
        shrunk = effects.std() / np.hypot(effects.std(), standard_error)
        values = self.expected | {"effect": mean + shrunk * (effects - mean)}
        best = self._net_benefit(values, self._best_size(values))
        return float(np.mean(best - self._net_benefit(values, self.enrolled)))

    def value_of_trial(self, held_out: float) -> float | None:
        """Of holding out this share of the enrolled for a year, with events as Poisson counts."""
        hoped = self.expected | {"effect": self.effect.quantile(INTERVAL[1])}
        # If nobody is worth enrolling now, it is of those who may turn out to be.
        size = self.enrolled or int(self._best_size(hoped))
        if not (events := self.risks[self.order[:size]].sum()):
            return None
        ratio = 1 - self.effect.expected
        variance = (ratio / (1 - held_out) + ratio**2 / held_out) / events
        return self.value_of_measuring(np.sqrt(variance))

    def sizes(self) -> Iterator[Row]:
        """The chosen size, the best if money were no limit, and some round shares of everyone."""
        values, best = self.expected, int((self.net_benefits > 0).sum())
        others = (round(share * self.risks.size) for share in SIZES)
        for size in sorted({self.enrolled, best, *others} - {0}):
            low, high = np.quantile(self._net_benefit(self._draws, size), INTERVAL).tolist()
            yield {
                "enrolled": size,
                "is_chosen": size == self.enrolled,
                "is_best": size == best,
                "total_cost": size * values["cost_per_patient"],
                "events_prevented": self.risks[self.order[:size]].sum() * values["effect"],
                "net_benefit": self._net_benefit(values, size),
                "net_benefit_low": low,
                "net_benefit_high": high,
            }

    def sensitivity(self) -> Iterator[Row]:
        """Each assumption at its low and its high end, the others at their means."""
        ends = {
            name: given.expected * np.array([1 - SWING, 1 + SWING])
            if given.is_fixed
            else given.quantile(np.array(INTERVAL))
            for name, given in self.assumptions.items()
        }
        ends["effect"] = ends["effect"].clip(max=1)
        if self.levels is not None:
            ends[RISK_LEVEL] = np.quantile(self.levels, INTERVAL)
        for name, (low, high) in ends.items():
            is_data = name == RISK_LEVEL or (name == "event_cost" and not self.programme.event_cost)
            source = self.effect_source if name == "effect" else ASSUMED
            row = {
                "assumption": name,
                "source": "data" if is_data else source,
                "value": self.expected[name],
                "break_even": self._break_even(name),
            }
            for end, value in zip(("low", "high"), sorted((low, high)), strict=True):
                values = self.expected | {name: value}
                row[end] = value
                row[f"net_benefit_at_{end}"] = self._net_benefit(values, self.enrolled)
                row[f"enrolled_at_{end}"] = int(self._best_size(values))
            yield row

    @cached_property
    def _draws(self) -> Values:
        levels = np.resize(1.0 if self.levels is None else self.levels, DRAWS)
        return draw_inputs(self.assumptions) | {RISK_LEVEL: levels}

    @cached_property
    def _harms(self) -> np.ndarray:
        lost, price = self.programme.qalys_lost, self.programme.willingness_to_pay
        return self.event_costs + (lost.expected * price if lost and price else 0)

    @cached_property
    def _stakes(self) -> np.ndarray:
        return self.risks * self._harms

    @cached_property
    def _at_stake(self) -> np.ndarray:
        """Among the first 0, 1, 2 and so on."""
        return np.concatenate([[0], self._stakes[self.order].cumsum()])

    @property
    def _chosen(self) -> np.ndarray:
        """Those whom the totals describe: the enrolled, or everyone if there are none."""
        return self.order[: self.enrolled or None]

    def _mean_event_cost(self) -> Uncertain:
        mean = np.average(self.event_costs[self._chosen], weights=self.risks[self._chosen])
        if not self.cost_error:
            return Uncertain(distribution="fixed", mean=mean)
        return Uncertain(distribution="gamma", mean=mean, sd=mean * self.cost_error)

    def _share_saved(self, values: Values) -> Any:
        """Of what is expected to be at stake. An input moves everyone's stake in proportion."""
        usual = self.expected[RISK_LEVEL] * _harm(self.expected)
        return values["effect"] * values[RISK_LEVEL] * _harm(values) / (usual or 1)

    def _net_benefit(self, values: Values, enrolled: Any) -> Any:
        saved = self._at_stake[enrolled] * self._share_saved(values)
        return saved - enrolled * values["cost_per_patient"]

    def _best_size(self, values: Values) -> Any:
        return self._worth_enrolling(self._share_saved(values), values["cost_per_patient"])

    def _worth_enrolling(self, share_saved: Any, cost_per_patient: Any) -> Any:
        cost = np.asarray(cost_per_patient, float)
        budget = np.inf if self.programme.budget is None else self.programme.budget
        with np.errstate(divide="ignore", invalid="ignore"):
            break_even = np.where(share_saved > 0, cost / share_saved, np.inf)
            # Rounded first, since 0.3 / 0.1 is a little under 3.
            places = np.where(cost > 0, np.floor(np.round(budget / cost, 6)), np.inf)
        paying = np.searchsorted(-self._stakes[self.order], -break_even)
        return np.minimum(paying, places).astype(np.int64)

    def _break_even(self, name: str) -> float | None:
        """The total is a straight line in each assumption."""
        at_0, at_1 = (self._net_benefit(self.expected | {name: x}, self.enrolled) for x in (0, 1))
        root = at_0 / (at_0 - at_1) if at_0 != at_1 else -1
        return root if root >= 0 else None


def _harm(values: Values) -> Any:
    """Of having the outcome, for a typical patient who is enrolled."""
    return values["event_cost"] + values.get("qalys_lost", 0) * values.get("willingness_to_pay", 0)
