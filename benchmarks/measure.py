"""Times whole processes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

FLOORCALL = str(Path(sys.executable).with_name("floorcall"))


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: int
    output: str


def run(*command: str | Path, cores: int | None = None) -> Run:
    """On Linux the process is held to that many cores."""

    def pin() -> None:
        if cores and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=pin) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command[0]} failed")
    peak = usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak, output)
