"""Load a folder of the user's files into the schema `raw`."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import duckdb
import polars as pl

from wardhouse.errors import DataError, UsageError, WardhouseError
from wardhouse.reading.discovery import find_tables
from wardhouse.reading.findings import Findings, Note
from wardhouse.reading.forms import fingerprint
from wardhouse.reading.grid import LINE, NoHeaderError
from wardhouse.reading.layout import Layout
from wardhouse.reading.plan import TablePlan, plan_tables
from wardhouse.reading.source import Source
from wardhouse.reading.store import RawSchema
from wardhouse.reading.table_file import Loaded, TableFile
from wardhouse.settings import Settings
from wardhouse.settings.base import suggestion

_MOST_THREADS = 4
_COUNTS_SCHEMA = {"source_table": pl.String, "file": pl.String, "row_count": pl.Int64}


def load_input(
    connection: duckdb.DuckDBPyConnection, folder: Path, layout: Layout, settings: Settings
) -> pl.DataFrame:
    """Recreate `raw` from the folder, and return the number of rows read from each file."""
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    return load_into(RawSchema(connection), pool, folder, layout, settings)


def load_into(
    raw: RawSchema, pool: Executor, folder: Path, layout: Layout, settings: Settings
) -> pl.DataFrame:
    """Every file is tried in `pool`, and one error then lists all that is wrong."""
    plans = plan_tables(layout, settings)
    findings = Findings()
    sources = find_tables(folder, layout, settings.files, findings)
    raw.recreate(layout)
    counts = []
    try:
        jobs = [dict(_start(pool, raw, plan, sources[plan.table.name])) for plan in plans]
        for plan, table_jobs in zip(plans, jobs, strict=True):
            loaded = _finish(plan, table_jobs, findings)
            counts += [(plan.table.name, file.label, file.row_count) for file in loaded]
    finally:
        pool.shutdown(cancel_futures=True)
    findings.stop_on_problems()
    drug_list = folder / (settings.prescribing.drug_list or "")
    raw.append_notes([n for n in findings.notes if not n.file or folder / n.file != drug_list])
    return pl.DataFrame(counts, schema=_COUNTS_SCHEMA, orient="row")


def read_private(folder: Path, layout: Layout, settings: Settings) -> pl.DataFrame:
    """The private columns by `source_file` and `source_line`, in memory only."""
    plans = [plan for plan in plan_tables(layout, settings) if plan.table.private_columns]
    sources = find_tables(folder, layout, settings.files, Findings())
    names = [column.name for plan in plans for column in plan.table.private_columns]
    schema = {"source_file": pl.String, LINE: pl.Int64, **dict.fromkeys(names, pl.String)}
    batches = [pl.DataFrame(schema=schema)]
    for plan in plans:
        for source in sources[plan.table.name]:
            # Loading has already judged a sheet without a header.
            with suppress(NoHeaderError):
                batches += TableFile(source, plan).private_batches()
    return pl.concat(batches, how="diagonal")


def _start(
    pool: Executor, raw: RawSchema, plan: TablePlan, sources: list[Source]
) -> Iterator[tuple[Source, Future[Loaded]]]:
    def load(source: Source, is_repeat: bool) -> Loaded:
        return TableFile(source, plan).load(raw, is_repeat)

    first_with: dict[bytes, Source] = {}
    for source in sources:
        original = source
        if len(sources) > 1:
            # A file that cannot be opened is reported when it is loaded.
            with suppress(DataError):
                original = first_with.setdefault(fingerprint(source), source)
        yield source, pool.submit(load, source, original != source)


def _finish(
    plan: TablePlan, jobs: dict[Source, Future[Loaded]], findings: Findings
) -> list[Loaded]:
    loaded = {source: job.result() for source, job in jobs.items() if not job.exception()}
    findings.notes += [note for file in loaded.values() for note in file.notes]
    is_complete = True
    for source, job in jobs.items():
        problem = job.exception()
        if isinstance(problem, NoHeaderError) and _is_side_sheet(source, problem.width, loaded):
            if problem.width:
                detail = "a sheet without the table's header"
                findings.notes.append(Note(plan.table.name, source.label, "unused_file", detail))
        elif problem:
            is_complete = False
            with findings.collecting():
                raise problem
    files = list(loaded.values())
    findings.problems += _mixed_currencies(plan, files)
    if is_complete:
        findings.problems += _absent_attributes(plan, files)
    return files


def _is_side_sheet(source: Source, width: int, loaded: dict[Source, Loaded]) -> bool:
    """A cover or a sheet of remarks. One as wide as the table may be the rest of its rows."""
    widths = [file.width for other, file in loaded.items() if other.path == source.path]
    return bool(widths) and width not in widths


def _mixed_currencies(plan: TablePlan, files: list[Loaded]) -> Iterator[WardhouseError]:
    for column in plan.table.columns:
        places: dict[str, str] = {}
        for file in files:
            for currency, line in file.currencies.get(column.name, {}).items():
                places.setdefault(currency, f"{file.label}, line {line}")
        if len(places) > 1:
            found = "; ".join(
                f"{place} is in {currency}" for currency, place in sorted(places.items())
            )
            yield DataError(f"{found}. Convert the column '{column.name}' to one currency.")


def _absent_attributes(plan: TablePlan, files: list[Loaded]) -> Iterator[WardhouseError]:
    table = plan.table.name
    unused = {note.detail for file in files for note in file.notes if note.topic == "unused_column"}
    for name in plan.attributes:
        if not any(name in file.attributes for file in files):
            hint = suggestion(name, unused) if unused else "Remove it from wardhouse.yml."
            yield UsageError(
                f"attributes.{table}: no file of {table} has a column '{name}'. {hint}"
            )
