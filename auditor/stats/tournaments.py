"""How people have done in tournaments. What is unknown is left out of both sides of a figure, and counted."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result
from auditor.stats.attendance import games_of
from auditor.stats.counting import percentage, quotient
from auditor.stats.filters import Filter


class Returns(NamedTuple):
    currency: str
    played: int
    cost: int
    net: int

    @property
    def roi(self) -> Decimal | None:
        return percentage(self.net, self.cost)


@dataclass(frozen=True)
class Tournaments:
    played: int
    entries: int
    wins: int
    paid: int
    prizes_unknown: int
    average_finish: Decimal | None
    average_field: Decimal | None
    places_unknown: int
    knockouts: Decimal
    returns: list[Returns]
    returns_unknown: int

    @property
    def in_the_money(self) -> Decimal | None:
        return percentage(self.paid, self.played - self.prizes_unknown)


def tournaments_of(league: League, people: Collection[Person], filter: Filter) -> dict[Account, Tournaments]:
    """By each person's key."""
    keys = {
        person: {key for key in own if league.games[key].kind == "tournament"}
        for person, own in games_of(league, people, filter).items()
    }
    wanted = {key for own in keys.values() for key in own}
    played = defaultdict(list)
    for result in league.results(wanted, check=False):
        for own in result.players:
            if result.game in keys.get(own.person, ()):
                played[own.person].append((result, own))
    return {person.key: _summarise(played[person]) for person in people}


def _summarise(played: Sequence[tuple[Result, PlayerResult]]) -> Tournaments:
    placed = [(result, own.place) for result, own in played if own.place]
    places = sum((_shared_place(result, place) for result, place in placed), Fraction(0))
    prizes = [own.prize for _, own in played if own.prize is not None]
    knockouts = sum((own.knockouts for _, own in played), Fraction(0))
    returns = _returns(played)
    return Tournaments(
        played=len(played),
        entries=sum(own.entries or 1 for _, own in played),
        wins=sum(place == 1 for _, place in placed),
        paid=sum(prize > 0 for prize in prizes),
        prizes_unknown=len(played) - len(prizes),
        average_finish=quotient(places.numerator, places.denominator * len(placed)),
        average_field=quotient(sum(result.field_size for result, _ in placed), len(placed)),
        places_unknown=len(played) - len(placed),
        knockouts=round(Decimal(knockouts.numerator) / knockouts.denominator, 2),
        returns=returns,
        returns_unknown=len(played) - sum(each.played for each in returns),
    )


def _shared_place(result: Result, place: int) -> Fraction:
    """Those tied over several places each take the mean of them."""
    return place + Fraction(sum(player.place == place for player in result.players) - 1, 2)


def _returns(played: Sequence[tuple[Result, PlayerResult]]) -> list[Returns]:
    known = defaultdict(list)
    for result, own in played:
        if own.cost is not None and own.net is not None:
            known[result.currency].append((own.cost, own.net))
    return [
        Returns(currency, len(amounts), sum(cost for cost, _ in amounts), sum(net for _, net in amounts))
        for currency, amounts in sorted(known.items())
    ]
