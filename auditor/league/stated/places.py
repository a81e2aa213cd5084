"""Places, prizes and points as the site or the organiser states them, against those that the hands give."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.checks.findings import Quote, listed
from auditor.league.games import StatedResult
from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.stays import Histories
from parser.money import CURRENCY_OF_SIGN, WHOLE, format_money, read_amount

Speaker = Literal["log", "summary", "results"]
_SPEAKERS = {"log": "The log's finishing line", "summary": "The site's summary", "results": "The results file"}
_SPIN_SEATS = 3  # a Spin & Go's pool is a multiple of the buy-in, drawn by lot
_ROUND_POOL = 25 * WHOLE  # a guarantee is a round sum, and the log does not mention it


class Statement(NamedTuple):
    speaker: Speaker
    at: Quote
    person: Person
    place: int | None
    prize: int | None
    points: Decimal | None = None
    net: int | None = None


def finishing_lines(histories: Histories) -> Iterator[Statement]:
    for person, history in histories.items():
        lines = history.between(history.stays[-1], None, "finished", "won_tournament")
        if lines and (place := 1 if lines[-1].kind == "won_tournament" else lines[-1].place):
            prize = None if history.between(None, None, "ticket") else lines[-1].prize
            yield Statement("log", Quote(lines[-1].hand.file, lines[-1].line, ""), person, place, prize)


def check(result: Result, statements: Sequence[Statement]) -> None:
    players = {player.person: player for player in result.players}
    lines_pay = any(said.prize for said in statements if said.speaker == "log")
    sharing = {by_site: Counter(_place(each, by_site) for each in result.players) for by_site in (False, True)}
    for said in statements:
        if said.speaker == "log" and not lines_pay:  # some logs name no prizes at all
            said = said._replace(prize=None)
        if player := players.get(said.person):
            if not _check_place(result, player, said, sharing) and result.kind == "tournament":
                # A wrong place brings its prize and points with it, so those are not reported as well.
                _check_prize(result, player, said)
                _check_points(result, player, said)
            _check_net(result, player, said)
    if not result.terms.buy_in and {said.speaker for said in statements if said.prize} == {"results"}:
        result.notes.append("The prizes are as the results file states them. Declare the buy-in to have them checked.")


def _place(player: PlayerResult, by_site: bool) -> int | None:
    """The site knows nothing of rulings, so it is held to the place that the hands gave."""
    return player.unadjusted.get("place", player.place) if by_site else player.place


def _check_place(
    result: Result, player: PlayerResult, said: Statement, sharing: dict[bool, Counter[int | None]]
) -> bool:
    by_site = said.speaker != "results"
    due = _place(player, by_site)
    if due is None and said.place:
        return _check_place_is_free(result, player, said, said.place)
    if not (due and said.place) or due <= said.place < due + sharing[by_site][due]:
        return False
    name, hand = player.person.name, player.deciding_hand
    if player.place_from == "ruling" and not by_site:
        why = "that is the organiser's ruling"
    elif hand is None or player.place_from in ("site", "organiser"):
        why = f"that is what the {player.place_from} says" + (f", and the deciding one was {hand}" if hand else "")
    elif due == 1:
        why = f"{name} won the last chips in {hand}"
    else:
        out = [p for p in result.players if p.deciding_hand == hand and _place(p, by_site) != 1]
        together = [p for p in out if p is not player]
        why = f"{name} went out in {hand}, and {due - 1} lasted longer"
        why += (
            f". {listed(p.person.name for p in together)} went out in the same hand, so the starting stacks decide"
            * bool(together)
        )
    message = f"{_SPEAKERS[said.speaker]} puts {name} {ordinal(said.place)}, but the place is {ordinal(due)}: {why}."
    result.add_finding("tournament.wrong-place", said.at, message, player.person, hand, due * WHOLE, said.place * WHOLE)
    return True


def _check_place_is_free(result: Result, player: PlayerResult, said: Statement, place: int) -> bool:
    holder = next((p for p in result.players if p.place == place and p.place_from == "hands"), None)
    if holder:
        message = (
            f"{_SPEAKERS[said.speaker]} puts {player.person.name} {ordinal(place)}, "
            f"but {holder.person.name} took that place in {holder.deciding_hand}."
        )
        hand = holder.deciding_hand
        result.add_finding("tournament.wrong-place", said.at, message, player.person, hand, None, place * WHOLE)
    return bool(holder)


def _check_prize(result: Result, player: PlayerResult, said: Statement) -> None:
    own_terms = bool(result.terms.buy_in)
    due = player.prize if own_terms else player.unadjusted.get("prize", player.prize)
    if said.prize is None or due is None or said.prize == due or (own_terms and said.speaker != "results"):
        return
    name, money = player.person.name, result.currency
    payer = "the chop gives" if player.person in result.chop else "the payouts give" if own_terms else "the site states"
    place = f"finished {ordinal(player.place)}" if player.place else "has no place"
    where = f" in {player.deciding_hand}" if player.deciding_hand else ""
    message = (
        f"{_SPEAKERS[said.speaker]} gives {name} {format_money(said.prize, money)}, but {name} {place}{where}, "
        f"for which {payer} {format_money(due, money)}."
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
            f"The results file gives {player.person.name} a net of {format_money(said.net)}, "
            f"but the hands add up to {format_money(player.net or 0)}."
        )
        hand = player.trace[-1].hand if player.trace else None
        result.add_finding("stacks.net-differs", said.at, message, player.person, hand, player.net, said.net)


def check_pool(result: Result, statements: Sequence[Statement], buy_in: str) -> None:
    """The finishing lines of a whole tournament pay out what its entries put in. `buy_in` is as the log writes it."""
    lines = [said for said in statements if said.speaker == "log"]
    paid = [said for said in lines if said.prize]
    bought_more = any(player.rebuys or player.add_ons or player.entries != 1 for player in result.players)
    if not paid or bought_more or not result.complete or sum(s.prize is not None for s in lines) < result.field_size:
        return
    written, _, money = buy_in.partition(" ")
    try:
        parts = [read_amount(part) for part in written.split("+")]
    except ValueError:  # a freeroll, or a buy-in in the site's points
        return
    pool, total = parts[0] * len(lines), sum(said.prize or 0 for said in paid)
    rounding = len(paid) * (1 if money or written[0] in CURRENCY_OF_SIGN else WHOLE)
    drawn = not sum(parts) or (len(lines) == _SPIN_SEATS and total % sum(parts) == 0)
    if drawn or abs(total - pool) < rounding or any(f.code == "tournament.wrong-prize" for f in result.findings):
        return
    first = min(paid, key=lambda said: said.place or 0)
    winner = result.player(first.person)
    guaranteed = total > pool and total % _ROUND_POOL == 0
    shares = listed(f"{said.person.name} {format_money(said.prize or 0, money)}" for said in paid)
    message = (
        f"The finishing lines pay {format_money(total, money)} in all ({shares}), but {len(lines)} entries of "
        f"{format_money(parts[0], money)} make a pool of {format_money(pool, money)}."
    ) + " That is right only if the pool was guaranteed." * guaranteed
    hand = winner.deciding_hand if winner else None
    result.add_finding("tournament.wrong-prize", first.at, message, None, hand, pool, total)
    if guaranteed:
        result.findings[-1] = replace(result.findings[-1], severity="warning")


def check_summary_shares(result: Result, stored: StatedResult) -> None:
    """A summary gives each prize's share of the pool too, so it can be held to its own figures."""
    pool, by_name = stored.claim.prize_pool, {player.person.name: player for player in result.players}
    reported = {finding.line for finding in result.findings if finding.file == stored.file}
    for row in stored.claim.rows:
        if pool and row.prize and row.percent and row.line not in reported:
            due = int(pool * row.percent / 100)
            if abs(row.prize - due) > pool // 10_000 + 1:  # the share is rounded to a hundredth of a percent
                player, money = by_name.get(row.player), stored.claim.unit
                message = (
                    f"The summary gives {row.player} {format_money(row.prize, money)}, "
                    f"but {row.percent}% of its pool of {format_money(pool, money)} is {format_money(due, money)}."
                )
                person, hand = (player.person, player.deciding_hand) if player else (None, None)
                result.add_finding("tournament.wrong-prize", stored.at(row), message, person, hand, due, row.prize)
