"""The one way to open the database: briefly, since any connection shuts out other processes' writers."""

import os
import random
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import duckdb
import platformdirs

from auditor import store
from auditor.errors import FloorcallError
from auditor.store.damage import check_wal, damage_shown_by, ways_back
from auditor.store.formats import Edition, this_edition
from auditor.store.schema import SCHEMA
from parser.text import printable

Row = dict[str, Any]
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
    "storage_compatibility_version": "v1.4.0",
}
_LIMITS = f"SET memory_limit = '512MB'; SET threads = {min(os.cpu_count() or 1, 4)}"
_PATIENCE_SECONDS = 30
_TRIES_WITH_NO_LOCK = 8  # a lock can go between a failure and the look for it
_NOT_OUR_MISTAKES = (
    duckdb.IOException,
    duckdb.FatalException,
    duckdb.OutOfMemoryException,
    duckdb.TransactionException,
)
# DuckDB would open these in memory.
_DATA_FILES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".gz", ".zst", ".xlsx")
# A process attaches one file at a time, and the dashboard serves from threads.
_IN_THIS_PROCESS = threading.Lock()


def data_folder() -> Path:
    return Path(os.environ.get("FLOORCALL_HOME") or platformdirs.user_data_path("floorcall", appauthor=False))


def database_path(given: str | os.PathLike[str] | None = None) -> Path:
    path = Path(given or os.environ.get("FLOORCALL_DB") or data_folder() / "floorcall.duckdb").expanduser()
    if not path.name:  # the files that lie beside a database take their names from it
        raise FloorcallError("this is a folder.", file=path, advice="Name a database file, such as league.duckdb.")
    return path


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection, path: Path) -> None:
        self.connection = connection
        self.path = path

    def run(self, sql: str, **values: Any) -> None:
        self.connection.execute(sql, values or None)

    def rows(self, sql: str, **values: Any) -> list[Row]:
        cursor = self.connection.execute(sql, values or None)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def column(self, sql: str, **values: Any) -> list[Any]:
        return [row[0] for row in self.connection.execute(sql, values or None).fetchall()]

    def has_table(self, table: str) -> bool:
        """An older database lacks the newer ones."""
        return table in self.column("SHOW TABLES")

    @contextmanager
    def as_committed(self) -> Iterator["Database"]:
        """The database without the changes of the transaction in hand."""
        with self.connection.cursor() as connection:
            connection.execute("USE stored")
            yield Database(connection, self.path)

    def edition(self) -> Edition:
        """Raises `FloorcallError` if the database is another program's, or a newer release's."""
        try:
            rows = self.rows("FROM main.floorcall")
        except duckdb.CatalogException:
            rows = []
        if not rows or not isinstance(rows[0].get("format"), int):
            raise _not_ours(self.path)
        found = Edition(**{name: value for name, value in rows[0].items() if value and name in Edition._fields})
        if found.is_newer_than(this_edition()):
            advice = "Upgrade to open it; it was left untouched."
            raise FloorcallError("a newer floorcall made this database.", file=self.path, advice=advice)
        return found

    def insert(self, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """For the few rows that people type; an audit's go through Arrow."""
        for row in rows:
            self.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('$' + name for name in row)})", **row)


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """A database that does not exist yet reads as an empty one."""
    with _up_to_date(path, write=False) as database:
        yield database


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """One transaction: all of it is kept, or none."""
    with _up_to_date(path, write=True) as database:
        database.run("BEGIN")
        yield database
        database.run("COMMIT")


@contextmanager
def _up_to_date(path: Path, *, write: bool) -> Iterator[Database]:
    while True:
        with as_it_is(path, write=write) as database:
            if database.edition() == this_edition():
                yield database
                return
        store.upgrade(path)


@contextmanager
def as_it_is(path: Path, *, write: bool) -> Iterator[Database]:
    """Opens a database of any format. Only a migration and a backup need this."""
    with _IN_THIS_PROCESS:
        try:
            exists = _is_database(path)
            if exists:
                check_wal(path)
            elif write:
                _create(path)
            with _connected(path, path if write or exists else None, write=write) as connection:
                if not (write or exists):
                    create_tables(connection)
                yield Database(connection, path)
        except OSError as error:
            raise FloorcallError(f"the database cannot be used: {error.strerror}", file=path) from None
        except duckdb.Error as error:
            if damage := damage_shown_by(error, path):
                raise damage from None
            if not isinstance(error, _NOT_OUR_MISTAKES):
                raise
            cause = str(error).splitlines()[0]
            raise FloorcallError(
                f"the database cannot be {'written' if write else 'read'}: {cause}", file=path
            ) from None


def _is_database(path: Path) -> bool:
    if path.suffix.lower() in _DATA_FILES:
        raise FloorcallError("a database cannot have this ending.", file=path, advice="Name it like league.duckdb.")
    try:
        with path.open("rb") as file:
            head = file.read(12)
    except FileNotFoundError:
        return False
    except PermissionError:
        if sys.platform == "win32":  # there, a writer's lock keeps readers out as well
            return True
        raise
    if head and head[8:] != b"DUCK":
        raise _not_ours(path, f"If it was one, it is damaged. {ways_back(path)}")
    return bool(head)


def _not_ours(path: Path, more: str = "") -> FloorcallError:
    advice = f"It was left untouched. {more}".strip()
    return FloorcallError("this is not a floorcall database.", file=path, advice=advice)


def create_tables(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute(SCHEMA)
    connection.execute("INSERT INTO floorcall VALUES (?, ?, ?)", list(this_edition()))


def sql_text(path: Path) -> str:
    """ATTACH takes no parameters."""
    return "'" + str(path.absolute()).replace("'", "''") + "'"


@lru_cache(maxsize=1)
def _engine(path: Path) -> duckdb.DuckDBPyConnection:
    """Starting DuckDB takes ten times as long as attaching a file, so it stays up. It holds no file between uses."""
    engine = duckdb.connect(":memory:", config=_CONFIG | {"temp_directory": f"{path}.tmp"})
    engine.execute("SET enable_progress_bar = false")  # or a slow DETACH prints one
    return engine


@contextmanager
def _connected(path: Path, file: Path | None, *, write: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection to `file`, which is the database at `path` or its draft; with none, to an empty one in memory."""
    engine = _engine(path.absolute())
    detached = False
    try:
        with engine.cursor() as connection:
            connection.execute(f"SET enable_progress_bar = false; {_LIMITS}")  # the bar would print into our JSON
            if file:
                _attach(connection, file, write)
            else:
                connection.execute("ATTACH ':memory:' AS stored")
            connection.execute("USE stored")
            yield connection
        with suppress(duckdb.IOException, duckdb.FatalException):  # what was committed is safe in the write-ahead log
            engine.execute("DETACH stored")
            detached = True
    finally:
        if not detached:  # stopping DuckDB lets go of the file, whatever state an error has left it in
            _engine.cache_clear()
            with suppress(duckdb.Error):  # the file may be damaged, and is then to stay as it is
                engine.execute("PRAGMA disable_checkpoint_on_shutdown")
            engine.close()


def _create(path: Path) -> None:
    """Made beside its place and then put there whole, so that nobody ever opens half a database."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.absolute().with_name(f".{path.name}.{os.getpid()}.duckdb")
    try:
        with _connected(path, draft, write=True) as connection:
            connection.begin()
            create_tables(connection)
            connection.commit()
            connection.execute("CHECKPOINT")
        try:
            os.link(draft, path)  # unlike a rename, this cannot replace one that another import has just made
        except OSError:
            if not _is_database(path):
                draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _attach(connection: duckdb.DuckDBPyConnection, path: Path, write: bool) -> None:
    """DuckDB has one error for a lock and for a damaged file, and words it in the system's language."""
    started = time.monotonic()
    told = False
    failures_with_no_lock = 0
    while True:
        try:
            connection.execute(f"ATTACH {sql_text(path)} AS stored ({'READ_WRITE' if write else 'READ_ONLY'})")
            return
        except duckdb.IOException:
            failures_with_no_lock = 0 if _is_locked(path, write) else failures_with_no_lock + 1
            if failures_with_no_lock > _TRIES_WITH_NO_LOCK:
                raise
        waited = time.monotonic() - started
        if waited > _PATIENCE_SECONDS:
            raise FloorcallError(
                "another program has the database locked.", file=path, advice="Close it and try again."
            )
        if waited > 2 and not told:
            print(f"Waiting for another program to finish with {printable(str(path))} ...", file=sys.stderr)
            told = True
        time.sleep(random.uniform(0.01, 0.05))


def _is_locked(path: Path, write: bool) -> bool:
    """Asks the system for what DuckDB asks it for."""
    if sys.platform == "win32":  # there, a file that is in use cannot be opened
        try:
            path.open("r+b" if write else "rb").close()
        except PermissionError:
            if not os.access(path, os.W_OK if write else os.R_OK):
                raise
            return True
    else:
        import fcntl

        with path.open("r+b" if write else "rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_NB | (fcntl.LOCK_EX if write else fcntl.LOCK_SH))
            except (BlockingIOError, PermissionError):
                return True
    return False
