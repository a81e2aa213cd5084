"""Cuts a PokerNow log into hands, oldest first."""

import hashlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from parser.decoding import UnreadableError
from parser.hands import RawHand
from parser.spreadsheet import find_columns, rows

SITE = "pokernow"
_START = re.compile(r"-- starting hand #(\d{1,9})(?: \(id: ([\w-]+)\))?")
_END = re.compile(r"-- ending hand #(\d{1,9})")
_FIRST_ID = re.compile(r'Player stacks: .*? @ ([\w-]+)" \(')
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_ORDER_DIGITS = 15


class _Row(NamedTuple):
    line: int
    entry: str
    time: datetime | None
    order: int | None


def recognises(text: str) -> bool:
    return find_columns(text, ("entry", "at")) is not None


def cut(text: str) -> Iterator[RawHand]:
    """A hand takes the rows up to the next hand, and the first one also those before it."""
    section, last = 0, None
    for download in _downloads(text):
        section += 1
        for chunk in _chunks(_oldest_first(download)):
            hand = _hand(chunk)
            if last and hand.number == "1" and hand.key != last.key and last.section == section and last.number != "2":
                section += 1  # the numbers start again, so this is another game
            hand.section, last = section, hand
            yield hand


def _downloads(text: str) -> Iterator[list[_Row]]:
    """The file's rows, parted wherever the header comes again."""
    columns = find_columns(text, ("entry", "at"))
    assert columns
    entry_at, time_at = columns.names.index("entry"), columns.names.index("at")
    order_at = columns.names.index("order") if "order" in columns.names else None
    download: list[_Row] = []
    for line, cells in rows(text, columns):
        if len(cells) <= max(entry_at, time_at):
            download.append(_Row(line, ",".join(cells).replace("\n", " ").strip(), None, None))
        elif (entry := cells[entry_at].replace("\n", " ").strip()).lower() == "entry":
            yield download
            download = []
        else:
            order = cells[order_at].strip() if order_at is not None and order_at < len(cells) else ""
            whole = int(order) if len(order) == _ORDER_DIGITS and order.isdecimal() else None
            download.append(_Row(line, entry, _time(cells[time_at], whole), whole))
    yield download


def _time(text: str, order: int | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(text.strip())
        if order is None or time.microsecond:
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        pass
    # `order` holds the time too, and outlives a spreadsheet's own spelling of dates.
    return None if order is None else _EPOCH + timedelta(milliseconds=order // 100)


def _oldest_first(download: list[_Row]) -> list[_Row]:
    orders = {row.order for row in download}
    if None not in orders and len(orders) == len(download):
        return sorted(download, key=lambda row: row.order or 0)
    # Without a sound `order` the rows must still stand in playing order, one way up or the other.
    marks = [(int(m[1]), m.re is _END) for row in download if (m := _START.match(row.entry) or _END.match(row.entry))]
    rising = sum(first < second for first, second in pairwise(marks))
    falling = sum(first > second for first, second in pairwise(marks))
    if min(rising, falling) > len(marks) // 4 + 1 or _starts_stand_together(download):
        reason = "the rows are out of order and the `order` column is damaged: download the log again"
        raise UnreadableError(reason, download[0].line)
    return download if rising > falling else download[::-1]


def _starts_stand_together(download: list[_Row]) -> bool:
    starts = [row.entry.startswith("-- starting") for row in download]
    return sum(first and second for first, second in pairwise(starts)) > sum(starts) // 2


def _chunks(ordered: list[_Row]) -> Iterator[list[_Row]]:
    """A hand that has lost its starting line begins at its stacks, or else at its ending line."""
    chunk: list[_Row] = []
    stage = 0  # of the hand in `chunk`: 1 started, 2 seated, 3 ended
    for row in ordered:
        entry = row.entry
        reached = 0
        if entry.startswith(("-- ", "Player stacks:")):
            reached = 1 if _START.match(entry) else 3 if _END.match(entry) else 2 if entry[0] == "P" else 0
        if reached and reached <= stage and not (reached > 1 and entry == chunk[-1].entry):
            yield chunk
            chunk = []
        stage = reached or stage
        chunk.append(row)
    if stage:
        yield chunk


def _hand(chunk: list[_Row]) -> RawHand:
    text = "\n".join(row.entry for row in chunk)
    first = next((row for row in chunk if _START.match(row.entry)), None)
    start = _START.match(first.entry) if first else None
    mark = start or _END.search(text)
    number = mark[1] if mark else ""
    time = first.time if first and first.time else next((row.time for row in chunk if row.time), None)
    if start and start[2]:
        key = start[2]
    else:  # two tables of a tournament can start a hand at the same moment, so one player's id goes in as well
        seated = _FIRST_ID.search(text)
        identity = f"{time:%Y%m%d%H%M%S} {number} {seated[1] if seated else ''}" if time else text
        key = hashlib.sha256(identity.encode()).hexdigest()[:12]
    return RawHand(
        SITE, f"pn-{key}", number, time, text, (first or chunk[0]).line,
        line_numbers=[row.line for row in chunk], line_times=[row.time for row in chunk],
    )  # fmt: skip
