"""Splits a Poker Hand History file into hands."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from parser.hands import RawHand
from parser.leftovers import shows_play
from parser.limits import LONGEST_HAND, clipped, one_for_each_hand
from parser.phh.times import read_time
from parser.structured.splitting import LONGEST_TEXT, key_of
from parser.text import printable

SITE = "phh"
_FIELD = re.compile(r"^[ \t]*+(?:starting_stacks|blinds_or_straddles)[ \t]*+=", re.MULTILINE)
# A second `variant` starts a hand too, so that one which lost its heading does not spoil the hand before it.
_SEAM = re.compile(r"^[ \t]*+(?:(\[[\w\"' -]{1,40}\])[ \t]*+(?:#.*)?$|variant[ \t]*+=)", re.MULTILINE)
_ANY_FIELD = re.compile(r"^[ \t]*+\w++[ \t]*+=", re.MULTILINE)
_LABEL = re.compile(
    r"""^[ \t]*+["']?(venue|event|table|hand|currency|level|_tournament"""
    r"""|year|month|day|time|time_zone|time_zone_abbreviation)"""
    r"""["']?[ \t]*+=[ \t]*+"""
    r"""("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[\w:.+-]++)""",
    re.MULTILINE,
)


def recognises(text: str) -> bool:
    return ("starting_stacks" in text or "blinds_or_straddles" in text) and _FIELD.search(text) is not None


def split(text: str) -> Iterator[RawHand]:
    line = 1
    for start, stop in pairwise([0, *one_for_each_hand(_seams(text)), len(text)]):
        body = clipped(text[start:stop])
        if (first := _ANY_FIELD.search(body)) or shows_play(body) or len(body) > LONGEST_HAND:
            yield _hand(body, line, body[first.start() :] if first else body)
        line += text.count("\n", start, stop)


def _seams(text: str) -> Iterator[int]:
    has_variant = False
    for seam in _SEAM.finditer(text):
        if seam[1] or has_variant:
            yield seam.start()
        has_variant = not seam[1]


def _labels(text: str) -> dict[str, str]:
    return {name: _text(value) for name, value in _LABEL.findall(text)}


def time_doubt(text: str) -> str:
    return read_time(_labels(text))[1]


def _hand(body: str, line: int, fields: str) -> RawHand:
    said = _labels(fields)
    venue, event, table, number = (said.get(name, "") for name in ("venue", "event", "table", "hand"))
    # The format has no word for a tournament, but only a tournament has levels.
    tournament = said.get("_tournament") or (event if "level" in said else "")
    moment = read_time(said)[0]
    # Without a date, a table's name cannot tell one night from another, so its hands go by their file.
    name = (table or event) if moment else ""
    return RawHand(
        site=SITE,
        key=_key(said, fields),
        number=number,
        time=moment,
        text=body,
        line=line,
        table=name,
        tournament=tournament,
        section=_section(table),
        origin=venue,
    )


def _key(said: dict[str, str], fields: str) -> str:
    """Stored rulings name a hand by this, so it is made the same way however its event and time are read."""
    venue, event, table, number = (said.get(name, "") for name in ("venue", "event", "table", "hand"))
    moment = read_time(said | {"time_zone_abbreviation": ""})[0]
    if not (number and table and moment and "time" in said):
        return key_of(SITE, " ".join(fields.split()))
    series = said.get("_tournament") or (event if "level" in said or "currency" not in said else "")
    return key_of(SITE, venue, series, table, number, moment.isoformat())


def _section(table: str) -> int:
    return int.from_bytes(table.encode())


def _text(value: str) -> str:
    if value[0] == '"' and "\\" in value:
        with suppress(ValueError):
            return printable(tomllib.loads(f"text = {value}")["text"])[:LONGEST_TEXT]
    return (value[1:-1] if value[0] in "\"'" else value)[:LONGEST_TEXT]
