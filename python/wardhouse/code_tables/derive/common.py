"""Reading publishers' files, packed with gzip or not."""

import gzip
import io
from pathlib import Path
from typing import Any

import polars as pl

from wardhouse.code_tables.shipped import DATA, CodeTable

__all__ = ["CodeTable", "find", "later_codes", "read_csv", "read_text", "whole_icd10_codes"]

# Use of a substance without harm, or in remission, is unlike the earlier codes beside it.
NO_DISORDER = r"^(F1090|F1.91)$"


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


def later_codes(listed: pl.DataFrame) -> pl.DataFrame:
    """A later code joins a list that has all the earlier codes of its nearest heading.

    `listed` has an ICD-10-CM `code`, and its other columns name the list. A seventh letter, such
    as that of a first encounter, must agree.
    """
    code, heading = pl.col("code"), ["start", "seventh"]
    starts = pl.concat(
        whole_icd10_codes().with_columns(
            start=code.str.head(n), seventh=code.str.slice(6).str.replace(r"\d", "")
        )
        for n in range(3, 7)
    ).unique()
    earlier = starts.remove("is_later").with_columns(codes=pl.len().over(heading))
    length = pl.col("start").str.len_chars()
    nearest = (
        starts.filter("is_later", ~code.str.contains(NO_DISORDER))
        .join(earlier, on=heading, how="semi")
        .filter(length == length.max().over("code"))
    )
    whole_headings = (
        earlier.join(listed.unique(), on="code")
        .group_by(*listed.drop("code").columns, *heading, "codes")
        .len()
        .filter(pl.col("len") == pl.col("codes"))
    )
    return nearest.join(whole_headings, on=heading).select(listed.columns)
