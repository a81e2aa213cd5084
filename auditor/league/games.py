"""All that is on file about one game: its logs, the results claimed for it, and its entries in the journal."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from auditor.league.journal import Declaration, Posted, Ruling
from auditor.league.settings import Season
from auditor.league.stated.claims import StoredClaim
from auditor.store.database import Row
from auditor.store.games import SITE_NAMES


@dataclass
class LeagueGame:
    key: str
    games: list[Row]
    started_at: datetime | None = None  # UTC
    title: str = ""
    claims: list[tuple[StoredClaim, dict[str, str], str]] = field(default_factory=list)  # with its accounts and game
    declarations: list[Declaration] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    postings: list[Posted] = field(default_factory=list)
    together: list[str] = field(default_factory=list)
    day: date | None = None  # its night
    season: Season | None = None  # of that night

    def __post_init__(self) -> None:
        self.together = self.together or [self.key]
        if self.games:
            first = self.games[0]
            what = first["title"] or ("tournament" if self.kind == "tournament" else "cash game")
            self.started_at, self.title = first["started_at"], f"{SITE_NAMES.get(first['site'], first['site'])} {what}"

    @staticmethod
    def merged(parts: list["LeagueGame"]) -> "LeagueGame":
        parts = sorted(parts, key=lambda part: (not part.games, part.started_at or datetime.min, part.key))
        declarations = {entry.number: entry for part in parts for entry in part.declarations}
        return LeagueGame(
            parts[0].key, [game for part in parts for game in part.games], parts[0].started_at, parts[0].title,
            [claim for part in parts for claim in part.claims], [entry for _, entry in sorted(declarations.items())],
            sorted((ruling for part in parts for ruling in part.rulings), key=lambda ruling: ruling.number),
            sorted((posted for part in parts for posted in part.postings), key=lambda posted: posted.number),
            [part.key for part in parts],
        )  # fmt: skip

    def declared(self, name: str) -> Any:
        return next(
            (value for entry in reversed(self.declarations) if (value := getattr(entry, name)) is not None), None
        )

    @property
    def kind(self) -> Any:
        if kind := self.declared("kind"):
            return kind
        if self.games:
            return "tournament" if any(game["kind"] == "tournament" for game in self.games) else "cash"
        rows = [row for stored, _, _ in self.claims for row in stored.claim.rows]
        return "cash" if rows and all(row.place is None and row.net is not None for row in rows) else "tournament"
