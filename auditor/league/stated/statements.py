"""A player's place, prize, points and net as the site or the organiser states them, against the calculated ones.

A summary or a sheet may cover play that the logs lack. A difference which that could explain is left unchecked.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from auditor.checks.findings import listed
from auditor.league.people import Person
from auditor.league.results.evidence import Evidence, Statement
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.notes import Note, NoteKind, some_of
from auditor.league.results.stays import HandRef
from parser.money import format_money, hundredths

_SPEAKERS = {"log": "The log's finishing line", "summary": "The site's summary", "results": "The results file"}

_STOPS_EARLY = "the log stops before the game did, and there may have been more entries or rebuys"
_FIELD_UNKNOWN = "the logs do not show everyone who played"


class _Difference(NamedTuple):
    code: str
    message: str
    hand: HandRef | None
    expected: int | None
    actual: int | None
    doubt: str  # a reading under which the statement is true, if there is one


def check_statements(result: Result, evidence: Evidence) -> None:
    doubted = []
    for said, difference in _differences(result, evidence):
        code, message, hand, expected, actual, doubt = difference
        if doubt:
            doubted.append((said, difference))
        else:
            result.add_finding(code, said.at, message, said.person, hand, expected=expected, actual=actual)
    if doubted:
        (said, first), *rest = doubted
        message = f"{first.message} That could not be checked, as {first.doubt}."
        if others := list(dict.fromkeys(each.person.name for each, _ in rest if each.person != said.person)):
            message += f" The same goes for {some_of(others)}."
        code = "stacks.net-unchecked" if result.kind == "cash" else "tournament.result-unchecked"
        result.add_finding(code, said.at, message, said.person, first.hand)
    if not result.terms.buy_in and {said.speaker for said in evidence.statements if said.prize} == {"results"}:
        result.notes.append(Note(NoteKind.PRIZES_UNCHECKED))


def _differences(result: Result, evidence: Evidence) -> Iterator[tuple[Statement, _Difference]]:
    players = {player.person: player for player in result.players}
    ties = {speaker: Counter(_place_due(player, speaker) for player in result.players) for speaker in _SPEAKERS}
    may_move = _places_that_may_move(result, evidence)
    has_disqualified = any(player.disqualified for player in result.players)
    for said in evidence.statements:
        player = players.get(said.person)
        if player is None or (has_disqualified and _is_as_played(player, said)):
            continue
        misplaced = _check_place(result, player, said, ties[said.speaker], may_move)
        found = [misplaced]
        if result.kind == "cash":
            found.append(_check_net(result, player, said, evidence))
        elif not misplaced:  # a wrong place brings its prize and points with it, so those are not reported as well
            found += [_check_prize(result, player, said, evidence), _check_points(result, player, said)]
        yield from ((said, difference) for difference in found if difference)


def _is_as_played(player: PlayerResult, said: Statement) -> bool:
    """A table written before a disqualification is not made wrong by it."""
    return all(
        getattr(said, name) in (None, player.unadjusted.get(name, getattr(player, name)))
        for name in ("place", "prize", "points", "net")
    )


def _places_that_may_move(result: Result, evidence: Evidence) -> set[Person]:
    """After a log that stops early, a late entry moves everyone who is out, and a rebuy or re-entry its buyer."""
    if result.played_out:
        return set()
    logged = set(evidence.histories)
    if any(said.person not in logged for said in evidence.statements):
        return logged
    return logged - {said.person for said in evidence.statements if said.speaker == "log"}


def _place_due(player: PlayerResult, speaker: str) -> int | None:
    """The site knows nothing of rulings, so it is held to the place that the hands gave."""
    return player.place if speaker == "results" else player.unadjusted.get("place", player.place)


def _check_place(
    result: Result, player: PlayerResult, said: Statement, ties: Counter[int | None], may_move: set[Person]
) -> _Difference | None:
    if not said.place:
        return None
    due = _place_due(player, said.speaker)
    if due is None:
        holder = next((p for p in result.players if p.place == said.place and p.place_from == "hands"), None)
        if holder is None:
            return None
        is_open = holder.person in may_move
        hand = holder.deciding_hand
        truth = f"{holder.person.name} took that place in {hand}"
    elif due <= said.place < due + ties[due]:
        return None
    else:
        # Whoever buys back in passes those who went out after them.
        others = (each.person for each in result.players if each.place_from == "hands" and (each.place or 0) > due)
        is_open = player.place_from == "hands" and not may_move.isdisjoint([player.person, *others])
        hand = player.deciding_hand
        truth = f"the place is {ordinal(due)}: {_reason_for_place(result, player, due, said.speaker)}"
    message = f"{_SPEAKERS[said.speaker]} puts {player.person.name} {ordinal(said.place)}, but {truth}."
    expected, actual = due and hundredths(due), hundredths(said.place)
    doubt = _STOPS_EARLY if is_open and said.speaker != "log" else ""
    return _Difference("tournament.wrong-place", message, hand, expected, actual, doubt)


def _reason_for_place(result: Result, player: PlayerResult, place: int, speaker: str) -> str:
    name, hand = player.person.name, player.deciding_hand
    if player.place_from == "ruling" and speaker == "results":
        return "that is the organiser's ruling"
    if hand is None:
        return f"that is what the {player.place_from} says"
    if player.place_from in ("site", "organiser"):
        return f"that is what the {player.place_from} says, and the deciding one was {hand}"
    if place == 1:
        return f"{name} won the last chips in {hand}"
    reason = f"{name} went out in {hand}, and {place - 1} lasted longer"
    out_together = [
        other.person.name
        for other in result.players
        if other is not player and other.deciding_hand == hand and _place_due(other, speaker) != 1
    ]
    if out_together:
        reason += f". {listed(out_together)} went out in the same hand, so the starting stacks decide"
    return reason


def _check_prize(result: Result, player: PlayerResult, said: Statement, evidence: Evidence) -> _Difference | None:
    if not result.terms.buy_in:
        due, payer = player.unadjusted.get("prize", player.prize), "the site states"
    elif said.speaker == "results":
        due, payer = player.prize, "the payouts give"
    else:  # the site knows nothing of the league's own terms
        return None
    if said.prize is None or due is None or said.prize == due:
        return None
    if player.person in result.chop:
        payer = "the chop gives"
    name, hand = player.person.name, player.deciding_hand
    finish = f"finished {ordinal(player.place)}" if player.place else "has no place"
    if hand:
        finish += f" in {hand}"
    message = (
        f"{_SPEAKERS[said.speaker]} gives {name} {format_money(said.prize, result.currency)}, but {name} {finish}, "
        f"for which {payer} {format_money(due, result.currency)}."
    )
    stated_pool = sum(each.prize or 0 for each in evidence.statements if each.speaker == said.speaker)
    has_grown = bool(result.terms.buy_in) and stated_pool > sum(each.prize or 0 for each in result.players)
    doubt = _STOPS_EARLY if has_grown and not result.played_out else ""
    return _Difference("tournament.wrong-prize", message, hand, due, said.prize, doubt)


def _check_points(result: Result, player: PlayerResult, said: Statement) -> _Difference | None:
    if said.points is None or player.points is None or said.points == player.points:
        return None
    finish = f"{ordinal(player.place)} of {result.field_size}" if player.place else "this result"
    message = f"The results file gives {player.person.name} {said.points} points, but {finish} scores {player.points}."
    due, stated = hundredths(player.points), hundredths(said.points)
    doubt = "" if result.played_out else _STOPS_EARLY
    if result.audited and not result.whole_field:
        doubt = _FIELD_UNKNOWN
    return _Difference("tournament.wrong-points", message, player.deciding_hand, due, stated, doubt)


def _net_agrees(player: PlayerResult, said: Statement) -> bool:
    return said.net in (None, player.net, player.balance, (player.net or 0) + player.unlogged)


def _doubt_of_nets(result: Result, evidence: Evidence) -> str:
    """Unseen hands can change any net. After a whole log, though, what one player gains another must lose."""
    if not result.whole_field or any(stay.gaps for each in evidence.histories.values() for stay in each.stays):
        return "hands are missing from the log"
    if result.added_in_doubt or any(player.unlogged for player in result.players):
        return "stacks changed otherwise than the hands paid"
    opens = any(booking.cause == "opening" for each in evidence.histories.values() for booking in each.bookings)
    if result.played_out and not opens:
        return ""
    stated = {said.person: said for said in evidence.statements if said.net is not None}
    differing = sum(
        not _net_agrees(player, stated[player.person]) for player in result.players if player.person in stated
    )
    total = sum(said.net or 0 for said in stated.values())
    adds_up = total == 0 or (total < 0 < result.rake and differing > 1)
    if adds_up or any(player.person not in stated for player in result.players):
        return "the file may cover hands from before or after the log"
    return ""


def _check_net(result: Result, player: PlayerResult, said: Statement, evidence: Evidence) -> _Difference | None:
    if _net_agrees(player, said):
        return None
    message = (
        f"The results file gives {player.person.name} a net of {format_money(said.net)}, "
        f"but the hands add up to {format_money(player.net or 0)}."
    )
    doubt = _doubt_of_nets(result, evidence)
    return _Difference("stacks.net-differs", message, player.last_traced_hand, player.net, said.net, doubt)
