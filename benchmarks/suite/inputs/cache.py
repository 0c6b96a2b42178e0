"""Where each input is. A generated one is made on first use, and kept."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from suite.inputs.copies import replicate
from suite.processes import CaseError

X5, X50 = "meps x5", "meps x50"
COPIES = {X5: 5, X50: 50}
LAYOUTS = {
    "synthea": "synthea",
    "omop": "omop",
    "mimic4": "mimic",
    "tuva": "tuva",
    "synpuf_all_claims": "synpuf",
    "synpuf_100k": "synpuf",
}


@dataclass(frozen=True)
class Inputs:
    data: Path
    cache: Path

    def folder(self, name: str) -> Path:
        if name in COPIES:
            return self.made(name, lambda to: replicate(self.folder("meps"), to, COPIES[name]))
        if not (self.data / name).is_dir():
            raise CaseError(f"{self.data} has no folder {name}")
        return self.data / name

    def made(self, name: str, write: Callable[[Path], object]) -> Path:
        folder = self.cache / name.replace(" ", "-")
        if not folder.exists():
            # Renamed when whole, so that an interrupted run leaves nothing to be trusted.
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            write(draft)
            draft.rename(folder)
        return folder
