"""The leaderboard of a season's cash games. Money is in hundredths."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.people import distinct_names
from auditor.league.results.model import Result
from auditor.league.season.winnings import Winnings, winnings_by_currency
from auditor.views.figures import gain
from auditor.views.wording import provisional_mark
from parser.money import exact

LEADERBOARD_HEADINGS = {"rank": "Rank", "player": "Player", "net": "Net", "games": "Games", "ahead": "Ended ahead"}


class CashGame(NamedTuple):
    game: str
    day: date | None
    title: str
    net: int
    provisional: bool


class LeaderboardRow(NamedTuple):
    currency: str
    rank: int
    player: str
    account: Account
    net: int
    games: int
    ahead: int  # the games that they won money in
    provisional: bool
    results: list[CashGame]

    def in_words(self) -> dict[str, object]:
        return self._asdict() | {"net": self._worded(self.net, self.provisional)}

    def results_in_words(self) -> list[dict[str, object]]:
        return [game._asdict() | {"net": self._worded(game.net, game.provisional)} for game in self.results]

    def _worded(self, net: int, provisional: bool) -> str:
        return gain(net, self.currency) + provisional_mark(provisional)

    def as_json(self) -> dict[str, object]:
        results = [game._asdict() | {"net": exact(game.net)} for game in self.results]
        return self._asdict() | {"currency": self.currency or None, "net": exact(self.net), "results": results}


class Leaderboard(NamedTuple):
    currency: str
    players: list[LeaderboardRow]

    @property
    def title(self) -> str:
        return f"Cash games, in {self.currency or 'money'}"


def leaderboards(results: Sequence[Result]) -> list[Leaderboard]:
    """One for each currency."""
    boards = []
    for currency, table in winnings_by_currency(results).items():
        names = distinct_names(each.person for each in table)
        boards.append(Leaderboard(currency, [_row(each, names[each.person], currency) for each in table]))
    return boards


def _row(winnings: Winnings, name: str, currency: str) -> LeaderboardRow:
    games = [
        CashGame(result.game, result.day, result.title, won, "money" in result.provisional_figures)
        for result, won in winnings.games
    ]
    return LeaderboardRow(
        currency=currency,
        rank=winnings.rank,
        player=name,
        account=winnings.person.key,
        net=winnings.net,
        games=len(games),
        ahead=sum(game.net > 0 for game in games),
        provisional=any(game.provisional for game in games),
        results=games,
    )
