"""Reads one PokerNow hand."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from parser.events import EVENT_OF_KIND, Event, Header, RoomEvent, Seat, Unknown
from parser.games import identify
from parser.hands import Hand, RawHand
from parser.lines import LONGEST_LINE, PLAYER, LineGrammar, Reading

GRAMMAR = LineGrammar("pokernow", card=r"[2-9JQKA][♠♥♦♣]|(?<=1)0[♠♥♦♣]", blank_card="0♠")
# A name can hold quotes and " @ ", so it is the id that ends it. The site's ids have ten characters.
_PLAYERS = (re.compile(r'"(.*?) @ ([\w-]{10})"'), re.compile(r'"(.*?) @ ([\w-]+)"'))
_CENTS = re.compile(r'" \(\d+[.,]\d\d?\)')

_Named = tuple[str, str]  # name and id


def read(raw: RawHand) -> Hand:
    events = list(_events(raw))
    seats = [event for event in events if type(event) is Seat]
    end = next((index + 1 for index, event in enumerate(events) if event.kind == "ended"), None)
    hand = Hand(raw, raw.line, events, seats, end)
    if header := next((event for event in events if type(event) is Header), None):
        hand.game = header.game
        hand.variant, hand.limit = identify(header.game)
        hand.button = next((seat.position for seat in seats if seat.player == header.player), None)
    if _CENTS.search(raw.text):
        hand.chip = 1
    return hand


def _events(raw: RawHand) -> Iterator[Event]:
    rows = [(line, text, _readings(text)) for line, text in raw.lines()]
    names = _seat_names([part for _, _, parts in rows for part in parts])
    for (line, text, parts), time in zip(rows, raw.line_times, strict=True):
        if not parts:
            yield Unknown(line=line, text=text)
        for (build, fields), named in parts:
            kind = fields["kind"]
            extra: dict[str, Any] = {"line": line}
            if named:
                name, player_id = named[0]
                if kind == "id_changed" and fields["old_id"] in names:
                    names[player_id] = names[fields["old_id"]]
                extra["player"] = names.get(player_id, name)
                if len(named) > 1:
                    extra["other"] = names.get(named[1][1], named[1][0])
            if kind == "seat" or EVENT_OF_KIND[kind] is RoomEvent:
                extra["player_id"] = named[0][1] if named else ""
                if kind != "seat":
                    extra["time"] = time
            yield build(fields | extra)


def _seat_names(parts: list[tuple[Reading, tuple[_Named, ...]]]) -> dict[str, str]:
    """Each seated id's name in this hand. Two players of one name keep their ids, to tell them apart."""
    seated = [named[0] for (_, fields), named in parts if fields["kind"] == "seat"]
    bearers = Counter(name for name, _ in set(seated))
    return {player_id: name if name and bearers[name] == 1 else f"{name} @ {player_id}" for name, player_id in seated}


@lru_cache(maxsize=20_000)
def _readings(entry: str) -> list[tuple[Reading, tuple[_Named, ...]]]:
    """The events of one row, each with the players it names; none if the grammar does not know the row."""
    for player in _PLAYERS if len(entry) <= LONGEST_LINE else ():
        pieces = player.split(entry)
        masked, named = PLAYER.join(pieces[::3]), list(zip(pieces[1::3], pieces[2::3], strict=True))
        if masked.startswith("Player stacks:"):
            parts = [(part, (who,)) for part, who in zip(masked.split(" | "), named, strict=False)]
            if len(parts) != masked.count(" | ") + 1:
                continue
        else:
            parts = [(masked, tuple(named))]
        found = [(reading, who) for part, who in parts if (reading := GRAMMAR.read(part))]
        if len(found) == len(parts):
            return found
    return []
