"""AHRQ's Clinical Classifications Software (CCS), which stopped before the codes did."""

import re
from pathlib import Path

import polars as pl

from wardhouse.code_tables.derive.common import read_csv, read_text


def read_hcup(path: Path, skip: int = 0, **positions: int) -> pl.DataFrame:
    """These files put single quotes and padding round their codes."""
    rows = read_csv(path, skip_lines=skip, truncate_ragged_lines=True)
    named = {name: pl.nth(at).str.strip_chars("' ") for name, at in positions.items()}
    return rows.select(**named).filter(pl.col("code") != "")


def read_appendix(path: Path) -> pl.DataFrame:
    """A line with a category's number and name, then indented lines of its codes."""
    groups = re.findall(r"^(\d+) +(.+)\n((?: .*\n?)+)", read_text(path).replace("\r", ""), re.M)
    rows = [(code, ccs, name.strip()) for ccs, name, codes in groups for code in codes.split()]
    return pl.DataFrame(rows, schema=["code", "ccs", "ccs_name"], orient="row").unique()


def nearest_groups(codes: pl.DataFrame, grouped: pl.DataFrame) -> pl.DataFrame:
    """For each code, the commonest group of those that share the longest start with it."""
    found = []
    for length in range(7, 0, -1):
        start = pl.col("code").str.head(length).alias("start")
        commonest = (
            grouped.group_by(start, "ccs")
            .len()
            .sort("len", "ccs", descending=[True, False])
            .unique("start", keep="first")
        )
        found.append(codes.select("code", start).join(commonest, on="start").select("code", "ccs"))
    return pl.concat(found).unique("code", keep="first")


def with_groups(codes: pl.DataFrame, grouped: pl.DataFrame) -> pl.DataFrame:
    """Adds `ccs` and `is_ccs_inferred` to whole codes."""
    known = codes.join(grouped.select("code", "ccs"), on="code")
    later = codes.join(grouped, on="code", how="anti")
    inferred = later.join(nearest_groups(later, grouped), on="code", how="left")
    return pl.concat(
        [known.with_columns(is_ccs_inferred=False), inferred.with_columns(is_ccs_inferred=True)]
    )


def heading_groups(codes: pl.DataFrame) -> pl.DataFrame:
    """Each start of a whole code, with a group only where all its codes have the same."""
    starts = pl.concat(
        codes.select(pl.col("code").str.head(length), "ccs") for length in range(3, 7)
    )
    return (
        starts.join(codes, on="code", how="anti")
        .group_by("code")
        .agg(pl.when(pl.col("ccs").n_unique() == 1).then(pl.col("ccs").first()).alias("ccs"))
    )
