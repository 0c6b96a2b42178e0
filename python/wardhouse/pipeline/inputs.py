"""The settings and files of a build as they were at its start, found without reading any rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wardhouse.errors import DataError, UsageError
from wardhouse.reading.discovery import list_sources, tables_of
from wardhouse.reading.fhir.files import FHIR, is_json
from wardhouse.reading.layout import Layout
from wardhouse.reading.source import Source
from wardhouse.settings import Settings, load_settings, settings_path
from wardhouse.storage.digests import FileState, file_state

# On the small side, so that a guess of the rows is on the large side.
BYTES_PER_ROW = 50
BYTES_PER_COMPRESSED_ROW = 6
BYTES_PER_JSON_ROW = 300


@dataclass(frozen=True)
class Inputs:
    folder: Path
    layout: Layout
    settings: Settings
    sources: list[Source]
    # Of every file that decides the result; None for one that is not there.
    states: dict[Path, FileState | None]

    @property
    def table_sources(self) -> list[Source]:
        return _holding_tables(self.sources, self.layout, self.settings)

    @property
    def data_files(self) -> list[Path]:
        paths = {source.path for source in self.table_sources}
        return sorted(paths | {self.folder / file for file in self.settings.list_files})

    @property
    def estimated_rows(self) -> int:
        row_bytes = {source.path: _row_bytes(source) for source in self.table_sources}
        states = ((self.states[path], size) for path, size in row_bytes.items())
        return sum(state.size // size for state, size in states if state)

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Around any reading. A change also explains whatever error the reading ended in."""
        try:
            yield
        finally:
            self.require_unchanged()

    def require_unchanged(self) -> None:
        """Files are read at several moments, and rows of two versions must never meet."""
        changed = [path for path, state in self.states.items() if file_state(path) != state]
        if not changed:
            now = _holding_tables(list_sources(self.folder), self.layout, self.settings)
            changed = [source.path for source in now if source.path not in self.states]
        if changed:
            others = f" and {len(changed) - 1:,} more" if len(changed) > 1 else ""
            raise DataError(
                f"{changed[0]}{others} changed while the input was in use, so nothing was "
                "published. Wait until the export has finished, then run the command again."
            )


def find_inputs(folder: Path, layout: Layout, config: Path | None, models: Path | None) -> Inputs:
    named = [config or settings_path(folder), *([models] if models else [])]
    states = {path: file_state(path) for path in named}
    settings = load_settings(folder, config)
    if settings.format not in (None, layout.name):
        raise UsageError(
            f"{named[0]} says `format: {settings.format}`, but this run is for {layout.name}. "
            f"Leave out --format, or change the file. With dbt, add `format: {settings.format}` "
            "to the vars."
        )
    inputs = Inputs(folder, layout, settings, list_sources(folder), states)
    states.update({path: file_state(path) for path in inputs.data_files})
    return inputs


def _holding_tables(sources: list[Source], layout: Layout, settings: Settings) -> list[Source]:
    return [
        source
        for source in sources
        if tables_of(source, layout, settings.files) or (layout.name == FHIR and is_json(source))
    ]


def _row_bytes(source: Source) -> int:
    if is_json(source):
        return BYTES_PER_ROW if source.is_packed else BYTES_PER_JSON_ROW
    is_plain = source.form == "text" and not source.is_packed
    return BYTES_PER_ROW if is_plain else BYTES_PER_COMPRESSED_ROW
