"""The time and memory of a command, with every process that it starts."""

import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from wardhouse.project import project_dir

SAMPLE_SECONDS = 0.1
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class CaseError(Exception):
    """A case gave no figure, or a wrong result."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_gb: float

    def cells(self) -> dict[str, str]:
        return {
            "Seconds": f"{self.seconds:.{2 if self.seconds < 10 else 1}f}",
            "CPU seconds": f"{self.cpu_seconds:.1f}",
            "Peak GB": f"{self.peak_gb:.2f}",
        }


def measure(command: Sequence[object], log: Path, most_seconds: float) -> Usage:
    finished = threading.Event()
    with log.open("wb") as output, ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, cwd=project_dir()
        )
        root = psutil.Process(process.pid)
        watch = pool.submit(_peak_bytes, root, finished, started + most_seconds)
        try:
            _, status, used = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
        except KeyboardInterrupt:
            _kill(root)
            raise
        finally:
            finished.set()
    if process.returncode:
        said = " ".join(log.read_text(encoding="utf-8", errors="replace").split())[-200:]
        reason = "out of time" if seconds >= most_seconds else f"exit {process.returncode}"
        raise CaseError(f"{reason} after {seconds:.0f} s: {said} (see {log})")
    # The kernel's mark misses no spike, but is of one process, and a child starts with our own.
    is_its_own = used.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak = max(watch.result(), used.ru_maxrss * MAXRSS_BYTES if is_its_own else 0)
    return Usage(seconds, used.ru_utime + used.ru_stime, peak / 1e9)


def _peak_bytes(root: psutil.Process, finished: threading.Event, deadline: float) -> int:
    peak = 0
    while not finished.wait(SAMPLE_SECONDS):
        if time.perf_counter() > deadline:
            _kill(root)
        with suppress(psutil.NoSuchProcess):
            held = [process.memory_info() for process in _tree(root)]
            # Workers map the same libraries, which count once.
            shared = [getattr(memory, "shared", 0) for memory in held]
            peak = max(peak, sum(memory.rss for memory in held) - sum(shared) + max(shared))
    return peak


def _tree(root: psutil.Process) -> list[psutil.Process]:
    return [root, *root.children(recursive=True)]


def _kill(root: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        for process in _tree(root):
            with suppress(psutil.NoSuchProcess):
                process.kill()
