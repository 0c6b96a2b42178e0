"""Whom a programme should enrol, what it should save, and how much that rests on each assumption.

Enrolling a patient is worth risk × effect × (event cost + the worth of its QALYs), less the cost.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wardhouse.decision.sampling import DRAWS, INTERVAL, draw_inputs
from wardhouse.evaluation.recalibration import Recalibration
from wardhouse.rows import Row
from wardhouse.settings.programme import Programme
from wardhouse.settings.uncertain import Uncertain

Values = Mapping[str, Any]

# An assumption given as one number is varied by this share each way.
SWING = 0.25
RISK_LEVEL = "risk_level"


def mean_cost(costs: np.ndarray) -> Uncertain:
    """The mean of a sample of positive costs, as uncertain as its standard error says."""
    error = costs.std(ddof=1) / np.sqrt(costs.size)
    if not error:
        return Uncertain(distribution="fixed", mean=costs.mean())
    return Uncertain(distribution="gamma", mean=costs.mean(), sd=error)


@dataclass(frozen=True)
class Appraisal:
    programme: Programme
    event_cost: Uncertain
    # Of everyone scored, the highest first.
    risks: np.ndarray
    # None where no held-out outcomes show how well the risks are calibrated.
    recalibration: Recalibration | None

    @cached_property
    def assumptions(self) -> dict[str, Uncertain]:
        programme = self.programme
        given = {"effect": programme.effect, "cost_per_patient": programme.cost_per_patient}
        if programme.qalys_lost:
            price = Uncertain.model_validate(programme.willingness_to_pay)
            given |= {"qalys_lost": programme.qalys_lost, "willingness_to_pay": price}
        return given | {"event_cost": self.event_cost}

    @cached_property
    def expected(self) -> dict[str, float]:
        means = {name: given.expected for name, given in self.assumptions.items()}
        return means | {RISK_LEVEL: 1.0}

    @cached_property
    def enrolled(self) -> int:
        return int(self._worth_enrolling(self.expected))

    @cached_property
    def levels(self) -> np.ndarray | None:
        """Draws of true over scored risk, among the enrolled, as held-out outcomes show it."""
        risks = self.risks[: self.enrolled or None]
        return self.recalibration.level(risks) if self.recalibration else None

    def total(self) -> Row:
        values, enrolled = self.expected, self.enrolled
        draws = draw_inputs(self.assumptions) | {RISK_LEVEL: np.ones(DRAWS)}
        if self.levels is not None:
            # Centred, so that the total stays the sum of the patients' rows.
            draws[RISK_LEVEL] = np.resize(self.levels / self.levels.mean(), DRAWS)
        totals = self._net_benefit(draws, enrolled)
        regrets = self._net_benefit(draws, self._worth_enrolling(draws)) - totals
        low, high = np.quantile(totals, INTERVAL).tolist()
        benefit = _benefit(values)
        return {
            "patients": self.risks.size,
            "enrolled": enrolled,
            "effect": values["effect"],
            "cost_per_patient": values["cost_per_patient"],
            "event_cost": values["event_cost"],
            "benefit_per_event": benefit,
            "break_even_risk": values["cost_per_patient"] / benefit if benefit > 0 else None,
            "budget": self.programme.budget,
            "total_cost": enrolled * values["cost_per_patient"],
            "expected_events": self._events[enrolled],
            "events_prevented": self._events[enrolled] * values["effect"],
            "net_benefit": self._net_benefit(values, enrolled),
            "net_benefit_low": low,
            "net_benefit_high": high,
            "probability_pays": (totals > 0).mean() if enrolled else None,
            "value_of_information": max(regrets.mean(), 0.0),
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
            row = {
                "assumption": name,
                "source": "data" if is_data else "your assumption",
                "value": self.expected[name],
                "break_even": self._break_even(name),
            }
            for end, value in zip(("low", "high"), sorted((low, high)), strict=True):
                values = self.expected | {name: value}
                row[end] = value
                row[f"net_benefit_at_{end}"] = self._net_benefit(values, self.enrolled)
                row[f"enrolled_at_{end}"] = int(self._worth_enrolling(values))
            yield row

    @cached_property
    def _events(self) -> np.ndarray:
        """Expected among the first 0, 1, 2 and so on."""
        return np.concatenate([[0], self.risks.cumsum()])

    def _net_benefit(self, values: Values, enrolled: Any) -> Any:
        return self._events[enrolled] * _benefit(values) - enrolled * values["cost_per_patient"]

    def _worth_enrolling(self, values: Values) -> Any:
        """Everyone costs the same, so the best use of a budget is the highest risks."""
        cost, benefit = np.asarray(values["cost_per_patient"], float), _benefit(values)
        budget = np.inf if self.programme.budget is None else self.programme.budget
        with np.errstate(divide="ignore", invalid="ignore"):
            break_even = np.where(benefit > 0, cost / benefit, np.inf)
            # Rounded first, since 0.3 / 0.1 is a little under 3.
            places = np.where(cost > 0, np.floor(np.round(budget / cost, 6)), np.inf)
        return np.minimum(np.searchsorted(-self.risks, -break_even), places).astype(np.int64)

    def _break_even(self, name: str) -> float | None:
        """The total is a straight line in each assumption."""
        at_0, at_1 = (self._net_benefit(self.expected | {name: x}, self.enrolled) for x in (0, 1))
        root = at_0 / (at_0 - at_1) if at_0 != at_1 else -1
        return root if root >= 0 else None


def _benefit(values: Values) -> Any:
    """Of enrolling a patient whose scored risk is 1."""
    harm = values["event_cost"] + values.get("qalys_lost", 0) * values.get("willingness_to_pay", 0)
    return values[RISK_LEVEL] * values["effect"] * harm
