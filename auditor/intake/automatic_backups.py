"""Backups that are made unasked, in a folder beside the database, and thinned out as they age."""

import hashlib
import logging
import os
import threading
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.intake.backup_settings import gather_settings
from auditor.store.database import as_it_is

LATEST_KEPT, DAYS_KEPT, MONTHS_KEPT = 5, 10, 12
_LOOK_EVERY = timedelta(minutes=10)
_LEAST_APART = timedelta(hours=1)
_NAME = "floorcall-%Y-%m-%d-%H%M%SZ.zip"
_WHAT_IS_SAVED = (
    "FROM journal ORDER BY entry",
    "SELECT source, name FROM claims ORDER BY ALL",
    "SELECT source, name, audited_under FROM sources ORDER BY ALL",
)

_log = logging.getLogger(__name__)
_failures: dict[Path, str] = {}  # in memory, since a full disk is the likeliest cause


class _Mark(BaseModel):
    """The zip's comment. It tells our files from any others in the folder, and from a copy under another name."""

    automatic_backup: str  # the file's name
    fingerprint: str
    notice: str


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int
    fingerprint: str
    notice: str  # what was wrong with the league when it was made


def backups_folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}.backups")


def automatic_backups(database: Path) -> list[Backup]:
    """The latest comes first."""
    found = []
    for path in backups_folder(database).glob("*.zip"):
        with suppress(OSError, ValueError, zipfile.BadZipFile):
            made_at = datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)
            with zipfile.ZipFile(path) as archive:
                mark = _Mark.model_validate_json(archive.comment)
            if mark.automatic_backup == path.name and not path.is_symlink():
                found.append(Backup(made_at, path, path.stat().st_size, mark.fingerprint, mark.notice))
    return sorted(found, reverse=True)


def last_failure(database: Path) -> str | None:
    """Why this process's last try failed, if it did."""
    return _failures.get(database)


def keep_backing_up(database: Path, stop: threading.Event) -> None:
    """Until `stop` is set, and once more then."""
    while not stop.is_set():
        try_to_back_up(database, _LEAST_APART)
        stop.wait(_LOOK_EVERY.total_seconds())
    try_to_back_up(database)


@contextmanager
def backing_up(database: Path) -> Iterator[None]:
    """Keeps backing up beside the block, and waits for the last backup however the block ends."""
    stop = threading.Event()
    thread = threading.Thread(target=keep_backing_up, args=(database, stop))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def try_to_back_up(database: Path, least_apart: timedelta = timedelta()) -> None:
    try:
        back_up_if_changed(database, datetime.now(UTC), least_apart)
        _failures.pop(database, None)
    except FloorcallError as error:
        if last_failure(database) != error.reason:
            _log.error("The automatic backup failed. %s", error)
        _failures[database] = error.reason


def back_up_if_changed(database: Path, now: datetime, least_apart: timedelta = timedelta()) -> None:
    """Older backups go only once the new one has been read back whole."""
    if not database.exists():
        return
    folder = backups_folder(database)
    try:
        # One from the future was made by a wrong clock, and must not stand in the way of today's.
        earlier = [backup for backup in automatic_backups(database) if backup.made_at <= now]
        if earlier and now - earlier[0].made_at < least_apart:
            return
        fingerprint = _fingerprint(database)
        if earlier and earlier[0].fingerprint == fingerprint:
            return
        folder.mkdir(mode=0o700, exist_ok=True)  # they hold everyone's cards
        _write(database, folder / now.strftime(_NAME), fingerprint)
        for backup in _outdated([backup for backup in automatic_backups(database) if backup.made_at <= now]):
            backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise FloorcallError(f"the backups' folder cannot be used: {error.strerror}.", file=folder) from None


def _fingerprint(database: Path) -> str:
    """Of what a backup would hold. It is taken first, so a change during the backup leads to another."""
    with as_it_is(database, write=False) as opened:
        opened.edition()
        rows = [opened.rows(query) for query in _WHAT_IS_SAVED]
        rows.append(opened.rows("SELECT item FROM inbox ORDER BY item") if opened.has_table("inbox") else [])
    return hashlib.sha256(repr((rows, gather_settings(database, []))).encode()).hexdigest()


def _write(database: Path, target: Path, fingerprint: str) -> None:
    from auditor.intake.backups import write_backup  # brings in the whole audit

    with atomic_write(target) as draft:
        notices = write_backup(database, draft)
        mark = _Mark(automatic_backup=target.name, fingerprint=fingerprint, notice=" ".join(notices)[:2000])
        with draft.open("r+b") as file:
            with zipfile.ZipFile(file, "a") as archive:
                archive.comment = mark.model_dump_json().encode()
                if archive.testzip():
                    raise FloorcallError("the backup did not read back as it was written.", file=target)
            os.fsync(file.fileno())


def _outdated(backups: Sequence[Backup]) -> list[Backup]:
    """Only days and months with a backup count, so a league's summer break costs it none."""
    kept = set(backups[:LATEST_KEPT])
    for period, number in (("%Y-%m-%d", DAYS_KEPT), ("%Y-%m", MONTHS_KEPT)):
        last_of_each = {backup.made_at.strftime(period): backup for backup in reversed(backups)}
        kept.update(list(last_of_each.values())[-number:])
    return [backup for backup in backups if backup not in kept]
