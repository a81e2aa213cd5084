"""A person's record in tournaments. What is unknown is left out of both sides of a figure, and counted."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from auditor.league.games import StatedResult
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result
from auditor.stats.counting import rate
from auditor.stats.filters import Filter, select
from auditor.store.database import Row
from parser.money import exact

Finish = tuple[Result, PlayerResult]


def finishes(league: League, person: Person, filter: Filter) -> list[Finish]:
    """Oldest first. Stakes and units are of hands, so they do not narrow these; a night with no log has no game."""
    where, values, _ = select(league, Filter(game=filter.game), person)
    played = set(league.database.column(f"SELECT DISTINCT game FROM hands WHERE {where}", **values))
    keys = set()
    for key in league.in_season(filter.season):
        dossier = league.games[key]
        stated = any(_may_name(league, person, stored, stored.accounts) for stored in dossier.stated)
        stated = stated and (filter.game is None or not dossier.logged_games)
        if dossier.kind == "tournament" and (stated or played.intersection(dossier.part_keys)):
            keys.add(key)
    results = league.results(keys, check=False) if keys else []
    return [(each, own) for each in results if (own := each.player(person))]


def _may_name(league: League, person: Person, stored: StatedResult, accounts: Mapping[str, str]) -> bool:
    """Spares working out a site's tournament of thousands for someone who is not in it."""
    names = set(league.people.known_as(person))
    return stored.claim.kind != "summary" or bool(accounts) or any(row.player in names for row in stored.claim.rows)


def _mean(total: Fraction | int, count: int) -> Decimal | None:
    return rate(total.numerator, total.denominator * count, 1)


def _shared_place(result: Result, place: int) -> Fraction:
    """Those tied over several places each take the mean of them."""
    return place + Fraction(sum(player.place == place for player in result.players) - 1, 2)


def _returns(currency: str, known: Sequence[PlayerResult]) -> Row:
    cost = sum(own.cost or 0 for own in known)
    net = sum(own.net or 0 for own in known)
    return {"currency": currency, "played": len(known), "cost": exact(cost), "net": exact(net), "roi": rate(net, cost)}


def record(played: Sequence[Finish]) -> Row:
    placed = [(result, own.place) for result, own in played if own.place]
    prizes = [own.prize for _, own in played if own.prize is not None]
    paid = sum(prize > 0 for prize in prizes)
    by_currency: dict[str, list[PlayerResult]] = {}
    for result, own in played:
        if own.net is not None and own.cost is not None:
            by_currency.setdefault(result.currency, []).append(own)
    return {
        "played": len(played),
        "entries": sum(own.entries or 1 for _, own in played),
        "wins": sum(place == 1 for _, place in placed),
        "in_the_money": rate(paid, len(prizes)),
        "paid": paid,
        "prizes_unknown": len(played) - len(prizes),
        "average_finish": _mean(sum(_shared_place(*each) for each in placed), len(placed)),
        "average_field": _mean(sum(result.field_size for result, _ in placed), len(placed)),
        "places_unknown": len(played) - len(placed),
        "knockouts": _mean(sum(own.knockouts for _, own in played), 1),
        "returns": [_returns(*each) for each in sorted(by_currency.items())],
        "returns_unknown": len(played) - sum(map(len, by_currency.values())),
    }
