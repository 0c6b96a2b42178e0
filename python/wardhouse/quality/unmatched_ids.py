"""The check that a file's patient and visit ids are those of the patients and visits."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from wardhouse.quality.rejections import WorkingTables
from wardhouse.quality.results import RESULT_COLUMNS
from wardhouse.settings import Settings

_OWNERS = {"patient_id": "patients", "visit_id": "visits"}
_MOST_FILES = 5
# A stray id or two in a small file is no sign that its ids are of another kind.
_LEAST_IDS, _LEAST_IDS_IF_NONE_MATCH = 3, 2


def unmatched_id_results(tables: WorkingTables, settings: Settings) -> pl.DataFrame:
    """A row of `quality.expectation_results` for each table and column of ids."""
    share = settings.max_unmatched_share
    # Whoever allows rows to be rejected allows it for this reason too.
    limit = (
        pl.when("keeps_unmatched").then(share).otherwise(max(share, settings.max_rejected_share))
    )
    matches = tables.read("intermediate.int_id_matches").with_columns(limit=limit)
    return pl.DataFrame(list(_results(matches)), schema=RESULT_COLUMNS)


def _results(matches: pl.DataFrame) -> Iterator[dict[str, Any]]:
    ordered = matches.sort("source_table", "column_name", "source_file")
    for (table, column), files in ordered.group_by(
        "source_table", "column_name", maintain_order=True
    ):
        failed = files.filter(_is_over(pl.col("unmatched_ids"), pl.col("ids"), pl.col("limit")))
        if (
            failed.is_empty()
            and files.select(
                _is_over(pl.sum("unmatched_ids"), pl.sum("ids"), pl.min("limit"))
            ).item()
        ):
            failed = files.filter(pl.col("unmatched_ids") > 0)
        yield {
            "table_name": f"input.{table}",
            "position": 2 + list(_OWNERS).index(column),
            "expectation": "max_unmatched_share",
            "column_name": column,
            "severity": "critical",
            "success": failed.is_empty(),
            "unexpected_count": files["unmatched_rows"].sum(),
            "detail": _problem(failed, _OWNERS[column]) if failed.height else None,
        }


def _is_over(unmatched: pl.Expr, ids: pl.Expr, limit: pl.Expr) -> pl.Expr:
    least = pl.when(unmatched == ids).then(_LEAST_IDS_IF_NONE_MATCH).otherwise(_LEAST_IDS)
    return (unmatched > limit * ids) & (unmatched >= least)


def _problem(files: pl.DataFrame, owner: str) -> str:
    lines = [
        f"Too many of these ids are not in {owner}. Check that both tables write them the same "
        "way, with any zeros or prefix, and cover the same people and dates. If they are right, "
        "raise max_unmatched_share in wardhouse.yml."
    ]
    lines += [
        f"{file['source_file']}: {file['unmatched_ids']:,} of {file['ids']:,} ids match nothing "
        f"(first at line {file['first_line']})"
        for file in files.head(_MOST_FILES).iter_rows(named=True)
    ]
    if files.height > _MOST_FILES:
        lines.append(f"and {files.height - _MOST_FILES:,} more files")
    return "\n    ".join(lines)
