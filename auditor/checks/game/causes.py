"""Why a stack is not what the chip account holds. It is "none" only if nothing unseen could have changed it."""

from datetime import timedelta

from auditor.checks.game.changes import Cause
from auditor.checks.game.field import Field
from auditor.checks.game.holdings import NEVER, Holding, TableState
from parser.events import RoomEvent, Seat

# A player who is seated again this soon after such a line has had no time to play anywhere else.
TIME_TO_MOVE = {"moved": timedelta(seconds=10), "quit": timedelta(minutes=15)}
_LOGS_STOP_TOGETHER = timedelta(minutes=10)


def took_new_seat(field: Field, table: TableState, holding: Holding, stated: int) -> bool:
    """Where a cash game logs no buy-ins: whether a player who was away was seen to leave, or is back with less."""
    if holding.last_hand is table.last_deal or field.is_tournament or holding.is_fully_logged:
        return False
    may_have_lost_it = table.hand.fast_fold or holding.may_have_missed_hands
    return holding.left_by("left") or (stated < holding.stack and not may_have_lost_it)


def of_newcomer(field: Field, table: TableState, stated: int) -> Cause:
    hand, tournament = table.hand, field.is_tournament
    if hand.habits.records_top_ups:
        unseen = max(table.after_gap, table.no_top_ups) != NEVER
        return "opening" if unseen or table.last_deal is None else "none"
    opens_game = not tournament or hand is field.hands[0] or any(hand is each for each in field.openers)
    if table.after_gap == table.index or (table.last_deal is None and opens_game):
        return "opening"
    return "buy-in" if not tournament or field.is_new_stack(hand, stated) else "other-table"


def of_difference(field: Field, table: TableState, holding: Holding, line: Seat | RoomEvent, stated: int) -> Cause:
    hand, last = table.hand, holding.last_hand
    moved = holding.table is not table or holding.who != line.identity
    played_last = last is not None and last is table.last_deal and not moved
    if hand.fast_fold:
        return "other-table"
    if holding.may_have_missed_hands:
        return "missing-hands" if holding.stack else "opening"
    if last and last.violations and (played_last or moved):
        return "faulty-hand"
    if not field.is_tournament:
        return "top-up" if stated > holding.stack and not holding.is_fully_logged else "none"
    if not holding.stack and not holding.is_fully_logged:
        if played_last and not _was_placed(holding):
            return "none"
        return "buy-in" if played_last or field.starting_stack in (0, stated) else "other-table"
    out_of_sight = moved or holding.left_by("moved", "quit") or not holding.is_fully_logged
    return "other-table" if out_of_sight and not played_last and not _came_straight(holding, line) else "none"


def of_departure(field: Field, holding: Holding) -> Cause | None:
    """Where a player's chips had gone when the log ended. None if they still had them."""
    table, last = holding.table, holding.last_hand
    final = table.hands[-1]
    if holding.left_by("quit"):
        return "cash-out"
    if holding.left_by("moved"):
        return "other-table"
    if last is final or final.fast_fold or (last is None and not holding.may_have_missed_hands):
        others_play_on = field.is_tournament and field.hands[-1].time - final.time > _LOGS_STOP_TOGETHER
        return "other-table" if others_play_on else None
    if not (holding.is_fully_logged or field.is_tournament):
        return "cash-out"
    if holding.may_have_missed_hands:
        later = table.hands[holding.stated_in + 1 :]
        only_cut_off = final.ends is None and not any(hand.after_gap for hand in later)
        return None if only_cut_off and holding.is_fully_logged else "missing-hands"
    if holding.is_fully_logged:
        if last is not table.hands[holding.stated_in] or holding.left_by("stood_up"):
            return None  # they are just away
    elif not (last and field.is_whole_in(last)):
        return "other-table"
    return "faulty-hand" if last and last.violations else "none"


def _was_placed(holding: Holding) -> bool:
    lines = holding.last_hand.room.all() if holding.last_hand else []
    return any(event.kind == "finished" and event.place and event.identity == holding.who for event in lines)


def _came_straight(holding: Holding, line: Seat | RoomEvent) -> bool:
    left = holding.departure
    if not (left and left.time and left.kind in TIME_TO_MOVE and type(line) is RoomEvent and line.time):
        return False
    return abs(line.time - left.time) <= TIME_TO_MOVE[left.kind]
