"""What a build has been given, found without reading any rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from wardhouse.errors import WardhouseError
from wardhouse.pipeline.build import Build
from wardhouse.reading.discovery import list_sources, tables_of
from wardhouse.reading.layout import load_layout
from wardhouse.reading.source import Source
from wardhouse.settings import Settings, load_settings

# On the small side, so that a guess of the rows is on the large side.
BYTES_PER_ROW = 50
BYTES_PER_COMPRESSED_ROW = 6


@dataclass(frozen=True)
class Given:
    settings: Settings
    found: list[Source]
    # Those that hold a table.
    read: list[Source]

    @classmethod
    def to(cls, build: Build) -> Self | None:
        """None if something is wrong with it, which the build itself will report."""
        try:
            settings = load_settings(build.input_dir, build.config)
            layout, found = load_layout(build.layout, build.project), list_sources(build.input_dir)
        except WardhouseError:
            return None
        return cls(settings, found, [s for s in found if tables_of(s, layout, settings.files)])

    @property
    def likely_rows(self) -> int:
        row_bytes = {source.path: _row_bytes(source) for source in self.read}
        return sum(_size(path) // size for path, size in row_bytes.items())


def _row_bytes(source: Source) -> int:
    is_plain = source.form == "text" and not source.is_packed
    return BYTES_PER_ROW if is_plain else BYTES_PER_COMPRESSED_ROW


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
