"""File names and patterns, as the settings write them."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from unicodedata import normalize

from wardhouse.reading.source import Source


def is_chosen(source: Source, patterns: list[str]) -> bool:
    path = source.relative
    spellings = [source.label, path, path.with_name(source.stem), *path.parents[:-1]]
    if source.sheet:
        spellings.append(f"{path}#{source.sheet}")
    tidy = [str(PurePosixPath(pattern.replace("\\", "/"))) for pattern in patterns]
    return any(fits(str(spelling), tidy) for spelling in spellings)


def fits(name: str, patterns: Iterable[str]) -> bool:
    # Equality comes first because a real name may hold brackets.
    folded, *folded_patterns = (normalize("NFC", t).strip().casefold() for t in (name, *patterns))
    return any(folded == pattern or fnmatchcase(folded, pattern) for pattern in folded_patterns)
