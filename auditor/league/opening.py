"""Opens the book, to read it or to change it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from zoneinfo import ZoneInfo, available_timezones

from auditor.errors import FloorcallError
from auditor.league.book import Book
from auditor.settings_file import nearest
from auditor.store.database import database_path, reading, writing

DbPath = str | os.PathLike[str] | None


def time_zone(name: str | None) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        zones = {zone.rpartition("/")[2]: zone for zone in sorted(available_timezones())}
        raise FloorcallError(f'There is no time zone "{name}". {nearest(str(name), zones.values())}') from None


@contextmanager
def open_book(db: DbPath = None, zone: str | None = None) -> Iterator[Book]:
    with reading(database_path(db)) as database:
        yield Book(database, time_zone(zone))


@contextmanager
def change_book(db: DbPath = None) -> Iterator[Book]:
    """All that is done in it is kept, or nothing."""
    with writing(database_path(db)) as database:
        yield Book(database)
