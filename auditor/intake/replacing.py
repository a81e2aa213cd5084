"""Puts another league in the place of the present one. Nothing is deleted, and the password stays."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from auditor.errors import FloorcallError
from auditor.league.league_file import league_path
from auditor.password import password_path
from auditor.rules.editing import own_rules_path
from auditor.store.damage import wal_path

Answer = TypeVar("Answer")


def replace_league(database: Path, fill: Callable[[Path], Answer], label: str) -> tuple[Path, Answer]:
    """`fill` makes the new league's database, at a path in an empty folder. If it fails, nothing has changed.

    Returns the folder, named with `label`, in which the former league is kept, and what `fill` returned.
    """
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=database.parent, prefix=".") as draft:
            answer = fill(Path(draft, database.name))
            return bring_in(database, Path(draft), label), answer
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=error.filename) from None


def bring_in(database: Path, folder: Path, label: str) -> Path:
    """Moves the league that lies in `folder` to the database's place. Returns where the former one is kept."""
    home = database.parent
    if not folder.is_dir():
        raise FloorcallError(f'The folder "{folder.name}" is no longer there.')
    password = folder / password_path(database).name
    incoming = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path != password]
    own = (wal_path(database), database, league_path(database), own_rules_path(database))
    outgoing = [
        name for name in dict.fromkeys([*(Path(each.name) for each in own), *incoming]) if (home / name).exists()
    ]
    aside = _unused(home, f"{label} {datetime.now():%Y-%m-%d %H.%M}")
    moves = [(home / name, aside / name) for name in outgoing] + [(folder / name, home / name) for name in incoming]
    try:
        aside.mkdir()
        with ExitStack() as undo:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
                undo.callback(target.rename, source)
            undo.pop_all()
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=error.filename, advice="The league is as it was.") from None
    return aside


def _unused(home: Path, name: str) -> Path:
    names = (home / (f"{name} ({number})" if number > 1 else name) for number in count(1))
    return next(path for path in names if not path.exists())
