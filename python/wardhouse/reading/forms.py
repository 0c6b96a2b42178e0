"""Send each file to the reader for its form."""

import hashlib

from wardhouse.reading.delimited import open_delimited
from wardhouse.reading.grid import Grid, HeaderScore
from wardhouse.reading.parquet import open_parquet
from wardhouse.reading.source import Source
from wardhouse.reading.workbook import open_sheet, sheet_text
from wardhouse.storage.digests import file_digest


def open_grid(
    source: Source, encoding: str | None, score: HeaderScore, unquoted_tabs: bool = False
) -> Grid:
    if source.form == "workbook":
        return open_sheet(source, score)
    if source.form == "parquet":
        return open_parquet(source)
    return open_delimited(source, encoding, score, unquoted_tabs)


def fingerprint(source: Source) -> str:
    """Equal for equal content, whenever the file was packed or the workbook saved."""
    if source.form == "workbook":
        return hashlib.sha256(sheet_text(source).write_csv().encode()).hexdigest()
    if not source.is_packed and (known := file_digest(source.path)):
        return known
    with source.open_bytes() as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
