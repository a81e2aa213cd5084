"""Writing to a terminal. Nothing here reads markup, so names stay text."""

import io
import os
import sys
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from typing import Any

import typer

from parser.money import format_number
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


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, Decimal):
        return format_number(value)
    return printable(", ".join(value) if isinstance(value, list | tuple) else str(value))


def say_table(
    headings: Mapping[str, str], rows: Sequence[Mapping[str, Any]], indent: str = "", *, right: Collection[str] = ()
) -> None:
    """Prints a table. `headings` gives each column's key and title, and an unknown value is a dash.

    Numbers are aligned to the right, and so are the columns named in `right`, such as those of formatted money.
    """
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for key, title in headings.items():
        is_numeric = key in right or any(isinstance(row[key], int | Decimal) for row in rows)
        table.add_column(Text(_cell(title)), justify="right" if is_numeric else "left")
    for row in rows:
        table.add_row(*(Text(_cell(row[key])) for key in headings))
    # Fitted to the terminal's width, a table would lose the ends of names and amounts.
    drawn = io.StringIO()
    Console(file=drawn, width=sys.maxsize, color_system=None, legacy_windows=False).print(table)
    say("\n".join(indent + line.rstrip() for line in drawn.getvalue().splitlines()))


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
def progress_bar(label: str = "Auditing") -> Iterator[Callable[[int, int], None]]:
    """Appears on a terminal once the work has lasted a second."""
    started = time.monotonic()
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and sys.stderr.isatty() and time.monotonic() - started > 1:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bar.add_task(label)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done, total=total)

        yield advance
