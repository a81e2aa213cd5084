"""Times in UTC, as PokerNow writes them or a spreadsheet spells them again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

_YEAR_LAST = re.compile(r"(\d\d?)([./-])(\d\d?)\2(?:\d\d){1,2}\b")
_SERIAL = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_CLOCKS = (" %H:%M:%S", " %H:%M", " %H:%M:%S.%f", " %I:%M:%S %p", " %I:%M %p", "")
_PLAIN_DATES = ("%Y %m %d", "%d %b %Y", "%d %b %y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_DATE_PUNCTUATION = re.compile(r"[/,-]|(?<!:\d\d)\.")


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What a file's dates show of their order, if they agree."""
    orders = {
        int(found[3]) <= 12
        for cell in cells
        if (found := _YEAR_LAST.match(cell)) and (found[2] == "." or max(int(found[1]), int(found[3])) > 12)
    }
    return orders.pop() if len(orders) == 1 else None


def read_time(cell: str, day_first: bool | None) -> datetime:
    cell = cell.removesuffix(" UTC")
    if _SERIAL.fullmatch(cell):
        return _SERIAL_EPOCH + timedelta(days=float(cell.replace(",", ".")))
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(cell)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    dates: tuple[str, ...] = _PLAIN_DATES
    if found := _YEAR_LAST.match(cell):
        if day_first is None and int(found[1]) != int(found[3]):
            raise ValueError("could start with the day or the month: write the year first, or download it again")
        dates = ("%d %m %Y", "%d %m %y") if day_first else ("%m %d %Y", "%m %d %y")
    spaced = " ".join(_DATE_PUNCTUATION.sub(" ", cell).split())
    for date in dates:
        for clock in _CLOCKS:
            with suppress(ValueError):
                return datetime.strptime(spaced, date + clock).replace(tzinfo=UTC)
    raise ValueError("is not a time: write it as 2025-03-14 20:30, or download it again")
