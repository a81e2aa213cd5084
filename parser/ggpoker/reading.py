"""Reads one GGPoker hand."""

from parser.events import Board, Outcome, Post
from parser.hands import Hand, RawHand
from parser.pokerstars import reading as pokerstars

DIALECT = pokerstars.Dialect("ggpoker")
_BOARD_CARDS = 5


def read(raw: RawHand) -> Hand:
    hand = pokerstars.read(raw, DIALECT)
    if "SECOND Board" in raw.text:
        _complete_boards(hand)
    if hand.level.isdecimal():
        _follow_the_posts(hand)
    return hand


def _complete_boards(hand: Hand) -> None:
    """The summary lists a later board without the cards that it shares with the first.

    It also names the hands on that board as if those cards were not there, so only the first name is a claim.
    """
    first: tuple[str, ...] = ()
    shared = False
    for event in hand.events:
        if type(event) is Board and event.kind == "summary_board":
            first = first or event.cards
            if event.run > 1 and len(event.cards) < _BOARD_CARDS:
                event.cards = first[: _BOARD_CARDS - len(event.cards)] + event.cards
                shared = True
        elif type(event) is Outcome and shared:
            event.described = event.described[:1]


def _follow_the_posts(hand: Hand) -> None:
    """A level's last hand may be headed with the next level. Then both blinds are posted lower, and not just one."""
    posts = {event.kind: event for event in hand.events if type(event) is Post}
    small, big = posts.get("small_blind"), posts.get("big_blind")
    if not (small and big and hand.small_blind and hand.big_blind) or len(hand.level) > 4 or int(hand.level) < 2:
        return
    if small.amount < hand.small_blind and big.amount < hand.big_blind and not (small.all_in and big.all_in):
        hand.small_blind = big.amount // 2 if small.all_in else small.amount
        hand.big_blind = small.amount * 2 if big.all_in else big.amount
        hand.level = str(int(hand.level) - 1)
