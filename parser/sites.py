"""The sites that floorcall reads. Tells a file's site from its content, and hands it to that site's reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Protocol

from parser.errors import DamageError, UncountableError, UnreadableError
from parser.hands import Hand, RawHand
from parser.limits import LONGEST_HAND, one_for_each_hand
from parser.near_misses import refuse_near_miss
from parser.text import decode
from parser.workbook import is_workbook, sheets


class Reader(Protocol):
    def recognises(self, text: str) -> bool: ...

    def split(self, text: str) -> Iterator[RawHand]: ...

    def read(self, raw: RawHand) -> Hand: ...


@dataclass(frozen=True, kw_only=True)
class Site:
    """A site, or a further format of one."""

    name: str  # as it is stored
    title: str  # as it is shown
    words: tuple[str, ...]  # each of its files holds one of these; its reader then has the last word
    folder: str  # in parser/
    grammar: tuple[str, ...] = ()  # in grammars/: each file extends the one before. JSON and TOML have none.
    profile: str  # the rules that judge its hands
    hides_names: bool = False  # a log calls its owner Hero, and everyone else by a code

    @property
    def is_line_format(self) -> bool:
        return bool(self.grammar)

    @cached_property
    def reader(self) -> Reader:
        """The `Reader` in the folder's reading.py, which is imported only when a file needs it."""
        reader: Reader = import_module(f"parser.{self.folder}.reading").Reader(*self.grammar)
        return reader

    def recognises(self, text: str) -> bool:
        return any(word in text for word in self.words) and self.reader.recognises(text)


# A file is of the first site that recognises it.
_SITES = (
    Site(
        name="pokernow-json",
        title="PokerNow",
        words=('"handVersion"',),
        folder="pokernow_json",
        profile="pokernow-json",
    ),
    Site(
        name="ohh",
        title="OHH",
        words=('"ohh"',),
        folder="ohh",
        profile="ohh",
    ),
    Site(
        name="phh",
        title="PHH",
        words=("starting_stacks", "blinds_or_straddles"),
        folder="phh",
        profile="phh",
    ),
    Site(
        name="pokernow",
        title="PokerNow",
        words=("entry", "Entry", "ENTRY", "ing hand #"),
        folder="pokernow",
        grammar=("pokernow",),
        profile="pokernow",
    ),
    Site(
        name="ggpoker",
        title="GGPoker",
        words=("Poker Hand #",),
        folder="ggpoker",
        grammar=("pokerstars", "ggpoker"),
        profile="ggpoker",
        hides_names=True,
    ),
    Site(
        name="clubgg",
        title="ClubGG",
        words=(),  # GGPoker's reader tells these hands from its own
        folder="ggpoker",
        grammar=("pokerstars", "ggpoker"),
        profile="clubgg",
    ),
    Site(
        name="winamax",
        title="Winamax",
        words=("Winamax Poker",),
        folder="winamax",
        grammar=("winamax",),
        profile="winamax",
    ),
    Site(
        name="888poker",
        title="888poker",
        words=(" Hand History for Game ",),
        folder="poker888",
        grammar=("poker888",),
        profile="888poker",
    ),
    Site(
        name="pokerstars",
        title="PokerStars",
        words=("Hand #", "Game #"),
        folder="pokerstars",
        grammar=("pokerstars",),
        profile="pokerstars",
    ),
    Site(
        name="pokerstars-style",
        title="Club app",
        words=(),  # PokerStars' reader tells these hands from the site's own
        folder="pokerstars",
        grammar=("pokerstars",),
        profile="pokerstars-style",
    ),
)
SITES = {site.name: site for site in _SITES}

_START = r"[ \t]*+(?:Poker(?:Stars)? .{0,20}#\w|Winamax Poker |\"?entry\b)"


def site_of(raw: RawHand) -> Site:
    return SITES[raw.format or raw.site]


def site_title(name: str) -> str:
    return SITES[name].title if name in SITES else name


def is_log(text: str) -> bool:
    return any(site.recognises(text) for site in _SITES)


def split(text: str) -> list[RawHand]:
    """The hands of a decoded file, not yet parsed. Raises `UnreadableError` if it has none."""
    text = _unquoted(text)
    for site in _SITES:
        if site.recognises(text):
            if hands := one_for_each_hand(site.reader.split(text)):
                return hands
            raise UnreadableError("the log holds no hand")
    refuse_near_miss(text)
    *others, last = dict.fromkeys(site.title for site in reversed(_SITES) if site.words)
    raise UnreadableError(f"this is not a {', '.join(others)} or {last} hand history", foreign=True)


def _unquoted(text: str) -> str:
    """Takes off the marks of a log quoted in an e-mail: no more than its header has, as a name may start with one."""
    if not re.search(f">{_START}", text):  # far quicker than the next search
        return text
    quoted = re.findall(rf"(?m)^[ \t]*+((?:> ?){{1,9}}){_START}", text)
    depth = max((marks.count(">") for marks in quoted), default=0)
    return re.sub(rf"(?m)^[ \t]*+(?:> ?){{1,{depth}}}", "", text) if depth else text


def read(raw: RawHand) -> Hand:
    """A hand that cannot be read at all has no events, and says why in its `damage`."""
    try:
        if len(raw.text) > LONGEST_HAND:
            raise DamageError(f"It is longer than {LONGEST_HAND:,} characters", raw.line)
        return site_of(raw).reader.read(raw)
    except UncountableError as error:
        return Hand(raw, error.line, events=[], seats=[], end=0, damage=error.cause, unstated="amounts")
    except DamageError as error:
        return Hand(raw, error.line, events=[], seats=[], end=0, damage=error.cause)


def _split_workbook(workbook: bytes) -> list[RawHand]:
    logs = list(filter(is_log, sheets(workbook, is_log).values()))
    if not logs:
        raise UnreadableError("no sheet of this workbook is a hand history", foreign=True)
    return [hand for log in logs for hand in split(decode(log.encode(errors="replace")))]


def read_hands(path: str | PathLike[str]) -> Iterator[Hand]:
    """The hands of one log file, in any format that floorcall reads. Raises `UnreadableError` if it has none."""
    try:
        data = Path(path).read_bytes()
        return map(read, _split_workbook(data) if is_workbook(data) else split(decode(data)))
    except UnreadableError as error:
        error.file = path
        raise
