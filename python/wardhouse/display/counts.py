"""Counts small enough to point at a person are never shown."""

import re

SMALLEST_COUNT = 11


def is_small(count: float | None) -> bool:
    return 0 < (count or 0) < SMALLEST_COUNT


def count(value: float | None) -> str:
    if value is None:
        return ""
    return f"<{SMALLEST_COUNT}" if is_small(value) else f"{value:,.0f}"


def without_small_counts(message: str) -> str:
    """For messages that were written for the terminal."""
    few = r"(?<![\d,.])\b(?:10|[1-9]) (?=×|(?:rows?|patients?|stays?|visits?|events?)\b)"
    return re.sub(few, f"<{SMALLEST_COUNT} ", message)
