"""The build that this process is running: what was asked for, and how it has gone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

from wardhouse.errors import WardhouseError
from wardhouse.pipeline.memory import MemoryWatch
from wardhouse.storage.workspace import Workspace

P = ParamSpec("P")
R = TypeVar("R")

OUR_VARS = {"input", "out", "format", "config", "models"}


@dataclass
class Build:
    project: Path
    workspace: Workspace
    layout: str
    input: Path | None
    config: Path | None
    models: Path | None
    other_vars: dict[str, Any] = field(default_factory=dict)
    full_refresh: bool = False
    # Whether it runs every seed, model and data test.
    is_whole: bool = False
    # The signature of its input and its code, when it started.
    made_from: str | None = None
    is_up_to_date: bool = False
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
            layout=str(variables.get("format", "native")),
            input=path("input"),
            config=path("config"),
            models=path("models"),
            other_vars={name: value for name, value in variables.items() if name not in OUR_VARS},
            full_refresh=full_refresh,
        )

    @property
    def is_demo(self) -> bool:
        return self.input is None

    @property
    def input_dir(self) -> Path:
        return self.input or self.workspace.demo_input


# dbt hands a Python model nothing of ours, so the plugin leaves the build here.
_running: list[Build] = []


def begin(build: Build) -> None:
    _running[:] = [build]
    build.memory.start()


def current_build() -> Build:
    return _running[0]


def take_build() -> Build | None:
    """The build that has just run, if dbt got as far as starting one."""
    if not _running:
        return None
    _running[0].memory.stop()
    return _running.pop()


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
