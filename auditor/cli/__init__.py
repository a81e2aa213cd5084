"""The `floorcall` command. It starts quickly because only the command that is named is imported."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from auditor.cli.output import complain
from auditor.errors import FloorcallError
from auditor.startup import collect_seldom, keep_pandas_out
from auditor.version import __version__

# Each command's module, in the order of --help. A command is the function of its name, and a group is the `app`.
_COMMANDS = {
    "audit": "audit",
    "watch": "watch",
    "report": "report",
    "results": "results",
    "questions": "questions",
    "games": "games",
    "hands": "hands",
    "replay": "replay",
    "timeline": "games",
    "stats": "stats",
    "declare": "organise",
    "claim": "organise",
    "chips": "chips",
    "deal": "prizes",
    "disqualify": "prizes",
    "dispute": "rulings",
    "uphold": "rulings",
    "dismiss": "rulings",
    "withdraw": "rulings",
    "rulings": "rulings",
    "standings": "standings",
    "post": "season",
    "balances": "money",
    "paid": "money",
    "settle": "money",
    "payments": "money",
    "expense": "money",
    "qualifiers": "season",
    "site": "site",
    "export": "export",
    "files": "files",
    "remove": "files",
    "ignore": "games",
    "backup": "files",
    "restore": "files",
    "dashboard": "dashboard",
    "password": "dashboard",
    "demo": "demo",
    "live": "live",
    "league": "league",
    "people": "people",
    "rules": "rules",
}
_GROUPS = ("league", "people", "rules")
_interrupted = threading.Event()


def build_app(commands: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_floorcall)
    for name in commands:
        module = import_module(f"{__name__}.{_COMMANDS[name]}")
        if name in _GROUPS:
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"floorcall {__version__}")
        raise typer.Exit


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
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # or it reads the metadata of every installed package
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
    words = sys.argv[1:] if arguments is None else arguments
    try:
        app = build_app([words[0]] if words and words[0] in _COMMANDS else _COMMANDS)
        app(arguments, prog_name="floorcall")  # given None, Typer also expands *.txt on Windows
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
