"""Cuts a PokerStars file into hands."""

import hashlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from parser.hands import RawHand

SITE = "pokerstars"
SUMMARY = "*** SUMMARY ***"
_HEADER = re.compile(r"PokerStars (?:Home Game |Zoom )?(?:Hand|Game) #(\d{1,20}):(.*)(?:\n\s*Table '(.*)')?")
_TOURNAMENT = re.compile(r"(?: +| \{.*\} +)(?:Zoom )?Tournament #(\d+)")
_TIME = re.compile(r".* \[?(\d{4})[/-](\d\d?)[/-](\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d)( UTC)?")
_EASTERN = ZoneInfo("America/New_York")
# What follows a hand's summary: text after a blank line, or a table line with whatever header it has left.
_AFTER_SUMMARY = re.compile(
    r"\n[ \t]*\n(?=[ \t]*+(?!Seat \d+: (?!.* in chips)|Total pot|(?:FIRST |SECOND )?Board|Hand was run)\S)"
    r"|\n(?=(?:(?![ \t]*Seat ).*\n)?[ \t]*Table ')|\n(?=\*+ # \d+ \*+\n|Hand #\d+:)"
)
_SIGN_OF_PLAY = re.compile(r"\*\*\* [A-Z ]+ \*\*\*| in chips\)|: (?:folds|checks|calls|posts)|^\s*Seat \d+: ", re.M)


def recognises(text: str) -> bool:
    return next(_headers(text), None) is not None


def cut(text: str) -> Iterator[RawHand]:
    """Text that has lost its header but shows play is a hand too, so that nothing is dropped in silence."""
    headers = list(_headers(text))
    line, hand = 1 + text.count("\n", 0, headers[0].start()), None
    yield from _headless(text[: headers[0].start()], 1, _hand(headers[0], "", line))
    for header, end in zip(headers, [*(header.start() for header in headers[1:]), len(text)], strict=True):
        chunk = text[header.start() : end]
        own, rest = _split_after_summary(chunk)
        yield (hand := _hand(header, own, line))
        if rest:
            yield from _headless(rest, line + own.count("\n"), hand)
        line += chunk.count("\n")


def _headers(text: str) -> Iterator[re.Match[str]]:
    for header in _HEADER.finditer(text):
        # A cut-off hand can run into the next header in mid-line; chat that quotes one has no table line after it.
        before = text[max(header.start() - 200, 0) : header.start()].rpartition("\n")[2]
        if header[3] is not None or not before.strip():
            yield header


def _split_after_summary(chunk: str) -> tuple[str, str]:
    summary = chunk.find(SUMMARY)
    after = _AFTER_SUMMARY.search(chunk, summary) if summary >= 0 else None
    return (chunk[: after.end()], chunk[after.end() :]) if after else (chunk, "")


def _hand(header: re.Match[str], text: str, line: int) -> RawHand:
    number, rest, table = header.groups("")
    tournament = _TOURNAMENT.match(rest)
    return RawHand(
        SITE, f"ps-{number}", number, _time(rest), text.rstrip(), line, table, tournament[1] if tournament else ""
    )


def _headless(text: str, line: int, neighbour: RawHand) -> Iterator[RawHand]:
    while text:
        own, text = _split_after_summary(text)
        if _SIGN_OF_PLAY.search(own):
            body = own.strip()
            key = f"ps-x{hashlib.sha256(body.encode()).hexdigest()[:12]}"
            first = line + own[: own.index(body)].count("\n")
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
