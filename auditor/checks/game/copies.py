"""Two copies of one hand: what may differ between them, and what may not."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import NamedTuple

from parser.events import Action, Board, Event, Holding, Outcome, Payment, Post, RoomEvent, Seat, Unknown
from parser.hands import Hand

# Each player's copy has their own cards, their own rabbit hunts, and only the chat that they saw.
_PERSONAL = frozenset({"dealt", "rabbit", "aside", "away", "left"})


class _Line(NamedTuple):
    event: Event | None  # None stands after the last
    after_junk: bool  # a line that is not understood comes just before, and may be all that is left of several
    in_hand: bool


def first_difference(one: Hand, other: Hand) -> tuple[Event, Event] | None:
    """The first lines on which they disagree. A copy that stops early, or is damaged, is only known to be less."""
    if not all("header" in hand.kinds for hand in (one, other)):
        return None
    if (one.raw.format or one.raw.site) != (other.raw.format or other.raw.site):
        return _difference_across_formats(one, other)
    for room in (False, True):
        ours, theirs = list(_lines(one, room=room)), list(_lines(other, room=room))
        if difference := _first_mismatch(ours, theirs):
            first, second = difference
            if first.event and second.event:
                return first.event, second.event
            stops, last, goes_on = (other, second, first) if first.event else (one, first, second)
            if stops.end and goes_on.in_hand and not (room or last.after_junk):
                return first.event or one.events[-1], second.event or other.events[-1]
    dealt, other_dealt = _own_cards(one), _own_cards(other)
    same_player = ((dealt[player], other_dealt[player]) for player in dealt if player in other_dealt)
    return next((pair for pair in same_player if not _agree(*pair)), None)


def _events(hand: Hand) -> list[Event]:
    return hand.events[: None if hand.end else -1]  # the last line of a cut-off hand may be half a line


def _own_cards(hand: Hand) -> dict[str, Event]:
    return {event.player: event for event in reversed(_events(hand)) if event.kind == "dealt" and event.player}


def _lines(hand: Hand, *, room: bool) -> Iterator[_Line]:
    """From the header on: the lines of the room, or else those of the play."""
    started = after_junk = False
    for index, event in enumerate(_events(hand)):
        started = started or event.kind == "header"
        if type(event) is Unknown:
            after_junk = started
        elif started and event.kind not in _PERSONAL and (type(event) is RoomEvent) == room:
            yield _Line(event, after_junk, in_hand=hand.end is None or index < hand.end)
            after_junk = False
    yield _Line(None, after_junk, in_hand=False)


def _first_mismatch(ours: Sequence[_Line], theirs: Sequence[_Line]) -> tuple[_Line, _Line] | None:
    """Junk excuses the lines that are missing in its place, and nothing else."""
    here = there = 0
    while ours[here].event or theirs[there].event:
        first, second = ours[here], theirs[there]
        if _agree(first.event, second.event):
            here, there = here + 1, there + 1
        elif first.after_junk and (lost := _lines_until(first, theirs[there:])):
            there += lost
        elif second.after_junk and (lost := _lines_until(second, ours[here:])):
            here += lost
        else:
            return first, second
    return None


def _lines_until(wanted: _Line, lines: Sequence[_Line]) -> int:
    return next((index for index, line in enumerate(lines) if _agree(wanted.event, line.event)), 0)


def _agree(one: Event | None, other: Event | None) -> bool:
    return one is not None and other is not None and _claim(one, other) == _claim(other, one)


def _claim(event: Event, other: Event) -> dict[str, object]:
    claim = {
        each.name: getattr(event, each.name) for each in fields(event) if each.name not in ("line", "time", "club")
    }
    if isinstance(event, Outcome) and isinstance(other, Outcome) and not (event.cards and other.cards):
        claim |= {"cards": (), "mucked": False}  # only those at the table are told what was mucked
    if isinstance(event, Holding | Outcome | Board):
        claim["cards"] = sorted(claim["cards"])
    return claim


def _difference_across_formats(one: Hand, other: Hand) -> tuple[Event, Event] | None:
    """Two formats word and order a hand differently, so only its seats, chips and cards are compared."""
    damaged, other_damaged = (any(type(event) is Unknown for event in hand.events[: hand.end]) for hand in (one, other))
    facts, other_facts = _facts(one), _facts(other)
    for subject in facts | other_facts:
        first, second = facts.get(subject), other_facts.get(subject)
        if first and second:
            # Junk may be a lost turn or payment, which puts the later ones out.
            if first[0] != second[0] and (subject[0] in ("seat", "held") or not (damaged or other_damaged)):
                return first[1], second[1]
        elif one.end and other.end and subject[0] not in ("held", "bounty_paid"):  # these may follow a copy's last line
            lacks_it_by_damage = other_damaged if first else damaged
            if not (damaged or other_damaged) or (subject[0] == "collect" and not lacks_it_by_damage):
                return first[1] if first else one.events[-1], second[1] if second else other.events[-1]
    return None


def _facts(hand: Hand) -> dict[tuple[object, ...], tuple[object, Event]]:
    """What the hand says on each subject, and where."""
    facts: dict[tuple[object, ...], tuple[object, Event]] = {}
    paid: dict[tuple[object, ...], int] = {}
    turn = 0
    for event in _events(hand):
        kind, player = event.kind, event.player
        if isinstance(event, Seat):
            if any(type(each) in (Post, Action, Payment) and each.player == player for each in hand.events):
                facts["seat", event.position] = (player, event.stack), event  # a log may list those who wait, too
        elif isinstance(event, Post):
            facts[kind, player] = event.to or event.amount, event
        elif isinstance(event, Action):
            turn += 1
            facts["turn", turn] = (player, kind == "fold", event.to or event.amount), event
        elif isinstance(event, Board) and kind != "rabbit":
            facts[kind, event.run] = sorted(event.cards), event
        elif isinstance(event, Holding) and player and len(event.cards) > 1:
            facts["held", player] = sorted(event.cards), event
        elif isinstance(event, Payment) and kind != "bounty_collected" and hand.end:
            paid[kind, player] = paid.get((kind, player), 0) + event.amount
            facts[kind, player] = paid[kind, player], event
    return facts
