"""Load the slow libraries while SQL runs, so that the later steps do not wait for them."""

from importlib import import_module
from time import perf_counter

import polars as pl

LATER_STEPS = ["pipeline.steps.checking", "pipeline.steps.tasks", "report.document"]


def load_libraries() -> pl.DataFrame:
    """One thread imports them all, since threads that import one package at once can fail."""
    started = perf_counter()
    for module in LATER_STEPS:
        import_module(f"wardhouse.{module}")
    return pl.DataFrame({"seconds": [perf_counter() - started]})
