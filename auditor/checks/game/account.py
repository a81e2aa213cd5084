"""A game's chip account: every player's stack, carried through all of the game's tables and files.

A line that states a stack is checked against the account. If the two differ, the difference is entered with its cause,
or with none. So the entries and the hands' nets always add up to the stack. The account enters; it never judges.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from auditor.checks.game import causes
from auditor.checks.game.changes import SEATING, Cause, StackChange
from auditor.checks.game.field import Field
from auditor.checks.game.holdings import Holding, TableState
from auditor.checks.game.played import PlayedHand
from parser.events import RoomEvent, Seat
from parser.hands import TOURNAMENT_CHIPS


class _Moment(NamedTuple):
    time: datetime
    table: TableState
    hand_index: int
    event: RoomEvent | None  # None for the deal
    during: bool = False


def keep_account(field: Field, merged: Mapping[str, str]) -> list[StackChange]:
    """Every change of stack, in order. `merged` gives the accounts of one person a common key."""
    account = _Account(field, merged)
    shared: dict[str, Holding] = {}
    tables = [TableState(hands, shared if field.is_tournament else {}) for hands in field.tables]
    for moment in heapq.merge(*map(_moments, tables), key=lambda moment: moment.time):
        account.enter(moment)
    for table in tables[:1] if field.is_tournament else tables:
        for holding in table.holdings.values():
            account.close(holding)
    return account.changes


def _moments(table: TableState) -> Iterator[_Moment]:
    def told(index: int, events: list[RoomEvent], *, during: bool = False) -> Iterator[_Moment]:
        for event in events:
            time = event.time or table.hands[index].time
            if event.kind == "moved" and event.time:  # the other table may log the arrival a moment sooner
                time -= causes.TIME_TO_MOVE["moved"]
            yield _Moment(time, table, index, event, during)

    for index, hand in enumerate(table.hands):
        before, during, after = hand.room
        if before:
            yield from told(index, before)
        yield _Moment(hand.time, table, index, None)
        if during or after:
            yield from told(index, during, during=True)
            yield from told(index, after)


class _Account:
    def __init__(self, field: Field, merged: Mapping[str, str]) -> None:
        self.field = field
        self.merged = _never_seated_together(merged, field.hands) if field.is_tournament else {}
        self.changes: list[StackChange] = []

    def enter(self, moment: _Moment) -> None:
        table, event = moment.table, moment.event
        if moment.hand_index != table.index:
            table.turn_to(moment.hand_index)
        if event is None:
            self._deal(table)
        else:
            self._room_line(table, event, in_hand=moment.during and table.hand.deals_in(event.player))

    def _key(self, who: str) -> str:
        return self.merged.get(who, who)

    def _deal(self, table: TableState) -> None:
        hand = table.hand
        if table.after_gap == table.index:  # the lines before this deal may be from before the gap
            for holding in table.holdings.values():
                if holding.table is table and holding.stated_in == table.index:
                    holding.stated_in -= 1
        for who, seat in hand.listed.items():
            holding = self._check(table, seat, seat.stack, hand.chip)
            holding.last_hand = hand
            if hand.ends:
                holding.stack = hand.ends[who]
            if holding.entry:
                holding.entry.first_deal = hand
                holding.entry = None
        if table.after_fault:
            _close_fault(table)
        table.last_deal = hand
        following = table.hands[table.index + 1 : table.index + 2]
        if hand.ends is None or (following and following[0].after_gap):  # the next lines may be from after the gap
            table.after_gap = table.index + 1
        if hand.stray or "log.unknown-line" in hand.codes:
            table.unknown_line = table.index

    def _room_line(self, table: TableState, event: RoomEvent, *, in_hand: bool) -> None:
        holding = table.holdings.get(self._key(event.identity))
        if event.kind in SEATING:
            self._seating(table, event, holding)
        elif event.kind == "id_changed":
            self._new_id(table, event, holding)
        elif holding and (holding.table is not table or holding.who != event.identity):
            return  # the last lines of a seat that they have left for another
        elif event.kind == "stack_set":
            if not (in_hand and holding):
                holding = self._check(table, event, event.before, event.chip)
            self._book(holding, "host", holding.stack + event.amount - event.before, table.hand, event)
        elif event.kind in ("rebuy", "add_on") and holding:
            cause: Cause = "rebuy" if event.kind == "rebuy" else "add-on"
            self._book(holding, cause, holding.stack + event.amount, table.hand, event)
        elif event.kind == "quit" or (event.kind in ("joined", "stood_up", "sat_back") and not in_hand):
            holding = self._check(table, event, event.amount, event.chip)
        if holding and event.kind in ("quit", "moved", "left", "stood_up"):
            holding.departure, holding.left_in = event, table.index
            # Tournament chips stay their owner's, who may be on the way to another room.
            if event.kind == "quit" and not self.field.is_tournament:
                self._book(holding, "cash-out", 0, table.hand, event)

    def _seating(self, table: TableState, event: RoomEvent, holding: Holding | None) -> None:
        """A line that seats a player with chips. For one who has chips already, it only states their stack."""
        if holding and holding.stack:
            starts_again = holding.left_by("quit") and event.amount == self.field.starting_stack != holding.stack
            left_unseen = holding.may_have_missed_hands or not holding.is_fully_logged
            if not (starts_again or (left_unseen and not self.field.is_tournament)):
                self._check(table, event, event.amount, event.chip)
                return
            self._leave(holding, "cash-out")
        cause: Cause = "rebuy" if event.kind == "rebought" else "buy-in"
        if event.kind == "arrived" and not self.field.is_new_stack(table.hand, event.amount):
            cause = "other-table"
        holding = holding or self._open(table, event, event.chip)
        self._book(holding, cause, event.amount, table.hand, event)
        holding.restate(table, event, event.chip)

    def _new_id(self, table: TableState, event: RoomEvent, holding: Holding | None) -> None:
        old = table.holdings.get(self._key(event.old_id))
        if old and (holding is None or holding is old or not holding.stack):
            del table.holdings[self._key(event.old_id)]
            table.holdings[self._key(event.identity)] = old
            old.who = event.identity

    def _open(self, table: TableState, line: Seat | RoomEvent, chip: int) -> Holding:
        holding = Holding(who=line.identity, player=line.player, chip=chip, table=table, stated_in=table.index)
        table.holdings[self._key(line.identity)] = holding
        return holding

    def _check(self, table: TableState, line: Seat | RoomEvent, stated: int, chip: int) -> Holding:
        """Checks a stated stack against the account, and enters any difference."""
        holding = table.holdings.get(self._key(line.identity))
        if holding is None:
            holding = self._open(table, line, chip)
            self._book(holding, causes.of_newcomer(self.field, table, stated), stated, table.hand, line)
            return holding
        if holding.chip != chip and holding.stack:
            self._change_unit(table, holding, stated, chip)
        if causes.took_new_seat(self.field, table, holding, stated):
            self._leave(holding, "cash-out")
            self._book(holding, "buy-in", stated, table.hand, line)
        elif holding.stack != stated:
            cause = causes.of_difference(self.field, table, holding, line, stated)
            change = self._book(holding, cause, stated, table.hand, line)
            if change and change.cause == "faulty-hand":
                table.after_fault.append(change)
        holding.restate(table, line, chip)
        return holding

    def _change_unit(self, table: TableState, first: Holding, stated: int, chip: int) -> None:
        """The first stack that is stated in a new unit shows whether the decimal point moved, for everyone."""
        old_chip = first.chip
        moved = table.hand.habits.switches_cents and first.stack * chip == stated * old_chip
        for holding in table.holdings.values():
            if holding.chip == old_chip:
                holding.chip = chip
                if moved:
                    self._book(holding, "unit", holding.stack * chip // old_chip, table.hand, None)

    def close(self, holding: Holding) -> None:
        if cause := causes.of_departure(self.field, holding):
            self._leave(holding, cause)

    def _leave(self, holding: Holding, cause: Cause) -> None:
        """The chips go at the line by which the player left, or else at the first hand without them."""
        hands = holding.table.hands
        if holding.left_by("quit", "moved", "left"):
            self._book(holding, cause, 0, hands[holding.left_in], holding.departure)
        else:
            self._book(holding, cause, 0, hands[min(holding.stated_in + 1, len(hands) - 1)], None)

    def _book(
        self, holding: Holding, cause: Cause, stack: int, hand: PlayedHand, line: Seat | RoomEvent | None
    ) -> StackChange | None:
        if stack == holding.stack:
            return None
        change = StackChange(
            who=line.identity if line else holding.who,
            player=line.player if line else holding.player,
            cause=cause,
            before=holding.stack,
            after=stack,
            hand=hand,
            event=line,
            since=holding.last_hand,
            departure=holding.departure,
            doubt=holding.doubt,
        )
        if not holding.stack:
            holding.entry = change
        holding.stack = stack
        self.changes.append(change)
        return change


def _close_fault(table: TableState) -> None:
    """A faulty hand explains the changes after it only if they put back just the chips that it lost."""
    changes, table.after_fault = table.after_fault, []
    here = [change for change in changes if change.since is table.last_deal]
    if table.last_deal and sum(change.amount for change in here) != table.last_deal.missing:
        hides_top_ups = not table.hand.habits.records_top_ups and table.hand.unit != TOURNAMENT_CHIPS
        for change in here:
            change.cause = "top-up" if hides_top_ups and change.amount > 0 else "none"


def _never_seated_together(merged: Mapping[str, str], hands: Sequence[PlayedHand]) -> Mapping[str, str]:
    """Two accounts in one hand have two stacks, whoever plays them."""
    doubled = set()
    for hand in hands if merged else ():
        people = [merged.get(who, who) for who in hand.listed]
        doubled |= {person for person in people if people.count(person) > 1}
    return {who: person for who, person in merged.items() if person not in doubled}
