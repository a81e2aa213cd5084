"""The rows of a PokerNow log in playing order, also after a spreadsheet has saved it."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from operator import itemgetter

from parser.errors import UnreadableError
from parser.leftovers import shows_play
from parser.spreadsheet import Columns, find_columns, rows

START = re.compile(r"-- starting hand #([0-9]{1,9})(?: \(id: ([\w-]{1,40})\))?")
END = re.compile(r"-- ending hand #([0-9]{1,9})")
# What belongs to a hand and follows its ending line.
LATE = re.compile(r'Undealt cards|".*" (?:shows a |paid [\d.]+ for the 7-2|collected [\d.]+ from the 7-2)')
STACKS = "Player stacks:"
MOST_ROWS = 3_000_000  # all are held at once, to be put in order
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_ORDER_DIGITS = 15
_TOP = 20_000  # the characters in which the header is looked for
_TRIMMING = re.compile(r"|```\w*|total[ ,\d]*", re.IGNORECASE)  # what a forum or a spreadsheet adds around the rows
_GROUPED_ORDER = re.compile(r"'?([0-9]{3}(?:[ ,.'’\u202f]?[0-9]{3}){4})(?:[.,]0+)?")
_TIMED_ROW = re.compile(
    r'(?m)([,;\t|]) ?"?\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[T ]\d[\d:. ]{3,15}'
    r'(?:Z|[AP]M|[+-]\d\d:?\d\d)?"?(?:\1[^\n]{0,30})?$'
)

Row = tuple[int, str, datetime | None, str]  # physical line, entry, time, and `order` ("" if it is damaged)


def find_header(text: str) -> Columns | None:
    """Where the header row was trimmed off, the columns are the site's own, from the first row that has a time."""
    top = text[:_TOP]
    header = find_columns(text, ("entry",), ("at", "order")) if "entry" in top.lower() else None
    row = _TIMED_ROW.search(top)
    if row is None:
        return header
    above = top.count("\n", 0, row.start())
    if header and header.line <= above:
        return header
    if not (START.search(text) or END.search(text)):
        return header
    has_title = not text.startswith('"')  # otherwise the first row's entry has several lines
    return Columns(row[1], ["entry", "at", "order"], above if has_title else 0)


def downloads(text: str) -> Iterator[list[Row]]:
    """The file's rows, oldest first, and split wherever the header comes again."""
    columns = find_header(text)
    assert columns
    if text.count("\n") > MOST_ROWS:
        raise UnreadableError(f"the log has more than {MOST_ROWS:,} rows", advice="split it into several")
    if shows_play("\n".join(text[:_TOP].split("\n")[: columns.line])):
        raise UnreadableError(
            "a hand stands above this log's header row", columns.line, advice="keep each log in its own file"
        )
    width = len(columns.names)
    # A column that the file lacks is read from the empty cell that is added to each row.
    pick = itemgetter(
        *(columns.names.index(name) if name in columns.names else -1 for name in ("entry", "at", "order"))
    )
    entry_at = columns.names.index("entry")
    download: list[Row] = []
    for line, cells in rows(text, columns):
        if len(cells) != width:
            # Too many cells mean that the entry has lost its quotes, and its first piece must not pass for all of it.
            if len(cells) <= max(entry_at, 1) or any(cells[width:]):
                cells = [""] * entry_at + [",".join(cells)]
            cells += [""] * width
        cells.append("")
        entry, at, order = pick(cells)
        entry = entry.strip()
        if "\n" in entry:
            entry = entry.replace("\n", " ")
        elif len(entry) == len("entry") and entry.lower() == "entry":
            yield download and _oldest_first(download)
            download = []
            continue
        if len(order) != _ORDER_DIGITS or not order.isdecimal():
            order = _plain_order(order)
        try:
            time: datetime | None = datetime.fromisoformat(at)
        except ValueError:
            if not order and _TRIMMING.fullmatch(entry):
                continue
            time = None
        download.append((line, entry, time if time and time.tzinfo is UTC else _in_utc(at), order))
    yield _oldest_first(download)


def _plain_order(cell: str) -> str:
    found = _GROUPED_ORDER.fullmatch(cell.strip())
    return re.sub(r"\D", "", found[1]) if found else ""


def _in_utc(cell: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(cell.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _oldest_first(download: list[Row]) -> list[Row]:
    orders = set(map(itemgetter(3), download))
    if len(orders) <= len(download) // 2:  # the column is missing or rounded
        return _by_position(download, by_time=True)
    if "" not in orders and len(orders) == len(download):
        ordered = sorted(download, key=itemgetter(3))
    else:
        ordered = _by_position(download, by_time=False)
    # `order` holds the time too, and outlives a spreadsheet's own spelling of dates.
    return [
        row if not row[3] or (row[2] and row[2].microsecond) else (row[0], row[1], _time_of_order(row[3]), row[3])
        for row in ordered
    ]


def _time_of_order(order: str) -> datetime:
    return _EPOCH + timedelta(milliseconds=int(order) // 100)


def _by_position(download: list[Row], *, by_time: bool) -> list[Row]:
    """Without a sound `order`, rows of one moment must still stand in playing order, one way up or the other."""
    steps = list(pairwise(row[1][:4] for row in download if row[1].startswith(("-- starting", STACKS, "-- ending"))))
    forward, backward = steps.count(("-- s", "Play")), steps.count(("Play", "-- s"))
    if forward == backward:
        forward, backward = _rises_and_falls(download)
    ordered = download if forward > backward else download[::-1]
    if by_time and all(row[2] for row in ordered):  # a sort on `at` keeps the rows of one moment as they stood
        ordered = sorted(ordered, key=itemgetter(2))
    rises, falls = _rises_and_falls(ordered)
    starts = [bool(START.match(row[1])) for row in download]
    if (
        falls > (rises + falls) // 4 + 1
        or min(forward, backward) > (forward + backward) // 5 + 1
        or sum(first and second for first, second in pairwise(starts)) > sum(starts) // 3
    ):
        cause = "the rows are out of order and the `order` column is damaged"
        raise UnreadableError(cause, download[0][0], advice="download the log again")
    return ordered


def _rises_and_falls(download: list[Row]) -> tuple[int, int]:
    """How often the hands' starting and ending lines follow each other in playing order, and how often against it."""
    marks = [(int(m[1]), m.re is END) for row in download if (m := START.match(row[1]) or END.match(row[1]))]
    return sum(a < b for a, b in pairwise(marks)), sum(a > b for a, b in pairwise(marks))
