"""A season's running balances. Each currency's add up to zero, the fund's included."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from auditor.league.journal import Paid
from auditor.league.people import People, Person
from auditor.league.results.model import FUND, Payment, Result
from auditor.league.results.payments import apportion, payments
from auditor.league.season.standings import rank
from auditor.league.settings import Season


class Line(NamedTuple):
    day: date | None
    what: str
    amount: int  # positive when they are owed it


@dataclass
class Balances:
    """What everyone is owed in one currency, line by line."""

    currency: str
    lines: dict[Person, list[Line]] = field(default_factory=lambda: defaultdict(list))
    fund: int = 0  # kept from the buy-ins so far

    @property
    def balances(self) -> dict[Person, int]:
        return {person: sum(line.amount for line in lines) for person, lines in self.lines.items()}

    @property
    def to_settle(self) -> list[Payment]:
        return payments(self.balances)


def is_for_money(result: Result) -> bool:
    """Whether the players settle it among themselves. A site pays out its own prizes."""
    return bool(result.terms.buy_in if result.kind == "tournament" else result.terms.chip_value)


def balances_by_currency(
    results: Sequence[Result], paid: Sequence[Paid], season: Season, people: People, today: date
) -> list[Balances]:
    found: dict[str, Balances] = {}

    def in_currency(currency: str) -> Balances:
        return found.setdefault(currency, Balances(currency))

    for result in results:
        if result.payments is not None and is_for_money(result):
            own = in_currency(result.currency)
            for player in result.players:
                own.lines[player.person].append(Line(result.day, result.title, player.balance or 0))
            if result.fund:
                own.fund += result.fund
                own.lines[FUND].append(Line(result.day, result.title, result.fund))
    if season.fund_percent and today > season.ends:
        for own in found.values():
            _award_fund(own, results, season)
    for entry in paid:
        payer, payee = (FUND if key == FUND.key else people[key] for key in (entry.payer, entry.payee))
        day = entry.made_at and entry.made_at.date()
        lines = in_currency(entry.currency).lines
        lines[payer].append(Line(day, f"paid {payee.name}", entry.amount))
        lines[payee].append(Line(day, f"was paid by {payer.name}", -entry.amount))
    return list(found.values())


def _award_fund(balances: Balances, results: Sequence[Result], season: Season) -> None:
    """Players who share a rank share the prizes of the ranks that they cover."""
    table = rank(results, season)
    tied = Counter(each.rank for each in table)
    weights = [
        Fraction(sum(season.fund_percent[each.rank - 1 : each.rank - 1 + tied[each.rank]])) / tied[each.rank]
        for each in table
    ]
    for each, prize in zip(table, apportion(balances.fund, weights) if table else (), strict=True):
        if prize:
            balances.lines[each.person].append(Line(season.ends, "prize from the season fund", prize))
            balances.lines[FUND].append(Line(season.ends, f"prize to {each.person.name}", -prize))
