"""Blind levels as people write them: "10/20 for 5 minutes", or "break for 10 minutes"."""

import re

from auditor.errors import FloorcallError
from auditor.rules.model import Level
from auditor.settings_file import validated
from parser.errors import BadValueError
from parser.money import exact, read_amount

_EXAMPLE = 'Write one to a line, as in "10/20 for 5 minutes" or "break for 10 minutes".'
_BETWEEN_LEVELS = re.compile(r"[\n;]|,\s+(?=\S+\s*/|(?:a )?break)|\bthen\b")
_NUMBERING = re.compile(r"^(?:level\s*\d+\s*[.:)-]?|\d+[.:)])\s+")
_TIME = re.compile(r"(?<![\d.,/])\b(?:for\s+)?(\d{1,5})[\s-]*(?:(minutes?|mins?|m)|hours?|hrs?|h)\b\.?")
_AMOUNT = r"[$€£]?(\d[\d.,]*)(k?)"
_BLINDS = re.compile(rf"{_AMOUNT}\s*[/-]\s*{_AMOUNT}")


def read_levels(text: str) -> tuple[Level, ...]:
    written = (part.strip(" \t\r,") for part in _BETWEEN_LEVELS.split(text))
    return tuple(_read_level(part) for part in written if part)


def _read_level(written: str) -> Level:
    text = _NUMBERING.sub("", written.lower())
    figures: dict[str, object] = {}
    if time := _TIME.search(text):
        figures["minutes"] = int(time[1]) * (1 if time[2] else 60)
        text = text[: time.start()] + text[time.end() :]
    text = text.strip(" \t,:()-")
    if re.fullmatch(r"(a\s+)?break", text):
        return validated(Level, figures)
    if not (blinds := _BLINDS.fullmatch(text)):
        has_ante = "ante" in text or text.count("/") == 2
        advice = "Leave out the ante: only the blinds are checked against the levels." if has_ante else _EXAMPLE
        raise FloorcallError(f'"{written}" is not a level.', advice=advice)
    try:
        small, big = (read_amount(blinds[group]) * (1000 if blinds[group + 1] else 1) for group in (1, 3))
    except BadValueError as error:
        raise FloorcallError(f'A blind in "{written}" {error.cause}: {error.advice}.') from None
    if small > big:
        raise FloorcallError(f'In "{written}", the first blind is the larger. Write the small blind first.')
    return validated(Level, figures | {"small_blind": exact(small), "big_blind": exact(big)})
