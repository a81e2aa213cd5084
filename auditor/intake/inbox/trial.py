"""What accepting a log would change, found by adding it to a copy of the league."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.inbox.answering import import_sent
from auditor.intake.inbox.items import find_item, sent_file
from auditor.league.games import StatedResult
from auditor.league.league import League
from auditor.league.opening import open_league
from auditor.league.results.changes import changes
from auditor.league.results.model import Result
from auditor.league.results.posting import snapshot
from auditor.store.damage import wal_path
from auditor.store.database import reading
from auditor.store.games import IN_GAMES
from auditor.verdict import Verdict
from auditor.views.missing_logs import GAP_CODES
from auditor.views.verdict import Verdicts
from auditor.views.wording import count


class _Standing(NamedTuple):
    """Of some league games."""

    verdict: Verdict
    findings: Counter[str]
    results: list[Result]

    @property
    def gaps(self) -> int:
        return sum(self.findings[code] for code in GAP_CODES)


@dataclass(frozen=True)
class Effect:
    """On one game."""

    label: str
    day: date | None
    is_new: bool
    on_a_league_night: bool
    hands_added: int
    gaps_before: int
    gaps_after: int
    contradictions: int
    verdict_before: Verdict
    verdict_after: Verdict
    posted: bool
    result_changes: list[str]

    @property
    def warnings(self) -> list[str]:
        said = []
        if self.contradictions:
            hands = count(self.contradictions, "hand")
            said.append(f"It contradicts the stored log of {self.label} in {hands}. One of the two has been changed.")
        if self.is_new and self.on_a_league_night:
            said.append(f"{self.label} is none of that night's games. It may be another table, or a private game.")
        elif self.is_new:
            said.append(f"{self.label} belongs to no league night. It would make a new one.")
        return said

    @property
    def lines(self) -> list[str]:
        said = [f"Adds {count(self.hands_added, 'hand')}." if self.hands_added > 0 else "Adds no hands."]
        closed = self.gaps_before - self.gaps_after
        if closed > 0:
            said.append(f"Closes {count(closed, 'gap')}, and leaves {self.gaps_after or 'none'}.")
        elif self.gaps_after:
            said.append(f"Closes no gap, and leaves {self.gaps_after}.")
        was, now = (verdict.headline.lower() for verdict in (self.verdict_before, self.verdict_after))
        change = "stays" if was == now else f"goes from “{was}” to"
        said.append(f"The verdict {'would be' if self.is_new else change} “{now}”. {self.verdict_after.text}")
        if self.result_changes:
            said.append(
                "The posted result would differ, and stands until you accept a correction:"
                if self.posted
                else "The result changes:"
            )
        elif not self.is_new:
            said.append(f"The {'posted ' if self.posted else ''}result stays as it is.")
        return said


def try_log(database: Path, key: str) -> list[Effect]:
    """The league itself is only read."""
    try:
        with tempfile.TemporaryDirectory(prefix="floorcall-") as folder:
            after, before = Path(folder, "after.duckdb"), Path(folder, "before.duckdb")
            with open_league(database) as league:
                item = find_item(league, key)
                file = sent_file(league, item)
                _copy(database, before)
            _copy(before, after)
            import_sent(after, item.source, file, home=database)
            return _compare(before, after, item.source, home=database)
    except OSError as error:
        raise FloorcallError(f"The log could not be tried in a temporary folder: {error.strerror}") from None


def _copy(database: Path, target: Path) -> None:
    if wal_path(database).exists():
        shutil.copyfile(wal_path(database), wal_path(target))
    shutil.copyfile(database, target)  # last, since closing the file drops this process's lock on it


def _compare(before: Path, after: Path, source: str, *, home: Path) -> list[Effect]:
    """Games are matched by their hands, since a log that starts earlier gives a game another key."""
    with reading(after) as opened:
        league = League(opened, home=home)
        logged = opened.column("SELECT game FROM game_sources WHERE source = $source", source=source)
        games = [league.games[key] for key in league.holding(logged)]
        later = {game.key: _standing(league, [game.key]) for game in games}
        query = f"SELECT unnest(list_append(former_keys, hand)) FROM hands WHERE {IN_GAMES}"
        keys = {game.key: [*opened.column(query, games=game.logged_keys), *game.part_keys] for game in games}
        people = league.people
    effects = []
    with reading(before) as opened:
        league = League(opened, home=home)
        nights = {game.day for game in league.games.values() if game.day}
        for game in games:
            query = "SELECT DISTINCT game FROM hands WHERE hand IN (SELECT unnest($keys))"
            parts = [*opened.column(query, keys=keys[game.key]), *keys[game.key]]
            parts += [key for key, each in league.games.items() if _files(each.stated) & _files(game.stated)]
            was, now = _standing(league, league.holding(parts)), later[game.key]
            (result,) = now.results
            if game.postings:
                differences = [each for each in result.pending if not any(each in old.pending for old in was.results)]
            else:
                differences = [each for old in was.results for each in changes(snapshot(old), snapshot(result), people)]
            effects.append(
                Effect(
                    label=game.label,
                    day=game.day,
                    is_new=not was.results,
                    on_a_league_night=game.day in nights,
                    hands_added=now.verdict.hands - was.verdict.hands,
                    gaps_before=was.gaps,
                    gaps_after=now.gaps,
                    contradictions=(now.findings - was.findings)["log.copies-differ"],
                    verdict_before=was.verdict,
                    verdict_after=now.verdict,
                    posted=bool(game.postings),
                    result_changes=[str(each) for each in differences],
                )
            )
    return effects


def _files(stated: Collection[StatedResult]) -> set[str]:
    """A game that had only a ledger or a summary is known by that."""
    return {each.source for each in stated}


def _standing(league: League, keys: Collection[str]) -> _Standing:
    results = league.results(keys)
    codes = league.database.column(f"SELECT code FROM findings WHERE {IN_GAMES}", games=league.logged_keys(keys))
    return _Standing(Verdicts(league, keys, results).of(keys), Counter(codes), results)
