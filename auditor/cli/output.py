"""Writing to a terminal. Nothing here reads markup, so names stay text."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from typing import Any
from unicodedata import east_asian_width

import typer

from parser.text import printable

COLOURS = {
    "violation": "red",
    "warning": "yellow",
    "note": "cyan",
    "violating": "red",
    "unverified": "yellow",
    "clean": "green",
}


def say(text: str = "", colour: str | None = None, *, err: bool = False) -> None:
    text = printable(text, lines=True)
    try:
        typer.echo(typer.style(text, fg=colour, bold=True) if colour else text, err=err)
    except BrokenPipeError:  # after `| head`, the exit status must still be the verdict
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def complain(text: str) -> None:
    say(text, err=True)


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _cell(value: Any) -> str:
    return "-" if value is None else ", ".join(value) if isinstance(value, list) else str(value)


def say_table(headings: Mapping[str, str], rows: Sequence[Mapping[str, Any]], indent: str = "") -> None:
    """`headings` gives each column's key and title. Numbers stand to the right, and an unknown value is a dash."""
    numeric = [any(isinstance(row[key], int | Decimal) for row in rows) for key in headings]
    lines = [list(headings.values()), *([_cell(row[key]) for key in headings] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = (gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True))
        say(indent + "  ".join(cells).rstrip())


def say_rows(
    format: str, name: str, headings: Mapping[str, str], rows: Sequence[Mapping[str, Any]], empty: str
) -> None:
    """A list as text, as CSV, or as JSON under `name`. A column with no title is left out of the text."""
    from auditor.export.serializing import to_csv, to_json

    if format == "json":
        say(to_json({name: [{key: row[key] for key in headings} for row in rows]}))
    elif format == "csv":
        say(to_csv(list(headings), rows))
    elif rows:
        say_table({key: title for key, title in headings.items() if title}, rows)
    else:
        complain(empty)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Appears on a terminal once the work has lasted a second."""
    started = time.monotonic()
    with ExitStack() as stack:
        bars: list[Any] = []

        def advance(done: int, total: int) -> None:
            if not bars and sys.stderr.isatty() and time.monotonic() - started > 1:
                from rich.console import Console
                from rich.progress import Progress

                bars.append(stack.enter_context(Progress(console=Console(stderr=True), transient=True)))
                bars[0].add_task("Auditing")
            for bar in bars:
                bar.update(bar.task_ids[0], completed=done, total=total)

        yield advance
