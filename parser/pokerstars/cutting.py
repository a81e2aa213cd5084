"""Cuts a PokerStars file into hands."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import pairwise, zip_longest
from zoneinfo import ZoneInfo

from parser.hands import RawHand

SITE = "pokerstars"
_HEADER = re.compile(
    r"PokerStars (?:Home Game |Zoom )?(?:Hand|Game) #([0-9]{1,20}):(?=(.{0,500})(?:\n\s*+Table '(.{0,200})')?)"
)
_TOURNAMENT = re.compile(r"(?: +| +\{.*\} +)(?:Zoom )?Tournament #(\d+)")
_TIME = re.compile(r".* \[?(\d{4})[/-](\d\d?)[/-](\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d)( UTC)?")
_EASTERN = ZoneInfo("America/New_York")
_SUMMARY = r"\*\*\* SUMMARY \*\*\*[ \t]*\n"
_PART_OF_SUMMARY = r"Seat \d+: (?!.* in chips)|Total pot|(?:FIRST |SECOND )?Board|Hand was run"
# The lines that say how far a hand has come. A hand that goes back to an earlier stage has run into the next one.
_STAGE = re.compile(
    r"^[ \t]*+(?:(?P<table>Table '.*' .*(?:-max|button))|(?P<seat>Seat \d+: .* in chips(?:, \S+ bounty)?\)(?!.*\"))"
    rf"|(?P<play>\*\*\* HOLE CARDS \*\*\*)|(?P<summary>{_SUMMARY}))",
    re.MULTILINE,
)
_RANK_OF_STAGE = {"table": 1, "seat": 2, "play": 3, "summary": 4}
# What follows a hand's summary: other text after a blank line, or an archive's count of the hands.
_AFTER_SUMMARY = re.compile(rf"\n(?:[ \t]*+\n(?=[ \t]*+(?!{_PART_OF_SUMMARY})\S)|(?=\*++ # \d+ \*+\n|Hand #\d+:))")
_OWN_LINE = re.compile(rf"[ \t]*(?:{_PART_OF_SUMMARY})")
_SIGN_OF_PLAY = re.compile(
    r"\*\*\* [A-Z ]+ \*\*\*| in chips\)|: (?:folds|checks|calls|posts)|^[ \t]*+Seat \d+: "
    r"|PokerStars.{0,20}(?:Hand|Game) #\d",
    re.MULTILINE,
)


def recognises(text: str) -> bool:
    return next(_headers(text), None) is not None


def cut(text: str) -> Iterator[RawHand]:
    """Text that has lost its header but shows play is a hand too, so that nothing is dropped in silence."""
    headers = list(_headers(text))
    line = 1 + text.count("\n", 0, headers[0].start())
    yield from _headless(_pieces(text[: headers[0].start()]), 1, _hand(headers[0], "", line))
    for header, end in zip(headers, [*(header.start() for header in headers[1:]), len(text)], strict=True):
        chunk = text[header.start() : end]
        own, *others = [chunk] if _is_plainly_one_hand(chunk) else _pieces(chunk)
        yield (hand := _hand(header, own, line))
        if others:
            yield from _headless(others, line + own.count("\n"), hand)
        line += chunk.count("\n")


def _headers(text: str) -> Iterator[re.Match[str]]:
    for header in _HEADER.finditer(text):
        # A cut-off hand can run into the next header in mid-line; chat that quotes one has no table line after it.
        start = header.start()
        if header[3] is not None or not text[max(start - 200, 0) : start].rpartition("\n")[2].strip():
            yield header


def _is_plainly_one_hand(chunk: str) -> bool:
    """A quick test that spares nearly every hand the search for a seam."""
    play, summary = chunk.find("\n*** "), chunk.find("\n*** SUMMARY")
    return (
        0 < play <= summary
        and chunk.rfind("Table '", 0, play) == chunk.find("Table '")
        and chunk.find(" in chips", play) < 0
        and chunk.find("\n*** ", summary + 1) < 0
        and not _AFTER_SUMMARY.search(chunk, summary)
    )


def _pieces(chunk: str) -> list[str]:
    """The text, parted wherever one hand ends or another begins."""
    seams, reached = [0], 0
    marks = list(_STAGE.finditer(chunk))
    for mark, following in zip_longest(marks, marks[1:]):
        stage = _RANK_OF_STAGE[str(mark.lastgroup)]
        if stage < reached or stage == reached == 1:
            # The line above a table line is what is left of the header, unless it ends the summary before.
            above = chunk.rfind("\n", 0, mark.start() - 1) + 1
            seams.append(above if stage == 1 and not _OWN_LINE.match(chunk, above) else mark.start())
        reached = stage
        end = following.end() if following else len(chunk)
        if stage == 4 and (after := _AFTER_SUMMARY.search(chunk, mark.end() - 1, end)):
            seams.append(after.end())
            reached = 0
    return [chunk[start:end] for start, end in pairwise([*sorted(set(seams)), len(chunk)])]


def _hand(header: re.Match[str], text: str, line: int) -> RawHand:
    number, rest, table = header.groups("")
    tournament = _TOURNAMENT.match(rest)
    return RawHand(
        SITE, f"ps-{number}", number, _time(rest), text.rstrip(), line, table, tournament[1] if tournament else ""
    )


def _headless(pieces: Iterable[str], line: int, neighbour: RawHand) -> Iterator[RawHand]:
    for own in pieces:
        if _SIGN_OF_PLAY.search(own):
            body = own.strip()
            key = f"ps-x{hashlib.sha256(body.encode()).hexdigest()[:12]}"
            first = line + own.count("\n", 0, len(own) - len(own.lstrip()))
            yield RawHand(SITE, key, "", neighbour.time, body, first, neighbour.table, neighbour.tournament)
        line += own.count("\n")


def _time(header: str) -> datetime | None:
    """The header's last time is Eastern; a local one may stand before it."""
    found = _TIME.match(header)
    if not found:
        return None
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC if found[7] else _EASTERN).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
