"""Splitting a file into hands without parsing it, so that a damaged hand costs only itself."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from parser.leftovers import shows_play
from parser.limits import LONGEST_HAND, clipped
from parser.text import printable

LONGEST_TEXT = 200
_SEPARATORS = ", \t\n"
_MEMBERS = r'"({})"\s*:\s*("(?:[^"\\\n]|\\.){{0,1200}}+"|\d{{1,40}}|true)'
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str)


def key_of(prefix: str, *identity: object) -> str:
    return f"{prefix}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}"


def members(*names: str) -> re.Pattern[str]:
    return re.compile(_MEMBERS.format("|".join(names)))


def labels(pattern: re.Pattern[str], text: str) -> dict[str, str]:
    """The first value of each of these JSON members, as text."""
    found: dict[str, str] = {}
    for name, value in pattern.findall(text):
        if name not in found:
            try:
                found[name] = printable(_DECODER.decode(value) if "\\" in value else value.strip('"'))[:LONGEST_TEXT]
            except ValueError:
                continue
    return found


def json_hands(text: str, starts: list[int]) -> Iterator[tuple[int, str]]:
    """The line and text of the object at each start, and of each hand around them that has lost its start."""
    line, counted = 1, 0
    for first, last in _pieces(text, starts):
        line, counted = line + text.count("\n", counted, first), first
        yield line, clipped(text[first:last])


def _pieces(text: str, starts: list[int]) -> Iterator[tuple[int, int]]:
    end = 0
    for start, stop in pairwise([*starts, len(text), len(text)]):
        if shows_play(leftover := text[end:start].lstrip(_SEPARATORS)):
            yield start - len(leftover), start
        end = stop
        with suppress(ValueError, RecursionError):
            end = start + _DECODER.raw_decode(text[start : min(stop, start + LONGEST_HAND)])[1]
        if start < end:
            yield start, end
