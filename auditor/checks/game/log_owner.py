"""Whoever saved a log is known by the cards that they show, and is then held to the cards that they were dealt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.checks.card_words import cards_text
from auditor.checks.findings import Finding, catalogue
from auditor.checks.game.played import PlayedHand
from auditor.checks.hand.own_cards import OwnCards
from parser.events import Holding

_SHOWS_THAT_TELL = 2  # a single one may itself be the line that is wrong


class _Clue(NamedTuple):
    """What one hand says to a player's being the owner."""

    hand: PlayedHand
    own: OwnCards
    player: str
    show: Holding | None  # None if no line tells either way
    fits: bool


def check(hands: Sequence[PlayedHand]) -> Iterator[Finding]:
    """Each download has an owner of its own, so each is read by itself."""
    clues: dict[tuple[str, int, str], list[_Clue]] = defaultdict(list)
    for hand in hands:
        if hand.own_cards and not any(catalogue()[code].cards_in_doubt for code in hand.violations):
            for who, seat in hand.dealt.items():
                clues[hand.source, hand.raw.section, who].append(_clue(hand, hand.own_cards, seat.player))
    for of_player in clues.values():
        yield from _as_owner(of_player)


def _clue(hand: PlayedHand, own: OwnCards, player: str) -> _Clue:
    for show in own.shows:
        is_own_hand = not set(show.cards).isdisjoint(own.dealt.cards)
        if is_own_hand or show.player == player:
            return _Clue(hand, own, player, show, fits=is_own_hand and show.player == player)
    return _Clue(hand, own, player, None, fits=False)


def _as_owner(clues: list[_Clue]) -> Iterator[Finding]:
    fitting = [index for index, clue in enumerate(clues) if clue.fits]
    if len(fitting) < _SHOWS_THAT_TELL:
        return
    # Two players' copies may have been pasted together: an end that is often at odds is taken for another's.
    first, last = fitting[0], fitting[-1] + 1
    start = 0 if _count_at_odds(clues[:first]) < _SHOWS_THAT_TELL else first
    stop = len(clues) if _count_at_odds(clues[last:]) < _SHOWS_THAT_TELL else last
    theirs = clues[start:stop]
    if _count_at_odds(theirs) >= len(fitting):
        return
    for hand, own, player, show, fits in theirs:
        known = f"This is {player}'s log: in {len(fitting)} other hands they show the cards that it deals to its owner."
        if show and not fits:
            yield _other_cards(hand, own.dealt, show, player, known)
        elif not show and not hand.violations and (unpaid := own.unpaid.get(player)):
            yield replace(unpaid, message=f"{known} {unpaid.message}", hand_key=hand.raw.key, source=hand.source)


def _count_at_odds(clues: list[_Clue]) -> int:
    return sum(1 for clue in clues if clue.show and not clue.fits)


def _other_cards(hand: PlayedHand, dealt: Holding, show: Holding, owner: str, known: str) -> Finding:
    message = (
        f"{known} {owner} was dealt {cards_text(dealt.cards)} on line {dealt.line}, "
        f"but {show.player} shows {cards_text(show.cards)} here."
    )
    finding = hand.finding("cards.hand-changed", show.line, message, show.player)
    return replace(finding, cards=(*dealt.cards, *show.cards))
