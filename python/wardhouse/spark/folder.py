"""The layout of a Spark build's output folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from wardhouse.errors import UsageError
from wardhouse.storage.workspace import Workspace

# Hadoop reads these as patterns or parts of a URL, Derby as options, and Java as quotes.
_SPECIAL = re.compile(r"""[*?\[\]{}\\:;#%'"]""")


@dataclass(frozen=True)
class SparkFolder(Workspace):
    @property
    def work(self) -> Path:
        return self.scratch / "spark"

    @property
    def working_tables(self) -> Path:
        return self.work / "tables"

    @property
    def logs(self) -> Path:
        return self.work / "logs"

    @property
    def releases(self) -> Path:
        """Holds a numbered folder for the build that was last published."""
        return self.out / "tables"

    def release_numbers(self) -> list[int]:
        names = (path.name for path in self.releases.glob("*"))
        return sorted(int(name) for name in names if name.isdecimal())

    def latest_release(self) -> Path | None:
        numbers = self.release_numbers()
        return self.releases / str(numbers[-1]) if numbers else None

    def create(self) -> None:
        if special := _SPECIAL.search(self.out.as_posix().removeprefix(self.out.drive)):
            raise UsageError(
                f"{self.out}: Spark cannot write to a path with `{special[0]}` in it. Choose "
                "another folder, on a file system that every worker has mounted."
            )
        super().create()
        self.logs.mkdir(parents=True, exist_ok=True)
