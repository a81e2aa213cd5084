"""Puts a table together from parts of its log, where the site names no tables and counts each one's hands from 1."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain, pairwise

from auditor.replay.game import Copy, TableHands
from parser.hands import RawHand
from parser.pokernow.rows import END, LATE
from parser.sites import read

SESSION_BREAK = timedelta(hours=4)  # a table or tournament that is idle for longer starts another game
_CLOCK_SLACK = timedelta(minutes=1)  # a spreadsheet may have dropped one part's seconds


def moment(hand: list[Copy]) -> float:
    time = hand[0].raw.time
    return time.timestamp() if time else 0


def is_numbered(table: TableHands) -> bool:
    """A hand that is cut off at both ends has no number, but still has its time."""
    return all(raw.number.isdecimal() or (raw.partial and raw.time) for raw in (hand[0].raw for hand in table))


def by_number(table: TableHands) -> TableHands:
    numbered = [hand for hand in table if hand[0].raw.number]

    def place(hand: list[Copy]) -> tuple[int, float]:
        if hand[0].raw.number:
            return int(hand[0].raw.number), moment(hand)
        earlier = (int(each[0].raw.number) for each in numbered if moment(each) <= moment(hand))
        return max(earlier, default=0), moment(hand)

    return sorted(table, key=place)


def with_parts_joined(tables: Sequence[TableHands]) -> list[TableHands]:
    """Each part goes on from the table that it fits, if there is one. Each table is in playing order."""
    if len(tables) == 1:
        return list(tables)
    whole: list[TableHands] = []
    parts: list[TableHands] = []
    for table in tables:
        (parts if _may_be_a_part(table) else whole).append(table)
    joined: list[TableHands] = []
    for part in sorted(parts, key=lambda part: (int(part[0][0].raw.number or 0), moment(part[0]), part[0][0].raw.key)):
        may_go_on = part[0][0].raw.number != "1" or part[0][0].raw.partial
        fitting = [table for table in joined if _are_one_table(table, part)] if may_go_on else []
        if fitting:
            nearest = min(fitting, key=lambda table: abs(moment(part[0]) - moment(table[-1])))
            nearest[:] = by_number([*nearest, *part])
        else:
            joined.append(list(part))
    return [*whole, *joined]


def _may_be_a_part(table: TableHands) -> bool:
    first = table[0][0].raw
    return not first.table and bool(first.time or first.line_numbers) and is_numbered(table)


def _are_one_table(one: TableHands, other: TableHands) -> bool:
    """Whether play goes on at every place where the hands pass from one part to the other."""
    theirs = {hand[0].raw.key for hand in other}
    raws = [hand[0].raw for hand in by_number([*one, *other])]
    seams = [index for index in range(1, len(raws)) if (raws[index - 1].key in theirs) != (raws[index].key in theirs)]
    return all(_goes_on(raws, seam) for seam in seams)


def _goes_on(raws: list[RawHand], seam: int) -> bool:
    last, first = raws[seam - 1], raws[seam]
    step = int(first.number) - int(last.number) if first.number and last.number else 0
    wait = first.time - last.time if first.time and last.time else timedelta()
    if not (step or last.partial or first.partial) or wait < -_CLOCK_SLACK or (step > 1 and wait > SESSION_BREAK):
        return False
    before, after = _seated(reversed(raws[:seam])), _seated(raws[seam:])
    if not (before and after):
        return step <= 1
    if last.tournament and first.tournament:  # a player who is moved may find the next number at the new table
        return len(before & after) > 1
    if step <= 1:
        return not {who for who, _ in before}.isdisjoint(who for who, _ in after)
    return 2 * len(before & after) >= min(len(before), len(after))


def _seated(raws: Iterable[RawHand]) -> set[tuple[str, int | None]]:
    """Who sits where in the first of these hands that says."""
    seats = next((seats for raw in raws if (seats := read(raw).seats)), [])
    return {(seat.identity, seat.position) for seat in seats}


def without_overlap(table: TableHands) -> TableHands:
    """A part may begin or end at any row. What another part holds as well is counted once."""
    if len(_logs(chain.from_iterable(table))) == 1:
        return table
    hands = _with_pieces_as_copies(table)
    for last, hand in pairwise(hands):
        hand[:] = [_without_rows_of(last, hand, copy) for copy in hand]
        if hand[0].raw.late_rows and _logs(last).isdisjoint(_logs(hand)):
            last[:] = [_with_late_rows(copy, hand[0].raw) for copy in last]
    return hands


def _rows(raw: RawHand) -> list[tuple[str, datetime | None]]:
    return list(zip(raw.text.split("\n"), raw.line_times, strict=False))


def _logs(copies: Iterable[Copy]) -> set[tuple[str, int]]:
    return {(copy.source, copy.raw.section) for copy in copies}


def _with_pieces_as_copies(table: TableHands) -> TableHands:
    """A piece of a hand that lacks what a key is made from goes with the rest of that hand, from another log."""
    hands = list(table)
    for piece in [hand for hand in table if all(copy.raw.partial for copy in hand)]:
        at = hands.index(piece)
        nearby = (hand for hand in hands[max(at - 2, 0) : at + 3] if _logs(hand).isdisjoint(_logs(piece)))
        if hand := next((hand for hand in nearby if _is_piece_of(piece[0].raw, hand)), None):
            del hands[at]
            if hands[at:]:
                hands[at][:] = [_with_rows_after(piece, copy) for copy in hands[at]]
            hand += [copy.under_key(hand[0].raw.key) for copy in piece]
    return hands


def _is_piece_of(piece: RawHand, hand: list[Copy]) -> bool:
    if piece.number:
        return piece.number == hand[0].raw.number
    return bool(piece.line_times) and any(set(_rows(piece)) <= set(_rows(copy.raw)) for copy in hand)


def _with_rows_after(piece: list[Copy], copy: Copy) -> Copy:
    """The piece is not counted, so the next hand in its log takes the rows that stand between the two."""
    raw = copy.raw
    for earlier in (each.raw for each in piece if _logs([each]) == _logs([copy]) and each.raw.line_numbers):
        entries = earlier.text.split("\n")
        end = next((index + 1 for index, entry in enumerate(entries) if END.match(entry)), len(entries))
        between = [index for index in range(end, len(entries)) if not LATE.match(entries[index])]
        raw = replace(
            raw,
            text="\n".join([*(entries[index] for index in between), raw.text]),
            line_numbers=(*(earlier.line_numbers[index] for index in between), *raw.line_numbers),
            line_times=(*(earlier.line_times[index] for index in between), *raw.line_times),
        )
    return copy._replace(raw=raw)


def _without_rows_of(last: list[Copy], hand: list[Copy], copy: Copy) -> Copy:
    """A part's first hand takes the rows before it, which a longer log gives to the hand before."""
    raw = copy.raw
    leading = raw.line_numbers.index(raw.line) if raw.line_numbers else 0
    if not leading:
        return copy
    counted = [each for each in last if not each.raw.partial] or last
    if _logs(counted).isdisjoint(_logs(hand)):
        held = {row for each in counted for row in _rows(each.raw)}
        leading = sum(row in held for row in _rows(raw)[:leading])
    text = raw.text.split("\n", leading)[-1]
    trimmed = replace(raw, text=text, line_numbers=raw.line_numbers[leading:], line_times=raw.line_times[leading:])
    return copy._replace(raw=trimmed)


def _with_late_rows(copy: Copy, following: RawHand) -> Copy:
    """Cards shown and bounties paid after a hand may open the next part. They count as this part's last line."""
    raw = copy.raw
    if not (raw.line_numbers and raw.number and following.number == str(int(raw.number) + 1) and END.search(raw.text)):
        return copy
    late = [row for row in following.late_rows if row not in _rows(raw)]
    if not late:
        return copy
    entries, times = zip(*late, strict=True)
    longer = replace(
        raw,
        text="\n".join([raw.text, *entries]),
        line_numbers=(*raw.line_numbers, *[raw.line_numbers[-1]] * len(late)),
        line_times=(*raw.line_times, *times),
    )
    return copy._replace(raw=longer)
