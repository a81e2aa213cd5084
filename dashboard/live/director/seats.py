"""The seat draw, and the moves when tables are balanced or broken."""

from auditor.live.procedures.moving import Table, balance, break_table, redraws_final_table
from auditor.live.procedures.seat_draw import seat_draw
from dashboard.live.director.pieces import players, seed, several, show
from dashboard.live.taps import Taps


def ask_draw(taps: Taps) -> None:
    field = players(taps, "Who is playing?", least=2)
    show(seat_draw(field, _table_size(taps), seed(), taps.rules))


def ask_balance(taps: Taps) -> None:
    size = _table_size(taps)
    fuller = taps.number("How many players has the fullest table?", range(2, size + 1))
    show(balance(fuller, _table(taps, "the shortest table", size), taps.rules))


def ask_break(taps: Taps) -> None:
    count = taps.number("How many tables will be left?", range(1, 6))
    if count == 1 and redraws_final_table(taps.rules):
        finalists = players(taps, "Who is at the final table?", least=2, most=10)
        show(seat_draw(finalists, len(finalists), seed(), taps.rules, "breaking"))
        return
    size = _table_size(taps)
    movers = players(taps, "Who is at the table that breaks?", least=1, most=size)
    tables = [_table(taps, f"table {number}", size) for number in range(1, count + 1)]
    show(break_table(movers, tables, seed(), taps.rules))


def _table_size(taps: Taps) -> int:
    return taps.number("How many seats has a table?", range(4, 11))


def _table(taps: Taps, which: str, size: int) -> Table:
    seats = range(1, size + 1)
    prompt = f"Which seats are free at {which}? Count them clockwise."
    free = several(taps, prompt, map(str, seats), none="None", most=size - 1, columns=4)
    if not free:
        return Table(size, frozenset(), 1, 2)  # nobody can join it, so its blinds do not matter
    big = taps.number(f"Which seat had the big blind in the last hand at {which}?", seats)
    small = taps.number("And the small blind, even a dead one?", (seat for seat in seats if seat != big))
    return Table(size, frozenset(map(int, free)), small, big)
