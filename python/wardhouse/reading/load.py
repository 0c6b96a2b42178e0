"""Load a folder of the user's files into the schema `raw`."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import duckdb
import polars as pl

from wardhouse.errors import DataError, UsageError, WardhouseError
from wardhouse.reading.combining import places_of
from wardhouse.reading.discovery import find_tables
from wardhouse.reading.eras import KnownDates, UnsettledDatesError
from wardhouse.reading.findings import Findings, Note
from wardhouse.reading.forms import fingerprint
from wardhouse.reading.grid import LINE, NoHeaderError
from wardhouse.reading.layout import Layout
from wardhouse.reading.ledger import Ledger
from wardhouse.reading.patterns import is_chosen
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
    """Make `raw` hold the folder's files, and return the number of rows read from each file."""
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    return load_into(
        RawSchema(connection), pool, folder, layout, settings, Ledger(connection, layout)
    )


def load_into(
    raw: RawSchema,
    pool: Executor,
    folder: Path,
    layout: Layout,
    settings: Settings,
    ledger: Ledger | None = None,
) -> pl.DataFrame:
    """Every file is tried in `pool`, and one error then lists all that is wrong.

    With a `ledger`, the files that `raw` already holds are not read again.
    """
    plans = plan_tables(layout, settings)
    findings = Findings()
    sources = find_tables(folder, layout, settings.files, findings)
    findings.problems += [
        UsageError(f"file_columns: '{pattern}' matches no file that is read. Correct or remove it.")
        for pattern in settings.file_columns
        if not any(is_chosen(source, [pattern]) for found in sources.values() for source in found)
    ]
    files = [file for plan in plans for file in _files_of(plan, sources[plan.table.name])]
    if ledger:
        entries = [ledger.entry_of(*file) for file in files]
        held = ledger.keep_only(entries)
    else:
        entries, held = [""] * len(files), {}
        raw.recreate(layout)
    counts = []
    try:
        jobs = [
            _done(held[entry]) if entry in held else pool.submit(_load, raw, *file)
            for file, entry in zip(files, entries, strict=True)
        ]
        for file, entry, job in zip(files, entries, jobs, strict=True):
            # A file that changed while it was being read has another entry by now.
            is_new = entry not in held and not job.exception()
            if ledger and is_new and entry == ledger.entry_of(*file):
                ledger.enter(entry, file.plan.table.name, job.result())
        # These depend on other files, so the ledger never holds them.
        jobs = _with_folder_dates(raw, pool, files, jobs)
        for plan in plans:
            own = {f.source: job for f, job in zip(files, jobs, strict=True) if f.plan is plan}
            loaded = _finish(plan, own, findings)
            counts += [(plan.table.name, file.label, file.row_count) for file in loaded]
    finally:
        pool.shutdown(cancel_futures=True)
    findings.stop_on_problems()
    lists = {folder / file for file in settings.list_files}
    raw.append_notes([n for n in findings.notes if not n.file or folder / n.file not in lists])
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


class _File(NamedTuple):
    plan: TablePlan
    source: Source
    is_repeat: bool


def _files_of(plan: TablePlan, sources: list[Source]) -> Iterator[_File]:
    first_with: dict[str, Source] = {}
    for source in sources:
        original = source
        if len(sources) > 1:
            # A file that cannot be opened is reported when it is loaded.
            with suppress(DataError):
                original = first_with.setdefault(fingerprint(source), source)
        yield _File(plan, source, original != source)


def _load(
    raw: RawSchema,
    plan: TablePlan,
    source: Source,
    is_repeat: bool,
    folder: KnownDates | None = None,
) -> Loaded:
    return TableFile(source, plan, folder).load(raw, is_repeat)


def _with_folder_dates(
    raw: RawSchema, pool: Executor, files: list[_File], jobs: list[Future[Loaded]]
) -> list[Future[Loaded]]:
    """The jobs, with each file whose dates were in doubt read again in the light of the rest."""
    folder = KnownDates()
    while True:
        problems = [job.exception() for job in jobs]
        known = KnownDates.joined(
            [folder]
            + [job.result().dates for job in jobs if not job.exception()]
            + [problem.known for problem in problems if isinstance(problem, UnsettledDatesError)]
        )
        if known == folder:
            return jobs
        folder = known
        jobs = [
            pool.submit(_load, raw, *file, folder)
            if isinstance(problem, UnsettledDatesError)
            else job
            for file, job, problem in zip(files, jobs, problems, strict=True)
        ]


def _done(loaded: Loaded) -> Future[Loaded]:
    job: Future[Loaded] = Future()
    job.set_result(loaded)
    return job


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
        findings.problems += _absent_headers(plan, loaded)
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


def _absent_headers(plan: TablePlan, loaded: dict[Source, Loaded]) -> Iterator[WardhouseError]:
    """A listed header that no file has is a slip, which would leave out an amount or a code."""
    has: dict[tuple[str, str], bool] = {}
    for source, file in loaded.items():
        for column, mapping in plan.for_file(source).mappings.items():
            for name in mapping if isinstance(mapping, list) else []:
                has[column, name] = has.get((column, name)) or bool(places_of(name, file.headers))
    table = plan.table.name
    for column, name in (key for key, is_found in has.items() if not is_found):
        yield UsageError(
            f"{table}.{column}: no file of {table} has a column '{name}'. Correct it in "
            "wardhouse.yml, or remove it."
        )


def _absent_attributes(plan: TablePlan, files: list[Loaded]) -> Iterator[WardhouseError]:
    table = plan.table.name
    unused = {note.detail for file in files for note in file.notes if note.topic == "unused_column"}
    for name, setting in plan.extra_columns.items():
        if not any(name in file.attributes for file in files):
            hint = suggestion(name, unused) if unused else "Remove it from wardhouse.yml."
            yield UsageError(f"{setting}.{table}: no file of {table} has a column '{name}'. {hint}")
