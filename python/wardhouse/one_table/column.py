"""Read the column to be modelled from the user's file, and from an external one."""

from pathlib import Path

import numpy as np
import polars as pl

from wardhouse.criticism.posterior import Sample
from wardhouse.errors import DataError
from wardhouse.reading.any_table import AnyTable, FileForm


def read_samples(
    file: Path, external: Path | None, columns: dict[str, str], form: FileForm
) -> tuple[Sample, Sample | None, list[str]]:
    """`columns` maps `column`, and perhaps `group` and `se`, to headers. Also returns notes."""
    notes: list[str] = []
    frames = [_read(path, columns, form, notes) for path in (file, external) if path]
    rows = pl.concat(frames)
    # Read as one sample, so that a group has the same number in both files.
    both = Sample.of(
        *(rows[role].to_numpy() if role in columns else None for role in ("column", "group", "se"))
    )
    is_own = np.arange(rows.height) < frames[0].height
    return both.where(is_own), both.where(~is_own) if external else None, notes


def _read(path: Path, columns: dict[str, str], form: FileForm, notes: list[str]) -> pl.DataFrame:
    table = AnyTable(path, list(columns.values()), form)
    headers = {role: table.find(name, f"--{role}") for role, name in columns.items()}
    read = table.read(list(dict.fromkeys(headers.values())), as_text=[headers.get("group", "")])
    rows = pl.DataFrame({role: read[header] for role, header in headers.items()})
    for role in sorted(headers.keys() - {"group"}):
        values = rows[role]
        is_bad = values.is_nan() if values.dtype.is_numeric() else values.is_not_null()
        if role == "se" and values.dtype.is_numeric():
            is_bad |= values <= 0
        if (is_bad := is_bad.fill_null(False) | table.is_ragged).any():
            raise DataError(
                f"{table.label}, line {table.lines.filter(is_bad)[0]}: column '{headers[role]}' "
                f"must hold one number{' above 0' * (role == 'se')}. Correct it, or leave it blank."
            )
    complete = rows.drop_nulls()
    if complete.is_empty():
        raise DataError(f"{table.label}: every row has a blank in {', '.join(headers.values())}.")
    notes += table.notes
    if blank := rows.height - complete.height:
        notes.append(f"{table.label}: left out {blank:,} row(s) with a blank.")
    return complete
