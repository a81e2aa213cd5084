"""Which rules an import gives each game: those named for it, or else its season's."""

import hashlib
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple, Protocol
from zoneinfo import ZoneInfo

from auditor.league.league_file import load_settings, season_rules
from auditor.replay.game import Game
from auditor.rules.loading import fingerprint
from auditor.rules.model import Rules
from auditor.store.games import night_of
from auditor.store.sources import CHOSEN


class HouseRules(Protocol):
    def house_of(self, game: Game) -> Rules | None:
        """None leaves the game to its site's own rules."""

    def stamp_of(self, source: str) -> str:
        """Stands for the rules of the source's games. A source stored with the same stamp is not audited again."""


class ChosenRules:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._stamp = CHOSEN + fingerprint(rules)

    def house_of(self, game: Game) -> Rules:
        return self._rules

    def stamp_of(self, source: str) -> str:
        return self._stamp


class _RuledSeason(NamedTuple):
    starts: date
    ends: date
    rules: Rules


class SeasonRules:
    def __init__(self, database: Path, instead: Mapping[str, Rules | None] | None = None) -> None:
        """To try a change, `instead` gives the rules of some seasons, by their names."""
        settings = load_settings(database)
        self._zone = settings.time_zone
        of_season = {season.name: season_rules(database, season) for season in settings.seasons} | dict(instead or {})
        self._seasons = [
            _RuledSeason(season.starts, season.ends, rules)
            for season in settings.seasons
            if (rules := of_season[season.name])
        ]
        parts = [(self._zone, starts, ends, fingerprint(rules)) for starts, ends, rules in self._seasons]
        self.stamp = hashlib.sha256(repr(parts).encode()).hexdigest()[:16] if parts else ""

    def house_of(self, game: Game) -> Rules | None:
        time = game.first.time
        return self.house_at(time and time.replace(tzinfo=None))

    def house_at(self, started_at: datetime | None) -> Rules | None:
        night = night_of(started_at, ZoneInfo(self._zone) if self._zone else None)
        return next((rules for starts, ends, rules in self._seasons if night and starts <= night <= ends), None)

    def stamp_of(self, source: str) -> str:
        return self.stamp


def house_rules(database: Path, chosen: Rules | None) -> HouseRules:
    seasons = SeasonRules(database)  # in any case, so that a mistake in the league file is met before the audit
    return ChosenRules(chosen) if chosen else seasons
