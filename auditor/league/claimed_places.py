"""Places, prizes and points as the site or the organiser states them, against those that the hands give."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.checks.findings import listed
from auditor.league.claims import StoredClaim
from auditor.league.model import PlayerResult, Result, ordinal
from auditor.league.people import Person
from auditor.league.record import Careers
from auditor.report import Quote
from parser.money import WHOLE, spell

Speaker = Literal["log", "summary", "results"]
_SPEAKERS = {"log": "The log's finishing line", "summary": "The site's summary", "results": "The results file"}


class Statement(NamedTuple):
    speaker: Speaker
    at: Quote
    person: Person
    place: int | None
    prize: int | None
    points: Decimal | None = None
    net: int | None = None


def finishing_lines(careers: Careers) -> Iterator[Statement]:
    for person, career in careers.items():
        lines = career.between(career.stays[-1], None, "finished", "won_tournament")
        if lines and (place := 1 if lines[-1].kind == "won_tournament" else lines[-1].place):
            prize = None if career.between(None, None, "ticket") else lines[-1].prize
            yield Statement("log", Quote(lines[-1].hand.file, lines[-1].line, ""), person, place, prize)


def check(result: Result, statements: Sequence[Statement]) -> None:
    players = {player.person: player for player in result.players}
    for said in statements:
        if player := players.get(said.person):
            if not _check_place(result, player, said) and result.kind == "tournament":
                # A wrong place brings its prize and points with it, so those are not reported as well.
                _check_prize(result, player, said)
                _check_points(result, player, said)
            _check_net(result, player, said)


def _check_place(result: Result, player: PlayerResult, said: Statement) -> bool:
    # The site knows nothing of rulings, so it is held to the place that the hands gave.
    by_site = said.speaker != "results"
    places = {p.person: p.unadjusted.get("place", p.place) if by_site else p.place for p in result.players}
    due = places[player.person]
    if not (due and said.place) or due <= said.place < due + list(places.values()).count(due):
        return False
    name, hand = player.person.name, player.deciding_hand
    if player.place_from == "ruling" and not by_site:
        why = "that is the organiser's ruling"
    elif hand is None:
        why = f"that is what the {player.place_from} says"
    elif due == 1:
        why = f"{name} won the last chips in {hand}"
    else:
        together = [p for p in result.players if p is not player and p.deciding_hand == hand and places[p.person] != 1]
        why = f"{name} went out in {hand}, and {due - 1} lasted longer"
        why += (
            f". {listed(p.person.name for p in together)} went out in the same hand, so the starting stacks decide"
            * bool(together)
        )
    message = f"{_SPEAKERS[said.speaker]} puts {name} {ordinal(said.place)}, but the place is {ordinal(due)}: {why}."
    result.add_finding("tournament.wrong-place", said.at, message, player.person, hand, due * WHOLE, said.place * WHOLE)
    return True


def _check_prize(result: Result, player: PlayerResult, said: Statement) -> None:
    own_terms = bool(result.terms.buy_in)
    due = player.prize if own_terms else player.unadjusted.get("prize", player.prize)
    if said.prize is None or due is None or said.prize == due or (own_terms and said.speaker != "results"):
        return
    name, money = player.person.name, result.currency
    payer = "the chop gives" if player.person in result.chop else "the payouts give" if own_terms else "the site paid"
    place = f"finished {ordinal(player.place)}" if player.place else "has no place"
    where = f" in {player.deciding_hand}" if player.deciding_hand else ""
    message = (
        f"{_SPEAKERS[said.speaker]} gives {name} {spell(said.prize, money)}, but {name} {place}{where}, "
        f"for which {payer} {spell(due, money)}."
    )
    result.add_finding("tournament.wrong-prize", said.at, message, player.person, player.deciding_hand, due, said.prize)


def _check_points(result: Result, player: PlayerResult, said: Statement) -> None:
    if said.points is not None and player.points is not None and said.points != player.points:
        place = f"{ordinal(player.place)} of {result.field_size}" if player.place else "this result"
        message = (
            f"The results file gives {player.person.name} {said.points} points, but {place} scores {player.points}."
        )
        amounts = (int(points * WHOLE) for points in (player.points, said.points))
        result.add_finding("tournament.wrong-points", said.at, message, player.person, player.deciding_hand, *amounts)


def _check_net(result: Result, player: PlayerResult, said: Statement) -> None:
    if result.kind == "cash" and said.net is not None and said.net not in (player.net, player.balance):
        message = (
            f"The results file gives {player.person.name} a net of {spell(said.net)}, "
            f"but the hands add up to {spell(player.net or 0)}."
        )
        hand = player.trace[-1].hand if player.trace else None
        result.add_finding("stacks.net-differs", said.at, message, player.person, hand, player.net, said.net)


def check_summary_shares(result: Result, stored: StoredClaim) -> None:
    """A summary gives each prize's share of the pool too, so it can be held to its own figures."""
    pool, by_name = stored.claim.prize_pool, {player.person.name: player for player in result.players}
    reported = {finding.line for finding in result.findings if finding.file == stored.file}
    for row in stored.claim.rows:
        if pool and row.prize and row.percent and row.line not in reported:
            due = int(pool * row.percent / 100)
            if abs(row.prize - due) > pool // 10_000 + 1:  # the share is rounded to a hundredth of a percent
                player, money = by_name.get(row.player), stored.claim.unit
                message = (
                    f"The summary gives {row.player} {spell(row.prize, money)}, "
                    f"but {row.percent}% of its pool of {spell(pool, money)} is {spell(due, money)}."
                )
                person, hand = (player.person, player.deciding_hand) if player else (None, None)
                result.add_finding("tournament.wrong-prize", stored.at(row), message, person, hand, due, row.prize)
