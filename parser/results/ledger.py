"""PokerNow's ledger, with one row for each stay at the table. Nothing in it says whether its amounts are cents."""

from functools import partial

from parser.errors import UnreadableError
from parser.money import LOGGED, Notation
from parser.results.cells import Numbers, day_comes_first, read_time
from parser.results.columns import Row, find_sheet
from parser.results.model import Claim, ClaimRow

_AMOUNTS = ("buy_in", "buy_out", "stack", "net")
_TIMES = ("session_start_at", "session_end_at")
_HEADINGS = {field: field.replace("_", "") for field in ("player_nickname", "player_id", *_TIMES, *_AMOUNTS)}
_ITS_OWN = ("player_nickname", *_TIMES)  # headings that an organiser's results would not have
_NEEDED = {"player_nickname", "player_id", *_AMOUNTS}


def read_ledger(text: str) -> list[Claim]:
    sheet = find_sheet(text, _HEADINGS, lambda fields: len(fields) > 3 and not fields.isdisjoint(_ITS_OWN))
    if not sheet:
        return []
    if missing := sorted(_NEEDED - set(sheet.positions)):
        raise UnreadableError(f"this ledger has no {missing[0]} column", sheet.columns.line, advice="download it again")
    rows = [row for row in sheet.rows(text, key="player_id") if _is_a_stay(row)]
    if not rows:
        raise UnreadableError("this ledger lists no players", sheet.columns.line, advice="download it again")
    numbers = Numbers(Notation.shown_by((row.cells[field] for row in rows for field in _AMOUNTS), otherwise=LOGGED))
    day_first = day_comes_first(row.cells.get(field, "") for row in rows for field in _TIMES)
    return [Claim(kind="ledger", line=sheet.columns.line, rows=tuple(_read(row, numbers, day_first) for row in rows))]


def _is_a_stay(row: Row) -> bool:
    """Totals and notes have neither an id nor a time."""
    return any(row.cells.get(field) for field in ("player_id", *_TIMES))


def _read(row: Row, numbers: Numbers, day_first: bool | None) -> ClaimRow:
    for field in ("player_nickname", "buy_in", "net"):
        if not row.cells[field]:
            raise UnreadableError(f'"{row.text[:120]}" has no {field}', row.line, advice="download the ledger again")
    time = partial(read_time, day_first=day_first)
    player_id = row.cells["player_id"]
    return ClaimRow(
        line=row.line,
        text=row.text,
        player=row.cells["player_nickname"],
        # A spreadsheet takes an id that starts with "-" for a formula, and saves that formula or its error.
        player_id="" if player_id.startswith("#") else player_id.removeprefix("="),
        buy_in=row.read("buy_in", numbers.amount),
        buy_out=(row.read("buy_out", numbers.amount) or 0) + (row.read("stack", numbers.amount) or 0),
        net=row.read("net", numbers.amount),
        started_at=row.read("session_start_at", time),
        ended_at=row.read("session_end_at", time),
    )
