"""Share dbt's parse of the shipped project between output folders. It holds no data."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from wardhouse.pipeline.build import Build
from wardhouse.storage.digests import library_versions, signature
from wardhouse.storage.workspace import OWNER_ONLY_FOLDER

PARSE_FILE = "partial_parse.msgpack"
MOST_KEPT = 30


@contextmanager
def shared_parse(build: Build, target: Path) -> Iterator[None]:
    """dbt still checks what it is handed, so a missing or damaged cache only costs time."""
    if not build.has_shipped_project:
        yield
        return
    key = signature(build.project, build.project_signature, build.layout, library_versions())
    cached, own = user_cache_path("wardhouse") / f"{key}.msgpack", target / PARSE_FILE
    was_cached = False
    with suppress(OSError):
        target.mkdir(parents=True, exist_ok=True)
        own.unlink(missing_ok=True)
        shutil.copy2(cached, own)
        was_cached = True
    yield
    with suppress(OSError):
        if not was_cached or own.stat().st_mtime > cached.stat().st_mtime:
            _store(own, cached)


def _store(parse: Path, cached: Path) -> None:
    cached.parent.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
    draft = cached.with_name(f"{uuid4().hex}.msgpack")
    shutil.copyfile(parse, draft)
    draft.replace(cached)
    by_age = sorted(cached.parent.glob("*.msgpack"), key=lambda path: path.stat().st_mtime)
    for old in by_age[:-MOST_KEPT]:
        old.unlink()
