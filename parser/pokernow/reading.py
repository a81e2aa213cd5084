"""Reads one PokerNow hand."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import Any

from parser.events import Event, Header, Mark, RoomEvent, Seat, Unknown
from parser.games import identify
from parser.hands import Hand, RawHand
from parser.lines import LONGEST_LINE, MOST_SEATS, PLAYER, LineGrammar, Reading, build
from parser.pokernow.rows import STACKS

_CARD = re.compile(r"[0-9JQKA][♠♥♦♣]")
_HAND_ID = re.compile(r"\(id: [a-z0-9]{12}\)")
# A name can hold quotes and " @ ", so it is the id that ends it. The site's ids have ten characters.
_PLAYERS = (re.compile(r'"(.{0,100}?) @ ([\w-]{10})"'), re.compile(r'"(.{0,100}?) @ ([\w-]{1,40})"'))
_CENTS = re.compile(r'" \(\d+[.,]\d\d?\)(?: \||$)')

_Part = tuple[Reading, list[str]]  # one event of a row, and the name and id of each player in it


def _blank(text: str) -> str:
    if text.startswith("-- starting"):
        return _HAND_ID.sub("(id: 000000000000)", text)
    return text if text.isascii() else _CARD.sub("0♠", text)


GRAMMAR = LineGrammar("pokernow", _blank)


def read(raw: RawHand) -> Hand:
    entries = raw.text.split("\n")
    stacks = {entry: _seats(entry) for entry in entries if entry.startswith(STACKS)}
    names = seat_names([named for parts in stacks.values() for _, named in parts])
    events: list[Event] = []
    seats: list[Any] = []
    header: Any = None
    end = None
    for line, entry, time in zip(raw.line_numbers, entries, raw.line_times, strict=True):
        if parts := stacks.get(entry):
            for (_, fields), (_, player_id) in parts:
                seats.append(seat := build((Seat, fields | {"player_id": player_id}), line, names[player_id]))
                events.append(seat)
            continue
        part = _row(entry)
        if part is None:
            events.append(Unknown(line=line, text=entry))
            continue
        reading, named = part
        event_class, fields = reading
        if event_class is RoomEvent:
            name, player_id = named[:2] or ("", "")
            if fields["old_id"] in names:
                names[player_id] = names[fields["old_id"]]
            other = names.get(named[3], named[2]) if len(named) > 2 else ""
            reading = RoomEvent, fields | {"player_id": player_id, "time": time, "other": other}
            events.append(build(reading, line, names.get(player_id, name)))
            continue
        if len(named) > 2:
            reading = event_class, fields | {"other": _name(names, *named[2:])}
        events.append(build(reading, line, names.get(named[1]) or _name(names, *named[:2]) if named else ""))
        if event_class is Header:
            header = header or events[-1]
        elif event_class is Mark and fields["kind"] == "ended":
            end = end or len(events)
    hand = Hand(raw, raw.line, events, seats, end)
    if header:
        hand.game = header.game
        hand.variant, hand.limit = identify(header.game)
        hand.button = next((seat.position for seat in seats if seat.player == header.player), None)
    if any(map(_CENTS.search, stacks)):
        hand.chip = 1
    return hand


def seat_names(seated: list[list[str]]) -> dict[str, str]:
    """Each seated id's name in this hand. Two players of one name keep their ids, to tell them apart."""
    names = {player_id: name for name, player_id in seated}
    if len(set(names.values()) - {""}) == len(names):
        return names
    bearers = Counter(names.values())
    return {key: name if name and bearers[name] == 1 else f"{name} @ {key}" for key, name in names.items()}


def _name(names: dict[str, str], name: str, player_id: str) -> str:
    """Somebody who is not seated never passes for a seated namesake."""
    return names.get(player_id) or (f"{name} @ {player_id}" if name in islice(names.values(), MOST_SEATS) else name)


@lru_cache(maxsize=20_000)
def _row(entry: str) -> _Part | None:
    for player in _PLAYERS if len(entry) <= LONGEST_LINE else ():
        pieces = player.split(entry)
        reading = GRAMMAR.read(PLAYER.join(pieces[::3]))
        if reading and reading[0] is not Seat:
            del pieces[::3]
            return reading, pieces
    return None


def _seats(entry: str) -> list[_Part]:
    """The seats in a row of stacks; none unless the grammar knows them all."""
    for player in _PLAYERS if len(entry) <= LONGEST_LINE else ():
        pieces = player.split(entry)
        readings = list(map(GRAMMAR.read, PLAYER.join(pieces[::3]).split(" | ")))
        seats = [
            (reading, pieces[3 * index + 1 : 3 * index + 3])
            for index, reading in enumerate(readings)
            if reading and reading[0] is Seat
        ]
        if len(seats) == len(readings):
            return seats
    return []
