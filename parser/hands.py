"""A hand as it is split from a file, and as it is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from typing import Literal

from parser.events import Event, Post, Seat
from parser.money import WHOLE, format_money

Limit = Literal["no-limit", "pot-limit", "fixed-limit"]
TOURNAMENT_CHIPS = "tournament chips"


@dataclass(slots=True)
class RawHand:
    """One hand's lines, and just enough about them to find the hand's game and its other copies."""

    site: str
    key: str
    number: str
    time: datetime | None  # UTC
    text: str  # in playing order
    line: int  # of the text's first line
    table: str = ""  # where the site names its tables
    tournament: str = ""
    section: int = 0  # where it does not: which of the file's logs this is
    ties: tuple[str, ...] = ()  # and what it shares with the log of another table of its tournament
    line_numbers: Sequence[int] = ()  # where the lines do not stand in a row in the file
    line_times: Sequence[datetime | None] = ()
    format: str = ""  # where it is not the site's usual one
    origin: str = ""  # in a format that any site may write, the site that the hand names
    hour_repeats: bool = False  # the clocks went back, so it may have been dealt an hour after `time`
    partial: bool = False  # it lacks the first rows, from which its key would be made
    late_rows: Sequence[tuple[str, datetime | None]] = ()  # those of the hand before, with which the log opens
    rough_keys: tuple[str, ...] = ()  # those that it would have in a copy whose times a spreadsheet has spoilt

    def __reduce__(self) -> tuple[type["RawHand"], tuple[object, ...]]:
        """Pickles in a quarter of the default's time, on the way to a worker."""
        return RawHand, _RAW_FIELDS(self)

    def lines(self) -> Iterator[tuple[int, str]]:
        texts = self.text.split("\n")
        return zip(self.line_numbers, texts, strict=True) if self.line_numbers else enumerate(texts, self.line)


_RAW_FIELDS = attrgetter(*RawHand.__slots__)


@dataclass(slots=True)
class Hand:
    """A hand's events in playing order, and what its first lines say about it. None means that they do not say."""

    raw: RawHand
    line: int
    events: list[Event]
    seats: list[Seat]
    end: int | None  # how many of the events are the hand's own, the rest coming after it; None if it is cut off
    game: str = ""  # in the log's words
    mix: str = ""  # the rotation of games that it is part of, such as HORSE
    variant: str | None = None
    limit: Limit = "no-limit"
    small_blind: int | None = None
    big_blind: int | None = None
    ante: int | None = None
    cap: int | None = None
    button: int | None = None
    unit: str = "chips"
    chip: int = WHOLE  # the smallest amount that a pot is split into
    level: str = ""
    buy_in: str = ""
    club: str = ""
    table_size: int | None = None
    fast_fold: bool = False
    absent: set[str] = field(default_factory=set)  # seated, but not dealt in
    damage: str = ""  # why none of it could be read
    # What the format lets a sound hand leave out, and this one does. Its `amounts` may be ones that cannot be counted.
    unstated: Literal["", "result", "ending", "rake", "amounts"] = ""
    bring_in: int | None = None
    time_doubt: str = ""  # what could not be used of the date and time that it gives
    _posts: list[Post] | None = field(default=None, init=False, repr=False, compare=False)
    _kinds: set[str] | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def posts(self) -> list[Post]:
        if self._posts is None:
            self._posts = [event for event in self.events if type(event) is Post]
        return self._posts

    @property
    def kinds(self) -> set[str]:
        if self._kinds is None:
            self._kinds = {event.kind for event in self.events}
        return self._kinds

    @property
    def is_tournament(self) -> bool:
        return self.unit == TOURNAMENT_CHIPS

    def money(self, amount: int) -> str:
        return format_money(amount, self.unit)
