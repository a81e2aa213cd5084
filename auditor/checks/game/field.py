"""What a game's logs show of its field: whether they hold its start, the starting stack, and who is left."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property

from auditor.checks.game.played import PlayedHand
from auditor.rules.late_entry import stack_due
from auditor.rules.model import LateEntry, Rules
from parser.hands import TOURNAMENT_CHIPS

_ONE_START = timedelta(minutes=2)  # tables that open this close together opened the tournament


def starts_at_the_start(first: PlayedHand) -> bool:
    """Whether a table's first hand in the log is the first that it played."""
    if first.habits.numbers_hands_in_a_row:
        return first.raw.number == "1"
    # Play takes chips from at least two stacks, so at most one that differs means that there has been none.
    stacks = Counter(seat.stack for seat in first.listed.values())
    alike = max(stacks.values(), default=0)
    return first.level in ("I", "1", "") and alike >= max(len(first.listed) - 1, 2)


class Field:
    def __init__(self, tables: Sequence[Sequence[PlayedHand]], rules: Rules, *, kind_guessed: bool) -> None:
        self.tables = tables
        self.kind_guessed = kind_guessed  # whether it is a tournament
        self.hands = [hand for table in tables for hand in table]
        if len(tables) > 1:
            self.hands.sort(key=lambda hand: hand.time)
        first = self.hands[0]
        self.is_tournament = any(table[0].unit == TOURNAMENT_CHIPS for table in tables)
        self.openers = [
            table[0] for table in tables if starts_at_the_start(table[0]) and table[0].time - first.time < _ONE_START
        ]
        # If nobody started with the house's stack, that is said once, and late players are held to the others' stack.
        stacks = Counter(seat.stack for hand in self.openers for seat in hand.listed.values())
        usual = max(stacks, key=stacks.__getitem__, default=0)
        self.starting_stack = rules.starting_stack if rules.starting_stack in stacks else usual  # 0 if it is unknown
        self._late_entry = rules.late_entry
        self._at_last_table = self._hands_at_last_table() if self.is_tournament else set()

    @cached_property
    def ordinal(self) -> dict[str, int]:
        """Each hand's index in `hands`, by its key."""
        return {hand.raw.key: index for index, hand in enumerate(self.hands)}

    def stack_due(self, terms: LateEntry, hand: PlayedHand) -> int:
        """What a player who enters at this hand gets on these terms."""
        return stack_due(terms, self.starting_stack, hand.stakes[1] or 0, hand.chip)

    def fits(self, terms: LateEntry, hand: PlayedHand, stack: int) -> bool:
        due = self.stack_due(terms, hand)
        leeway = (hand.stakes[0] or 0) if terms.loses_one_part_in else 0  # a part seldom comes out in whole chips
        return abs(stack - due) <= leeway or (terms.blinded_in and stack < due)

    def is_new_stack(self, hand: PlayedHand, stack: int) -> bool:
        """Whether an entry could have given this stack. Any other was played for somewhere."""
        return stack == self.starting_stack or any(self.fits(terms, hand, stack) for terms in self._late_entry)

    def is_whole_in(self, hand: PlayedHand) -> bool:
        """Whether the finishing places show that this hand seats everyone who is left."""
        return hand.raw.key in self._at_last_table

    def _hands_at_last_table(self) -> set[str]:
        places = [
            (index, event.place)
            for index, hand in enumerate(self.hands)
            for event in hand.room.all()
            if event.kind == "finished" and event.place
        ]
        everyone = {who for hand in self.hands for who in hand.listed}
        if places and max(place for _, place in places) <= len(self.hands[0].listed) == len(everyone):
            since = 0
        else:
            last_of_table = (index for index, place in places if place == len(self.hands[index].listed))
            since = next(last_of_table, len(self.hands))
        return {hand.raw.key for hand in self.hands[since:]}
