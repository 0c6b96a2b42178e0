"""Tell when a build would only make again what is already published."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from wardhouse.errors import WardhouseError
from wardhouse.pipeline.build import Build
from wardhouse.pipeline.given import Given
from wardhouse.storage.digests import file_digests, files_under, program_signature, signature
from wardhouse.storage.warehouse import log_of, open_warehouse
from wardhouse.storage.workspace import Workspace

PROJECT_FILES = (".dbtignore", "dbt_project.yml", "profiles.yml")
PROJECT_FOLDERS = ("expectations", "macros", "models", "seeds", "snapshots", "tests/dbt")

# What a model of the user's could depend on without our seeing it change.
REACHES_OUTSIDE = re.compile(
    r"""
    \b(read_\w+|\w+_scan|glob|env_var|getenv|now|today|random|\w*uuid\w*)\s*\(
    | \b(current_(date|time\w*)|localtime\w*|run_started_at|invocation_id)\b
    | \b(modules\.datetime|external_location|is_incremental|attach:)
    | \b(from|join)\s+['"][^'"]*\.\w+['"]
    """,
    re.IGNORECASE | re.VERBOSE,
)
OUR_STEPS = "from wardhouse.pipeline.steps."


@dataclass(frozen=True)
class Stamp:
    """What the last published build was made from, the files that it left, and what it said."""

    made_from: str
    left: str
    summary: str


def made_from(build: Build) -> str | None:
    """A signature of all that decides a build's result, or None where that cannot be known."""
    project = [build.project / name for name in PROJECT_FILES]
    project += [path for name in PROJECT_FOLDERS for path in files_under(build.project / name)]
    if any(map(_reaches_outside, project)):
        return None
    try:
        given, stored = Given.to(build), _stored_models(build)
    except WardhouseError:
        # The build itself reports it.
        return None
    if not given:
        return None
    code = program_signature(), project, file_digests(project)
    return signature(
        code, _content(build, given), stored, build.layout, build.is_demo, build.other_vars
    )


def up_to_date(build: Build) -> str | None:
    """What to tell the user, if nothing has changed since the last build was published."""
    workspace = build.workspace
    try:
        stamp = Stamp(**json.loads(workspace.stamp.read_bytes()))
    except (OSError, TypeError, ValueError):
        return None
    if build.full_refresh or stamp.left != _left(workspace) or stamp.made_from != made_from(build):
        return None
    return (
        f"Nothing has changed since the last build. --full-refresh builds anyway.\n{stamp.summary}"
    )


def start(build: Build, is_whole: bool) -> bool:
    """Whether the run has nothing to do. Any other run changes the working copy."""
    build.summary = up_to_date(build) if is_whole else None
    build.is_up_to_date = bool(build.summary)
    if not build.is_up_to_date:
        build.workspace.stamp.unlink(missing_ok=True)
        build.is_whole = is_whole
        build.made_from = made_from(build) if is_whole else None
    return build.is_up_to_date


def leave_stamp(build: Build, node_paths: list[str]) -> None:
    """Not if the input changed under the build, or a model lies where we do not look."""
    now = made_from(build)
    # The demo writes its own input as it goes.
    is_steady = now == build.made_from or build.is_demo
    is_seen = all(Path(path).as_posix().startswith(PROJECT_FOLDERS) for path in node_paths)
    if build.is_whole and now and is_steady and is_seen and build.summary:
        stamp = Stamp(now, _left(build.workspace), build.summary)
        # The warehouse is published by now, and a missing stamp only costs time.
        with suppress(OSError):
            build.workspace.write(build.workspace.stamp, json.dumps(vars(stamp)))


def _reaches_outside(path: Path) -> bool:
    if path.suffix not in (".py", ".sql", ".yml") or not path.exists():
        return False
    text = path.read_text(encoding="utf-8", errors="replace")
    return bool(REACHES_OUTSIDE.search(text)) or (path.suffix == ".py" and OUR_STEPS not in text)


def _content(build: Build, given: Given) -> object:
    """The settings and the files that are read. Of the others, the report gives only the names."""
    settings, read = given.settings, {source.path for source in given.read}
    if listed := settings.prescribing.drug_list:
        read.add(build.input_dir / listed)
    # With --models, a default that is written out differs from one left unsaid.
    said = bool(build.config), settings.model_dump_json(), settings.model_dump(exclude_unset=True)
    return said, [source.label for source in given.found], file_digests(sorted(read))


def _stored_models(build: Build) -> object:
    """By their content, since --models often names the very file that each build replaces."""
    if not build.models:
        return None
    with (
        duckdb.connect() as connection,
        open_warehouse(connection, build.models, build.workspace.scratch) as earlier,
    ):
        rows = f"select task, settings, sha256(artifact) from {earlier.name_of('ml.models')}"
        return earlier.is_demo, sorted(connection.sql(rows).fetchall())


def _left(workspace: Workspace) -> str:
    files = workspace.warehouse, log_of(workspace.warehouse), workspace.report
    states = {file: file.stat() for file in files if file.exists()}
    return signature({file: (state.st_size, state.st_mtime_ns) for file, state in states.items()})
