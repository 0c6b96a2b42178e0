"""Keep a build within its memory, and record how much it took."""

from dataclasses import dataclass, field
from threading import Event, Thread
from time import time

import duckdb
import psutil
from joblib import cpu_count
from pydantic import ByteSize, TypeAdapter

GB = 10**9

# The default is the largest of these, within the machine's memory.
LEAST_DEFAULT = 4 * GB
DEFAULT_PER_CORE = 2 * GB
DEFAULT_PER_ROW = 100

# The rest is for the libraries, the models being fitted, and what DuckDB holds outside its limit.
DUCKDB_SHARE = 0.45
# With less than this for each thread, DuckDB fails where it could have spilled.
PER_THREAD = 0.6 * GB
# Models that run side by side with less than this spill several times as much as in turn.
PER_MODEL_AND_ROW = 60
# Of DuckDB's part. Its large hash tables lie outside the blocks, and come on top of those kept.
KEPT_SHARE = 0.8
MOST_KEPT = 4 * GB

SAMPLE_SECONDS = 0.1


def default_limit(rows: int, cores: int, machine: int) -> int:
    return min(max(LEAST_DEFAULT, cores * DEFAULT_PER_CORE, rows * DEFAULT_PER_ROW), machine)


def limit_memory(
    connection: duckdb.DuckDBPyConnection, limit: int | None, estimated_rows: int = 0
) -> int:
    """Give DuckDB its part of `limit` bytes, or of the default. Returns that part."""
    rows = estimated_rows or loaded_rows(connection)
    own = int(DUCKDB_SHARE * (limit or default_limit(rows, cpu_count(), _machine_memory())))
    threads = min(cpu_count(), max(int(own // PER_THREAD), 1))
    connection.execute(f"set memory_limit = '{own}B'; set threads = {threads}")
    return own


def loaded_rows(connection: duckdb.DuckDBPyConnection) -> int:
    sizes = "select coalesce(sum(estimated_size), 0) from duckdb_tables() where schema_name = 'raw'"
    return connection.sql(sizes).fetchall()[0][0]


def keep_blocks(connection: duckdb.DuckDBPyConnection, own: int) -> None:
    """Reusing blocks saves the system clearing each anew. It can be set only once."""
    connection.execute(f"set block_allocator_memory = '{min(KEPT_SHARE * own, MOST_KEPT):.0f}B'")


def models_at_once(own: int, rows: int) -> int:
    return max(own // (PER_MODEL_AND_ROW * max(rows, 1)), 1)


def _machine_memory() -> int:
    """What DuckDB would take by itself. It heeds a container's limit."""
    with duckdb.connect(config={"threads": 1}) as fresh:
        ((text,),) = fresh.sql("select current_setting('memory_limit')").fetchall()
    return TypeAdapter(ByteSize).validate_python(text)


@dataclass
class MemoryWatch:
    """The process's resident bytes, by the clock, from `start` until `stop`."""

    samples: list[tuple[float, int]] = field(default_factory=list)
    _stopped: Event = field(default_factory=Event)

    def start(self) -> None:
        Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        process = psutil.Process()
        while not self._stopped.wait(SAMPLE_SECONDS):
            self.samples.append((time(), process.memory_info().rss))
