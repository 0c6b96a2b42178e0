"""Reading publishers' files, packed with gzip or not."""

import gzip
import io
from pathlib import Path
from typing import Any

import polars as pl

from wardhouse.code_tables.shipped import DATA, CodeTable

__all__ = ["CodeTable", "find", "read_csv", "read_text", "whole_icd10_codes"]


def find(folder: Path, pattern: str) -> Path:
    """The last by name, and so the latest, of the files anywhere under `folder` that match."""
    found = sorted(folder.rglob(pattern), key=lambda path: path.name)
    if not found:
        raise SystemExit(f"{folder} has no file {pattern}. docs/codes.md lists the files.")
    return found[-1]


def read_text(path: Path) -> str:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def read_csv(path: Path, **options: Any) -> pl.DataFrame:
    """Every column as text."""
    return pl.read_csv(io.StringIO(read_text(path)), infer_schema=False, **options)


def whole_icd10_codes() -> pl.DataFrame:
    """From the shipped table, so derive `icd` first. `is_later` marks codes since October 2019."""
    rows = pl.read_parquet(DATA / "diagnosis_codes.parquet", glob=False)
    whole = rows.filter("is_billable", system="icd10")
    return whole.select("code", is_later="is_ccs_inferred")
