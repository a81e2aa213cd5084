"""Brings an outdated database up to date. The work is done on a draft, which is copied in by one transaction."""

import shutil
from pathlib import Path
from typing import NamedTuple

from auditor.atomic import atomic_write
from auditor.store.damage import kept_copy_path, wal_path
from auditor.store.database import Database, as_it_is, create_tables, sql_text
from auditor.store.formats import FORMAT, STEPS, Edition, this_edition
from auditor.store.schema import DERIVED, PRIMARY


class Snapshot(NamedTuple):
    edition: Edition
    checksums: list[int | None]  # of the primary tables


def keep_copy(path: Path, draft: Path) -> tuple[Snapshot, Path] | None:
    """Copies the database to `draft`, and to a lasting place beside itself. None if it is up to date by now."""
    with as_it_is(path, write=False) as database:
        snapshot = _snapshot(database)
        if snapshot.edition == this_edition():
            return None
        for table in database.column("SHOW TABLES"):
            if table in ("links", *DERIVED):  # read through, so that a damaged copy never replaces a sound one
                _checksum(database, table)
        if (log := wal_path(path)).exists():
            shutil.copyfile(log, f"{draft}.wal")
        shutil.copyfile(path, draft)  # last, since closing the file drops this process's lock on it
    with as_it_is(draft, write=True) as database:
        database.run("CHECKPOINT")
    kept = kept_copy_path(path, snapshot.edition.release)
    with atomic_write(kept) as copy:
        shutil.copyfile(draft, copy)
        shutil.copymode(path, copy)
    return snapshot, kept


def migrate(database: Database) -> None:
    """Takes the primary tables through each step that they lack."""
    for number in range(database.edition().format + 1, FORMAT + 1):
        database.run(STEPS[number])


def empty_derived_tables(database: Database) -> None:
    """Leaves a migrated draft with this release's schema, and rows in its primary tables alone."""
    kept = _primary_tables(database)
    for table in kept:
        database.run(f"CREATE TEMP TABLE kept_{table} AS FROM {table}")
    _start_afresh(database)
    for table in kept:
        database.run(f"INSERT INTO {table} BY NAME FROM kept_{table}")


def adopt(path: Path, draft: Path, snapshot: Snapshot) -> bool:
    """Replaces the database's content with the draft's, unless another program has written to it since the snapshot."""
    with as_it_is(path, write=True) as database:
        if _snapshot(database) != snapshot:
            return False
        database.run(f"ATTACH {sql_text(draft)} AS floorcall_draft (READ_ONLY)")
        database.run("BEGIN")
        _start_afresh(database)
        for table in (*PRIMARY, "links", *DERIVED):
            database.run(f"INSERT INTO {table} FROM floorcall_draft.main.{table}")
        database.run("COMMIT")
        database.run("DETACH floorcall_draft")
    return True


def _snapshot(database: Database) -> Snapshot:
    return Snapshot(database.edition(), [_checksum(database, table) for table in _primary_tables(database)])


def _primary_tables(database: Database) -> list[str]:
    """Those that it lacks will start empty."""
    return [table for table in PRIMARY if database.has_table(table)]


def _checksum(database: Database, table: str) -> int | None:
    checksum: int | None = database.column(f"SELECT sum(hash(entire)) FROM {table} entire")[0]
    return checksum


def _start_afresh(database: Database) -> None:
    """Tables and views that users have added are left alone. A step drops any table of ours that is given up."""
    for table in ("floorcall", *PRIMARY, "links", *DERIVED):
        database.run(f"DROP TABLE IF EXISTS {table}")
    create_tables(database.connection)
