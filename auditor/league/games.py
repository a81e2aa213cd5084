"""A league game: its logged games, the results stated for it, and its entries in the journal."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from auditor.checks.findings import Quote
from auditor.league.journal import Declaration, Kind, Posted, Ruling
from auditor.league.settings import Season
from auditor.league.terms import NO_TERMS, Terms
from auditor.rules.loading import STANDARD, site_rules, stored_rules
from auditor.rules.model import Rules
from auditor.store.database import Row
from parser.results.model import Claim, ClaimRow

# How the key of a game with no log starts.
SUMMARY_KEYS = {"pokerstars": "ps-t", "ggpoker": "gg-t", "clubgg": "gg-t", "winamax": "wmx-t"}
LIVE_KEY = "live-"
LEDGER_KEY = "ledger-"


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


def summary_key(site: str, tournament: str) -> str:
    """Two sites may use one number. A converter's or an open format's tournament is taken for PokerStars'."""
    return SUMMARY_KEYS.get(site, SUMMARY_KEYS["pokerstars"]) + tournament


def game_label(day: date | None, title: str) -> str:
    return f"{day} {title}" if day else title


@dataclass
class LeagueGame:
    """Most are one logged game. The organiser can declare several to be one, and a stated result needs no log."""

    key: str
    part_keys: list[str]  # the keys that its parts would have as games of their own, the first being `key`
    default_title: str
    started_at: datetime | None  # UTC
    logged_games: list[Row] = field(default_factory=list)
    stated: list[StatedResult] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    postings: list[Posted] = field(default_factory=list)
    day: date | None = None  # its night
    season: Season | None = None  # of that night

    def declared(self, name: str) -> Any:
        """The latest value that the organiser gave this field of a `Declaration`, or None."""
        values = (getattr(entry, name) for entry in reversed(self.declarations))
        return next((value for value in values if value is not None), None)

    def states(self, term: str) -> bool:
        """Whether its season or the organiser has set this field of `Terms`, if only to its default."""
        said = [self.season, *(entry.terms for entry in self.declarations)]
        return any(terms and term in terms.model_fields_set for terms in said)

    @property
    def rules(self) -> Rules:
        """Those that it was audited under, or the standard ones if it has no log."""
        return stored_rules(self.logged_games[0]["rules"]) if self.logged_games else site_rules(STANDARD)

    @property
    def logged_keys(self) -> list[str]:
        return [logged["game"] for logged in self.logged_games]

    @property
    def lone_ledger(self) -> StatedResult | None:
        """The ledger that stands for a game with no log."""
        ledgers = (stated for stated in self.stated if stated.claim.kind == "ledger")
        return None if self.logged_games else next(ledgers, None)

    @property
    def title(self) -> str:
        return self.declared("title") or self.default_title

    @property
    def label(self) -> str:
        return game_label(self.day, self.title)

    @property
    def kind(self) -> Kind:
        declared: Kind | None = self.declared("kind")
        if declared:
            return declared
        if self.logged_games:
            return "tournament" if any(logged["kind"] == "tournament" for logged in self.logged_games) else "cash"
        if self.lone_ledger:
            return "cash"
        rows = [row for stated in self.stated for row in stated.claim.rows]
        return "cash" if rows and all(row.place is None and row.net is not None for row in rows) else "tournament"

    @property
    def terms(self) -> Terms:
        """The season's, with whatever was declared in their place."""
        terms = self.season.terms() if self.season else NO_TERMS
        for entry in self.declarations:
            terms = terms.updated(entry.terms)
        return terms
