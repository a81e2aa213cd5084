"""The seat draw, and the moves when tables are balanced or broken."""

from dataclasses import replace

from auditor.engine.seating import between, clockwise
from auditor.live.procedures.moving import Table, balance, break_table, is_uneven, redraws_final_table
from auditor.live.procedures.seat_draw import seat_draw
from dashboard.live.director.pieces import players, seed, show
from dashboard.live.taps import Taps


def ask_draw(taps: Taps) -> None:
    field = players(taps, "Who is playing?", least=2)
    show(seat_draw(field, _table_size(taps), seed(), taps.rules))


def ask_balance(taps: Taps) -> None:
    size = _table_size(taps)
    fuller = taps.number("How many players has the fullest table?", range(2, size + 1))
    which = "the shortest table"
    short = _free_seats(taps, which, size)
    if is_uneven(fuller, short):
        short = _with_blinds(taps, which, short)
    show(balance(fuller, short, taps.rules))


def ask_break(taps: Taps) -> None:
    count = taps.number("How many tables will be left?", range(1, 6))
    if count == 1 and redraws_final_table(taps.rules):
        finalists = players(taps, "Who is at the final table?", least=2, most=10)
        show(seat_draw(finalists, len(finalists), seed(), taps.rules, "breaking"))
        return
    size = _table_size(taps)
    movers = players(taps, "Who is at the table that breaks?", least=1, most=size)
    names = [f"table {number}" for number in range(1, count + 1)] if count > 1 else ["the table that stays"]
    tables = [_with_blinds(taps, which, _free_seats(taps, which, size)) for which in names]
    show(break_table(movers, tables, seed(), taps.rules))


def _table_size(taps: Taps) -> int:
    return taps.number("How many seats has a table?", range(4, 11))


def _free_seats(taps: Taps, which: str, size: int) -> Table:
    prompt = f"Which seats are free at {which}? Count them clockwise."
    free = taps.several(prompt, map(str, range(1, size + 1)), none="None", most=size - 1, columns=4)
    return Table(size, frozenset(map(int, free)))


def _with_blinds(taps: Taps, which: str, table: Table) -> Table:
    """The small blind is asked for only if it may have been in a seat that is empty."""
    if not table.free or len(table.taken) < 2:
        return table
    big = taps.number(f"Which seat had the big blind in the last hand at {which}?", range(1, table.seats + 1))
    before = [seat for seat in clockwise(table.taken, big) if seat != big][-1]
    empty = between(table.free, before, big)
    small = taps.number("And the small blind, even a dead one?", [before, *empty]) if empty else before
    return replace(table, last_small=small, last_big=big)
