"""Cutting a file into hands without parsing it, so that a damaged hand costs only itself."""

import hashlib
import json
import re
from collections.abc import Iterator

LONGEST_HAND = 500_000  # characters
LONGEST_TEXT = 200
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OBJECT_WITH_KEYS = re.compile(r'"\s*:')
_MEMBERS = r'"({})"\s*:\s*("(?:[^"\\\n]|\\.){{0,1200}}+"|\d{{1,40}}|true)'
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str)


def printable(text: str) -> str:
    """An escape in a string can spell a control character, which a file's own text never brings."""
    return _UNPRINTABLE.sub("\ufffd", text)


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
    """The line and text of the object at each start. What is left between two of them is a hand that lost its start."""
    line, counted = 1, 0
    for start, stop in zip(starts, [*starts[1:], len(text)], strict=True):
        pieces = [(start, stop)]
        try:
            end = start + _DECODER.raw_decode(text[start : min(stop, start + LONGEST_HAND)])[1]
        except (ValueError, RecursionError):
            pass
        else:
            pieces = [(start, end)]
            if len(_OBJECT_WITH_KEYS.findall(text, end, min(stop, end + 2_000))) > 5:
                pieces.append((stop - len(text[end:stop].lstrip(", \t\n")), stop))
        for first, last in pieces:
            line, counted = line + text.count("\n", counted, first), first
            yield line, text[first:last].rstrip()
