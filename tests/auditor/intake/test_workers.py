"""Two ways in which a pool of workers can hang. loky's hangs in both, which is why the pool is our own."""

import subprocess
import sys
from pathlib import Path

import pytest
from support.cli import write

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.skipif(sys.platform == "win32", reason="needs signals")]
PROGRAM = """
import os, signal, sys
from multiprocessing.connection import Connection
from auditor.errors import FloorcallError
from auditor.intake.workers import Workers

def work(victim):
    def send_half_and_die(pipe, data):
        os.write(pipe.fileno(), bytes(data[: len(data) // 2]))
        os.kill(os.getpid(), signal.SIGKILL)

    if victim == "worker":
        Connection._send = send_half_and_die
    return "An answer."

if __name__ == "__main__":
    try:
        with Workers(work, jobs=2) as workers:
            workers.expect(0)
            list(workers.in_order([("label", (sys.argv[1],))]))
            os.kill(os.getpid(), signal.SIGKILL)
    except FloorcallError as error:
        print(error)
"""


def output_when_killing(victim):
    """Returns only when every process that shares the output has ended."""
    program = Path(write("program.py", PROGRAM))
    return subprocess.run([sys.executable, program, victim], capture_output=True, text=True, timeout=120)


def test_a_worker_that_is_killed_while_it_answers_is_noticed():
    assert output_when_killing("worker").stdout.startswith("A worker process was stopped.")


def test_no_worker_outlives_a_killed_parent():
    ended = output_when_killing("parent")
    assert (ended.returncode, ended.stderr) == (-9, "")
