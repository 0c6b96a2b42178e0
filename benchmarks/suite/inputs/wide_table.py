"""A large table for the commands that read one file."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import expit

FILE = "table.csv"
COLUMNS = 8


def write(to: Path, rows: int) -> None:
    """Normal columns x0, x1, ... and an outcome y that depends less on each than on the last."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, COLUMNS)).round(3)
    y = rng.random(rows) < expit(x @ 0.5 ** np.arange(COLUMNS) - 1)
    table = pl.DataFrame(x, schema=[f"x{column}" for column in range(COLUMNS)])
    table.with_columns(y=y.astype(int)).write_csv(to / FILE)
