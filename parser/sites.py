"""Tells a file's format from its content, and hands it to that format's reader."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from parser.ggpoker import cutting as ggpoker_cutting
from parser.hands import Hand, RawHand
from parser.limits import LONGEST_HAND, one_for_each_hand
from parser.ohh import cutting as ohh_cutting
from parser.phh import cutting as phh_cutting
from parser.pokernow import cutting as pokernow_cutting
from parser.pokernow_json import cutting as pokernow_json_cutting
from parser.pokerstars import cutting as pokerstars_cutting
from parser.text import UnreadableError, decode


class Format(NamedTuple):
    recognises: Callable[[str], bool]
    cut: Callable[[str], Iterator[RawHand]]
    read: Callable[[RawHand], Hand]


def _format(cutting: ModuleType) -> Format:
    """A reader builds a grammar or a schema, so it is imported only when its format is met."""
    reader = cache(lambda: import_module(f"{cutting.__package__}.reading").read)
    return Format(cutting.recognises, cutting.cut, lambda raw: reader()(raw))


FORMATS = {
    pokernow_json_cutting.FORMAT: _format(pokernow_json_cutting),
    ohh_cutting.SITE: _format(ohh_cutting),
    phh_cutting.SITE: _format(phh_cutting),
    pokernow_cutting.SITE: _format(pokernow_cutting),
    ggpoker_cutting.SITE: _format(ggpoker_cutting),
    pokerstars_cutting.SITE: _format(pokerstars_cutting),
    pokerstars_cutting.IMITATORS: _format(pokerstars_cutting),
}

_OTHER_SITE = 'this hand history is headed "{}", which is not a site that floorcall reads'
# Poker files that no reader takes: they are refused by name, never passed over as something else.
_NEAR_MISSES = {
    r"^[ \t]*PokerStars \S{0,30}[^\x00-\x7f]\S{0,30} #\d+"
    r"|^[ \t]*(?:PokerStars[- ])?(?:Mano|Main|Mão|Partie)\b.{0,20}\d{6}": (
        "this PokerStars history is not in English: set the hand history language to English and save it again"
    ),
    r"-- starting hand #\d": "this looks like a PokerNow log, but its header row (entry,at,order) is missing",
    r"(Winamax|Full Tilt|888poker|Pacific Poker|Ignition|Bovada|Bodog|Unibet)\b.{0,60}\d{6}": _OTHER_SITE,
    r"^[ \t]*(?!PokerStars |Game )(\w[\w .]{1,29}) (?:Hand|Game) #\d": _OTHER_SITE,
    r"^\W{0,9}Hand History for Game|<session sessioncode="
    r"|^(?:Game )?(?:Hand|Stage) #\d+ ?[-:] ?\w|^Game started at: ": (
        "this is another poker site's hand history, which floorcall does not read"
    ),
    r"\*\*\* (?:HOLE CARDS|FLOP|SUMMARY) \*\*\*|^[ \t]*Seat \d+: .*\d": (
        "this is a hand history, but not with a header that floorcall knows"
    ),
}


_START = r"[ \t]*+(?:Poker(?:Stars)? .{0,20}#\w|\"?entry\b)"
_QUOTED_START = re.compile(rf"^[ \t]*+((?:> ?){{1,9}}){_START}", re.MULTILINE)


def is_log(text: str) -> bool:
    return any(candidate.recognises(text) for candidate in FORMATS.values())


def cut(text: str) -> list[RawHand]:
    text = _unquoted(text)
    for candidate in FORMATS.values():
        if candidate.recognises(text):
            if hands := one_for_each_hand(candidate.cut(text)):
                return hands
            raise UnreadableError("the log holds no hand")
    for pattern, reason in _NEAR_MISSES.items():
        if found := re.search(pattern, text[:50_000], re.MULTILINE):
            raise UnreadableError(reason.format(*found.groups()), text.count("\n", 0, found.start()) + 1)
    raise UnreadableError("this is not a PokerStars, PokerNow, GGPoker, OHH or PHH hand history", foreign=True)


def _unquoted(text: str) -> str:
    """Takes off the marks of a log quoted in an e-mail: no more than its header has, as a name may start with one."""
    quoted = _QUOTED_START.findall(text) if re.search(f">{_START}", text) else []  # the second is far quicker
    depth = max((marks.count(">") for marks in quoted), default=0)
    return re.sub(rf"(?m)^[ \t]*+(?:> ?){{1,{depth}}}", "", text) if depth else text


def read(raw: RawHand) -> Hand:
    if len(raw.text) > LONGEST_HAND:
        return Hand(raw, raw.line, [], [], 0, damage=f"It is longer than {LONGEST_HAND:,} characters")
    return FORMATS[raw.format or raw.site].read(raw)


def read_hands(path: str | PathLike[str]) -> Iterator[Hand]:
    """The hands of one log file, in any format that floorcall reads. Raises `UnreadableError` if it has none."""
    return map(read, cut(decode(Path(path).read_bytes())))
