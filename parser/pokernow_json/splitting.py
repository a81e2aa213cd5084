"""Splits PokerNow's JSON export into hands. They get the keys that the same hands have in the full log."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from parser.hands import RawHand
from parser.leftovers import shows_play
from parser.limits import LONGEST_HAND, one_for_each_hand
from parser.pokernow.splitting import SITE
from parser.structured.splitting import json_hands, key_of, labels, members

FORMAT = "pokernow-json"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_OPENING = re.compile(r'^[ \t\[]*+\{\s*+"\w+"\s*+:', re.MULTILINE)
_VERSION = re.compile(r'"handVersion"\s*+:')
_EXPORT = re.compile(r'"hands"\s*+:\s*+\[\s*+(?=\{)')
_BRACE = re.compile(r"[{}]")
_LABELS = members("number", "startedAt")
_ID = re.compile(r'"id"\s*+:\s*+"([\w-]{1,40})"')
_PLAYERS = re.compile(r'"players"\s*+:\s*+\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]')


def recognises(text: str) -> bool:
    return '"handVersion"' in text and _OPENING.search(text) is not None and _VERSION.search(text) is not None


def split(text: str) -> Iterator[RawHand]:
    starts = set(one_for_each_hand(found.end() for found in _EXPORT.finditer(text)))
    after = 0
    for found in one_for_each_hand(_VERSION.finditer(text)):
        starts.add(_opening_brace(text, max(after, found.start() - LONGEST_HAND), found.start()))
        after = found.end()
    section = 1
    last = None
    for line, body in json_hands(text, sorted(starts)):
        said = labels(_LABELS, body)
        if not said and not shows_play(body):  # the head of the file's next export
            continue
        number = said.get("number", "")
        started = said.get("startedAt", "")
        number = number if number.isdecimal() and len(number) < 10 else ""
        time = _EPOCH + timedelta(milliseconds=int(started)) if started.isdecimal() and len(started) < 15 else None
        named = _ID.search(body.partition('"players"')[0]) or _ID.search(_PLAYERS.sub("", body))
        key = f"pn-{named[1]}" if named else key_of("pn", "".join(body.split()))
        if last and number == "1" and key != last.key and last.number != "2":
            section += 1  # the numbers start again, so this is another game
        last = RawHand(
            site=SITE, key=key, number=number, time=time, text=body, line=line, section=section, format=FORMAT
        )
        yield last


def _opening_brace(text: str, after: int, member: int) -> int:
    """Of the object that the member is in. A program that sorts the keys puts the events before it."""
    nearest = text.rfind("{", after, member)
    if nearest >= 0 and "}" not in text[nearest:member]:
        return nearest
    depth = 0
    for brace in reversed(list(_BRACE.finditer(text, after, member))):
        depth += 1 if brace[0] == "}" else -1
        if depth < 0:
            return brace.start()
    return member
