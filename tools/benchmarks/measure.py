"""Times whole processes."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

FLOORCALL = str(Path(sys.executable).with_name("floorcall"))
_SAMPLE_SECONDS = 0.1


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: int  # on Linux, of the process and its workers together
    output: str


def run(*command: str | Path, cores: int | None = None) -> Run:
    """On Linux the process is held to that many cores."""

    def pin() -> None:
        if cores and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    def watch() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            samples.append(_resident_bytes(str(process.pid)))

    _compile()
    samples, ended, started = [0], Event(), time.perf_counter()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        with subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=pin) as process:
            Thread(target=watch, daemon=True).start()
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"{command[0]} failed")
        output.seek(0)
        # Linux's own figure can be this process's, from before the fork, so there the samples stand alone.
        peak = usage.ru_maxrss if sys.platform == "darwin" else max(samples)
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak // 2**20, output.read())


def median(runs: list[Run]) -> Run:
    return sorted(runs)[len(runs) // 2]


def say(title: str, runs: list[Run]) -> None:
    middle = median(runs)
    print(
        f"{title:34}{middle.seconds:7.2f} s ({min(runs).seconds:.2f} to {max(runs).seconds:.2f})  "
        f"CPU {middle.cpu_seconds:.2f} s  {max(each.peak_megabytes for each in runs)} MB",
        flush=True,
    )


@cache
def _compile() -> None:
    """As an installation does, and a checkout may not."""
    for package in ("auditor", "parser"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)


def _resident_bytes(pid: str) -> int:
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(_resident_bytes, children))
    return 0
