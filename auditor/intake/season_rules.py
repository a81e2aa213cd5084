"""The rules that a league's seasons set, for audits that name none."""

import hashlib
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from auditor.intake.games import Game
from auditor.league.league import night_of
from auditor.league.league_file import load_settings, season_rules
from auditor.rules.loading import fingerprint
from auditor.rules.model import Rules


class SeasonRules(NamedTuple):
    zone: str
    seasons: list[tuple[date, date, Rules]]

    @classmethod
    def of_league(cls, database: Path) -> Self:
        settings = load_settings(database)
        ruled = [
            (each.starts, each.ends, rules) for each in settings.seasons if (rules := season_rules(database, each))
        ]
        return cls(settings.time_zone, ruled)

    def of(self, game: Game) -> Rules | None:
        time = game[0][0][0].raw.time
        night = night_of(time and time.replace(tzinfo=None), ZoneInfo(self.zone) if self.zone else None)
        return next((rules for starts, ends, rules in self.seasons if night and starts <= night <= ends), None)

    @property
    def fingerprint(self) -> str:
        parts = [(self.zone, starts, ends, fingerprint(rules)) for starts, ends, rules in self.seasons]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16] if parts else ""
