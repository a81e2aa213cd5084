"""A game's chip account: every player's stack, carried through all of the game's tables and files.

A line that states a stack is checked against the account. If the two differ, the difference is entered with its cause,
or with none. So the entries and the hands' nets always add up to the stack. The account enters; it never judges.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from auditor.checks.game.changes import Cause, Doubt, StackChange
from auditor.checks.game.field import Field, starts_at_the_start
from auditor.checks.game.played import PlayedHand
from parser.events import RoomEvent, Seat

# A player who is seated again this soon after such a line has had no time to play anywhere else.
_TIME_TO_MOVE = {"moved": timedelta(seconds=10), "quit": timedelta(minutes=15)}
_LOGS_STOP_TOGETHER = timedelta(minutes=10)
_NEVER = -2  # as the index of a hand; -1 stands for those before the log


@dataclass(eq=False)
class _TableState:
    """How far the account has come at one table. A hand is known here by its index."""

    hands: Sequence[PlayedHand]
    holdings: dict[str, "_Holding"]  # a tournament's tables share theirs
    index: int = _NEVER
    last_deal: PlayedHand | None = None
    # The latest hand that may hide a change of stack, for each way of hiding one.
    after_gap: int = _NEVER
    unknown_line: int = _NEVER
    no_top_ups: int = _NEVER
    no_changes: int = _NEVER
    after_fault: list[StackChange] = field(default_factory=list)

    @property
    def hand(self) -> PlayedHand:
        return self.hands[self.index]


@dataclass(slots=True, kw_only=True)
class _Holding:
    """One player's chips."""

    who: str
    player: str
    chip: int  # the unit in which the stack was stated
    table: _TableState
    stated_in: int  # the hand whose lines last stated it
    stack: int = 0
    last_hand: PlayedHand | None = None
    departure: RoomEvent | None = None
    left_in: int = _NEVER
    entry: StackChange | None = None  # until its first deal

    @property
    def may_have_missed_hands(self) -> bool:
        return self.table.after_gap > self.stated_in

    @property
    def is_fully_logged(self) -> bool:
        """Whether a buy-in or a departure since the stack was stated would have a line."""
        return self.table.no_top_ups < self.stated_in

    def left_by(self, *kinds: str) -> bool:
        return self.departure is not None and self.departure.kind in kinds


class _Moment(NamedTuple):
    time: datetime
    table: _TableState
    hand_index: int
    event: RoomEvent | None  # None for the deal
    during: bool = False


def keep_account(field: Field, merged: Mapping[str, str]) -> list[StackChange]:
    """Every change of stack, in order. `merged` gives the accounts of one person a common key."""
    account = _Account(field, merged)
    shared: dict[str, _Holding] = {}
    tables = [_TableState(hands, shared if field.is_tournament else {}) for hands in field.tables]
    for moment in heapq.merge(*map(_moments, tables), key=lambda moment: moment.time):
        account.enter(moment)
    for table in tables[:1] if field.is_tournament else tables:
        for holding in table.holdings.values():
            account.close(holding)
    return account.changes


def _moments(table: _TableState) -> Iterator[_Moment]:
    def told(index: int, events: list[RoomEvent], *, during: bool = False) -> Iterator[_Moment]:
        for event in events:
            time = event.time or table.hands[index].time
            if event.kind == "moved" and event.time:  # the other table may log the arrival a moment sooner
                time -= _TIME_TO_MOVE["moved"]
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
            _turn_to(table, moment.hand_index)
        if event is None:
            self._deal(table)
        else:
            self._room_line(table, event, in_hand=moment.during and table.hand.deals_in(event.player))

    def _key(self, who: str) -> str:
        return self.merged.get(who, who)

    def _deal(self, table: _TableState) -> None:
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

    def _room_line(self, table: _TableState, event: RoomEvent, *, in_hand: bool) -> None:
        holding = table.holdings.get(self._key(event.identity))
        if event.kind in ("buy_in", "entered", "arrived", "rebought"):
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

    def _seating(self, table: _TableState, event: RoomEvent, holding: _Holding | None) -> None:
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
        _seat(holding, table, event, event.chip)

    def _new_id(self, table: _TableState, event: RoomEvent, holding: _Holding | None) -> None:
        old = table.holdings.get(self._key(event.old_id))
        if old and (holding is None or holding is old or not holding.stack):
            del table.holdings[self._key(event.old_id)]
            table.holdings[self._key(event.identity)] = old
            old.who = event.identity

    def _open(self, table: _TableState, line: Seat | RoomEvent, chip: int) -> _Holding:
        holding = _Holding(who=line.identity, player=line.player, chip=chip, table=table, stated_in=table.index)
        table.holdings[self._key(line.identity)] = holding
        return holding

    def _check(self, table: _TableState, line: Seat | RoomEvent, stated: int, chip: int) -> _Holding:
        """Checks a stated stack against the account, and enters any difference."""
        holding = table.holdings.get(self._key(line.identity))
        if holding is None:
            holding = self._open(table, line, chip)
            self._book(holding, self._cause_of_newcomer(table, stated), stated, table.hand, line)
            return holding
        if holding.chip != chip and holding.stack:
            self._change_unit(table, holding, stated, chip)
        if self._took_new_seat(table, holding, stated):
            self._leave(holding, "cash-out")
            self._book(holding, "buy-in", stated, table.hand, line)
        elif holding.stack != stated:
            change = self._book(holding, self._cause(table, holding, line, stated), stated, table.hand, line)
            if change and change.cause == "faulty-hand":
                table.after_fault.append(change)
        _seat(holding, table, line, chip)
        return holding

    def _change_unit(self, table: _TableState, first: _Holding, stated: int, chip: int) -> None:
        """The first stack that is stated in a new unit shows whether the decimal point moved, for everyone."""
        old_chip = first.chip
        moved = table.hand.habits.switches_cents and first.stack * chip == stated * old_chip
        for holding in table.holdings.values():
            if holding.chip == old_chip:
                holding.chip = chip
                if moved:
                    self._book(holding, "unit", holding.stack * chip // old_chip, table.hand, None)

    def _took_new_seat(self, table: _TableState, holding: _Holding, stated: int) -> bool:
        """Where a cash game logs no buy-ins, a player who was away has if they were seen to leave, or has less."""
        if holding.last_hand is table.last_deal or self.field.is_tournament or holding.is_fully_logged:
            return False
        came_straight_back = table.hand.fast_fold or holding.may_have_missed_hands
        return holding.left_by("left") or (stated < holding.stack and not came_straight_back)

    def _cause_of_newcomer(self, table: _TableState, stated: int) -> Cause:
        hand, tournament = table.hand, self.field.is_tournament
        if hand.habits.records_top_ups:
            unseen = max(table.after_gap, table.no_top_ups) != _NEVER
            return "opening" if unseen or table.last_deal is None else "none"
        opens_game = not tournament or hand is self.field.hands[0] or any(hand is each for each in self.field.openers)
        if table.after_gap == table.index or (table.last_deal is None and opens_game):
            return "opening"
        return "buy-in" if not tournament or self.field.is_new_stack(hand, stated) else "other-table"

    def _cause(self, table: _TableState, holding: _Holding, line: Seat | RoomEvent, stated: int) -> Cause:
        hand, last = table.hand, holding.last_hand
        moved = holding.table is not table or holding.who != line.identity
        played_last = last is not None and last is table.last_deal and not moved
        if hand.fast_fold:
            return "other-table"
        if holding.may_have_missed_hands:
            return "missing-hands" if holding.stack else "opening"
        if last and last.violations and (played_last or moved):
            return "faulty-hand"
        if not self.field.is_tournament:
            return "top-up" if stated > holding.stack and not holding.is_fully_logged else "none"
        if not holding.stack and not holding.is_fully_logged:
            if played_last and not _was_placed(holding):
                return "none"
            return "buy-in" if played_last or self.field.starting_stack in (0, stated) else "other-table"
        out_of_sight = moved or holding.left_by("moved", "quit") or not holding.is_fully_logged
        return "other-table" if out_of_sight and not played_last and not _came_straight(holding, line) else "none"

    def close(self, holding: _Holding) -> None:
        """Enters where the chips went of a player who is not there at the end."""
        table, last = holding.table, holding.last_hand
        final = table.hands[-1]
        if holding.left_by("quit"):
            self._leave(holding, "cash-out")
        elif holding.left_by("moved"):
            self._leave(holding, "other-table")
        elif last is final or final.fast_fold or (last is None and not holding.may_have_missed_hands):
            if self.field.is_tournament and self.field.hands[-1].time - final.time > _LOGS_STOP_TOGETHER:
                self._leave(holding, "other-table")
        elif holding.may_have_missed_hands and (holding.is_fully_logged or self.field.is_tournament):
            self._leave(holding, "missing-hands")
        elif holding.is_fully_logged:
            if last is table.hands[holding.stated_in] and not holding.left_by("stood_up"):  # else they are just away
                self._leave(holding, "faulty-hand" if last.violations else "none")
        elif not self.field.is_tournament:
            self._leave(holding, "cash-out")
        elif last and self.field.is_whole_in(last):
            self._leave(holding, "faulty-hand" if last.violations else "none")
        else:
            self._leave(holding, "other-table")

    def _leave(self, holding: _Holding, cause: Cause) -> None:
        """The chips go at the line by which the player left, or else at the first hand without them."""
        hands = holding.table.hands
        if holding.left_by("quit", "moved", "left"):
            self._book(holding, cause, 0, hands[holding.left_in], holding.departure)
        else:
            self._book(holding, cause, 0, hands[min(holding.stated_in + 1, len(hands) - 1)], None)

    def _book(
        self, holding: _Holding, cause: Cause, stack: int, hand: PlayedHand, line: Seat | RoomEvent | None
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
            doubt=_doubt(holding),
        )
        if not holding.stack:
            holding.entry = change
        holding.stack = stack
        self.changes.append(change)
        return change


def _turn_to(table: _TableState, index: int) -> None:
    table.index = index
    hand = table.hand
    if hand.after_gap or (index == 0 and hand.habits.numbers_hands_in_a_row and not starts_at_the_start(hand)):
        table.after_gap = index
    if not hand.habits.records_top_ups:
        table.no_top_ups = index
    if hand.habits.omits_stack_changes:
        table.no_changes = index
    if hand.stray and (index == 0 or hand.source != table.hands[index - 1].source):  # it may stand before the deal
        table.unknown_line = index


def _seat(holding: _Holding, table: _TableState, line: Seat | RoomEvent, chip: int) -> None:
    holding.who = line.identity
    holding.player = line.player
    holding.chip = chip
    holding.table = table
    holding.stated_in = table.index
    holding.departure = None


def _close_fault(table: _TableState) -> None:
    """A faulty hand explains the changes after it only if they put back just the chips that it lost."""
    changes, table.after_fault = table.after_fault, []
    here = [change for change in changes if change.since is table.last_deal]
    if table.last_deal and sum(change.amount for change in here) != table.last_deal.missing:
        for change in here:
            change.cause = "none"


def _doubt(holding: _Holding) -> Doubt:
    if holding.table.no_changes >= holding.stated_in:
        return "format"
    return "unknown-line" if holding.table.unknown_line >= holding.stated_in else ""


def _was_placed(holding: _Holding) -> bool:
    lines = holding.last_hand.room.all() if holding.last_hand else []
    return any(event.kind == "finished" and event.place and event.identity == holding.who for event in lines)


def _came_straight(holding: _Holding, line: Seat | RoomEvent) -> bool:
    left = holding.departure
    if not (left and left.time and left.kind in _TIME_TO_MOVE and type(line) is RoomEvent and line.time):
        return False
    return abs(line.time - left.time) <= _TIME_TO_MOVE[left.kind]


def _never_seated_together(merged: Mapping[str, str], hands: Sequence[PlayedHand]) -> Mapping[str, str]:
    """Two accounts in one hand have two stacks, whoever plays them."""
    doubled = set()
    for hand in hands if merged else ():
        people = [merged.get(who, who) for who in hand.listed]
        doubled |= {person for person in people if people.count(person) > 1}
    return {who: person for who, person in merged.items() if person not in doubled}
