"""All that is on file about one game: its logs, the results claimed for it, and its entries in the journal."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from auditor.checks.findings import Quote
from auditor.league.journal import Declaration, Posted, Ruling
from auditor.league.settings import Season
from auditor.store.database import Row
from auditor.store.games import SITE_NAMES
from parser.results.model import Claim, ClaimRow


@dataclass(frozen=True)
class StatedResult:
    """A site's summary, a ledger or the organiser's sheet."""

    source: str
    file: str
    claim: Claim
    about: str = ""  # the key of the logged game, or of the game with no log, that it was matched to
    accounts: dict[str, str] = field(default_factory=dict)  # of a sheet's players, by their names in it

    def at(self, row: ClaimRow) -> Quote:
        return Quote(self.file, row.line, row.text)


def game_label(day: date | None, title: str) -> str:
    return f"{day} {title}" if day else title


@dataclass
class LeagueGame:
    key: str
    logged_games: list[Row]
    started_at: datetime | None = None  # UTC
    default_title: str = ""
    stated: list[StatedResult] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    postings: list[Posted] = field(default_factory=list)
    part_keys: list[str] = field(default_factory=list)
    day: date | None = None  # its night
    season: Season | None = None  # of that night

    def __post_init__(self) -> None:
        self.part_keys = self.part_keys or [self.key]
        if self.logged_games:
            first = self.logged_games[0]
            what = first["title"] or ("tournament" if self.kind == "tournament" else "cash game")
            self.started_at, self.default_title = (
                first["started_at"],
                f"{SITE_NAMES.get(first['site'], first['site'])} {what}",
            )

    @staticmethod
    def merged(parts: list["LeagueGame"]) -> "LeagueGame":
        parts = sorted(parts, key=lambda part: (not part.logged_games, part.started_at or datetime.min, part.key))
        declarations = {entry.number: entry for part in parts for entry in part.declarations}
        return LeagueGame(
            parts[0].key,
            [game for part in parts for game in part.logged_games],
            parts[0].started_at,
            parts[0].default_title,
            [claim for part in parts for claim in part.stated],
            [entry for _, entry in sorted(declarations.items())],
            sorted((ruling for part in parts for ruling in part.rulings), key=lambda ruling: ruling.number),
            sorted((posted for part in parts for posted in part.postings), key=lambda posted: posted.number),
            [part.key for part in parts],
        )

    def declared(self, name: str) -> Any:
        return next(
            (value for entry in reversed(self.declarations) if (value := getattr(entry, name)) is not None), None
        )

    @property
    def title(self) -> str:
        return self.declared("title") or self.default_title

    @property
    def label(self) -> str:
        return game_label(self.day, self.title)

    @property
    def kind(self) -> Any:
        if kind := self.declared("kind"):
            return kind
        if self.logged_games:
            return "tournament" if any(game["kind"] == "tournament" for game in self.logged_games) else "cash"
        rows = [row for stored in self.stated for row in stored.claim.rows]
        return "cash" if rows and all(row.place is None and row.net is not None for row in rows) else "tournament"
