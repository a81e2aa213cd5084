"""JSON read into a schema, with the line on which each value stands. The `json` module keeps no positions."""

import json
import re
from bisect import bisect_left
from collections import Counter
from typing import Any, TypeVar

from pydantic import ValidationError

from parser.errors import DamageError
from parser.hands import RawHand
from parser.limits import DEEPEST
from parser.structured.values import Place, Schema, decimal, misfit
from parser.text import printable

MOST_OBJECTS = 10_000
_UP_TO_BRACE = re.compile(r'(?:[^"{}]++|"[^"\\]*+(?:\\.[^"\\]*+)*+")*+[{}]')
_LINE_END = re.compile("\n")


class Located(Schema):
    """A JSON object."""

    span: tuple[int, int]  # of its text, inside the braces


Model = TypeVar("Model", bound=Located)


class Document:
    def __init__(self, raw: RawHand) -> None:
        self._text, self._first_line = raw.text, raw.line
        self._line_ends = [found.start() for found in _LINE_END.finditer(raw.text)]

    def read(self, schema: type[Model]) -> Model:
        value = self._parse()
        try:
            return schema.model_validate(value)
        except ValidationError as error:
            raise misfit(error, lambda place: self._line_of_place(value, place)) from None

    def line(self, holder: Located, key: str = "") -> int:
        """Of the object's own member `key`, or else of its opening brace."""
        return self._line(holder.span, key)

    def _line(self, span: tuple[int, int], key: str) -> int:
        text, (start, end), quoted = self._text, span, f'"{key}"'
        at = text.find(quoted, start, end) if key else -1
        if at > 0 and text.count("{", start, at) > text.count("}", start, at):  # that one is an inner object's
            at = text.rfind(quoted, start, end)
        return self._first_line + bisect_left(self._line_ends, max(at, start - 1))

    def _parse(self) -> Any:
        objects: list[dict[str, Any]] = []

        def keep(members: list[tuple[str, Any]]) -> dict[str, Any]:
            objects.append(found := dict(members))
            if len(found) < len(members):  # the later would hide the earlier, which may be a whole hand
                name = printable(Counter(name for name, _ in members).most_common(1)[0][0][:40])
                raise DamageError(f'Its JSON gives "{name}" twice in one place', self._first_line)
            return found

        try:
            value = json.loads(self._text, parse_float=decimal, parse_constant=decimal, object_pairs_hook=keep)
        except json.JSONDecodeError as error:
            cause = "it stops short" if error.pos >= len(self._text) else error.msg.removesuffix(" at").lower()
            raise DamageError(f"Its JSON is broken ({cause})", self._first_line + error.lineno - 1) from None
        except (ValueError, ArithmeticError, RecursionError):
            raise DamageError("Its JSON is nested too deep or holds too long a number", self._first_line) from None
        if len(objects) > MOST_OBJECTS:
            raise DamageError(f"It has more than {MOST_OBJECTS:,} parts", self._first_line)
        # The decoder finishes objects in the order of their closing braces.
        text, finished = self._text, iter(objects)
        opened: list[int] = []
        for found in _UP_TO_BRACE.finditer(text, 0, len(text) if type(value) is dict else 0):
            if text[(at := found.end()) - 1] == "}":
                next(finished)["span"] = (opened.pop(), at - 1)
            elif len(opened) < DEEPEST:
                opened.append(at)
            else:
                raise DamageError(f"Its JSON is nested more than {DEEPEST} deep", self._line((at, at), ""))
        return value

    def _line_of_place(self, value: Any, place: Place) -> int:
        line = self._first_line
        for part in place:
            if type(value) is dict:
                line, value = self._line(value["span"], str(part)), value.get(part)
            elif type(value) is list and type(part) is int:
                value = value[part]
        return line
