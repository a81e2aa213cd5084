"""Splits a PokerNow log into hands."""

import hashlib
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from datetime import timedelta

from parser.errors import UnreadableError
from parser.hands import RawHand
from parser.pokernow.rows import END, LATE, STACKS, START, Row, downloads, find_header

SITE = "pokernow"
_NOWHERE, _STARTED, _SEATED, _ENDED = range(4)  # how far a hand has come
_LONGEST_PAUSE = timedelta(minutes=30)  # between two rows that follow each other
_FIRST_ID = re.compile(r'Player stacks: .{0,200}? @ ([\w-]+)" \(')
_PLAY = re.compile(r'" (?:posts an? [a-z ]+ [\d.]+|folds|checks|(?:calls|bets|raises to) [\d.]+)(?: and go all in)?$')
_MOVE = re.compile(r' @ ([\w-]+)" (?:was moved to|will start to play in this) table')
_PIECE_OF_START = re.compile(r"starting hand|\(dealer: |\(dead button\)")
_FLOP = re.compile(r"[Ff]lop: +\[[^]\n]{8,60}\]")
_SUIT_SIGNS = ("♠", "♥", "♦", "♣", "â™", "‚ô")


def recognises(text: str) -> bool:
    return find_header(text) is not None


def split(text: str) -> Iterator[RawHand]:
    """A hand takes the rows up to the next hand, and the first one also those before it."""
    if not any(suit in text for suit in _SUIT_SIGNS) and (flop := _FLOP.search(text)):
        cause = "the cards have lost their suit signs, as when a spreadsheet saves the log"
        raise UnreadableError(cause, text.count("\n", 0, flop.start()) + 1, advice="download it again")
    restarts = 0
    last = None
    parts = [download for download in downloads(text) if download]
    tops = sorted(min(row[0] for row in part) for part in parts)
    for rows in _mended(parts):
        for chunk in _chunks(rows):
            late = _late_rows(chunk)
            hand = _hand([row for row in chunk if row not in late] if late else chunk)
            hand.late_rows = tuple((entry, time) for _, entry, time, _ in late)
            if last and hand.number == "1" and hand.key != last.key and last.number != "2":
                restarts += 1  # the numbers start again, so this is another game
            hand.section = restarts * len(parts) + bisect(tops, hand.line)
            last = hand
            yield hand


def _mended(parts: list[list[Row]]) -> list[list[Row]]:
    """A header row may stand anywhere, even within a hand. The rows that run on across it are put together again."""
    mended = parts[:1]
    for part in parts[1:]:
        if _runs_on(part, mended[-1]):
            mended[-1][:0] = part
        elif _runs_on(mended[-1], part):
            mended[-1] += part
        else:
            mended.append(part)
    return mended


def _runs_on(earlier: list[Row], later: list[Row]) -> bool:
    stops, resumes = earlier[-1][2], later[0][2]
    if not (stops and resumes and timedelta() <= resumes - stops <= _LONGEST_PAUSE) or earlier[-1][1:] == later[0][1:]:
        return False
    last, first = _next_mark(reversed(earlier)), _next_mark(later)
    return last is None or first is None or first == last + 1


def _next_mark(rows: Iterable[Row]) -> int | None:
    """The first starting or ending line, as a number that each such line of a table makes one larger."""
    marks = (START.match(row[1]) or END.match(row[1]) for row in rows)
    return next((2 * int(mark[1]) + (mark.re is END) for mark in marks if mark), None)


def _chunks(rows: list[Row]) -> Iterator[list[Row]]:
    """A hand that has lost its starting line begins at its stacks, or else at its first action or its ending line."""
    first = 0
    stage = _NOWHERE  # of the hand that begins at `first`
    for index, (_, entry, _, _) in enumerate(rows):
        if entry.startswith(("-- ", STACKS)):
            reached = _stage_marked_by(entry)
        elif stage in (_NOWHERE, _ENDED) and _PLAY.search(entry):
            reached = _SEATED
        else:
            continue
        if _NOWHERE < reached <= stage and not (reached > _STARTED and entry == rows[index - 1][1]):
            seam = _damaged_start(rows, first, index) if reached == _SEATED else index
            yield rows[first:seam]
            first = seam
        stage = reached or stage
    if stage:
        yield rows[first:]


def _late_rows(chunk: list[Row]) -> list[Row]:
    """A log that is cut just after an ending line opens with rows of that hand, which are no part of the next."""
    for index, (_, entry, _, _) in enumerate(chunk):
        if start := START.match(entry):
            return [row for row in chunk[:index] if start[1] != "1" and LATE.match(row[1])]
    return []


def _stage_marked_by(entry: str) -> int:
    if entry.startswith(STACKS):
        return _SEATED
    if START.match(entry):
        return _STARTED
    return _ENDED if END.match(entry) else _NOWHERE


def _damaged_start(rows: list[Row], first: int, stacks: int) -> int:
    """Where a hand with no sound starting line begins, so that what is left of that line costs no other hand."""
    for index in range(stacks - 1, first, -1):
        _, entry, time, _ = rows[index]
        if END.match(entry) or entry.startswith(STACKS):
            break
        if _PIECE_OF_START.search(entry) or (time in (None, rows[stacks][2]) and not entry.startswith(("The ", '"'))):
            return index
    return stacks


def _hand(chunk: list[Row]) -> RawHand:
    lines, entries, times, _ = zip(*chunk, strict=True)
    text = "\n".join(entries)
    first = next((index for index, entry in enumerate(entries) if START.match(entry)), 0)
    start = START.match(entries[first])
    mark = start or END.search(text)
    number = mark[1] if mark else ""
    time = times[first] or next(filter(None, times), None)
    rough_keys: tuple[str, ...] = ()
    seated = None
    if start and start[2]:
        key = f"pn-{start[2]}"
    else:  # two tables of a tournament can start a hand at the same moment, so one player's id goes in as well
        seated = _FIRST_ID.search(text)
        key = _key(text)
        if time:
            minute, which = f"{time:%Y%m%d%H%M}", f"{number} {seated[1] if seated else ''}"
            key, rough_keys = _key(f"{minute}{time.second:02} {which}"), (_key(f"{minute}00 {which}"), key)
    return RawHand(
        site=SITE,
        key=key,
        number=number,
        time=time,
        text=text,
        line=lines[first],
        ties=_moves(chunk) if "table" in text else (),
        line_numbers=lines,
        line_times=times,
        partial=not (start and (start[2] or seated)),
        rough_keys=rough_keys,
    )


def _key(identity: str) -> str:
    return f"pn-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"


def _moves(chunk: list[Row]) -> tuple[str, ...]:
    """A move is logged at both tables within moments, so marks of the same few seconds join their logs."""
    moves = [(found[1], time) for _, entry, time, _ in chunk if time and (found := _MOVE.search(entry))]
    return tuple(f"move {player} {int(time.timestamp()) // 5 + step}" for player, time in moves for step in (0, 1))
