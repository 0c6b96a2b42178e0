"""The shipped tables, and what each file says of itself."""

import json
from dataclasses import dataclass
from pathlib import Path

import polars as pl

DATA = Path(__file__).with_name("data")
SCHEMA = "codes"


def shipped_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(DATA.glob("*.parquet"))}


@dataclass(frozen=True)
class CodeTable:
    name: str
    rows: pl.DataFrame
    # The columns by which a user's rows replace these.
    key: list[str]
    # The publisher and version.
    source: str

    def write(self, folder: Path) -> Path:
        path = folder / f"{self.name}.parquet"
        self.rows.sort(pl.all()).write_parquet(
            path,
            compression_level=19,
            row_group_size=200_000,
            metadata={"key": json.dumps(self.key), "source": self.source},
        )
        return path


def read_shipped(path: Path) -> CodeTable:
    about = pl.read_parquet_metadata(path)
    rows = pl.read_parquet(path, glob=False)
    return CodeTable(path.stem, rows, json.loads(about["key"]), about["source"])
