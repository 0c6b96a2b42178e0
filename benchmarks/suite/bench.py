"""One run: its folders, the builds that its parts share, and the figures so far."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from suite.inputs.cache import LAYOUTS, Inputs
from suite.page import Page
from suite.processes import CaseError, Usage, measure
from wardhouse.storage.workspace import Workspace

Cases = Iterator[tuple[str, Callable[[], object]]]

WARDHOUSE = Path(sys.executable).with_name("wardhouse")
DBT = Path(sys.executable).with_name("dbt")
JOBS = Path(__file__).parent / "jobs"
STAGES = ["load", "clean", "marts", "dbt tests", "check", "train", "score", "publish"]


@dataclass
class Bench:
    inputs: Inputs
    scratch: Path
    logs: Path
    pyhealth: Path | None
    is_large: bool
    most_seconds: float
    page: Page = field(default_factory=Page)
    usage: dict[str, Usage] = field(default_factory=dict)
    figures: dict[str, float] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)
    tried_builds: set[str] = field(default_factory=set)

    def attempt(self, title: str, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as error:
            self.failed.append(title)
            kind = "" if isinstance(error, CaseError) else f"{type(error).__name__}: "
            self.page.write(f"**Failed**, {title}: {kind}{error}")

    def log(self, title: str) -> Path:
        return self.logs / (re.sub(r"\W+", "-", title).strip("-") + ".log")

    def run(self, title: str, *command: object) -> Usage:
        return measure(command, self.log(title), self.most_seconds)

    def time(self, title: str, *command: object) -> None:
        self.usage[title] = self.run(title, *command)
        self.page.row({"Case": title, **self.usage[title].cells()})

    def time_build(self, title: str, out: Workspace, *command: object) -> None:
        """Time a command that builds into `out`. dbt's log, with each model's time, is kept."""
        earlier = _changed_at(out.timings)
        try:
            usage = self.usage[title] = self.run(title, *command)
        finally:
            if (nodes := out.scratch / "logs" / "dbt.log").exists():
                nodes.replace(self.log(f"{title} nodes"))
        is_new = _changed_at(out.timings) != earlier
        stages = json.loads(out.timings.read_text(encoding="utf-8")) if is_new else {}
        self.page.row(
            {"Build": title, **usage.cells()}
            | {"start": f"{usage.seconds - sum(s['seconds'] for s in stages.values()):.1f}"}
            | {name: _stage_cell(stages.get(name)) for name in STAGES}
            | {"Warehouse GB": _gigabytes(out.warehouse), "Working GB": _gigabytes(out.scratch)}
        )

    def build(self, title: str, out: Workspace, folder: Path, *options: object) -> None:
        self.time_build(title, out, WARDHOUSE, "build", folder, "--out", out.out, *options)

    def build_once(self, title: str, folder: Path, *options: object) -> None:
        with self.workspace() as out:
            self.build(title, out, folder, *options)

    def built(self, name: str) -> Workspace:
        """The default build of an input, made and timed when a case first needs it."""
        out = Workspace(self.scratch / name.replace(" ", "-"))
        if name not in self.tried_builds:
            self.tried_builds.add(name)
            if name == "demo":
                self.time_build(name, out, WARDHOUSE, "demo", "--out", out.out)
            else:
                layout = LAYOUTS.get(name, "native")
                self.build(name, out, self.inputs.folder(name), "--format", layout)
        if name not in self.usage:
            raise CaseError(f"it needs the build of {name}, which failed")
        return out

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        """An empty folder, deleted afterwards."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            yield Workspace(folder)
        finally:
            shutil.rmtree(folder)


def dbt(verb: str, out: Workspace, folder: Path | None) -> list[object]:
    """As typed in the checkout, but writing nothing there. With no folder, it builds the demo."""
    variables = {"out": str(out.out)} | ({"input": str(folder)} if folder else {})
    places = ["--target-path", out.scratch / "dbt", "--log-path", out.scratch / "logs"]
    return [DBT, verb, "--vars", json.dumps(variables), *places]


def _changed_at(file: Path) -> int | None:
    return file.stat().st_mtime_ns if file.exists() else None


def _stage_cell(stage: dict[str, float] | None) -> str:
    return "{seconds:.1f} / {peak_gb:.1f}".format(**stage) if stage else ""


def _gigabytes(path: Path) -> str:
    files = path.rglob("*") if path.is_dir() else [path]
    return f"{sum(file.stat().st_size for file in files) / 1e9:.2f}"
