"""Signatures of files and of our own code, which tell whether earlier work still holds."""

import hashlib
import sysconfig
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def signature(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def file_digest(path: Path) -> str | None:
    """Of the content, since a copy can keep a file's size and date. None if it cannot be read."""
    try:
        state = path.stat()
        return _digest(path, state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns)
    except OSError:
        return None


def file_digests(paths: Iterable[Path]) -> list[str | None]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(file_digest, paths))


@cache
def _digest(path: Path, *_state: int) -> str:
    """A process reads a file once, unless it is written to meanwhile."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and p.suffix != ".pyc")


@cache
def program_signature() -> str:
    """Of this package, and of the version of every library beside it."""
    libraries = Path(sysconfig.get_path("purelib")).glob("*.dist-info")
    own = [(path.name, file_digest(path)) for path in files_under(_PACKAGE)]
    return signature(own, sorted(library.name for library in libraries))
