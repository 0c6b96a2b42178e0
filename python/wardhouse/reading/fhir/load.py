"""Load a FHIR export into the schema `raw`."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import duckdb
import polars as pl
from ruamel.yaml import YAML

from wardhouse.errors import DataError, UsageError
from wardhouse.reading.discovery import find_tables, list_sources
from wardhouse.reading.eras import KnownDates
from wardhouse.reading.fhir.elements import define_macros
from wardhouse.reading.fhir.files import is_json, read_resources
from wardhouse.reading.fhir.tables import BATCH_SCHEMA, ResourceTable, store_batch
from wardhouse.reading.findings import Findings, Note
from wardhouse.reading.layout import Layout
from wardhouse.reading.ledger import LEDGER, Ledger
from wardhouse.reading.load import load_into
from wardhouse.reading.plan import plan_tables
from wardhouse.reading.source import Source
from wardhouse.reading.store import NOTES, RawSchema
from wardhouse.reading.table_file import Loaded
from wardhouse.settings import Settings
from wardhouse.sql import identifier
from wardhouse.storage.digests import file_digest, program_signature, signature

_BATCH_CHARACTERS = 32_000_000


class _SharedLedger(Ledger):
    """Keeps the resources' files beside any tables, such as patient_merges."""

    own: tuple[str, ...] = ()
    held: dict[str, Loaded]

    def keep_only(self, entries: list[str]) -> dict[str, Loaded]:
        self.held = super().keep_only([*entries, *self.own])
        return self.held


def load_export(
    connection: duckdb.DuckDBPyConnection, folder: Path, layout: Layout, settings: Settings
) -> pl.DataFrame:
    """Make `raw` hold the folder's resources, and return the number read from each file."""
    sources = list(filter(is_json, list_sources(folder)))
    if not sources:
        # It names the layout that the folder has, if it has one.
        find_tables(folder, layout, {}, Findings())
        raise _no_resources(folder)
    tables = _resource_tables(layout, settings)
    reader = signature(program_signature(), [table.select for table in tables.values()])
    entries = {s: signature(reader, s.label, file_digest(s.path)) for s in sources}

    raw, ledger = RawSchema(connection), _SharedLedger(connection, layout)
    ledger.own = tuple(entries.values())
    optional = [table.model_copy(update={"required": False}) for table in layout.tables]
    others = replace(layout, tables=optional)
    counts = load_into(raw, ThreadPoolExecutor(1), folder, others, settings, ledger)

    define_macros(connection, secrets.token_hex())
    held = {s.label: ledger.held[entry] for s, entry in entries.items() if entry in ledger.held}
    if not held:
        for table in tables.values():
            table.create(connection)
    new = [source for source in sources if source.label not in held]
    found = _load(connection, tables, new)
    # Identifiers that were hashed in different builds cannot be compared.
    if held and new and any(table.refers_by_identifier(connection) for table in tables.values()):
        connection.execute(f"drop table {LEDGER}")
        return load_export(connection, folder, layout, settings)

    connection.begin()
    for source in new:
        types = found[source.label]
        notes = list(_notes(source.label, types, tables))
        held[source.label] = Loaded(source.label, types.total(), 0, set(), {}, notes, KnownDates())
        # A file that changed while it was being read has another digest by now.
        if entries[source] == signature(reader, source.label, file_digest(source.path)):
            for name in [name for name in tables if name in types] or [""]:
                ledger.enter(entries[source], name, held[source.label])
    connection.execute(f"delete from raw.{NOTES} where file in (select unnest(?))", [list(held)])
    connection.commit()
    raw.append_notes([note for file in held.values() for note in file.notes])

    stored = " union all ".join(
        f"select '{name}', source_file, count(*) from raw.{identifier(name)} group by all"
        for name in tables
    )
    if not (rows := connection.sql(f"{stored} order by all").fetchall()):
        raise _no_resources(folder)
    return pl.concat([pl.DataFrame(rows, schema=counts.schema, orient="row"), counts])


def _resource_tables(layout: Layout, settings: Settings) -> dict[str, ResourceTable]:
    path = layout.project / "models" / "connectors" / layout.name / "sources.yml"
    declared = YAML(typ="safe").load(path.read_bytes())["sources"][0]["tables"]
    plans = {plan.table.name: plan for plan in plan_tables(layout, settings)}
    tables = {t["name"]: ResourceTable(plans[t["name"]], t["columns"]) for t in declared}
    for setting in ("files", "columns", "attributes"):
        for name in tables.keys() & getattr(settings, setting).keys():
            raise UsageError(
                f"{setting}.{name}: FHIR resources name their own type and elements. Remove it "
                "from wardhouse.yml."
            )
    return tables


def _load(
    connection: duckdb.DuckDBPyConnection, tables: dict[str, ResourceTable], sources: list[Source]
) -> dict[str, Counter[str | None]]:
    """Each file's resources by type. Every file is tried, and one error lists all that is wrong."""
    findings = Findings()
    found: dict[str, Counter[str | None]] = defaultdict(Counter)
    for batch in _batches(sources, findings):
        for (label, name), count in store_batch(connection, tables, batch).items():
            found[label][name] += count
    findings.stop_on_problems()
    return found


def _batches(sources: list[Source], findings: Findings) -> Iterator[pl.DataFrame]:
    """Small files share a batch, since an export may have one for each patient or claim."""
    rows, size = [], 0
    for source in sources:
        label = source.label
        with findings.collecting():
            for place, resource in enumerate(read_resources(source)):
                rows.append((label, place, *resource))
                size += len(resource.text) + 100
                if size > _BATCH_CHARACTERS:
                    yield pl.DataFrame(rows, schema=BATCH_SCHEMA, orient="row")
                    rows, size = [], 0
    yield pl.DataFrame(rows, schema=BATCH_SCHEMA, orient="row")


def _notes(
    label: str, types: Counter[str | None], tables: dict[str, ResourceTable]
) -> Iterator[Note]:
    for name, count in types.items():
        if name is None:
            yield Note(None, label, "skipped_rows", "not FHIR resources", count)
        elif name not in tables:
            # Without the file, so that a Bundle for each patient gives one notice.
            yield Note(None, name, "left_out", "a type that is not read", count)


def _no_resources(folder: Path) -> DataError:
    return DataError(
        f"{folder}: no .ndjson, .ndjson.gz or .json file holds a Patient, an Encounter or an "
        "ExplanationOfBenefit. Give the folder of the export, and unpack it if it is an archive."
    )
