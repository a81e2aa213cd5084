"""A player's place, prize, points and net as the site or the organiser states them, against the calculated ones."""

from collections import Counter
from collections.abc import Sequence

from auditor.checks.findings import listed
from auditor.league.results.evidence import Statement
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.notes import Note, NoteKind
from parser.money import format_money, hundredths

_SPEAKERS = {"log": "The log's finishing line", "summary": "The site's summary", "results": "The results file"}


def check_statements(result: Result, statements: Sequence[Statement]) -> None:
    players = {player.person: player for player in result.players}
    ties = {speaker: Counter(_place_due(player, speaker) for player in result.players) for speaker in _SPEAKERS}
    for said in statements:
        player = players.get(said.person)
        if player is None:
            continue
        is_misplaced = _check_place(result, player, said, ties[said.speaker])
        if result.kind == "cash":
            _check_net(result, player, said)
        elif not is_misplaced:  # a wrong place brings its prize and points with it, so those are not reported as well
            _check_prize(result, player, said)
            _check_points(result, player, said)
    if not result.terms.buy_in and {said.speaker for said in statements if said.prize} == {"results"}:
        result.notes.append(Note(NoteKind.PRIZES_UNCHECKED))


def _place_due(player: PlayerResult, speaker: str) -> int | None:
    """The site knows nothing of rulings, so it is held to the place that the hands gave."""
    return player.place if speaker == "results" else player.unadjusted.get("place", player.place)


def _check_place(result: Result, player: PlayerResult, said: Statement, ties: Counter[int | None]) -> bool:
    """Returns whether the stated place is wrong."""
    if not said.place:
        return False
    due = _place_due(player, said.speaker)
    if due is None:
        holder = next((p for p in result.players if p.place == said.place and p.place_from == "hands"), None)
        if holder is None:
            return False
        hand = holder.deciding_hand
        truth = f"{holder.person.name} took that place in {hand}"
    elif due <= said.place < due + ties[due]:
        return False
    else:
        hand = player.deciding_hand
        truth = f"the place is {ordinal(due)}: {_reason_for_place(result, player, due, said.speaker)}"
    message = f"{_SPEAKERS[said.speaker]} puts {player.person.name} {ordinal(said.place)}, but {truth}."
    expected, actual = due and hundredths(due), hundredths(said.place)
    result.add_finding("tournament.wrong-place", said.at, message, said.person, hand, expected=expected, actual=actual)
    return True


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


def _check_prize(result: Result, player: PlayerResult, said: Statement) -> None:
    if not result.terms.buy_in:
        due, payer = player.unadjusted.get("prize", player.prize), "the site states"
    elif said.speaker == "results":
        due, payer = player.prize, "the payouts give"
    else:  # the site knows nothing of the league's own terms
        return
    if said.prize is None or due is None or said.prize == due:
        return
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
    result.add_finding("tournament.wrong-prize", said.at, message, said.person, hand, expected=due, actual=said.prize)


def _check_points(result: Result, player: PlayerResult, said: Statement) -> None:
    if said.points is None or player.points is None or said.points == player.points:
        return
    finish = f"{ordinal(player.place)} of {result.field_size}" if player.place else "this result"
    message = f"The results file gives {player.person.name} {said.points} points, but {finish} scores {player.points}."
    due, stated = hundredths(player.points), hundredths(said.points)
    hand = player.deciding_hand
    result.add_finding("tournament.wrong-points", said.at, message, said.person, hand, expected=due, actual=stated)


def _check_net(result: Result, player: PlayerResult, said: Statement) -> None:
    if said.net is None or said.net in (player.net, player.balance):
        return
    message = (
        f"The results file gives {player.person.name} a net of {format_money(said.net)}, "
        f"but the hands add up to {format_money(player.net or 0)}."
    )
    hand = player.last_traced_hand
    result.add_finding("stacks.net-differs", said.at, message, said.person, hand, expected=player.net, actual=said.net)
