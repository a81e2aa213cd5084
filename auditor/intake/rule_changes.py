"""Changes the league's own rules and the seasons that they judge: first on a copy, to see what follows."""

import shutil
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.house_rules import SeasonRules
from auditor.intake.importing import Progress, importing
from auditor.intake.reauditing import StoredLog, audit_logs, out_of_date, stored_logs, under_other_rules
from auditor.league.league import League
from auditor.league.league_file import Place, edited, league_path, load_settings, write_league
from auditor.league.opening import open_league
from auditor.rules.editing import OwnRules, own_rules_path
from auditor.rules.loading import fingerprint, stored_rules
from auditor.settings_file import SettingsFile
from auditor.store.damage import wal_path
from auditor.store.database import reading
from auditor.store.sources import CHOSEN
from auditor.views.judgements import NightChange, judgements, night_changes
from parser.sites import split


@dataclass(frozen=True)
class RuleChange:
    own: OwnRules
    seasons: Collection[str]  # those that are to be judged by them; any other that was goes back to its sites' rules


def _new_names(database: Path, change: RuleChange) -> dict[str, str]:
    """What the league file is to name as the rules of each season that the change touches."""
    own = own_rules_path(database).name
    seasons = load_settings(database).seasons
    if gone := set(change.seasons) - {season.name for season in seasons}:
        raise FloorcallError(f'There is no longer a season "{min(gone)}". Choose the seasons again.')
    return {
        season.name: own if season.name in change.seasons else ""
        for season in seasons
        if season.name in change.seasons or season.rules == own
    }


def try_change(database: Path, change: RuleChange, progress: Progress | None = None) -> list[NightChange]:
    """Each night that would be judged again, with what would come of it. Nothing is stored."""
    rules = change.own.rules(database)
    seasons = SeasonRules(
        database, {name: rules if own else None for name, own in _new_names(database, change).items()}
    )
    with open_league(database) as league:
        games = under_other_rules(league.database, seasons)
        if not games:
            return []
        logs = list(stored_logs(league.database, games))
        days = _nights_of(league, games)
        before = judgements(league, days)
    with _copy_of(database) as copy:
        with importing(copy, seasons, jobs=None, progress=progress, roster=league.settings.players) as run:
            for log in logs:
                run.workers.expect(len(log.text))
                run.queue(log.source, log.name, log.text, split(log.text))
            run.finish()
        with reading(copy) as opened:
            after = judgements(League(opened, home=database), days)
    return night_changes(before, after, league.people)


@contextmanager
def _copy_of(database: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, database.name)
        try:
            with reading(database):
                if wal_path(database).exists():
                    shutil.copyfile(wal_path(database), wal_path(copy))
                shutil.copyfile(database, copy)  # last, since closing the file drops this process's lock on it
        except OSError as error:
            raise FloorcallError(f"The rules could not be tried on a copy of the league: {error.strerror}.") from None
        yield copy


def save_change(database: Path, change: RuleChange, progress: Progress | None = None) -> int:
    """Returns how many nights were judged again."""
    names = _new_names(database, change)
    places: dict[Place, str | None] = {
        ("seasons", index, "rules"): names[season.name] or None
        for index, season in enumerate(load_settings(database).seasons)
        if names.get(season.name, season.rules) != season.rules
    }
    change.own.save(database)
    if places:
        write_league(database, edited(SettingsFile.read(league_path(database)).text, places))
    games = out_of_date(database)
    with open_league(database) as league:
        nights = _nights_of(league, games)
        logs = list(stored_logs(league.database, games))
    audit_logs(database, logs, jobs=None, progress=progress)
    return len(nights)


def _nights_of(league: League, games: Collection[str]) -> list[date | None]:
    return list(dict.fromkeys(league.games[key].day for key in league.holding(games)))


class Strays(NamedTuple):
    """The games of a season that its rules did not judge: others were named for the import, or a file was edited."""

    games: list[str]
    nights: list[date | None]


def strays(league: League) -> Strays:
    seasons = SeasonRules(league.database.path)
    rows = league.database.rows(
        """SELECT DISTINCT game, started_at, rules FROM games JOIN game_sources USING (game) JOIN sources USING (source)
           WHERE starts_with(audited_under, $chosen)""",
        chosen=CHOSEN,
    )
    picked = [
        row["game"]
        for row in rows
        if (due := seasons.house_at(row["started_at"])) and fingerprint(due) != fingerprint(stored_rules(row["rules"]))
    ]
    games = sorted({*picked, *under_other_rules(league.database, seasons)})
    return Strays(games, _nights_of(league, games))


def follow_seasons(database: Path, games: Sequence[str], progress: Progress | None = None) -> list[StoredLog]:
    """Judges these games by their seasons' rules. Returns the logs that had rules of their own, as they were."""
    with reading(database) as opened:
        logs = list(stored_logs(opened, games))
    audit_logs(database, [log._replace(chosen_rules=None) for log in logs], jobs=None, progress=progress)
    return [log for log in logs if log.chosen_rules]
