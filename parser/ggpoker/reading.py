"""Reads GGPoker's dialect of PokerStars' layout, which ClubGG writes too."""

import re
from collections.abc import Iterator
from datetime import UTC

from parser.events import Action, Board, Outcome, Post
from parser.hands import Hand, RawHand
from parser.pokerstars.layout import AFTER_NUMBER, time_in, tournament_in
from parser.pokerstars.reading import LayoutReader

_FAST_FOLD = "RC"
_CLUB_SERIES = ("ring_", "tour_")
_BOARD_CARDS = 5
_RUN_BY_ITSELF = re.compile(r"^(FIRST|SECOND|THIRD) *\n(Board .*)", re.MULTILINE)


class Reader(LayoutReader):
    # Only a very long number may lack its letters, since other apps' names end in "Poker" too.
    header = re.compile(r"Poker Hand #((?:[A-Z]{2}|ring_|tour_|(?=[0-9]{19}))[0-9]{1,20})" + AFTER_NUMBER)

    def split(self, text: str) -> Iterator[RawHand]:
        """A summary may name a run on the line above its board. A blank line keeps the later lines' numbers."""
        return super().split(_RUN_BY_ITSELF.sub(r"\n\1 \2", text))

    def label(self, header: re.Match[str], text: str, line: int) -> RawHand:
        number, rest, table = header.groups("")
        if number.startswith(_FAST_FOLD):  # each hand has a table of its own, so the pool of players stands for one
            table = " ".join(["Rush & Cash", *rest.partition(" - ")[0].split()])
        return RawHand(
            site="clubgg" if number.startswith(_CLUB_SERIES) else "ggpoker",
            key=f"gg-{number}",
            number=number,
            time=time_in(rest, UTC),  # the log names no time zone, so its times are kept as they are written
            text=text,
            line=line,
            table=table,
            tournament=tournament_in(rest),
        )

    def describe(self, hand: Hand) -> None:
        super().describe(hand)
        if "SECOND Board" in hand.raw.text:
            _complete_boards(hand)
        if hand.level.isdecimal():
            _follow_the_posts(hand)
        _restate_raise_over_short_blind(hand)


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


def _restate_raise_over_short_blind(hand: Hand) -> None:
    """The site counts the first raise from a whole big blind, where PokerStars counts from what was really posted."""
    big_blind = hand.big_blind or 0
    highest = max((post.to or post.amount for post in hand.posts if post.kind != "ante"), default=0)
    if highest >= big_blind:
        return
    first = next((event for event in hand.events if type(event) is Action and event.kind in ("call", "raise")), None)
    if first and first.by is not None and first.to == first.by + big_blind:
        first.by += big_blind - highest
