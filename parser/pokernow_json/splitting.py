"""Splits PokerNow's JSON export into hands. They get the keys that the same hands have in the full log."""

import re
from bisect import bisect
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from parser.hands import RawHand
from parser.leftovers import shows_play
from parser.limits import LONGEST_HAND, one_for_each_hand
from parser.pokernow.splitting import SITE
from parser.structured.splitting import json_hands, key_of, labels, members

FORMAT = "pokernow-json"
_ENOUGH_TO_FIND = 400  # characters of a hand
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_OPENING = re.compile(r'^[ \t\[]*+\{\s*+"\w+"\s*+:', re.MULTILINE)
_VERSION = re.compile(r'"handVersion"\s*+:')
_EXPORT = re.compile(r'"hands"\s*+:\s*+\[\s*+(?=\{)')
_BRACE = re.compile(r"[{}]")
_LABELS = members("number", "startedAt")
_ID = re.compile(r'"id"\s*+:\s*+"([\w-]{1,40})"')
_HEAD = re.compile(r'"generatedAt"\s*+:')  # it comes before an export's hands, also when the keys are sorted
_SLUG = re.compile(r'"tournamentSlug"\s*+:\s*+"([^"\\\n]{1,200})"')
_SEAT = members("id", "seat")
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
    heads = [found.start() for found in _HEAD.finditer(text)]
    slugs = {bisect(heads, found.start()): found[1] for found in _SLUG.finditer(text)}
    if len(heads) == 1 and slugs:
        slugs = dict.fromkeys((0, 1), slugs.popitem()[1])
    at = 0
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
        at = max(text.find(body[:_ENOUGH_TO_FIND], at), at) if slugs else 0
        hand = RawHand(site=SITE, key=key, number=number, time=time, text=body, line=line, format=FORMAT)
        hand.tournament = slugs.get(bisect(heads, at), "")
        if last and key != last.key and _is_another_table(last, hand):
            section += 1
        hand.section, last = section, hand
        yield hand


def _is_another_table(last: RawHand, hand: RawHand) -> bool:
    """A tournament's export follows one player from table to table, and each table numbers its own hands."""
    if not hand.tournament:
        return hand.number == "1" and last.number != "2"  # the numbers start again, so this is another game
    before, after = _seated(last), _seated(hand)
    return hand.number == last.number or bool(before and after and len(before & after) < 2)


def _seated(hand: RawHand) -> set[frozenset[tuple[str, str]]]:
    """Each player's id with their seat."""
    players = _PLAYERS.search(hand.text)
    return {frozenset(_SEAT.findall(player)) for player in players[0].split("{")[1:]} if players else set()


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
