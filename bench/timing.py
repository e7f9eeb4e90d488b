"""Runs programs for the benchmarks, and measures them."""

import os
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "bin" / "cutidy"


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str
    wall: float
    cpu: float
    megabytes: float  # The peak of the largest process.


def measure(command: list[str], folder: Path, gigabytes: int = 0, seconds: int = 0) -> Run:
    """The caps, where given, hold for each process."""

    def confine() -> None:
        if gigabytes:
            resource.setrlimit(resource.RLIMIT_AS, (gigabytes << 30, gigabytes << 30))
        if seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    with tempfile.TemporaryFile("w+", errors="replace") as out, \
            tempfile.TemporaryFile("w+", errors="replace") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err,
                                   preexec_fn=confine if gigabytes or seconds else None)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Run(process.returncode, out.read(), err.read(), wall,
                   usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
