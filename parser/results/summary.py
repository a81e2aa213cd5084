"""Tournament summaries, as a site's client saves them or the site e-mails them."""

import quopri
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from lark import Tree, UnexpectedInput

from parser.errors import UnreadableError
from parser.grammar_files import load_grammar
from parser.lines import LONGEST_LINE, PLAYER
from parser.money import CURRENCY_OF_SIGN, read_amount
from parser.results.model import Claim, ClaimRow
from parser.text import printable


class _Dialect(NamedTuple):
    site: str
    header: re.Pattern[str]
    statement: re.Pattern[str]  # a line that starts like this must be understood; any other is a remark
    zone: str  # of a time that names none
    fee_is_second: bool = False  # in a buy-in, before the bounty


_DIALECTS = (
    _Dialect(
        "pokerstars",
        re.compile(r"PokerStars (?:Home Game )?Tournament #"),
        re.compile(r"PokerStars .{0,22}#|Buy-In:|Total Prize Pool|Tournament (?:started|finished)|\d+:(?!\d)"),
        zone="ET",
    ),
    _Dialect(
        "ggpoker",
        re.compile(r"Tournament #\d+, .{0,300}\n[\s>]*+Buy-in:"),
        re.compile(r"Tournament #|Buy-in:|Total Prize Pool|Tournament started|\d+\w\w :"),
        zone="UTC",
        fee_is_second=True,
    ),
    _Dialect(
        "winamax",
        re.compile(r"Winamax Poker [-–] Tournament summary"),
        re.compile(r"Winamax Poker|Buy-In :|Prizepool|Tournament started|You (?:finished|won)"),
        zone="UTC",
    ),
)
_ANY_HEADER = re.compile(
    r"PokerStars (?:Home Game |Zoom )?(?:Tournament|Hand|Game) #\d|Poker Hand #|Winamax Poker [-–] "
    r"|^[\s>]*+Tournament #\d+, "
)
_MARGIN = re.compile(r"^[\s>\ufffd]+")  # PokerStars has started a file with a control character
_ROW = re.compile(r"(\d+:)\s+(.+\)),(.*)")
_ENTRY = re.compile(r"(.+) \[([0-9]{1,4})\]")
_QUOTED_PRINTABLE = re.compile(r"(?:=[89A-F][0-9A-F]){2,}")
_ZEROS = str.maketrans("123456789", "0" * 9)
_ZONES = {"ET": "America/New_York", "UTC": "UTC", "GMT": "UTC", "CET": "Europe/Paris", "WET": "Europe/Lisbon"}

Fields = dict[str, list[str]]


def read_summaries(text: str) -> list[Claim]:
    dialects = [dialect for dialect in _DIALECTS if dialect.header.search(text)]
    return [_summary(lines, dialect) for dialect in dialects for lines in _split(text, dialect)]


def _split(text: str, dialect: _Dialect) -> Iterator[list[tuple[int, str]]]:
    """Each summary's numbered lines, up to the next summary or hand."""
    lines: list[tuple[int, str]] = []
    filled = [(number, written) for number, written in enumerate(text.split("\n"), 1) if _MARGIN.sub("", written)]
    for (number, written), (_, following) in pairwise([*filled, (0, "")]):
        if lines and (header := _ANY_HEADER.search(written)):  # joined files may share a line
            yield [*lines, (number, written[: header.start()])]
            lines, written = [], written[header.start() :]
        if lines or dialect.header.match(_MARGIN.sub("", f"{written}\n{following}")):
            lines.append((number, written))
    if lines:
        yield lines


def _summary(lines: list[tuple[int, str]], dialect: _Dialect) -> Claim:
    claim: dict[str, Any] = {"kind": "summary", "site": dialect.site, "line": lines[0][0]}
    rows: list[ClaimRow] = []
    own_row: list[ClaimRow] = []
    units: dict[str, str] = {}
    addressee = ""
    for number, written in lines:
        text = _MARGIN.sub("", written).rstrip()
        who = ""
        if len(text) <= LONGEST_LINE and (row := _ROW.fullmatch(text)):
            text, who = f"{row[1]} {PLAYER},{row[3]}", row[2]
        try:
            kind, fields = _read(" ".join(text.split()), dialect.site)
            amounts = tuple(map(read_amount, fields.get("amount", ())))
            if amounts:
                units.setdefault(kind, _unit(fields))
            match kind:
                case "row":
                    rows.append(_row(number, written, who, fields, amounts))
                case "header":
                    claim["tournament"] = fields["tournament"][0]
                case "buy_in":
                    claim["buy_in"] = (*amounts[:1], *amounts[:0:-1]) if dialect.fee_is_second else amounts
                case "players":
                    claim["players"] = int(fields["count"][0])
                case "pool":
                    claim["prize_pool"] = amounts[0]
                case "started":
                    claim["started_at"] = _time(fields, dialect.zone)
                case "finished":
                    claim["finished"] = True
                case "greeting":
                    addressee = _unescaped(fields["name"][0])
                case "own_place" if addressee:
                    own_row = [_own_row(number, written, addressee, fields, amounts)]
                case "own_row":
                    own_row.append(_own_row(number, written, fields["name"][0], fields, amounts))
                case "own_prize":
                    own_row = [row.model_copy(update={"prize": sum(amounts) if amounts else None}) for row in own_row]
                case "re_entries":
                    own_row = [row.model_copy(update={"entry": int(fields["count"][0]) + 1}) for row in own_row]
        except (ValueError, OverflowError):
            if dialect.statement.match(text):
                cause = f'"{written.strip()[:120]}" is not a line of a tournament summary'
                raise UnreadableError(cause, number, advice="save the summary again") from None
    _check_whole(rows, own_row, claim.get("players", 0), lines[-1][0])
    unit = units.get("pool") or units.get("row") or units.get("buy_in", "")
    if units.get("buy_in", unit) != unit:  # points paid for a prize in dollars must not pass for dollars
        claim["buy_in"] = ()
    if rows and all(row.place for row in rows):  # a summary saved on the last hand has no "finished" line
        claim["finished"] = True
    return Claim(rows=tuple(rows or own_row), unit=unit, **claim)


def _check_whole(rows: list[ClaimRow], own_row: list[ClaimRow], players: int, last_line: int) -> None:
    advice = "save the whole summary again"
    if not rows and not own_row:
        raise UnreadableError("this tournament summary lists no players", last_line, advice=advice)
    if 0 < len(rows) < players:
        cause = f"this tournament summary lists {len(rows)} of its {players} players"
        raise UnreadableError(cause, rows[-1].line, advice=advice)


def _row(line: int, text: str, who: str, fields: Fields, amounts: tuple[int, ...]) -> ClaimRow:
    name = _without_town(who)
    entry = _ENTRY.fullmatch(name)
    no_prize = None if "playing" in fields or "ticket" in fields else 0
    return ClaimRow(
        line=line,
        text=text,
        player=_unescaped(entry[1] if entry else name),
        entry=int(entry[2]) if entry else 1,
        place=None if "playing" in fields else int(fields["place"][0]),
        prize=amounts[0] if amounts else no_prize,
        percent=Decimal(fields["percent"][0]) if "percent" in fields else None,
    )


def _own_row(line: int, text: str, player: str, fields: Fields, amounts: tuple[int, ...]) -> ClaimRow:
    """That of whoever saved a summary that lists nobody else."""
    no_prize = 0 if "unpaid" in fields else None
    place = int(fields["place"][0])
    return ClaimRow(line=line, text=text, player=player, place=place, prize=amounts[0] if amounts else no_prize)


def _without_town(who: str) -> str:
    """Both the name and the town may hold brackets, so the town starts at the last one that the end balances."""
    start = last = who.rindex(" (")
    while start > 0 and who.count("(", start) < who.count(")", start):
        start = who.rfind(" (", 0, start)
    return who[: start if start > 0 else last].strip()


def _unescaped(name: str) -> str:
    """A summary saved from an e-mail's source spells "ø" as "=C3=B8". Any other "=" is part of the name."""
    try:
        return _QUOTED_PRINTABLE.sub(lambda run: printable(quopri.decodestring(run[0].encode()).decode()), name)
    except UnicodeError:
        return name


def _unit(fields: Fields) -> str:
    sign = fields["amount"][0].strip("0123456789.,")
    return fields["currency"][0] if "currency" in fields else CURRENCY_OF_SIGN.get(sign, "play money")


def _time(fields: Fields, usual_zone: str) -> datetime | None:
    """The last time on the line, which is Eastern wherever the local zone is given too."""
    zone = _ZONES.get(fields.get("zone", [usual_zone])[-1].strip("()"))
    clock = datetime.strptime(fields["clock"][-1].replace(" -", ""), "%Y/%m/%d %H:%M:%S")
    return clock.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC) if zone else None


def _read(text: str, site: str) -> tuple[str, Fields]:
    parsed = _parse_shape(text.translate(_ZEROS), site) if len(text) <= LONGEST_LINE else None
    if not parsed:
        raise ValueError(text)
    kind, slots = parsed
    fields: Fields = {}
    for name, columns in slots:
        fields.setdefault(name, []).append(text[columns])
    return kind, fields


@lru_cache(maxsize=2_000)
def _parse_shape(shape: str, site: str) -> tuple[str, list[tuple[str, slice]]] | None:
    files = dict.fromkeys(("pokerstars_summary", f"{site}_summary"))  # another site's grammar extends PokerStars'
    try:
        line: Any = load_grammar(*files).parse(shape).children[0]
    except UnexpectedInput:
        return None
    return str(line.data), [(str(field.data), _columns(field)) for field in line.children if isinstance(field, Tree)]


def _columns(field: Any) -> slice:
    return slice(field.children[0].start_pos, field.children[0].end_pos) if field.children else slice(0)
