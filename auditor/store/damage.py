"""Tells a damaged database from one that merely cannot be used now, and names the ways back."""

import glob
import re
from contextlib import suppress
from pathlib import Path

import duckdb

from auditor.errors import FloorcallError

# DuckDB has no type of error for damage: a file that is cut short raises the same one as a full disk.
_SIGNS = re.compile(
    r"Corrupt (database|WAL) file|Could not read enough bytes|Failure while replaying WAL|WAL does not match"
    r"|is not a valid DuckDB database"
)
_WAL_START = b"d\x00b"  # of the record that gives its version


class DamagedError(FloorcallError):
    """The database, or its write-ahead log, is no longer as it was written."""


def wal_path(database: Path) -> Path:
    """DuckDB's write-ahead log, which holds what a killed writer had committed."""
    return Path(f"{database.resolve()}.wal")


def check_wal(database: Path) -> None:
    """DuckDB would pass over a log that it does not recognise, and so lose its changes without a word."""
    with suppress(OSError), wal_path(database).open("rb") as file:
        if not _WAL_START.startswith(file.read(len(_WAL_START))):
            raise _damaged_wal(database)


def damage_shown_by(error: duckdb.Error, database: Path) -> DamagedError | None:
    found = _SIGNS.search(str(error))
    if found and "WAL" in found[0]:
        return _damaged_wal(database)
    if found or isinstance(error, duckdb.SerializationException):
        return DamagedError("the database is damaged.", file=database, advice=f"Keep it. {ways_back(database)}")
    return None


def _damaged_wal(database: Path) -> DamagedError:
    log = wal_path(database).name
    return DamagedError(
        f"the database is damaged: {log}, which holds its latest changes, cannot be read.",
        file=database,
        advice=f"Move {log} to another folder to go on without them, and enter them again. {ways_back(database)}",
    )


def ways_back(database: Path) -> str:
    ways = ["restore a backup into a new file (`floorcall restore BACKUP.zip --db NEW.duckdb`)"]
    if kept := _latest_kept_copy(database):
        ways.append(f"open {kept.name}, the copy kept at the last upgrade")
    ways.append("import the logs into a new database (`floorcall audit LOGS --db NEW.duckdb`)")
    return f"To get the league back, {', or '.join(ways)}. With no backup, `floorcall backup` may still save it."


def kept_copy_path(database: Path, release: str) -> Path:
    return database.with_name(f"{database.stem}.from-{release}{database.suffix}")


def _latest_kept_copy(database: Path) -> Path | None:
    pattern = kept_copy_path(database.with_stem(glob.escape(database.stem)), "*").name
    return max(database.parent.glob(pattern), key=lambda path: path.stat().st_mtime, default=None)
