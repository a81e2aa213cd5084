"""A season's money as the page reads it."""

from typing import NamedTuple

from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Payment, Result
from auditor.league.season.balances import Balances, earlier_seasons, is_for_money, season_balances
from auditor.league.season.game_lists import ListLine, game_lists
from auditor.views.money_doubts import Doubt, season_doubts
from auditor.views.season import BalanceSheet, balance_sheet
from dashboard.money.wording import sentence
from dashboard.session import query


class Purse(NamedTuple):
    """One currency of one season."""

    balances: Balances
    sheet: BalanceSheet
    names: dict[Person, str]  # that tell namesakes apart

    @property
    def key(self) -> str:
        return f"{self.balances.season.name}-{self.balances.currency}"

    def named(self, person: Person) -> Person:
        return person._replace(name=self.names.get(person, person.name))

    def sentence(self, payment: Payment, verb: str = "paid") -> str:
        return sentence(payment, self.balances.currency, self.names, verb)


class SeasonMoney(NamedTuple):
    purses: list[Purse]
    doubts: list[Doubt]
    games: list[Result]  # those played for money, latest first
    lists: dict[str, list[ListLine]]


@query
def season_names(league: League) -> list[str]:
    """The present one first."""
    seasons = league.settings.seasons
    return list(dict.fromkeys(each.name for each in (league.season(), *reversed(seasons)))) if seasons else []


@query
def season_money(league: League, name: str) -> SeasonMoney:
    season = league.season(name)
    results = league.season_results(season)
    found = season_balances(league, season, results)
    return SeasonMoney(
        purses=[_purse(league, each) for each in found],
        doubts=season_doubts(league, results),
        games=list(filter(is_for_money, reversed(results))),
        lists={game: lines for each in found for game, lines in game_lists(each, results).items()},
    )


@query
def earlier_dues(league: League, name: str) -> list[Purse]:
    seasons = earlier_seasons(league, league.season(name))
    found = (each for season in seasons for each in season_balances(league, season))
    return [_purse(league, each) for each in found if each.to_settle]


def _purse(league: League, balances: Balances) -> Purse:
    return Purse(balances, balance_sheet(league, balances), dict(distinct_names(balances.lines)))
