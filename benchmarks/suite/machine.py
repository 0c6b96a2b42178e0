"""What the figures were measured on."""

import platform
import re
from importlib.metadata import version
from pathlib import Path

import joblib
import psutil
import xgboost

LIBRARIES = [
    "wardhouse",
    "dbt-core",
    "dbt-duckdb",
    "duckdb",
    "great-expectations",
    "polars",
    "scikit-learn",
]


def describe() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"# Benchmarks\n\n{joblib.cpu_count()} cores of {_processor()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"load {psutil.getloadavg()[0]:.1f} at the start.\n"
        f"Python {platform.python_version()}, {libraries}, xgboost {xgboost.__version__}.\n\n"
        "Single runs. Peak memory is that of a command's processes together. A stage's cell is its "
        "seconds / peak GB, and `start` is the time outside any stage."
    )


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.*)", listing.read_text())
    return named[1] if named else platform.machine()
