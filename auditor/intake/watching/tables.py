"""The tables in one file, each with only its own lines, and without a hand that is still being written."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from auditor.checks.findings import listed
from auditor.gathering.parts import SESSION_BREAK
from auditor.service.settings import TableChoice
from parser.errors import UnreadableError
from parser.hands import RawHand
from parser.sites import read, site_of, split

_WHOLE_ROW = re.compile(r',"?\d{15}"?$')  # PokerNow ends its last row with no line end
_ENOUGH_TO_FIND = 400  # characters of a hand, which may have been clipped
_HALF_A_DAY = timedelta(hours=12)


class Rest(IntEnum):
    """The seconds for which a file has not changed, at least."""

    WRITING = 0
    PAUSED = 2
    ABANDONED = 600  # a hand that is still cut off will stay so, and is reported as in any other log


class Table(NamedTuple):
    """A cash table for one night, a tournament, or a PokerNow room."""

    key: str
    marks: frozenset[str]  # the keys under which it may have been confirmed
    title: str
    club: str
    started_at: datetime | None
    hands: int
    players: tuple[str, ...]  # of its first hand

    @property
    def club_key(self) -> str:
        return _key(f"club {self.club}")

    @property
    def who(self) -> str:
        return listed(list(self.players)) if self.players else ""

    def choice(self, choices: Mapping[str, TableChoice]) -> bool | None:
        """Whether it is the league's, if the organiser has said. What was said of the table overrides its club."""
        if own := [choices[mark].counts for mark in self.marks & choices.keys()]:
            return all(own)
        club = choices.get(self.club_key) if self.club else None
        if club and club.since and self.started_at and self.started_at >= club.since:
            return True
        return None


class TableLog(NamedTuple):
    table: Table
    text: str  # every line has the number that it has in the file


def _key(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:10]


def tables_in(text: str, rest: Rest) -> list[TableLog]:
    if rest < Rest.ABANDONED and not text.lstrip().startswith("{"):  # JSON may be all on one line
        text = _whole_lines(text)
    try:
        raws = split(text)
    except UnreadableError:
        return []
    if not site_of(raws[0]).is_line_format:
        return _exported_table(raws, text, rest) if raws[0].site == "pokernow" else []
    unfinished = _unfinished(raws, text, rest)
    logs = []
    for hands in _by_table(raws):
        if whole := [raw for raw in hands if raw not in unfinished]:
            logs.append(TableLog(_table(whole), text if len(whole) == len(raws) else _only(whole, raws, text)))
    return logs


def _exported_table(raws: Sequence[RawHand], text: str, rest: Rest) -> list[TableLog]:
    """Of PokerNow's JSON, whose tables cannot be stored apart. A hand is whole once its pot is paid."""
    *earlier, last = raws
    if rest < Rest.ABANDONED and "collect" not in read(last).kinds:
        raws, text = earlier, text[: text.rfind(last.text[:_ENOUGH_TO_FIND])]
    return [TableLog(_table(raws), text)] if len(_by_table(raws)) == 1 else []


def _whole_lines(text: str) -> str:
    lines, line_end, last = text.rpartition("\n")
    return text if _WHOLE_ROW.search(last) else lines + line_end


def _unfinished(raws: Sequence[RawHand], text: str, rest: Rest) -> list[RawHand]:
    if rest == Rest.ABANDONED:
        return []
    first, last = raws[0], raws[-1]
    has_ended = read(last).end is not None
    if last.site == "pokernow":  # its oldest hand is written last
        return [raw for raw, is_cut in ((first, first.partial), (last, not has_ended)) if is_cut]
    # A summary can look whole while it lacks the line of a player who sat out. A blank line closes it.
    return [] if has_ended and (text.endswith("\n\n") or rest >= Rest.PAUSED) else [last]


def _by_table(raws: Sequence[RawHand]) -> list[list[RawHand]]:
    names = {raw.table for raw in raws} - {""}
    only_name = min(names) if len(names) == 1 else ""  # for a damaged hand that has lost it
    tables: dict[object, list[list[RawHand]]] = defaultdict(list)
    for raw in raws:
        sessions = tables[raw.tournament or (raw.table or only_name, raw.section)]
        if not sessions or _starts_afresh(sessions[-1][-1], raw):
            sessions.append([])
        sessions[-1].append(raw)
    return [session for sessions in tables.values() for session in sessions]


def _starts_afresh(before: RawHand, raw: RawHand) -> bool:
    """A site uses a cash table's name again, for other people's games."""
    if raw.tournament or not (raw.table and raw.time and before.time):
        return False
    return abs(raw.time - before.time) > SESSION_BREAK


def _only(wanted: Sequence[RawHand], raws: Sequence[RawHand], text: str) -> str:
    """The text with the other hands' lines left blank."""
    lines = text.split("\n")
    kept = {number for raw in wanted for number, _ in raw.lines()}
    if wanted[0].site == "pokernow":  # the header row belongs to no hand, and is needed
        kept |= set(range(1, min(number for raw in raws for number, _ in raw.lines())))
    return "\n".join(line if number in kept else "" for number, line in enumerate(lines, 1)).rstrip() + "\n"


def _table(raws: Sequence[RawHand]) -> Table:
    first = next((raw for raw in raws if not raw.partial), raws[0])
    hand, site = read(first), site_of(first).title
    if first.tournament:
        title, identities = f"{site} tournament {first.tournament}", [f"{site} {first.tournament}"]
    elif first.table and first.time and first.site != "pokernow":
        night = (first.time - _HALF_A_DAY).date()
        title, identities = f"{site} table {first.table}", [f"{site} {hand.club} {first.table} {night}"]
    else:  # a room has no name, so another download of it is known by any hand in common
        title, identities = f"{site} room", [first.key, *(raw.key for raw in raws)]
    return Table(
        key=_key(identities[0]),
        marks=frozenset(map(_key, identities)),
        title=title,
        club=hand.club,
        started_at=first.time,
        hands=len(raws),
        players=tuple(seat.player for seat in hand.seats),
    )
