"""The values that an estimator's hyperparameter may take."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from numbers import Integral, Real
from typing import Any, Self


@dataclass(frozen=True)
class Allowed:
    description: str
    holds: Callable[[Any], bool]

    def __or__(self, other: Self) -> "Allowed":
        either = f"{self.description}, or {other.description}"
        return Allowed(either, lambda value: self.holds(value) or other.holds(value))


Constraints = Mapping[str, Allowed]


def number(description: str, holds: Callable[[Any], bool], kind: type = Real) -> Allowed:
    return Allowed(description, lambda value: isinstance(value, kind) and holds(value))


def one_of(*names: str) -> Allowed:
    return Allowed(f"one of {', '.join(names)}", lambda value: value in names)


def list_of(item: Allowed) -> Allowed:
    def holds(value: Any) -> bool:
        return isinstance(value, list | tuple) and bool(value) and all(map(item.holds, value))

    return Allowed("a list of those", holds)


COUNT = number("a whole number above 0", lambda value: value > 0, Integral)
WHOLE_NUMBER = number("a whole number of at least 0", lambda value: value >= 0, Integral)
AT_LEAST_ZERO = number("a number of at least 0", lambda value: 0 <= value < inf)
POSITIVE = number("a number above 0", lambda value: 0 < value < inf)
SHARE = number("a share above 0 and up to 1", lambda value: 0 < value <= 1)
NONE = Allowed("None", lambda value: value is None)
ARRAY = Allowed("a list", lambda value: hasattr(value, "__len__") and not isinstance(value, str))


def check_parameters(values: Mapping[str, Any], constraints: Constraints) -> None:
    for name, allowed in constraints.items():
        if name in values and not allowed.holds(values[name]):
            raise ValueError(
                f"The '{name}' parameter must be {allowed.description}, not {values[name]!r}."
            )
