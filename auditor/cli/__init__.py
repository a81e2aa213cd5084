"""The `floorcall` command. Each command's module imports its work only when it runs, so that --help is quick."""

import gc
import os
import signal
import sys
import threading
from typing import Annotated

import typer

from auditor import __version__
from auditor.cli import (
    audit,
    dashboard,
    demo,
    export,
    files,
    games,
    league,
    live,
    organise,
    people,
    replay,
    report,
    results,
    rules,
    rulings,
    season,
    site,
    stats,
)
from auditor.cli.output import complain
from auditor.errors import FloorcallError
from auditor.startup import collect_seldom, keep_pandas_out

_interrupted = threading.Event()
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    audit.audit, report.report, results.results, games.games, replay.replay, games.timeline, stats.stats,
    organise.declare, organise.claim, rulings.dispute, rulings.uphold, rulings.dismiss, rulings.rulings,
    season.standings, season.post, season.balances, season.paid, season.qualifiers, site.site,
    export.export, files.files, files.remove, files.backup, files.restore, dashboard.dashboard, dashboard.password,
    demo.demo, live.live,
):  # fmt: skip
    app.command()(command)
app.add_typer(league.app, name="league")
app.add_typer(people.app, name="people")
app.add_typer(rules.app, name="rules")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"floorcall {__version__}")
        raise typer.Exit


@app.callback()
def _floorcall(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Checks that every hand of a poker night was played and paid by the rules."""


def _interrupt(*_: object) -> None:
    _interrupted.set()
    raise KeyboardInterrupt


def main() -> None:
    keep_pandas_out()
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            # A file or a pipe gets UTF-8 everywhere: Windows' own code page would lose names and suits.
            reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    signal.signal(signal.SIGINT, _interrupt)
    try:
        run()
    finally:
        gc.freeze()  # spares the exit a last search for cycles


def run(arguments: list[str] | None = None) -> None:
    """Runs one command, and ends in `SystemExit` with its status."""
    try:
        app(arguments, prog_name="floorcall")
    except (Exception, KeyboardInterrupt) as error:
        if _interrupted.is_set():  # DuckDB and Arrow turn a Ctrl-C into errors of their own
            sys.exit(130)
        if isinstance(error, FloorcallError):
            complain(str(error))
        elif os.environ.get("FLOORCALL_DEBUG") or isinstance(error, KeyboardInterrupt):
            raise
        else:
            complain(f"Internal error ({type(error).__name__}: {error}). Set FLOORCALL_DEBUG=1 to see where.")
        sys.exit(2)
