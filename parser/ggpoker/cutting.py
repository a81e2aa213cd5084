"""Cuts a GGPoker file into hands."""

import re
from collections.abc import Iterator
from datetime import UTC

from parser.hands import RawHand
from parser.pokerstars.cutting import AFTER_NUMBER, cut_at, find_headers, time_in, tournament_in

SITE = "ggpoker"
_HEADER = re.compile(rf"Poker Hand #([A-Z]{{2}}[0-9]{{1,20}}){AFTER_NUMBER}")
_FAST_FOLD = "RC"


def recognises(text: str) -> bool:
    return any(find_headers(text, _HEADER))


def cut(text: str) -> Iterator[RawHand]:
    return cut_at(_HEADER, text, _hand)


def _hand(header: re.Match[str], text: str, line: int) -> RawHand:
    number, rest, table = header.groups("")
    if number.startswith(_FAST_FOLD):  # each hand has a table of its own, so the pool of players stands for one
        table = " ".join(["Rush & Cash", *rest.partition(" - ")[0].split()])
    # The log names no time zone, so its times are kept as they are written.
    return RawHand(SITE, f"gg-{number}", number, time_in(rest, UTC), text, line, table, tournament_in(rest))
