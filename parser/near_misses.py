"""Poker files that no reader takes. They are refused by name, never passed over as something else."""

import re
from typing import NamedTuple

from parser.errors import UnreadableError

_SEARCHED = 50_000  # characters
_OTHER_SITE = 'this hand history is headed "{}", which is not a site that floorcall reads'

# A wager with its amount, as text histories write it; or an action as a value in JSON or XML.
_ACTION = r"""(?i)\b(?:calls|raises|bets|posts)\b[^\d\n]{1,20}\d|[:=] ?["'](?:fold|call|raise)s?["']"""
_FEWEST_ACTIONS = 6


class _NearMiss(NamedTuple):
    pattern: str
    cause: str
    advice: str = ""


_NEAR_MISSES = (
    _NearMiss(
        r"^[ \t]*PokerStars \S{0,30}[^\x00-\x7f]\S{0,30} #\d+"
        r"|^[ \t]*(?:PokerStars[- ])?(?:Mano|Main|Mão|Partie)\b.{0,20}\d{6}",
        "this PokerStars history is not in English",
        "set the hand history language to English and save it again",
    ),
    _NearMiss(
        r"-- starting hand #\d", "this looks like a PokerNow log, but its header row (entry,at,order) is missing"
    ),
    _NearMiss(r"(Full Tilt|Pacific Poker|Ignition|Bovada|Bodog|Unibet)\b.{0,60}\d{6}", _OTHER_SITE),
    _NearMiss(r"^[ \t]*(?!PokerStars |Game )(\w[\w .]{1,29}) (?:Hand|Game) #\d", _OTHER_SITE),
    _NearMiss(
        r"^\W{0,9}Hand History for Game|<session sessioncode="
        r"|^(?:Game )?(?:Hand|Stage) #\d+ ?[-:] ?\w|^Game started at: ",
        "this is another poker site's hand history, which floorcall does not read",
    ),
    _NearMiss(
        r"\*\*\* (?:HOLE CARDS|FLOP|SUMMARY) \*\*\*|^[ \t]*Seat \d+: .*\d",
        "this is a hand history, but not with a header that floorcall knows",
    ),
)


def reads_like_poker(text: str) -> bool:
    """A weaker sign than a near miss: it fits a site that is not known here, and a log saved as a page."""
    return len(re.findall(_ACTION, text)) >= _FEWEST_ACTIONS and "fold" in text.lower()


def refuse_near_miss(text: str) -> None:
    for miss in _NEAR_MISSES:
        if found := re.search(miss.pattern, text[:_SEARCHED], re.MULTILINE):
            line = text.count("\n", 0, found.start()) + 1
            raise UnreadableError(miss.cause.format(*found.groups()), line, advice=miss.advice)
