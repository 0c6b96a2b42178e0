"""The build that this process is running: what was asked for, and how it has gone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

from wardhouse.errors import WardhouseError
from wardhouse.pipeline import shipped
from wardhouse.pipeline.inputs import Inputs, find_inputs
from wardhouse.pipeline.memory import MemoryWatch
from wardhouse.reading.layout import load_layout
from wardhouse.settings import load_settings
from wardhouse.storage.workspace import Workspace

P = ParamSpec("P")
R = TypeVar("R")

VARS = ("input", "out", "format", "config", "models", "replace")


@dataclass
class Build:
    project: Path
    workspace: Workspace
    layout: str
    input: Path | None
    config: Path | None
    models: Path | None
    full_refresh: bool = False
    # Whether it may discard scores that were published for another population.
    replace: bool = False
    # Whether its folder goes when it ends, as that of `wardhouse check` does.
    is_temporary: bool = False
    has_discarded_history: bool = False
    has_warnings: bool = False
    problems: list[WardhouseError] = field(default_factory=list)
    memory: MemoryWatch = field(default_factory=MemoryWatch)
    # What to tell the user once the warehouse is published.
    summary: str | None = None

    @classmethod
    def from_vars(
        cls, project: Path, variables: Mapping[str, Any], full_refresh: bool = False
    ) -> Self:
        def path(name: str) -> Path | None:
            text = str(variables.get(name) or "")
            return Path(text).expanduser().absolute() if text else None

        return cls(
            project=project,
            workspace=Workspace(path("out") or Path("out").absolute()),
            layout=str(variables.get("format") or _written_layout(path("input"), path("config"))),
            input=path("input"),
            config=path("config"),
            models=path("models"),
            replace=str(variables.get("replace")).lower() == "true",
            full_refresh=full_refresh,
        )

    @property
    def is_demo(self) -> bool:
        return self.input is None

    @property
    def input_dir(self) -> Path:
        return self.input or self.workspace.demo_input

    @cached_property
    def inputs(self) -> Inputs:
        return self.find_inputs()

    def find_inputs(self) -> Inputs:
        layout = load_layout(self.layout, self.project)
        return find_inputs(self.input_dir, layout, self.config, self.models)

    @cached_property
    def project_signature(self) -> str:
        return shipped.project_signature(self.project)

    @property
    def has_shipped_project(self) -> bool:
        return self.project_signature == shipped.shipped_signature()


def _written_layout(folder: Path | None, config: Path | None) -> str:
    return (load_settings(folder, config).format if folder else None) or "native"


# dbt hands a Python model nothing of ours, so the build is left here.
_running: list[Build] = []
# The same, if our own code started dbt. Under a bare `dbt build`, the plugin reads the vars.
_requested: list[Build] = []


def begin(build: Build) -> Build:
    for earlier in _running:
        earlier.memory.stop()
    _running[:] = [build]
    build.memory.start()
    return build


@contextmanager
def running(build: Build) -> Iterator[None]:
    _requested[:] = [begin(build)]
    try:
        yield
    finally:
        build.memory.stop()
        _running.clear()
        _requested.clear()


def requested_build() -> Build | None:
    return _requested[0] if _requested else None


def current_build() -> Build:
    return _running[0]


class BuildStopped(Exception):
    """Shows no traceback, so that dbt prints a user's problem as its message alone."""

    __traceback__ = property(lambda self: None, lambda self, frames: None)


def step(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a function that dbt calls: the user's problems are kept for the closing message."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except WardhouseError as problem:
            current_build().problems.append(problem)
            raise BuildStopped(str(problem)) from None

    return run
