"""Dates as whole days since 1970, which is how NumPy and Polars both count them."""

from datetime import date

import numpy as np

DAYS_IN_YEAR = 365.25
NEVER = (date.max - date(1970, 1, 1)).days
MID_JANUARY = 14


def first_day(year: int) -> int:
    return (date(year, 1, 1) - date(1970, 1, 1)).days


def last_day(year: int) -> int:
    return first_day(year + 1) - 1


def month_end(year: int, month: int) -> int:
    """Of a month before December. Month 0 is the December before."""
    return (date(year, month + 1, 1) - date(1970, 1, 1)).days - 1


def seasonal_ratio(day: np.ndarray, winter: float) -> np.ndarray:
    """1 + winter in mid-January, 1 - winter in mid-July, and 1 on average."""
    return 1 + winter * np.cos(2 * np.pi * (day - MID_JANUARY) / DAYS_IN_YEAR)
