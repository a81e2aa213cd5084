"""Where hands start and end in PokerStars' layout, and what their headers say."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from itertools import chain, pairwise
from zoneinfo import ZoneInfo

AFTER_NUMBER = r":(?=(.{0,500})(?:\n\s*+Table '(.{0,200})')?)"  # the rest of the header, and the table's name
_HEADER_WITHOUT_TABLE = re.compile(r"#(?<= #)\w{1,25}:.{0,500}+\n(?!\s*+Table ')")
# An e-mail program has broken the header into lines: they end with a time, and the table's line follows.
_WRAPPED_HEADER = re.compile(
    r"(?:Hand|Game) #\w{1,25}:.{0,500}+(?:\n(?!\s*+Table '|.{0,200}(?:Hand|Game) #).{1,200}+){1,2}(?=\n\s*+Table ')"
)
_ENDS_WITH_TIME = re.compile(r"\d:\d\d:\d\d(?: \(?[A-Z]{2,5}[])]?)?$")
_TOURNAMENT = re.compile(r"(?: +| +\{.*\} +)(?:Zoom )?Tournament #(\d+)")
_TIME = re.compile(r".* \[?(\d{4})[/-](\d\d?)[/-](\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d)( UTC)?")
_EASTERN = ZoneInfo("America/New_York")
_SUMMARY = r"\*\*\* SUMMARY \*\*\*[ \t]*\n"
_PART_OF_SUMMARY = r"Seat \d+: (?!.* in chips)|Total pot|(?:FIRST |SECOND |THIRD )?Board|Hand was run"
# The lines that say how far a hand has come. A hand that goes back to an earlier stage has run into the next one.
_STAGE = re.compile(
    r"^[ \t]*+(?:(?P<table>Table '(?>.*?' ).*(?:-max|button))"
    r"|(?P<seat>Seat \d+: (?:.*\")?+.* in chips(?:, \S+ bounty)?\))"
    rf"|(?P<play>\*\*\* (?:HOLE CARDS|3rd STREET|DEALING HANDS) \*\*\*)|(?P<summary>{_SUMMARY}))",
    re.MULTILINE,
)
_RANK_OF_STAGE = {"table": 1, "seat": 2, "play": 3, "summary": 4}
# What follows a hand's summary: other text after a blank line, or an archive's count of the hands.
_AFTER_SUMMARY = re.compile(rf"\n(?:[ \t]*+\n(?=[ \t]*+(?!{_PART_OF_SUMMARY})\S)|(?=\*++ # \d+ \*+\n|Hand #\d+:))")
_OWN_LINE = re.compile(rf"[ \t]*(?:{_PART_OF_SUMMARY})")


def find_headers(text: str, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    for header in pattern.finditer(text):
        # A cut-off hand can run into the next header in mid-line; chat that quotes one has no table line after it.
        start = header.start()
        if header[3] is not None or not text[max(start - 200, 0) : start].rpartition("\n")[2].strip():
            yield header


def unwrapped(text: str) -> str:
    return _WRAPPED_HEADER.sub(_joined, text) if _HEADER_WITHOUT_TABLE.search(text) else text


def _joined(header: re.Match[str]) -> str:
    """Blank lines take the place of those joined, so that every later line keeps its number."""
    joined = " ".join(line.strip() for line in header[0].split("\n"))
    return joined + "\n" * header[0].count("\n") if _ENDS_WITH_TIME.search(joined) else header[0]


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


def pieces(chunk: str) -> list[str]:
    """The text, split wherever one hand ends or another begins."""
    if _is_plainly_one_hand(chunk):
        return [chunk]
    seams = [0]
    reached = 0
    for mark, following in pairwise(chain(_STAGE.finditer(chunk), [None])):
        assert mark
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


def tournament_in(header: str) -> str:
    found = _TOURNAMENT.match(header)
    return found[1] if found else ""


def hour_repeats(header: str, time: datetime | None) -> bool:
    """Whether the header's time is in the hour that Eastern Time has twice each autumn."""
    if time is None or time.month not in (10, 11) or header.rstrip().endswith("UTC"):
        return False
    local = time.astimezone(_EASTERN)
    return local.utcoffset() != local.replace(fold=1).utcoffset()


def time_in(header: str, zone: tzinfo = _EASTERN) -> datetime | None:
    """The header's last time is in `zone`; a local one may stand before it."""
    found = _TIME.match(header)
    if not found:
        return None
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC if found[7] else zone).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
