"""Reads a PokerNow log. Each name is quoted with its id, so it is masked by that pattern, not by the seats."""

import re
from collections import Counter
from itertools import islice
from typing import Any

from parser.events import Event, Header, RoomEvent, Seat, Unknown
from parser.games import identify
from parser.hands import Hand, RawHand
from parser.lines import LONGEST_LINE, MOST_SEATS, PLAYER, LineGrammar, Reading
from parser.memo import Memo
from parser.money import read_amount
from parser.pokernow import splitting
from parser.pokernow.rows import STACKS

_CARD = re.compile(r"[0-9JQKA][♠♥♦♣]")
_HAND_ID = re.compile(r"\(id: [a-z0-9]{12}\)")
# A name can hold quotes and " @ ", so it is the id that ends it. The site's ids have ten characters.
_PLAYERS = (re.compile(r'"(.{0,100}?) @ ([\w-]{10})"'), re.compile(r'"(.{0,100}?) @ ([\w-]{1,40})"'))
_CENTS = re.compile(r'" \(\d+[.,]\d\d?\)(?: \||$)')
_ENDS_IN_CENTS = re.compile(r"\d[.,]\d\d?\.$")
_SIDE_BOUNTY = re.compile(r"\* 7-2 bounty: \S+ \S{1,2} (off|[0-9]{1,9}(?:\.[0-9][0-9]?)?)(?!\S)")
_RUN_TWICE = re.compile(r"\* Allow Run it Twice: [a-z ]{1,20} [^\sa-z]{1,2} (no|always|ask players)(?!\S)")

_Part = tuple[Reading, list[str]]  # one event of a row, and the name and id of each player in it


def _blank(text: str) -> str:
    if text.startswith("-- starting"):
        return _HAND_ID.sub("(id: 000000000000)", text)
    return text if text.isascii() else _CARD.sub("0♠", text)


class Reader:
    recognises = staticmethod(splitting.recognises)
    split = staticmethod(splitting.split)

    def __init__(self, *grammar: str) -> None:
        self.grammar = LineGrammar(grammar, _blank)
        self._rows = Memo(self._row, 20_000)

    def read(self, raw: RawHand) -> Hand:
        entries = raw.text.split("\n")
        stacks = {entry: self._seats(entry) for entry in entries if entry.startswith(STACKS)}
        names = seat_names([named for parts in stacks.values() for _, named in parts])
        events: list[Event] = []
        seats: list[Seat] = []
        header: Header | None = None
        end = None
        for line, entry, time in zip(raw.line_numbers, entries, raw.line_times, strict=True):
            if parts := stacks.get(entry):
                for (_, values), (_, player_id) in parts:
                    seat = Seat(*values)
                    seat.line = line
                    seat.player = names[player_id]
                    seat.player_id = player_id
                    seats.append(seat)
                    events.append(seat)
                continue
            part = self._rows[entry]
            if part is None:
                events.append(Unknown(line=line, text=entry))
                if entry.startswith("-- ending hand"):
                    end = end or len(events)
                continue
            (event_class, values), named = part
            event: Any = event_class(*values)
            event.line = line
            events.append(event)
            if type(event) is RoomEvent:
                name, event.player_id = named[:2] or ("", "")
                if event.old_id in names:
                    names[event.player_id] = names[event.old_id]
                event.player = names.get(event.player_id, name)
                event.time = time
                if _ENDS_IN_CENTS.search(entry):
                    event.chip = 1
                if event.kind == "settings":
                    _read_terms(event)
                event.other = names.get(named[3], named[2]) if len(named) > 2 else ""
                continue
            if named:
                event.player = names.get(named[1]) or _name(names, *named[:2])
            if len(named) > 2:
                event.other = _name(names, *named[2:])
            if type(event) is Header:
                header = header or event
            elif event.kind == "ended":
                end = end or len(events)
        hand = Hand(raw, raw.line, events, seats, end)
        if header:
            hand.game = header.game
            hand.variant, hand.limit = identify(header.game)
            hand.button = next((seat.position for seat in seats if seat.player == header.player), None)
        if any(map(_CENTS.search, stacks)):
            hand.chip = 1
        return hand

    def _row(self, entry: str) -> _Part | None:
        for player in _PLAYERS if len(entry) <= LONGEST_LINE else ():
            pieces = player.split(entry)
            reading = self.grammar.readings[PLAYER.join(pieces[::3])]
            if reading and reading[0] is not Seat:
                del pieces[::3]
                return reading, pieces
        return None

    def _seats(self, entry: str) -> list[_Part]:
        """The seats in a row of stacks; none unless the grammar knows them all."""
        for player in _PLAYERS if len(entry) <= LONGEST_LINE else ():
            pieces = player.split(entry)
            readings = [self.grammar.readings[seat] for seat in PLAYER.join(pieces[::3]).split(" | ")]
            seats = [
                (reading, pieces[3 * index + 1 : 3 * index + 3])
                for index, reading in enumerate(readings)
                if reading and reading[0] is Seat
            ]
            if len(seats) == len(readings):
                return seats
        return []


def _read_terms(settings: RoomEvent) -> None:
    """Each change reads "* Setting: old » new". A spreadsheet may have spelt the arrow another way."""
    if bounty := _SIDE_BOUNTY.search(settings.text):
        settings.side_bounty = 0 if bounty[1] == "off" else read_amount(bounty[1])
    if run_twice := _RUN_TWICE.search(settings.text):
        settings.may_run_twice = run_twice[1] != "no"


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
