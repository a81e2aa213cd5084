"""The one undo: it voids the journal entries that an act added, and puts back the league and rules files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.league.journal import EditedFile, Posted, Undoable, Undone, append_entry, next_number
from auditor.league.league import League
from auditor.league.league_file import league_path
from auditor.rules.editing import own_rules_path
from auditor.store.database import Database

Role = Literal["league", "rules"]
Texts = dict[Role, str | None]
_BYTE_FOR_BYTE = "latin-1"  # gives back a file in any encoding just as it was


def _paths(database: Path) -> dict[Role, Path]:
    return {"league": league_path(database), "rules": own_rules_path(database)}


def _texts(database: Path) -> Texts:
    try:
        paths = _paths(database).items()
        return {role: path.read_bytes().decode(_BYTE_FOR_BYTE) if path.is_file() else None for role, path in paths}
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=error.filename) from None


def _put_back(database: Path, texts: Texts) -> None:
    now = _texts(database)
    for role, text in texts.items():
        path = _paths(database)[role]
        try:
            if text is None:
                path.unlink(missing_ok=True)
            elif text != now[role]:
                with atomic_write(path) as draft:
                    draft.write_bytes(text.encode(_BYTE_FOR_BYTE))
        except OSError as error:
            raise FloorcallError(str(error.strerror), file=path) from None


@contextmanager
def files_put_back_on_error(database: Path) -> Iterator[None]:
    """Does for the league and rules files what a transaction does for the database."""
    before = _texts(database)
    try:
        yield
    except BaseException:
        _put_back(database, before)
        raise


class Mark(NamedTuple):
    """How things stood before an act."""

    next_entry: int
    texts: Texts


def mark(database: Database) -> Mark:
    return Mark(next_number(database), _texts(database.path))


def changes_since(before: Mark, database: Database) -> Undoable | None:
    now = mark(database)
    entries = tuple(range(before.next_entry, now.next_entry))
    files = {
        role: EditedFile(before=text, after=now.texts[role])
        for role, text in before.texts.items()
        if text != now.texts[role]
    }
    return Undoable(entries=entries, files=files) if entries or files else None


def void(league: League, numbers: Iterable[int]) -> None:
    """The league is then read as if these entries had never been made."""
    append_entry(league.database, Undone(entries=tuple(numbers), author=league.settings.organiser))


def undo(league: League, number: int) -> None:
    """Undoes the act with this number. Like any change, that may correct a posted result."""
    act = next((each for each in league.journal.undoable if each.number == number), None)
    if act is None:
        raise FloorcallError("That has been undone already.")
    now = _texts(league.database.path)
    for role, file in act.files.items():
        if now[role] != file.after:
            raise FloorcallError(
                f"The {'rules' if role == 'rules' else 'settings'} have been changed again since.",
                advice="Undo the later change first, or set them as you want them.",
            )
    void(league, [number, *act.entries, *_corrections_built_on(league, act)])
    _put_back(league.database.path, {role: file.before for role, file in act.files.items()})


def _corrections_built_on(league: League, act: Undoable) -> Iterator[int]:
    """A game whose posting is undone would otherwise stay posted by its later corrections."""
    if any(entry.number in act.entries for entry in league.journal.of(Posted)):
        for game in league.games.values():
            if any(posting.number in act.entries for posting in game.postings):
                yield from (posting.number for posting in game.postings if posting.number > max(act.entries))
