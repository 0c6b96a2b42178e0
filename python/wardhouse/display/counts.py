"""The one rule for small counts: none is shown, and none is left to be had by subtraction."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

SMALLEST_COUNT = 11

T = TypeVar("T")
# What is counted of one group: say, those with an outcome and those without.
Counts = Sequence[float]


def is_small(count: float | None) -> bool:
    return 0 < (count or 0) < SMALLEST_COUNT


def count(value: float | None) -> str:
    if value is None:
        return ""
    return f"<{SMALLEST_COUNT}" if is_small(value) else f"{value:,.0f}"


def can_split(part: float, whole: float) -> bool:
    """Whether a part may be shown beside its whole, as a count or as a share."""
    return not (is_small(part) or is_small(whole - part))


def part_of(part: float, whole: float) -> str:
    """For a sentence."""
    shown = "nearly all" if is_small(whole - part) and not is_small(part) else count(part)
    return f"{shown} of {count(whole)}"


def to_hide(groups: Sequence[Counts], unlisted: Counts = ()) -> set[int]:
    """The places of the groups to hide, among groups whose total is known.

    Those with a small count go first. The next smallest follow until what the total leaves over,
    with the `unlisted` groups' counts, is not small, and is not just one for each hidden group.
    """
    hidden = {place for place, group in enumerate(groups) if any(map(is_small, group))}
    spare = sorted(set(range(len(groups))) - hidden, key=lambda place: tuple(groups[place]))
    while True:
        pool = [groups[place] for place in hidden] + [unlisted] * bool(unlisted)
        sums = [sum(kind) for kind in zip(*pool, strict=True)]
        exposed = [k for k, left in enumerate(sums) if is_small(left) or 0 < left == len(hidden)]
        cover = next((place for place in spare if any(groups[place][k] for k in exposed)), None)
        if cover is None:
            return hidden
        hidden.add(cover)
        spare.remove(cover)


def shown_parts(parts: Sequence[float], total: float | None = None) -> list[float | None]:
    """The parts of a known total, with None for each that is hidden."""
    hidden = to_hide([[part] for part in parts], [] if total is None else [total - sum(parts)])
    return [None if place in hidden else part for place, part in enumerate(parts)]


def far_apart(steps: Iterable[T], counts: Callable[[T], Counts]) -> list[T]:
    """Of groups that hold one another, those that differ by no small count. Earlier ones win."""
    kept: list[T] = []
    for step in steps:
        own = counts(step)
        gaps = (abs(a - b) for other in kept for a, b in zip(own, counts(other), strict=True))
        if not any(map(is_small, [*own, *gaps])):
            kept.append(step)
    return kept


def without_small_counts(message: str) -> str:
    """For messages that were written for the terminal."""
    things = "rows?|patients?|people|who|members?|enrolled|enrollees?|stays?|visits?|events?"
    few = rf"(?<![\d,.<])\b(?:10|[1-9]) (?=×|(?:{things})\b)"
    hidden = re.sub(few, f"<{SMALLEST_COUNT} ", message)
    # A share of a stated whole would give the count back.
    return re.sub(rf"(<{SMALLEST_COUNT} .*?)[\d.]+% of [\d,]*\d", r"\1too many", hidden)
