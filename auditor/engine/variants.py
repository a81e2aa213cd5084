"""The games that the engine can judge. Each is one record, which the engine, the replay and the checks all read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from auditor.engine.ranking import (
    RANKS,
    SHORT_DECK,
    USUAL_ORDER,
    Ranking,
    ace_to_five,
    badugi,
    deuce_to_seven,
    eight_or_better,
    high_hand,
    omaha_low,
)
from auditor.engine.seating import Opener, left_of_blinds, left_of_button
from auditor.engine.up_cards import highest_board, highest_card, lowest_board, lowest_card

Half = Literal["", "high", "low"]  # of a pot; empty for the whole of it


class Street(NamedTuple):
    """Some cards, and the round of betting that follows them."""

    name: str  # for community cards, also the kind of the event that deals them
    hole_cards: int = 0
    board_cards: int = 0
    opener: Opener = left_of_button
    big_bets: bool = False  # whether a fixed limit is doubled
    up_cards: int = 0  # how many of its hole cards, the last ones, are dealt face up
    draw: bool = False  # whether the players may change cards before the betting
    open_pair: bool = False  # whether a house may let a pair among a player's up-cards double a fixed limit


@dataclass(frozen=True, eq=False)
class Variant:
    title: str
    streets: tuple[Street, ...]  # elsewhere, a street is its index here
    rankings: Mapping[Half, Ranking]  # a pot is split between those under which some hand qualifies
    has_blinds: bool = True  # if not, there is no button either
    has_bring_in: bool = False  # owed by the player whom the first street's opener names
    has_button_blind: bool = False  # which is then the only one, unless the table plays with the usual two
    deck: str = RANKS  # its ranks, lowest first
    order_of_hands: tuple[str, ...] = ()  # strongest first, where it is not the usual one
    discards: int = 0
    uses_exactly_two: bool = False  # of the hole cards

    @cached_property
    def dealt(self) -> int:
        return sum(street.hole_cards for street in self.streets)

    @cached_property
    def shown(self) -> int:
        """How many hole cards a player has at showdown."""
        return self.dealt - self.discards

    @cached_property
    def dealt_by(self) -> tuple[int, ...]:
        """By street, how many hole cards a player has once it is dealt."""
        return tuple(accumulate(street.hole_cards for street in self.streets))

    @cached_property
    def face_up(self) -> tuple[int, ...]:
        """Which of a player's cards, counted from 0 in the order dealt, everyone sees."""
        ends = zip(self.streets, self.dealt_by, strict=True)
        return tuple(index for street, end in ends for index in range(end - street.up_cards, end))

    @cached_property
    def up_by(self) -> tuple[int, ...]:
        """By street, how many face-up cards a player has once it is dealt."""
        return tuple(accumulate(street.up_cards for street in self.streets))

    @cached_property
    def has_usual_highs(self) -> bool:
        """Whether it has high hands that rank as hold'em's do, from the same deck."""
        return "high" in self.rankings and self.deck == RANKS and not self.order_of_hands

    @cached_property
    def hands_change(self) -> bool:
        """Whether players get cards of their own after the first deal."""
        return any(street.hole_cards or street.draw for street in self.streets[1:])

    @cached_property
    def with_community_card(self) -> "Variant":
        """A stud game whose deck has run short, so that all share the last card."""
        river = self.streets[-1]._replace(name="river", hole_cards=0, board_cards=1)
        return replace(self, streets=(*self.streets[:-1], river))

    @cached_property
    def with_trips_over_straights(self) -> "Variant":
        return replace(self, order_of_hands=_swapped(self.order_of_hands, "straight", "three of a kind"))

    @cached_property
    def draws(self) -> int:
        return sum(street.draw for street in self.streets)

    @cached_property
    def last_street(self) -> int:
        return len(self.streets) - 1

    @cached_property
    def board_streets(self) -> dict[str, int]:
        """The streets that deal community cards, by name."""
        return {street.name: index for index, street in enumerate(self.streets) if street.board_cards}

    @cached_property
    def board_before(self) -> tuple[int, ...]:
        """By street, how many community cards are out before it is dealt. One more entry gives the full board."""
        return tuple(accumulate((street.board_cards for street in self.streets), initial=0))

    @cached_property
    def full_board(self) -> int:
        return self.board_before[-1]

    @cached_property
    def smallest_board(self) -> int:
        """The fewest community cards with which a hand can be named."""
        return next((size for size in self.board_before if size), 0)

    @property
    def splits_low(self) -> bool:
        return "low" in self.rankings

    def street(self, index: int) -> Street:
        """A faulty log may play more rounds than the game has. Those are played like the last."""
        return self.streets[index if index < self.last_street else -1]


def _flop_streets(hole_cards: int) -> tuple[Street, ...]:
    return (
        Street("preflop", hole_cards=hole_cards, opener=left_of_blinds),
        Street("flop", board_cards=3),
        Street("turn", board_cards=1, big_bets=True),
        Street("river", board_cards=1, big_bets=True),
    )


def _stud_streets(bring_in: Opener, opener: Opener, *, open_pair: bool = False) -> tuple[Street, ...]:
    return (
        Street("third street", hole_cards=3, up_cards=1, opener=bring_in),
        Street("fourth street", hole_cards=1, up_cards=1, opener=opener, open_pair=open_pair),
        Street("fifth street", hole_cards=1, up_cards=1, opener=opener, big_bets=True),
        Street("sixth street", hole_cards=1, up_cards=1, opener=opener, big_bets=True),
        Street("seventh street", hole_cards=1, opener=opener, big_bets=True),
    )


def _draw_streets(hole_cards: int, *draws: str) -> tuple[Street, ...]:
    """A fixed limit doubles for the second half of the rounds."""
    later = (Street(name, draw=True, big_bets=index >= len(draws) // 2) for index, name in enumerate(draws))
    return (Street("predraw", hole_cards=hole_cards, opener=left_of_blinds), *later)


def _swapped(order: tuple[str, ...], one: str, other: str) -> tuple[str, ...]:
    return tuple({one: other, other: one}.get(name, name) for name in order)


def _high_low(game: Variant, low: Ranking = omaha_low) -> Variant:
    return replace(game, title=f"{game.title} 8-or-better", rankings={"high": high_hand, "low": low})


PREFLOP, FLOP, TURN, RIVER = range(4)  # the streets of a flop game

HOLDEM = Variant("hold'em", _flop_streets(2), rankings={"high": high_hand})
OMAHA = replace(HOLDEM, title="Omaha", streets=_flop_streets(4), uses_exactly_two=True)
OMAHA_5 = replace(OMAHA, title="five-card Omaha", streets=_flop_streets(5))
OMAHA_6 = replace(OMAHA, title="six-card Omaha", streets=_flop_streets(6))
STUD = Variant(
    "seven-card stud",
    _stud_streets(lowest_card, highest_board, open_pair=True),
    rankings={"high": high_hand},
    has_blinds=False,
    has_bring_in=True,
)
_THREE_DRAWS = ("first draw", "second draw", "third draw")

VARIANTS = {
    "holdem": HOLDEM,
    "pineapple": replace(HOLDEM, title="Pineapple", streets=_flop_streets(3), discards=1),
    "omaha": OMAHA,
    "omaha-hilo": _high_low(OMAHA),
    "omaha5": OMAHA_5,
    "omaha5-hilo": _high_low(OMAHA_5),
    "omaha6": OMAHA_6,
    "omaha6-hilo": _high_low(OMAHA_6),
    "stud": STUD,
    "stud-hilo": _high_low(replace(STUD, streets=_stud_streets(lowest_card, highest_board)), eight_or_better),
    "razz": replace(STUD, title="razz", streets=_stud_streets(highest_card, lowest_board), rankings={"": ace_to_five}),
    "draw5": Variant("five-card draw", _draw_streets(5, "draw"), rankings={"high": high_hand}),
    "27-single": Variant("2-7 single draw", _draw_streets(5, "draw"), rankings={"": deuce_to_seven}),
    "27-triple": Variant("2-7 triple draw", _draw_streets(5, *_THREE_DRAWS), rankings={"": deuce_to_seven}),
    "badugi": Variant("badugi", _draw_streets(4, *_THREE_DRAWS), rankings={"": badugi}),
    "short-deck": replace(
        HOLDEM,
        title="short deck",
        has_button_blind=True,
        deck=SHORT_DECK,
        order_of_hands=_swapped(USUAL_ORDER, "full house", "flush"),
    ),
}
