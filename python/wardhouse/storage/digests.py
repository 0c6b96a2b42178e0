"""Signatures of files and of our own code, which tell whether earlier work still holds."""

import hashlib
import sysconfig
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parents[1]


def signature(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


class FileState(NamedTuple):
    size: int
    modified: int
    # The system sets it at every write or replacement, even one that keeps the size and date.
    changed: int


def file_state(path: Path) -> FileState | None:
    try:
        state = path.stat()
    except OSError:
        return None
    return FileState(state.st_size, state.st_mtime_ns, state.st_ctime_ns)


def file_digest(path: Path) -> str | None:
    """Of the content, since a copy can keep a file's size and date. None if it cannot be read."""
    try:
        return _digest(path, path.stat().st_ino, file_state(path))
    except OSError:
        return None


def file_digests(paths: Iterable[Path]) -> list[str | None]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(file_digest, paths))


@cache
def _digest(path: Path, *_state: object) -> str:
    """A process reads a file once, unless it is written to meanwhile."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and p.suffix != ".pyc")


def library_versions() -> list[str]:
    return sorted(path.name for path in Path(sysconfig.get_path("purelib")).glob("*.dist-info"))


@cache
def program_signature() -> str:
    """Of this package, and of the version of every library beside it."""
    own = [(path.name, file_digest(path)) for path in files_under(_PACKAGE)]
    return signature(own, library_versions())
