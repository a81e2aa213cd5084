"""A game as it is gathered from files, and reading its hands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from auditor.replay.game_kind import looks_like_tournament, says_tournament
from parser.events import RoomEvent, Unknown
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.sites import read


class Copy(NamedTuple):
    """A hand as one file has it."""

    source: str
    raw: RawHand
    former_key: str = ""  # the key that the file alone gives it, where a better copy gives another

    def under_key(self, key: str) -> "Copy":
        if key == self.raw.key:
            return self
        return Copy(self.source, replace(self.raw, key=key), self.former_key or self.raw.key)


class Reading(NamedTuple):
    """A copy that has been read."""

    source: str
    hand: Hand


TableHands = list[list[Copy]]  # in playing order, each hand as all of its copies


class Game(NamedTuple):
    tables: list[TableHands]

    @property
    def first(self) -> RawHand:
        """The hand by whose key the game is known."""
        return self.tables[0][0][0].raw

    def hands(self) -> Iterator[list[Copy]]:
        return chain.from_iterable(self.tables)

    def hand_keys(self) -> set[str]:
        """Every key by which one of its hands may have been named."""
        return {key for hand in self.hands() for copy in hand for key in (copy.raw.key, copy.former_key) if key}


class ReadGame(NamedTuple):
    tables: Sequence[Iterable[list[Reading]]]
    opener: Hand  # the first readable hand
    kind_guessed: bool


def read_game(game: Game, kind: str | None) -> ReadGame:
    """Hands are read as they are asked for, unless all are needed to tell a tournament from a cash game.

    `kind` is the organiser's word on that.
    """
    first_table = (read(copies[0].raw) for copies in game.tables[0])
    opener = next((hand for hand in first_table if not hand.damage), None) or read(game.first)
    if opener.unit != "chips":
        return ReadGame([map(_read_copies, table) for table in game.tables], opener, kind_guessed=False)

    tables = [[_read_copies(copies) for copies in table] for table in game.tables]
    hands = [[copies[0].hand for copies in table] for table in tables]
    if kind is None and (opener.raw.tournament or any(map(says_tournament, hands))):
        kind = "tournament"
    if kind == "tournament" or (kind is None and any(map(looks_like_tournament, hands))):
        opener.unit = TOURNAMENT_CHIPS
        for copies in chain.from_iterable(tables):
            for copy in copies:
                copy.hand.unit = TOURNAMENT_CHIPS
    return ReadGame(tables, opener, kind_guessed=kind is None)


def _read_copies(copies: list[Copy]) -> list[Reading]:
    """The distinct copies of a hand, the most complete first."""
    if len(copies) == 1:
        return [Reading(copies[0].source, read(copies[0].raw))]
    distinct = {copy.raw.text: copy for copy in reversed(copies)}
    readings = [Reading(copy.source, read(copy.raw)) for copy in copies if distinct[copy.raw.text] is copy]
    return sorted(readings, key=incompleteness)


def incompleteness(reading: Reading) -> tuple[bool, bool, int, bool, int, list[str]]:
    """A site's usual format is its fullest."""
    hand = reading.hand
    unknown = [event.text for event in hand.events if type(event) is Unknown]
    room = sum(type(event) is RoomEvent and event.kind != "left" for event in hand.events)
    return hand.raw.partial, not hand.end, len(unknown), bool(hand.raw.format), -room, unknown
