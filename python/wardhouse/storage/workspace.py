"""The layout of an output folder."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from wardhouse.errors import UsageError

OWNER_ONLY_FOLDER = 0o700
OWNER_ONLY_FILE = 0o600


def seal(finished: Path) -> None:
    """Make a file private, and sure to be on the disk before it takes another's place."""
    finished.chmod(OWNER_ONLY_FILE)
    with finished.open("r+b") as file:
        os.fsync(file.fileno())


@dataclass(frozen=True)
class Workspace:
    out: Path
    # dbt's name for the database. By default the published file's, so SQL reads alike in both.
    database: str = "warehouse"

    @property
    def warehouse(self) -> Path:
        return self.out / "warehouse.duckdb"

    @property
    def report(self) -> Path:
        return self.out / "report.html"

    @property
    def failure_report(self) -> Path:
        return self.out / "report.failed.html"

    @property
    def timings(self) -> Path:
        return self.out / "timings.json"

    @property
    def demo_input(self) -> Path:
        return self.out / "demo_input"

    @property
    def scratch(self) -> Path:
        return self.out / ".build"

    @property
    def working_copy(self) -> Path:
        """Where dbt builds."""
        return self.scratch / f"{self.database}.duckdb"

    @property
    def stamp(self) -> Path:
        """There only while the working copy is the one that was last published."""
        return self.scratch / "published.json"

    def create(self) -> None:
        try:
            self.out.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
            self.scratch.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)
        except OSError as error:
            raise UsageError(
                f"{self.out}: cannot make the output folder ({error.strerror}). Choose another."
            ) from None

    def put(self, finished: Path, target: Path) -> None:
        """Move a finished file into place in one step, with the old one's permissions."""
        seal(finished)
        if target.exists():
            shutil.copymode(target, finished)
        finished.replace(target)

    def write(self, target: Path, text: str) -> None:
        draft = self.scratch / target.name
        draft.write_text(text, encoding="utf-8")
        self.put(draft, target)
