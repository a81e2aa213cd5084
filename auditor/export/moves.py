"""A hand's play for the formats that write each player's deal, with "??" for a card that is not to be given."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.export.outgoing import OutgoingHand
from auditor.replay.steps import BoardStep, DrawStep, RoundStep, WagerStep
from parser.events import Cards
from parser.structured.values import UNSEEN


class Deal(NamedTuple):
    player: str
    cards: Cards


class Discard(NamedTuple):
    player: str
    cards: Cards  # none for standing pat


Move = Deal | Discard | WagerStep | BoardStep | RoundStep


def moves(outgoing: OutgoingHand) -> Iterator[Move]:
    """From the first card on. Of the posts, only the bring-in comes after it."""
    replay, variant = outgoing.replay, outgoing.replay.played_as
    decks = {name: _cards_of(outgoing, name) for name in replay.players}
    live = list(replay.players)

    def deal(player: str, count: int) -> Deal:
        cards, decks[player] = decks[player][:count], decks[player][count:]
        return Deal(player, cards + (UNSEEN,) * (count - len(cards)))

    followed = {name for name, cards in decks.items() if cards}
    yield from (deal(name, variant.dealt_by[0]) for name in live)
    owed: list[Deal] = []  # everyone discards before anyone is served
    for step in replay.steps:
        player = step.event.player
        if isinstance(step, DrawStep):
            yield Discard(player, step.event.cards if player in followed else (UNSEEN,) * step.event.count)
            owed += [deal(player, step.event.count)] if step.event.count else []
        elif isinstance(step, BoardStep | RoundStep) or (isinstance(step, WagerStep) and _is_turn(step)):
            yield from owed
            owed = []
            yield step
            if step.event.kind == "fold" and player in live:
                live.remove(player)
            elif isinstance(step, RoundStep) and (count := variant.street(step.street).hole_cards):
                yield from (deal(name, count) for name in live)
    yield from owed


def _is_turn(step: WagerStep) -> bool:
    return step.options is not None or step.event.kind == "bring_in"


def _cards_of(outgoing: OutgoingHand, player: str) -> Cards:
    """All that the player was dealt, in order."""
    replay, variant = outgoing.replay, outgoing.replay.played_as
    lines = [step.event for step in replay.holdings if step.event.kind == "dealt" and step.event.player == player]
    private = tuple(card for line in lines for card in line.cards) if outgoing.private_cards else ()
    if variant.draws:
        draws = [step.event for step in replay.draws if step.event.player == player]
        is_followed = len(private) == variant.dealt + sum(draw.count for draw in draws)
        return private if is_followed and all(len(draw.cards) == draw.count for draw in draws) else ()
    shown = outgoing.settlement.shown.get(player, ())
    if not variant.face_up:
        return private[: variant.dealt] or shown
    up = replay.players[player].up
    down = [card for card in dict.fromkeys(private) if card not in up]
    if len(down) < variant.face_up[0]:  # the log lacks the first ones, unless they were shown
        down = [card for card in shown if card not in up]
    down += [card for card in shown if card not in (*up, *down)]
    piles = {True: iter(up), False: iter(down)}
    return tuple(next(piles[index in variant.face_up], UNSEEN) for index in range(variant.dealt))
