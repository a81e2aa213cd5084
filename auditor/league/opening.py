"""Opens the league, to read it or to change it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from zoneinfo import ZoneInfo

from auditor.errors import FloorcallError
from auditor.league.journal import Posted, append_entry
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.settings import known_zone
from auditor.league.undoing import files_put_back_on_error
from auditor.store.database import database_path, reading, writing

DbPath = str | os.PathLike[str] | None


class WouldCorrectError(FloorcallError):
    """A change would alter posted results, and has not been accepted."""

    def __init__(self, results: list[Result]) -> None:
        self.changes = {result.label: result.pending for result in results}
        lines = ["This would correct what has been posted:", ""]
        for label, changes in self.changes.items():
            lines += [label, *(f"  {change}" for change in changes)]
        super().__init__("\n".join([*lines, "", "Nothing was changed."]), command="Add --accept to go ahead.")


def time_zone(name: str | None) -> ZoneInfo | None:
    try:
        return ZoneInfo(known_zone(name)) if name else None
    except ValueError as error:
        raise FloorcallError(f"--time-zone: {error}") from None


@contextmanager
def open_league(db: DbPath = None, zone: str | None = None) -> Iterator[League]:
    with reading(database_path(db)) as database:
        yield League(database, time_zone(zone))


@contextmanager
def change_league(db: DbPath = None, *, accept: bool = False, why: str = "", author: str = "") -> Iterator[League]:
    """All that is done in it is kept, or nothing. If it alters a posted result, it is kept only with `accept`,
    and then leaves a correction."""
    with writing(database_path(db)) as database, files_put_back_on_error(database.path):
        with database.as_committed() as unchanged:
            before = League(unchanged)
            yield League(database)
            after = League(database)
            altered = _altered(before, after)
        if altered and not accept:
            raise WouldCorrectError(altered)
        correct(after, altered, why, author)


def _altered(before: League, after: League) -> list[Result]:
    """The posted results that a change gives a new difference."""
    # Where a correction was undone, its difference is meant to wait again.
    standing = {entry.number for entry in after.journal.of(Posted)}
    reopened = {after.game_of(entry.game) for entry in before.journal.of(Posted) if entry.number not in standing}
    keys = {key for key, game in after.games.items() if game.postings}.difference(after.holding(reopened))
    if keys and (before.settings, before.common_ground) == (after.settings, after.common_ground):
        same = {key for key in keys if after.games[key] == before.games.get(key)}
        keys -= {key for key in same if after.hands_stamp(after.games[key]) == before.hands_stamp(after.games[key])}
    differing = [result for result in after.results(keys, check=False) if result.pending]
    earlier = before.results({result.game for result in differing}, check=False)
    waiting = {result.game: result.pending for result in earlier}
    return [result for result in differing if result.pending != waiting.get(result.game)]


def posted_results(league: League) -> list[Result]:
    return league.results({key for key, game in league.games.items() if game.postings}, check=False)


def correct(league: League, results: list[Result], why: str, author: str = "") -> None:
    author = author or league.settings.organiser
    for result in results:
        if result.if_accepted:
            append_entry(league.database, result.if_accepted.model_copy(update={"note": why, "author": author}))
