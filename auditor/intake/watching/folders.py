"""What the watched folders hold. It is kept in memory only, and a file is read again only when it changes."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.watching.tables import Rest, Table, TableLog, tables_in
from parser.errors import UnreadableError
from parser.results.model import Claim
from parser.results.reading import read_claims
from parser.sites import is_log
from parser.text import decode

_ENDINGS = (".txt", ".csv", ".json")  # a browser gives a download another ending until it is whole
_LARGEST = 64 * 2**20
_HEAD = 2**15  # enough to tell a log by


class Seen(NamedTuple):
    """A file as it was at one look."""

    path: Path
    size: int
    changed_at: int
    rest: Rest


class Contents(NamedTuple):
    source: str = ""
    text: str = ""
    logs: Sequence[TableLog] = ()
    ledger: Claim | None = None


class Found(NamedTuple):
    file: Seen
    tables: list[Table]
    ledger: Claim | None


_found: dict[Path, Found] = {}


def checked_folder(typed: str) -> str:
    path = os.path.expanduser(typed.strip().strip('"'))  # noqa: PTH111 - unlike Path's, this never raises
    if not os.path.isdir(path):  # noqa: PTH112 - likewise
        raise FloorcallError("there is no such folder on the computer that runs floorcall.", file=typed)
    if not os.access(path, os.R_OK | os.X_OK):
        raise FloorcallError("floorcall is not allowed to read this folder.", file=typed)
    return str(Path(path).resolve())


def survey(folders: Sequence[str], database: Path) -> list[Found]:
    """The logs and ledgers, the most recently changed first."""
    found = []
    for file in _files(folders, database):
        known = _found.get(file.path)
        if known is None or known.file != file:
            try:
                contents = contents_of(file)
            except OSError:  # it has gone, or its writer has locked it for now
                continue
            known = _found[file.path] = Found(file, [log.table for log in contents.logs], contents.ledger)
        if known.tables or known.ledger:
            found.append(known)
    return sorted(found, key=lambda each: (-each.file.changed_at, each.file.path))


def _files(folders: Sequence[str], database: Path) -> Iterator[Seen]:
    """A database is told by what it is, whatever its name: opening its file would drop this process's lock on it."""
    own = database.stat() if database.exists() else None
    for path in {path for folder in folders for path in _paths(folder)}:
        with suppress(OSError):
            status = path.stat()
            if 0 < status.st_size <= _LARGEST and not (own and os.path.samestat(status, own)):
                # A time in the future comes from another computer's clock.
                quiet = abs(time.time() - status.st_mtime)
                yield Seen(path, status.st_size, status.st_mtime_ns, max(rest for rest in Rest if rest <= quiet))


def _paths(folder: str, *, top: bool = True) -> Iterator[Path]:
    """One level down too, since PokerStars keeps a folder for each account."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.name.lower().endswith(_ENDINGS) and entry.is_file():
                yield Path(entry.path)
            elif top and entry.is_dir():
                yield from _paths(entry.path, top=False)


def contents_of(file: Seen) -> Contents:
    """Only as much is read as was there at the look, since its `rest` says nothing of what came after."""
    with file.path.open("rb") as stream, suppress(UnreadableError):
        data = stream.read(min(file.size, _HEAD))
        head = decode(data)
        is_ledger = "player_nickname" in head.partition("\n")[0]
        if is_ledger or is_log(head) or '"handVersion"' in head:
            data += stream.read(file.size - len(data))
            source, text = hashlib.sha256(data).hexdigest(), decode(data)
            if not is_ledger:
                return Contents(source, text, logs=tables_in(text, file.rest))
            ledgers = (claim for claim in read_claims(text) if claim.kind == "ledger")
            return Contents(source, text, ledger=next(ledgers, None))
    return Contents()
