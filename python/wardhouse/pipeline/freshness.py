"""Tell when a build would only make again what is already published."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass

import duckdb

from wardhouse.errors import WardhouseError
from wardhouse.pipeline.build import Build
from wardhouse.storage.digests import (
    file_digests,
    file_state,
    files_under,
    program_signature,
    signature,
)
from wardhouse.storage.models import stored_models
from wardhouse.storage.warehouse import log_of


@dataclass(frozen=True)
class Stamp:
    """The signatures of what the last build read and wrote, and its summary."""

    inputs: str
    outputs: str
    summary: str


def input_signature(build: Build) -> str | None:
    """Of all that decides a build's result, or None where that cannot be known.

    A model of the user's may read anything: another file, the clock, the environment.
    """
    if not build.has_shipped_project:
        return None
    try:
        content, stored = _content(build), _given_models(build)
    except WardhouseError:
        # The build itself reports it.
        return None
    code = program_signature(), build.project_signature
    return signature(code, content, stored, build.layout, build.is_demo)


def unchanged_summary(build: Build, inputs: str | None) -> str | None:
    """What to tell the user, if the last published build had these `inputs`."""
    try:
        stamp = Stamp(**json.loads(build.workspace.stamp.read_bytes()))
    except (OSError, TypeError, ValueError):
        return None
    if build.full_refresh or (stamp.inputs, stamp.outputs) != (inputs, _output_signature(build)):
        return None
    return (
        f"Nothing has changed since the last build. --full-refresh builds anyway.\n{stamp.summary}"
    )


def leave_stamp(build: Build, inputs: str | None) -> None:
    if inputs and build.summary and not build.has_warnings:
        stamp = Stamp(inputs, _output_signature(build), build.summary)
        # The warehouse is published by now, and a missing stamp only costs time.
        with suppress(OSError):
            build.workspace.write(build.workspace.stamp, json.dumps(asdict(stamp)))


def _content(build: Build) -> object:
    """The settings and the files that are read. Of the others, the report gives only the names."""
    if build.is_demo:
        # Its files are an output.
        return file_digests([build.config] if build.config else [])
    inputs = build.inputs
    # With --models, a default that is written out differs from one left out.
    settings = inputs.settings.model_dump_json(), inputs.settings.model_dump(exclude_unset=True)
    return settings, [source.label for source in inputs.sources], file_digests(inputs.data_files)


def _given_models(build: Build) -> object:
    """By their content, since --models often names the very file that each build replaces."""
    if not build.models:
        return None
    with duckdb.connect() as connection:
        return stored_models(connection, build.models, build.workspace.scratch)


def _output_signature(build: Build) -> str:
    workspace = build.workspace
    files = [workspace.warehouse, log_of(workspace.warehouse), workspace.report]
    files += files_under(workspace.demo_input) if build.is_demo else []
    states = {file: file_state(file) for file in files}
    return signature({file: (s.size, s.modified) for file, s in states.items() if s})
