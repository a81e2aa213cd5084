"""Two copies of one hand: what may differ between them, and what may not."""

from dataclasses import asdict
from itertools import zip_longest

from parser.events import Action, Board, Event, Holding, Outcome, Payment, Post, RoomEvent, Seat
from parser.hands import Hand

# Each player's copy has their own cards, their own rabbit hunts, and only the chat that they saw.
_PERSONAL = frozenset({"dealt", "rabbit", "aside", "away", "left", "unknown"})


def first_difference(one: Hand, other: Hand) -> tuple[Event, Event] | None:
    """The first lines on which they disagree. A copy that stops early, or is damaged, is only known to be less."""
    whole = all(hand.end is not None for hand in (one, other))
    if any(event.kind == "unknown" for hand in (one, other) for event in hand.events[: hand.end]):
        return None
    if not all(any(event.kind == "header" for event in hand.events) for hand in (one, other)):
        return None
    if (one.raw.format or one.raw.site) != (other.raw.format or other.raw.site):
        return _difference_across_formats(one, other, whole=whole)
    play, room, dealt = _parts(one)
    other_play, other_room, other_dealt = _parts(other)
    pairs = zip_longest(play, other_play) if whole else zip(play, other_play, strict=False)
    same_player = [(dealt[player], other_dealt[player]) for player in dealt if player in other_dealt]
    for first, second in (*pairs, *zip(room, other_room, strict=False), *same_player):
        if first is None or second is None or _claim(first, second) != _claim(second, first):
            return first or play[-1], second or other_play[-1]
    return None


def _parts(hand: Hand) -> tuple[list[Event], list[Event], dict[str, Event]]:
    start = next(index for index, event in enumerate(hand.events) if event.kind == "header")
    events = hand.events[start : None if hand.end else -1]  # the last line of a cut-off hand may be half a line
    ended = (hand.end or len(hand.events)) - start
    shared = [(index, event) for index, event in enumerate(events) if event.kind not in _PERSONAL]
    return (
        [event for index, event in shared if index < ended and type(event) is not RoomEvent],
        [event for index, event in shared if index >= ended or type(event) is RoomEvent],
        {event.player: event for event in reversed(events) if event.kind == "dealt" and event.player},
    )


def _claim(event: Event, other: Event) -> dict[str, object]:
    claim = {name: value for name, value in asdict(event).items() if name not in ("line", "time", "club")}
    if isinstance(event, Outcome) and isinstance(other, Outcome) and not (event.cards and other.cards):
        claim |= {"cards": (), "mucked": False}  # only those at the table are told what was mucked
    if isinstance(event, Holding | Outcome):
        claim["cards"] = sorted(claim["cards"])
    return claim


def _difference_across_formats(one: Hand, other: Hand, *, whole: bool) -> tuple[Event, Event] | None:
    """Two formats word and order a hand differently, so only its seats, chips and cards are compared."""
    facts, other_facts = _facts(one), _facts(other)
    for subject in facts | other_facts:
        first, second = facts.get(subject), other_facts.get(subject)
        if first and second:
            if first[0] != second[0]:
                return first[1], second[1]
        elif whole and subject[0] not in ("held", "bounty_paid"):  # these may follow the last line of a copy
            return first[1] if first else one.events[-1], second[1] if second else other.events[-1]
    return None


def _facts(hand: Hand) -> dict[tuple[object, ...], tuple[object, Event]]:
    """What the hand says on each subject, and where."""
    facts: dict[tuple[object, ...], tuple[object, Event]] = {}
    paid: dict[tuple[object, ...], int] = {}
    turn = 0
    for event in hand.events[: None if hand.end else -1]:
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
            facts[kind, event.run] = event.cards, event
        elif isinstance(event, Holding) and player and len(event.cards) > 1:
            facts["held", player] = sorted(event.cards), event
        elif isinstance(event, Payment) and kind != "bounty_collected" and hand.end:
            paid[kind, player] = paid.get((kind, player), 0) + event.amount
            facts[kind, player] = paid[kind, player], event
    return facts
