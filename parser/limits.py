"""Bounds on a log, far above real use, which keep a monstrous file from taking all of the time or memory."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from parser.errors import UnreadableError

MOST_HANDS = 500_000  # in a file
LONGEST_HAND = 500_000  # characters
DEEPEST = 20  # objects within objects, in JSON or TOML
# `tomllib` takes time and memory by the square of a dotted key's length.
DEEP_TOML_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")

_Item = TypeVar("_Item")


def one_for_each_hand(items: Iterable[_Item]) -> list[_Item]:
    found = list(islice(items, MOST_HANDS + 1))
    if len(found) > MOST_HANDS:
        raise UnreadableError(f"the file holds more than {MOST_HANDS:,} hands", advice="split it into several")
    return found


def clipped(hand: str) -> str:
    """A hand that is too long is never read, so only enough of it is kept to show that."""
    return hand.rstrip()[: LONGEST_HAND + 1]
