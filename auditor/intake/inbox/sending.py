"""Puts a player's dispute or log in the inbox, within the limits."""

import hashlib
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from secrets import token_hex
from typing import Any

from auditor.errors import FloorcallError
from auditor.intake.files import File, the_one, unpack
from auditor.intake.inbox.items import Item, read_inbox
from auditor.league.league import League
from auditor.store import sources
from auditor.store.database import writing
from auditor.store.packing import pack
from auditor.views.replayer import replayer_hand
from auditor.views.wording import file_name
from parser.errors import UnreadableError
from parser.sites import is_log, split
from parser.text import decode, printable
from parser.workbook import is_workbook

LARGEST_LOG_MB = 5
MOST_HANDS = 3_000
LONGEST_NOTE = 1_000
LONGEST_NAME = 40
HOURLY_FROM_ONE = 6
HOURLY_FROM_ALL = 30  # a browser can forget who it is, so this is the limit that always holds
MOST_WAITING = 40
DAYS_KEPT = 30  # once it is answered
_LONGEST_FILE_NAME = 80
LIMITS = (
    f"A log may have {LARGEST_LOG_MB} MB and {MOST_HANDS:,} hands, and a dispute {LONGEST_NOTE:,} characters. "
    f"Each player may send {HOURLY_FROM_ONE} an hour, and the whole league {HOURLY_FROM_ALL}. "
    f"At most {MOST_WAITING} can wait in the inbox at once."
)


def send_dispute(database: Path, sender: str, name: str, *, hand: str, step: int, note: str) -> Item:
    note = _typed(note, "What went wrong", LONGEST_NOTE, lines=True)
    with writing(database) as opened:
        league = League(opened)
        row = league.find_hand(hand)
        if not 0 <= step < len(replayer_hand(league, row, private=False).steps):
            raise FloorcallError("This hand has no such step.", advice="Open its replay again.")
        item = _new(sender, name, kind="dispute", hand=row["hand"], step=step, note=note)
        _admit(league, item, None)
    return item


def send_log(database: Path, sender: str, name: str, file: File) -> Item:
    """Only a log will do: a zip could unpack to any size, and a ledger or a sheet would state a result."""
    shown = printable(file_name(file.name))[-_LONGEST_FILE_NAME:].strip() or "log"
    if len(file.data) <= LARGEST_LOG_MB * 2**20 and is_workbook(file.data):
        file = the_one(unpack(file._replace(name=shown)), lambda sheet: is_log(sheet.data.decode()), "a log")
    _check_log(shown, file.data)
    item = _new(sender, name, kind="log", file=shown, source=hashlib.sha256(file.data).hexdigest())
    with writing(database) as opened:
        if item.source in sources.audited_under(opened):
            raise FloorcallError("The league has this very file already.", advice="There is no need to send it.")
        _admit(League(opened), item, pack(file.data))
    return item


def _check_log(name: str, data: bytes) -> None:
    advice = "Send one night's hand history, just as the site saved it."
    if len(data) > LARGEST_LOG_MB * 2**20:
        raise FloorcallError(f"this is larger than {LARGEST_LOG_MB} MB.", file=name, advice=advice)
    try:
        hands = split(decode(data))
    except UnreadableError as error:
        line = None if error.foreign else error.line
        raise FloorcallError(f"{error.reason}.", file=name, line=line, advice=advice) from None
    if not 0 < len(hands) <= MOST_HANDS:
        cause = f"this has more than {MOST_HANDS:,} hands." if hands else "this holds no hands."
        raise FloorcallError(cause, file=name, advice=advice)


def _typed(text: str, label: str, longest: int, *, lines: bool = False) -> str:
    text = printable(text.replace("\r\n", "\n"), lines=lines).strip()
    if not 0 < len(text) <= longest:
        raise FloorcallError(f"“{label}” must have 1 to {longest:,} characters.")
    return text


def _new(sender: str, name: str, **fields: Any) -> Item:
    now = datetime.now(UTC).replace(tzinfo=None)
    return Item(item=token_hex(8), sent_at=now, sender=sender, name=_typed(name, "Your name", LONGEST_NAME), **fields)


def _admit(league: League, item: Item, packed_data: bytes | None) -> None:
    earlier = read_inbox(league)
    _check_limits(item, earlier)
    oldest = item.sent_at - timedelta(days=DAYS_KEPT)
    for each in earlier:
        if each.answer and each.answer.made_at and each.answer.made_at < oldest:
            league.database.run("DELETE FROM inbox WHERE item = $item", item=each.item)
    row = asdict(item) | {"packed_data": packed_data}
    del row["answer"]
    league.database.insert("inbox", [row])


def _check_limits(item: Item, earlier: list[Item]) -> None:
    waiting = [each for each in earlier if not each.answer]
    if any(_is_repeat(item, each) for each in waiting):
        raise FloorcallError("This was sent already, and waits for the organiser.")
    if len(waiting) >= MOST_WAITING:
        raise FloorcallError("The organiser's inbox is full.", advice="Tell them, and send this once it has room.")
    last_hour = [each for each in earlier if item.sent_at - each.sent_at < timedelta(hours=1)]
    own = [each for each in last_hour if each.sender == item.sender]
    for sent, most, who in ((own, HOURLY_FROM_ONE, "You have"), (last_hour, HOURLY_FROM_ALL, "Players have")):
        if len(sent) >= most:
            minutes = 60 - (item.sent_at - sent[-most].sent_at) // timedelta(minutes=1)
            advice = f"Try again in {minutes} min."
            raise FloorcallError(f"{who} sent {most} in the last hour, which is the limit.", advice=advice)


def _is_repeat(item: Item, other: Item) -> bool:
    if item.kind == "log":
        return item.source == other.source
    return (item.name, item.hand, item.note) == (other.name, other.hand, other.note)
