"""A temporary folder for patient rows, which goes however the process ends."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

# Those that end a process without unwinding it, on whichever system has them.
_ENDINGS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGXCPU", "SIGALRM")

# Its input closes when we are gone, which covers a crash and SIGKILL too.
_JANITOR = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def private_folder() -> Iterator[Path]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="wardhouse-"))
        janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _JANITOR, folder],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        stack.enter_context(janitor)
        # Before the janitor is waited for, in case a forked child holds its input open.
        stack.callback(janitor.kill)
        stack.callback(shutil.rmtree, folder, ignore_errors=True)

        def end(number: int, _frame: object) -> None:
            # At once, since unwinding waits for the running step, and a scheduler does not.
            shutil.rmtree(folder, ignore_errors=True)
            signal.signal(number, signal.SIG_DFL)
            os.kill(os.getpid(), number)

        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)):
                # One that is ignored, as under nohup, or handled by our caller stays so.
                if signal.getsignal(number) == signal.SIG_DFL:
                    stack.callback(signal.signal, number, signal.signal(number, end))
        yield Path(folder)
