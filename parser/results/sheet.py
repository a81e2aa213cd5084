"""The organiser's own sheet of places, prizes, points or nets, or of buy-ins and cash-outs."""

import re

from parser.errors import UnreadableError
from parser.money import TYPED, UNKNOWN, Notation
from parser.results.cells import Numbers, read_place
from parser.results.columns import TOTAL, Row, Sheet, find_sheet
from parser.results.model import Claim, ClaimRow

_HEADINGS = {
    "player": "player playername players nickname playernickname nick screenname username name names fullname",
    "place": "place position rank finish pos placing placement finished finishingplace finishingposition finalplace",
    "prize": "prize winnings payout won prizes prizemoney amountwon",
    "points": "points pts leaguepoints",
    "net": "net profit profitloss netprofit netresult",
    "entries": "entries",
    "knockouts": "knockouts kos ko eliminations",
}
_CASH_HEADINGS = {
    "buy_in": "buyin buyins boughtin bought totalbuyin totalbuyins",
    "buy_out": "cashout cashouts cashedout buyout totalcashout",
}
_RESULTS = ("place", "prize", "points", "net")
_NUMBERS = ("prize", "points", "net", "entries", "knockouts", *_CASH_HEADINGS)


def read_results(text: str) -> list[Claim]:
    sheet = find_sheet(text, _HEADINGS | _CASH_HEADINGS, _is_enough)
    if not sheet:
        return []
    if not _has_cash_sums(set(sheet.positions)):
        sheet = sheet._replace(positions={field: at for field, at in sheet.positions.items() if field in _HEADINGS})
    rows = list(sheet.rows(text, key="place"))
    if len(rows) > 1 and _ends_in_totals(rows):
        rows.pop()
    if _is_about_something_else(sheet, rows):
        return []
    _check_columns(sheet)
    _check_players(sheet, rows)
    cells = [row.cells.get(field, "") for row in rows for field in _NUMBERS]
    # Where commas part the cells, or the money is dollars or pounds, a comma is not the decimal mark.
    english = sheet.columns.delimiter == "," or any("$" in cell or "£" in cell for cell in cells)
    numbers = Numbers(Notation.shown_by(cells, otherwise=TYPED if english else UNKNOWN))
    no_prize = 0 if any(row.cells.get("prize") for row in rows) else None
    return [Claim(kind="results", line=sheet.columns.line, rows=tuple(_read(row, numbers, no_prize) for row in rows))]


def _has_cash_sums(fields: set[str]) -> bool:
    """Beside places, a buy-in column is a tournament's, and may hold anything."""
    return fields.issuperset(_CASH_HEADINGS) and "place" not in fields


def _is_enough(fields: set[str]) -> bool:
    return "player" in fields and (_has_cash_sums(fields) or any(field in fields for field in _RESULTS))


def _read(row: Row, numbers: Numbers, no_prize: int | None) -> ClaimRow:
    net = row.read("net", numbers.amount)
    buy_in = buy_out = None
    if "buy_in" in row.cells:
        buy_in, buy_out = (row.read(field, numbers.payment) or 0 for field in _CASH_HEADINGS)
        if net is None:
            net = buy_out - buy_in
        elif net != buy_out - buy_in:  # rebuys may have a column of their own, so the net stands alone
            buy_in = buy_out = None
    return ClaimRow(
        line=row.line,
        text=row.text,
        player=row.cells["player"],
        place=row.read("place", read_place),
        prize=row.read("prize", numbers.payment) or no_prize,
        points=row.read("points", numbers.points),
        buy_in=buy_in,
        buy_out=buy_out,
        net=net,
        entries=row.read("entries", numbers.count),
        knockouts=row.read("knockouts", numbers.count),
    )


def _ends_in_totals(rows: list[Row]) -> bool:
    """Totals may lack a label, or may add up the places too."""
    player = rows[-1].cells["player"]
    places = [row.read("place", read_place) for row in rows] if not player or TOTAL.fullmatch(player) else []
    return bool(places) and places[-1] in (None, sum(filter(None, places[:-1])) if player else None)


def _is_about_something_else(sheet: Sheet, rows: list[Row]) -> bool:
    """A staff list has names and positions too, but no figure among them."""
    results = " ".join(row.cells.get(field, "") for row in rows for field in (*_RESULTS, *_CASH_HEADINGS))
    named = "player" not in sheet.columns.names[sheet.positions["player"][0]]
    return named and not re.search(r"\d|\bfirst\b", results, re.IGNORECASE)


def _check_columns(sheet: Sheet) -> None:
    for field, positions in sheet.positions.items():
        if field != "player" and len(positions) > 1:
            first, second = (sheet.columns.names[at] for at in positions[:2])
            cause = f'the columns "{first}" and "{second}" could both be the {field}'
            raise UnreadableError(cause, sheet.columns.line, advice="rename or remove one")


def _check_players(sheet: Sheet, rows: list[Row]) -> None:
    if not rows:
        raise UnreadableError("these results list no players", sheet.columns.line, advice="add a row for each")
    first_line: dict[str, int] = {}
    for row in rows:
        player = row.cells["player"]
        if not player:
            raise UnreadableError(
                f'"{row.text[:80]}" names no player', row.line, advice="add the name, or remove the row"
            )
        line = first_line.setdefault(" ".join(player.casefold().split()), row.line)
        if line != row.line:
            advice = "keep one row a player, and give two people two names"
            raise UnreadableError(f'"{player}" is listed on line {line} too', row.line, advice=advice)
