"""Watch which addresses a command and its own child processes listen on."""

import subprocess
from contextlib import suppress

import psutil


def run_watched(command):
    """The finished command, and every address that one of its processes was seen to listen on."""
    addresses = set()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen(list(map(str, command)), **pipes) as process:
        while True:
            with suppress(psutil.NoSuchProcess):
                for member in (process, *process.children(recursive=True)):
                    sockets = member.net_connections("tcp")
                    addresses |= {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN}
            with suppress(subprocess.TimeoutExpired):
                output = process.communicate(timeout=0.2)
                return subprocess.CompletedProcess(command, process.returncode, *output), addresses
