"""The cards of a draw game: each hand follows from its draws, and no card comes back until the deck has run out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from auditor.checks.card_words import card_name, cards_text
from auditor.checks.findings import Finding
from auditor.engine.ranking import SUITS
from auditor.replay.playing import Replay
from auditor.replay.steps import DrawStep, HoldingStep, WagerStep
from parser.events import Action, Cards, Draw, Holding, Outcome

_Line = Action | Draw | Holding | Outcome


class _Sighting(NamedTuple):
    """A line about one player's cards. It may name none."""

    event: _Line
    street: int

    @property
    def cards(self) -> Cards:
        event = self.event
        if isinstance(event, Draw):
            return event.cards + event.kept
        return event.earlier + event.cards if isinstance(event, Holding) else event.cards


@dataclass
class _Hand:
    unseen: int  # how many of its cards no line has given since they were dealt
    known: dict[str, int] = field(default_factory=dict)  # with the line that first names each
    owed: int = 0  # cards yet to be received
    thrown: Cards = ()  # in the last draw


def _sightings(replay: Replay) -> list[_Sighting]:
    """In playing order. What is told of a folded hand afterwards stands at the fold, since its cards may be reused."""
    lines = [
        _Sighting(step.event, step.street)
        for step in replay.steps
        if isinstance(step, DrawStep | HoldingStep | WagerStep) and isinstance(step.event, _Line)
    ]
    lines += [_Sighting(outcome, replay.betting.street) for outcome in replay.outcomes]
    folds = {line.event.player: index for index, line in enumerate(lines) if line.event.kind == "fold"}
    places = [min(index, folds.get(line.event.player, index) - 0.5) for index, line in enumerate(lines)]
    return [line for _, line in sorted(zip(places, lines, strict=True), key=lambda each: each[0])]


def faults(replay: Replay, holes: dict[str, dict[str, int]]) -> Iterator[Finding]:
    """Follows each hand, and leaves in `holes` those that are known in full at the end."""
    size = replay.played_as.dealt
    hands: dict[str, _Hand] = defaultdict(lambda: _Hand(size, owed=size))
    for sighting in _sightings(replay):
        event, cards = sighting.event, sighting.cards
        player, hand = event.player, hands[event.player]
        if len(set(cards)) < len(cards):
            message = f"{player} holds {' '.join(cards)}: one card twice."
            yield Finding.of("cards.duplicate", event.line, message, player, cards=cards)
        elif wrong := _miscounted(sighting, hand, size):
            yield Finding.of("cards.wrong-count", event.line, f"{player} {wrong}.", player, cards=())
        elif changed := _changed(sighting, hand):
            yield changed
        _follow(sighting, hand, size)
    holes.update((player, hand.known) for player, hand in hands.items() if not hand.unseen)


def _miscounted(sighting: _Sighting, hand: _Hand, size: int) -> str:
    event, held = sighting.event, len(sighting.cards)
    if isinstance(event, Draw):
        if event.count > size:
            return f"changed {event.count} cards, from a hand of {size}"
        if event.cards and len(event.cards) != event.count:
            return f"is said to change {event.count} of the cards, but threw {len(event.cards)}"
    elif isinstance(event, Holding) and event.kind == "dealt" and held:
        restates_hand = not event.earlier and held == size
        if sighting.street and len(event.cards) != hand.owed and not restates_hand:
            return f"was due {hand.owed} of the cards drawn, but received {len(event.cards)}"
        if held != size and (event.earlier or not sighting.street):
            return f"holds {held} cards, where a player has {size}"
    return f"holds {held} cards, where a player has {size}" if held > size else ""


def _changed(sighting: _Sighting, hand: _Hand) -> Finding | None:
    event, player = sighting.event, sighting.event.player
    new = [card for card in sighting.cards if card not in hand.known]
    if back := [card for card in new if card in hand.thrown]:
        message = f"{player} holds {cards_text(back)} here, after throwing it in the same draw."
        return Finding.of("cards.hand-changed", event.line, message, player, cards=back)
    if len(new) <= hand.unseen:
        return None
    held, cards = cards_text(hand.known), [*hand.known, *sighting.cards]
    if isinstance(event, Draw) and event.cards:
        message = f"{player} threw {cards_text(new)}, but held {held}."
    else:
        since = f", and has drawn only {hand.unseen} since" if hand.unseen else ""
        message = f"{player} holds {cards_text(sighting.cards)} here, but held {held}{since}."
    return Finding.of("cards.hand-changed", event.line, message, player, cards=cards)


def _follow(sighting: _Sighting, hand: _Hand, size: int) -> None:
    event, cards = sighting.event, sighting.cards
    hand.unseen = max(hand.unseen - len(set(cards) - hand.known.keys()), 0)
    if len(cards) == size:
        hand.known, hand.unseen = {}, 0
    hand.known = dict.fromkeys(cards, event.line) | hand.known
    if isinstance(event, Draw):
        hand.known = {card: line for card, line in hand.known.items() if card not in event.cards}
        hand.unseen, hand.owed, hand.thrown = min(hand.unseen + event.count, size), event.count, event.cards
    elif event.kind == "dealt" and cards:
        hand.owed = 0


def duplicates(replay: Replay) -> Iterator[Finding]:
    """A card passes to another hand, or returns to one, only if it was given up and then shuffled back."""
    sightings = _sightings(replay)
    late_draws = _from_a_new_deck(replay, sightings)
    seen: dict[str, list[int]] = defaultdict(list)
    for index, sighting in enumerate(sightings):
        for card in sighting.cards:
            seen[card].append(index)
    for card, indexes in seen.items():
        for first, second in pairwise(indexes):
            was, now = sightings[first].event, sightings[second].event
            if was.player == now.player and not (isinstance(was, Draw) and card in was.cards):
                continue
            given_up = next((s for s in sightings[first:second] if _may_give_up(s.event, was.player, card)), None)
            draws = [sightings[index] for index in late_draws if index < second]
            if given_up and any(draw.event.player == now.player and draw.street >= given_up.street for draw in draws):
                continue
            why = "The deck had not run out, so it could not come back" if given_up else "A deck has one of each card"
            message = f"The {card_name(card)} in {now.player}'s hand was in {was.player}'s on line {was.line}. {why}."
            yield Finding.of("cards.duplicate", now.line, message, cards=[card])


def _may_give_up(event: _Line, player: str, card: str) -> bool:
    if event.player != player:
        return False
    if isinstance(event, Draw):
        return card in event.cards or event.count > len(event.cards)
    return event.kind == "fold"


def _from_a_new_deck(replay: Replay, sightings: list[_Sighting]) -> list[int]:
    """The draws that may have needed a reshuffle. A dealer burns a card before each draw, and never deals the last."""
    variant = replay.played_as
    left = len(variant.deck) * len(SUITS) - variant.dealt * len(replay.players)
    late = []
    for index, (event, street) in enumerate(sightings):
        if isinstance(event, Draw) and event.count:
            left -= event.count
            if left <= street:
                late.append(index)
    return late
