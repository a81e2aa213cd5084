"""A season's running balances. Each currency's add up to zero, the fund's included."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from auditor.league.journal import Paid, Unpaid
from auditor.league.league import League
from auditor.league.people import People, Person
from auditor.league.results.model import FUND, Payment, Result
from auditor.league.results.payments import apportion, find_banker
from auditor.league.results.posting import party, restored
from auditor.league.results.transfers import amount_due, less, netted, payments, settles
from auditor.league.season.standings import rank
from auditor.league.settings import Season


class Line(NamedTuple):
    day: date | None
    what: str
    amount: int  # positive when they are owed it


class Recorded(NamedTuple):
    entry: Paid
    payment: Payment
    game: str  # the key of the game that it settles, if it is tied to one
    undone_by: Unpaid | None


@dataclass
class Balances:
    """What everyone is owed in one currency, line by line."""

    season: Season
    currency: str
    last_night: date  # played in this currency
    lines: dict[Person, list[Line]] = field(default_factory=lambda: defaultdict(list))
    fund: int = 0  # kept from the buy-ins so far
    provisional: set[Person] = field(default_factory=set)  # whose balances hang on an open question
    recorded: list[Recorded] = field(default_factory=list)
    unpaid: dict[str, list[Payment]] = field(default_factory=dict)  # what is left of each game's own list
    unmatched: list[Payment] = field(default_factory=list)  # what was paid beside those lists
    to_settle: list[Payment] = field(default_factory=list)

    @property
    def balances(self) -> dict[Person, int]:
        return {person: sum(line.amount for line in lines) for person, lines in self.lines.items()}

    @property
    def in_force(self) -> list[Recorded]:
        return [each for each in self.recorded if not each.undone_by]

    def just_paid(self, payer: Person, payee: Person) -> Paid | None:
        """The last payment between the two, if it went this way and no night has been played since."""
        for entry, payment, *_ in reversed(self.in_force):
            if {payment.payer, payment.payee} == {payer, payee}:
                return entry if payment.payer == payer and entry.day == self.last_night else None
        return None


def is_for_money(result: Result) -> bool:
    """Whether the players settle it among themselves. A site pays out its own prizes."""
    return bool(result.terms.buy_in if result.kind == "tournament" else result.terms.chip_value)


def season_balances(league: League, season: Season, results: Sequence[Result] | None = None) -> list[Balances]:
    """One for each currency."""
    if results is None:
        results = league.season_results(season)
    found: dict[str, Balances] = {}

    def in_currency(currency: str) -> Balances:
        return found.setdefault(currency, Balances(season, currency, season.starts))

    for result in results:
        if result.payments is not None and is_for_money(result):
            _add_game(in_currency(result.currency), result)
    if season.fund_percent and date.today() > season.ends:
        for own in found.values():
            _award_fund(own, results, season)
    for each in _recorded_in(league, season):
        in_currency(each.entry.currency).recorded.append(each)
    for own in found.values():
        _add_payments(own)
        own.to_settle = _to_settle(own, league.people)
        for line in own.to_settle:  # a banker need not have played
            own.lines.setdefault(line.payer, [])
            own.lines.setdefault(line.payee, [])
    return list(found.values())


def earlier_seasons(league: League, season: Season) -> list[Season]:
    """Oldest first."""
    earlier = (each for each in league.settings.seasons if each.starts < season.starts)
    return sorted(earlier, key=lambda each: each.starts)


def season_of_game(league: League, key: str) -> Season | None:
    return next((season for season in league.settings.seasons if key in league.in_season(season.name)), None)


def _recorded_in(league: League, season: Season) -> Iterator[Recorded]:
    """A payment goes with its game, or else its season's name, or else the season nearest to its day."""
    seasons = league.settings.seasons
    named = {each.name: each for each in seasons}
    season_of = {key: each for each in seasons for key in league.in_season(each.name)}
    holder = {part: key for key, game in league.games.items() for part in game.part_keys}
    undone = {entry.payment: entry for entry in league.journal.of(Unpaid)}
    for entry in league.journal.of(Paid):
        game = holder.get(league.game_of(entry.game), "") if entry.game else ""
        if (season_of.get(game) or named.get(entry.season) or _nearest(seasons, entry.day)) == season:
            payment = Payment(party(entry.payer, league.people), party(entry.payee, league.people), entry.amount)
            yield Recorded(entry, payment, game, undone.get(entry.number))


def _nearest(seasons: Sequence[Season], day: date) -> Season:
    """The one that has the day, or else the last before it, or else the first."""
    by_start = sorted(seasons, key=lambda season: season.starts)
    return next((season for season in reversed(by_start) if season.starts <= day), by_start[0])


def _add_game(balances: Balances, result: Result) -> None:
    for player in result.players:
        balances.lines[player.person].append(Line(result.day, result.title, player.balance or 0))
    if result.fund:
        balances.fund += result.fund
        balances.lines[FUND].append(Line(result.day, result.title, result.fund))
    if "money" in result.provisional_figures:
        balances.provisional.update(player.person for player in result.players)
    balances.unpaid[result.game] = result.payments or []
    balances.last_night = max(balances.last_night, result.day or date.min)


def _add_payments(balances: Balances) -> None:
    """One that is tied to no game is set against the oldest lines between the same two people."""
    loose = []
    for entry, payment, game, _ in balances.in_force:
        payer, payee, amount = payment
        day = entry.made_at and entry.made_at.date()
        balances.lines[payer].append(Line(day, f"paid {payee.name}", amount))
        balances.lines[payee].append(Line(day, f"was paid by {payer.name}", -amount))
        if game in balances.unpaid:
            balances.unpaid[game] = less(balances.unpaid[game], [payment])
        else:
            loose.append(payment)
    for payer, payee, amount in netted(loose):
        for game, lines in balances.unpaid.items():
            if part := min(amount, amount_due(lines, payer, payee)):
                balances.unpaid[game] = less(lines, [Payment(payer, payee, part)])
                amount -= part
        if amount:
            balances.unmatched.append(Payment(payer, payee, amount))


def _to_settle(balances: Balances, people: People) -> list[Payment]:
    """A list that people have begun to pay stands for as long as it settles everything. A new one follows the
    games' own lists, unless there is a shorter."""
    owed = balances.balances
    if banker := find_banker(balances.season.banker, owed, people):
        return payments(owed, banker)
    begun = _begun_list(balances.recorded, people)
    if settles(begun, owed):
        return begun
    fewest = netted(payments(owed))
    by_game = less((line for lines in balances.unpaid.values() for line in lines), balances.unmatched)
    return by_game if len(by_game) <= len(fewest) and settles(by_game, owed) else fewest


def _begun_list(recorded: Sequence[Recorded], people: People) -> list[Payment]:
    """What the last payment from the list left of it, with the lines that have been undone since."""
    listed = [each for each in recorded if each.entry.left is not None]
    if not listed:
        return []
    last = listed[-1].entry
    undone = [each.payment for each in listed if each.undone_by and each.undone_by.number > last.number]
    return netted([*restored(last.left or (), people), *undone])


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
