import signal
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.options import Db
from auditor.cli.output import complain, say, say_table
from auditor.errors import FloorcallError

if TYPE_CHECKING:
    from auditor.intake.watching.tables import Table
    from auditor.intake.watching.watcher import Stored

_RETRY_AFTER = 5  # seconds
_TABLES_ANNOUNCED = 10


def watch(
    folders: Annotated[
        list[str] | None, typer.Argument(metavar="FOLDER...", help="Default: those in the dashboard's settings.")
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="List the tables and their keys, and stop.")] = False,
    confirm: Annotated[str, typer.Option(metavar="KEY", help="Count this table as the league's, and stop.")] = "",
    club: Annotated[bool, typer.Option("--club", help="With --confirm: also its club's tables from then on.")] = False,
    take_back: Annotated[
        str, typer.Option(metavar="KEY", help="Stop counting a table or a club, remove its hands, and stop.")
    ] = "",
    once: Annotated[bool, typer.Option("--once", help="Audit what is there now, and stop.")] = False,
    db: Db = None,
) -> None:
    """Audit the league's tables as their logs arrive in these folders. A table counts once you confirm it."""
    from auditor.intake.watching import choosing
    from auditor.intake.watching.folders import checked_folder, survey
    from auditor.service.settings import read_settings
    from auditor.store.database import database_path

    database = database_path(db)
    settings = read_settings(database)
    if club and not confirm:
        raise FloorcallError("--club goes with --confirm KEY.")
    if show + bool(confirm) + bool(take_back) > 1:
        raise FloorcallError("Give only one of --list, --confirm and --take-back.")
    watched = [checked_folder(folder) for folder in folders or ()] or list(settings.watched_folders)
    if not (watched or show or take_back):
        raise FloorcallError("Name a folder to watch, such as PokerStars' HandHistory or your Downloads.")
    tables = choosing.distinct_tables(survey(watched, database))
    if show:
        _list(database, tables)
    elif take_back:
        if take_back in settings.table_choices or not any(take_back in table.marks for table in tables):
            choosing.take_back(database, take_back)
        for table in tables:
            if take_back in table.marks and table.choice(read_settings(database).table_choices):  # through its club
                choosing.keep_out(database, table)
        say("It no longer counts, and what was picked up of it is removed.")
    else:
        if confirm:
            key = choosing.confirm(database, _named(tables, confirm), whole_club=club)
            say(f"Confirmed: {read_settings(database).table_choices[key].title}. To undo: --take-back {key}")
        _keep_watching(database, watched, once=once or bool(confirm))


def _named(tables: Sequence["Table"], key: str) -> "Table":
    for table in tables:
        if key in table.marks:
            return table
    raise FloorcallError(f'No table in these folders has the key "{key}".', command="--list gives the keys.")


def _list(database: Path, tables: Sequence["Table"]) -> None:
    from auditor.intake.watching.choosing import label
    from auditor.service.settings import read_settings

    choices = read_settings(database).table_choices
    words = {True: "yes", False: "no", None: "not confirmed"}
    rows = [
        {"key": each.key, "counts": words[each.choice(choices)], "table": label(each), "hands": each.hands}
        for each in tables
    ]
    listed = {table.key for table in tables}
    rows += [
        {"key": key, "counts": "yes", "table": choice.title, "hands": None}
        for key, choice in choices.items()
        if choice.counts and key not in listed
    ]
    if rows:
        say_table({"key": "Key", "counts": "The league's", "hands": "Hands", "table": "Table"}, rows)
    else:
        complain("No table was found.")


def _keep_watching(database: Path, folders: Sequence[str], *, once: bool) -> None:
    from auditor.intake.automatic_backups import backing_up
    from auditor.intake.watching.choosing import distinct_tables
    from auditor.intake.watching.watcher import LOOK_EVERY, Watcher

    watcher, news, stop = Watcher(database, folders), _News(database), threading.Event()
    if not once:
        signal.signal(signal.SIGTERM, lambda *_: stop.set())
        say(f"Watching {', '.join(folders)}. Press Ctrl-C to stop.")
    with nullcontext() if once else backing_up(database):
        while not stop.is_set():
            try:
                for stored in watcher.look():
                    news.of_stored(stored)
                news.of_waiting(distinct_tables(watcher.found))
            except FloorcallError as error:
                if once:
                    raise
                complain(f"{error} Trying again.")
                stop.wait(_RETRY_AFTER)
            if once:
                return
            stop.wait(LOOK_EVERY)


class _News:
    """Says each thing once."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._said: set[object] = set()

    def of_stored(self, stored: "Stored") -> None:
        from auditor.report import read_report
        from auditor.store.database import reading

        if stored.table is None:
            say(f"{stored.file.name}: added the ledger. `floorcall report` sets it beside the hands.")
            return
        with reading(self._database) as opened:
            report = read_report(opened, {stored.source: str(stored.file)}, [])
        for found in report.findings:
            identity = found.hand_key, found.code, found.player, found.severity
            if found.severity in ("violation", "warning") and identity not in self._said:
                self._said.add(identity)
                colour = "red" if found.severity == "violation" else "yellow"
                say(f"{found.file}:{found.line}: {found.severity} in hand #{found.hand}: {found.message}", colour)
        say(f"{stored.table.title}, so far: {report.overall.detail}")

    def of_waiting(self, tables: Sequence["Table"]) -> None:
        from auditor.intake.watching.choosing import label
        from auditor.service.settings import read_settings

        choices = read_settings(self._database).table_choices
        new = [each for each in tables if each.choice(choices) is None and self._said.isdisjoint(each.marks)]
        for table in new[:_TABLES_ANNOUNCED]:
            say(f"Not counted yet: {label(table)}, with {table.who}.")
            whole_club = " (add --club for all of its club from then on)" if table.club else ""
            say(f"  If it is the league's, run the same command with --confirm {table.key}{whole_club}")
        if more := len(new[_TABLES_ANNOUNCED:]):
            say(f"--list shows {more:,} more.")
        self._said.update(mark for table in new for mark in table.marks)
