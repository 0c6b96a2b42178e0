"""A native folder's population many times over, as plain CSV."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

IDS = ["patient_id", "visit_id", "charge_id"]


def read_tables(folder: Path) -> Iterator[tuple[str, pl.DataFrame]]:
    for file in sorted(folder.glob("*.csv*")):
        yield file.name.split(".")[0], pl.read_csv(file, infer_schema=False)


def replicate(source: Path, to: Path, copies: int) -> None:
    for name, table in read_tables(source):
        ids = [column for column in IDS if column in table.columns]
        with (to / f"{name}.csv").open("wb") as file:
            for copy in range(copies):
                fresh = table.with_columns(pl.col(ids) + f"_{copy}")
                fresh.write_csv(file, include_header=copy == 0)
