"""Looks at the folders again and again, and stores what is new at the league's tables.

It remembers nothing that the database and the folders cannot tell it again, so it may be stopped at any moment.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from auditor.intake.watching.choosing import remove_with_ledgers
from auditor.intake.watching.folders import Found, Seen, contents_of, survey
from auditor.intake.watching.storing import store_ledger, store_log
from auditor.intake.watching.tables import Rest, Table
from auditor.league.stated.stored import opened_at
from auditor.service.settings import read_settings
from auditor.store import sources
from auditor.store.database import reading

LOOK_EVERY = 0.3  # seconds


class Stored(NamedTuple):
    file: Path
    source: str
    table: Table | None  # None for a ledger


class Watcher:
    def __init__(self, database: Path, folders: Sequence[str] = ()) -> None:
        """With no `folders`, it watches those in the settings."""
        self._database = database
        self._folders = folders
        self.found: list[Found] = []  # at the last look
        self._done: dict[Path, Seen] = {}
        self._done_under: object = None  # the choices, and the database's file
        self._ledgers_done_under: object = None
        self._rooms_read: tuple[object, set[str]] = None, set()  # with the database's stamp

    def look(self) -> Iterator[Stored]:
        """Yields each thing as soon as it is stored."""
        settings = read_settings(self._database)
        self.found = survey(self._folders or settings.watched_folders, self._database)
        under = settings.table_choices, self._database.exists() and self._database.stat().st_ino
        if under != self._done_under:
            self._done, self._done_under = {}, under
        for each in self.found:
            is_wanted = any(table.choice(settings.table_choices) for table in each.tables)
            if is_wanted and self._done.get(each.file.path) != each.file:
                yield from self._store_logs(each.file)
        yield from self._store_ledgers()

    def _counts(self, table: Table) -> bool:
        return bool(table.choice(read_settings(self._database).table_choices))

    def _store_logs(self, file: Seen) -> Iterator[Stored]:
        try:
            contents = contents_of(file)
        except OSError:  # the next look tries again
            return
        for log in contents.logs:
            if self._counts(log.table) and (source := store_log(self._database, file.path, contents, log)):
                if self._counts(log.table):
                    yield Stored(file.path, source, log.table)
                else:  # it was taken back during the audit
                    remove_with_ledgers(self._database, [source])
        self._done[file.path] = file

    def _store_ledgers(self) -> Iterator[Stored]:
        """Of each room, the latest download. One that came before its log is tried again when a room is stored."""
        latest = {
            opened_at(each.ledger): each.file for each in reversed(self.found) if each.ledger and _is_whole_ledger(each)
        }
        under = latest, self._rooms() if latest else None
        if under == self._ledgers_done_under:
            return
        for file in latest.values():
            with suppress(OSError):
                contents = contents_of(file)
                if store_ledger(self._database, file.path, contents):
                    yield Stored(file.path, contents.source, None)
        self._ledgers_done_under = under

    def _rooms(self) -> object:
        """Changes when a PokerNow log is stored or removed, by anyone. An idle watcher leaves the database closed."""
        status = self._database.stat() if self._database.exists() else None
        stamp = status and (status.st_ino, status.st_mtime_ns)
        if stamp != self._rooms_read[0]:
            with reading(self._database) as opened:
                self._rooms_read = stamp, sources.of_site(opened, "pokernow")
        return self._rooms_read[1]


def _is_whole_ledger(found: Found) -> bool:
    """A ledger has no last line to wait for, but a whole one's nets add up to nothing."""
    adds_up = found.ledger is not None and not sum(row.net or 0 for row in found.ledger.rows)
    return found.file.rest >= (Rest.PAUSED if adds_up else Rest.ABANDONED)


def watch(database: Path, stop: threading.Event) -> None:
    """The dashboard's background job."""
    watcher = Watcher(database)
    while not stop.wait(LOOK_EVERY):
        for _ in watcher.look():
            if stop.is_set():
                return
