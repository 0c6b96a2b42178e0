"""Which files `raw` already holds, so that a delivery costs only the reading of its own files."""

import duckdb
from pydantic import TypeAdapter

from wardhouse.reading.layout import Layout
from wardhouse.reading.plan import TablePlan
from wardhouse.reading.source import Source
from wardhouse.reading.store import ATTRIBUTES, NOTES, RawSchema, raw_tables
from wardhouse.reading.table_file import Loaded
from wardhouse.sql import identifier
from wardhouse.storage.digests import file_digest, program_signature, signature

LEDGER = "raw.loaded_files"

_LOADED = TypeAdapter(Loaded)


class Ledger:
    """A file is entered after its rows are stored, and rows without an entry are not kept."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, layout: Layout) -> None:
        self._connection, self._layout = connection, layout

    def entry_of(self, plan: TablePlan, source: Source, is_repeat: bool) -> str:
        """Stands for all that decides the rows that a file is read as."""
        reader = program_signature(), raw_tables(self._layout), plan
        return signature(reader, source.label, is_repeat, file_digest(source.path))

    def keep_only(self, entries: list[str]) -> dict[str, Loaded]:
        """Empty `raw` of all but the files with these entries, and return those that it holds."""
        run = self._connection.execute
        try:
            found = f"select entry, loaded from {LEDGER} where entry in (select unnest(?::text[]))"
            held = dict(run(found, [entries]).fetchall())
        except duckdb.CatalogException:
            held = {}
        if not held:
            RawSchema(self._connection).recreate(self._layout)
            run(f"create table {LEDGER} (entry text, source_table text, file text, loaded text)")
            return {}
        self._connection.begin()
        run(f"delete from {LEDGER} where entry not in (select unnest(?))", [list(held)])
        for table in raw_tables(self._layout):
            self._empty(table)
        self._connection.commit()
        return {entry: _LOADED.validate_json(loaded) for entry, loaded in held.items()}

    def enter(self, entry: str, table: str, loaded: Loaded) -> None:
        values = [entry, table, loaded.label, _LOADED.dump_json(loaded).decode()]
        self._connection.execute(f"insert into {LEDGER} values (?, ?, ?, ?)", values)

    def _empty(self, table: str) -> None:
        owner = "stored.source_table" if table == ATTRIBUTES else "$table"
        is_entered = (
            f"exists (from {LEDGER} as ledger "
            f"where ledger.source_table = {owner} and ledger.file = stored.source_file)"
        )
        self._connection.execute(
            f"delete from raw.{identifier(table)} as stored"
            + ("" if table == NOTES else f" where not {is_entered}"),
            {} if table in (ATTRIBUTES, NOTES) else {"table": table},
        )
