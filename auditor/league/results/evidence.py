"""What one game's result is calculated from: the players' histories, and what logs and files state about them."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.checks.findings import Quote
from auditor.league.account import LIVE, Account
from auditor.league.games import LeagueGame, StatedResult
from auditor.league.people import People, Person
from auditor.league.results.debts import PotShare
from auditor.league.results.stays import Histories
from parser.money import CURRENCY_OF_SIGN, read_amount
from parser.results.model import ClaimRow

PLAY_MONEY = "play money"
Speaker = Literal["log", "summary", "results"]


class Statement(NamedTuple):
    """What one line says of how one player finished."""

    speaker: Speaker
    at: Quote
    person: Person
    place: int | None
    prize: int | None
    points: Decimal | None = None
    net: int | None = None


class BuyIn(NamedTuple):
    parts: tuple[int, ...]  # the pool's share first, then any bounty and fee
    currency: str


class Evidence:
    def __init__(
        self, game: LeagueGame, histories: Histories, people: People, raked_pots: Mapping[tuple[str, Person], PotShare]
    ) -> None:
        self.game = game
        self.histories = histories
        self.people = people
        self.raked_pots = raked_pots  # of the hands that were ruled on
        summaries = [stated for stated in game.stated if stated.claim.kind == "summary"]
        self.summary = max(reversed(summaries), key=lambda stated: stated.claim.finished, default=None)
        self.statements = [*self._finishing_lines(), *self._stated_rows()]

    def last_entries(self, stated: StatedResult) -> dict[Person, ClaimRow]:
        """Each player's row in a summary or sheet. One who entered again goes by their last entry."""
        site = self.game.logged_games[0]["site"] if self.game.logged_games else stated.claim.site
        return {
            self._player(stated.accounts.get(row.player) or Account.of(site, row.player)): row
            for row in sorted(stated.claim.rows, key=lambda row: row.entry)
        }

    def stated_entrants(self) -> dict[Person, int]:
        """How many times each bought in, by the organiser's latest word."""
        declarations = self.game.declarations
        return {self._player(account): count for entry in declarations for account, count in entry.entrants.items()}

    def stated_places(self) -> dict[Person, int]:
        declarations = self.game.declarations
        latest = {self._player(account): place for entry in declarations for account, place in entry.places.items()}
        return {person: place for person, place in latest.items() if place}

    def _player(self, account: str) -> Person:
        """Someone known only by name is the player of that name in a log that has come since."""
        person = self.people[account]
        if person in self.histories or person.key.site != LIVE:
            return person
        namesakes = self.people.called(person.name, self.histories)
        return namesakes[0] if len(namesakes) == 1 else person

    def logged_buy_in(self) -> BuyIn | None:
        """From a header's "$10+$1 USD". None if there is none, or it is in the site's points."""
        header = self.game.logged_games[0]["buy_in"] if self.game.logged_games else ""
        written, _, code = header.partition(" ")
        if not written:
            return None
        if written == "Freeroll":
            return BuyIn((0,), "")
        try:
            parts = tuple(map(read_amount, written.split("+")))
        except ValueError:
            return None
        return BuyIn(parts, code or CURRENCY_OF_SIGN.get(written[0], PLAY_MONEY))

    def _finishing_lines(self) -> list[Statement]:
        statements = []
        entries = self.last_entries(self.summary) if self.summary else {}
        for person, history in self.histories.items():
            lines = history.between(history.stays[-1], None, "finished", "won_tournament")
            entry = entries[person].entry if person in entries else 1
            entered_again = entry > 1 and bool(lines) and lines[-1].place != entries[person].place
            if not lines or entered_again:  # the line may be that of an earlier entry
                continue
            last = lines[-1]
            place = 1 if last.kind == "won_tournament" else last.place
            prize = None if history.between(None, None, "ticket") else last.prize
            if place:
                statements.append(Statement("log", last.at, person, place, prize))
        if any(said.prize for said in statements):
            return statements
        return [said._replace(prize=None) for said in statements]  # some logs name no prizes at all

    def _stated_rows(self) -> Iterator[Statement]:
        for stated in self.game.stated:
            speaker = stated.claim.kind
            if speaker != "ledger":
                for person, row in self.last_entries(stated).items():
                    yield Statement(speaker, stated.at(row), person, row.place, row.prize, row.points, row.net)
