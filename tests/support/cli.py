"""Runs `floorcall` in this process, which is quick, or as a process of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import pytest
from support.hands import START, deal, pokernow_log, pokerstars_log

from auditor.cli import run

SAMPLES = Path(__file__).parents[2] / "samples"
COMMAND = [sys.executable, "-c", "from auditor.cli import main; main()"]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_float=Decimal)


def floorcall(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        run([str(argument) for argument in arguments])
    return Result(ending.value.code, out.getvalue(), err.getvalue())


def as_json(*arguments):
    return floorcall(*arguments, "--format", "json").json


def floorcall_process(*arguments, **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", env=os.environ | environment
    )
    return Result(done.returncode, done.stdout, done.stderr)


def write(name, content):
    path = Path(name)
    assert path.resolve().parent != SAMPLES.parent.resolve(), "this test needs the `here` fixture"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return str(name)


def night(count, *, small_raise_in=None, names=("Ana", "Ben", "Cy"), start=START, **table):
    """Hands that follow on, in each of which the button raises and takes the blinds."""
    stacks, hands = dict.fromkeys(names, 5000), []
    for number in range(1, count + 1):
        button, small, big = (names[(number + offset) % 3] for offset in (1, 2, 3))
        hand = deal(stacks, button=button, number=number, time=start + timedelta(minutes=number), **table)
        hands.append(hand.raise_to(button, 150 if number == small_raise_in else 200).fold(small, big).win(button))
        stacks = hand.stacks
    return hands


def log_of(hands, site="pokerstars"):
    if site == "pokerstars":
        return pokerstars_log(hands)
    return pokernow_log([entry for hand in hands for entry in (hand.time, *hand.entries)])
