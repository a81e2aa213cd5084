"""Reads a TOML file that people type into a Pydantic model, and words its mistakes."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, ValidationError

from auditor.errors import FloorcallError
from parser.limits import DEEP_TOML_KEY, DEEPEST
from parser.money import LARGEST, WHOLE, exact
from parser.text import UnreadableError, decode

LARGEST_FILE = 1_000_000
Model = TypeVar("Model", bound=BaseModel)
_MISTAKES_LISTED = 10
_SYNTAX_HINTS = {  # by how tomllib's message starts
    "Invalid value": 'Words need straight quotes, as in key = "value".',
    "Cannot overwrite": "This setting is given twice: keep one.",
    "Expected newline": "Write one setting on a line, and a number plainly, as in 1500 or 0.25.",
    "Expected '='": 'Write a setting as key = "value", and start a comment with #.',
    "Invalid statement": 'Write a setting as key = "value", and start a comment with #.',
    "Invalid hex": "In a path, write / in place of each backslash.",
    "Unescaped": "In a path, write / in place of each backslash.",
}
_WANTED = {  # by the first word of Pydantic's name for the mistake
    "tuple": "a list in square brackets",
    "model": "a group of settings in braces, as in { key = value }",
    "int": "a whole number, without quotes",
    "bool": "true or false",
    "string": "text in quotes",
    "date": "a day written as year-month-day, such as 2026-03-14",
}
_FENCED = re.compile(r"(\s*+)```\w*+(.*\n)```\s*+", re.DOTALL)  # as it is copied from a chat or the manual
_COMMENT_OR_TEXT = re.compile(r"""#.*|("(?:[^"\\\n]|\\.)*"|'[^'\n]*')(\s*[=.])?""")


def _hundredths(value: object) -> int:
    try:
        amount = Decimal(str(value)) * WHOLE
        if 0 <= amount < LARGEST and amount == int(amount):
            return int(amount)
    except ArithmeticError:
        pass
    raise ValueError("an amount is a plain number with at most two decimals, such as 1500 or 0.25")


Amount = Annotated[int, BeforeValidator(_hundredths), PlainSerializer(exact)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the closest spelling, or all of them when none is close."""
    choices = {choice.lower(): choice for choice in valid}
    if close := get_close_matches(word.lower(), choices, n=1, cutoff=0.5):
        return f'Did you mean "{choices[close[0]]}"?'
    return f"The choices are: {', '.join(choices.values())}." if 0 < len(choices) <= 15 else ""


class SettingsFile:
    def __init__(self, name: str, text: str) -> None:
        if fenced := _FENCED.fullmatch(text):
            text = fenced[1] + fenced[2]
        self.name, self.text = name, text
        if deep := DEEP_TOML_KEY.search(text):
            number = text.count("\n", 0, deep.start()) + 1
            raise FloorcallError(f"{name}:{number}: a key may have at most {DEEPEST} parts")
        try:
            self.values = tomllib.loads(text, parse_float=Decimal)
        except RecursionError:
            raise FloorcallError(f"{name}:1: the brackets are nested too deeply") from None
        except ArithmeticError:
            raise FloorcallError(f"{name}:1: a number has too long an exponent") from None
        except ValueError as error:
            found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
            cause, line = found.groups() if found else (str(error), "1")
            line = line or str(text.rstrip().count("\n") + 1)
            hint = next((f" {hint}" for start, hint in _SYNTAX_HINTS.items() if cause.startswith(start)), "")
            raise FloorcallError(f"{name}:{line}: this is not valid TOML: {cause}.{hint}") from None

    @classmethod
    def read(cls, path: Path) -> "SettingsFile":
        return cls(str(path), cls.text_of(path))

    @staticmethod
    def text_of(path: Path) -> str:
        try:
            with path.open("rb") as stream:  # a device or a pipe has no size to ask for
                data = stream.read(LARGEST_FILE + 1)
            if len(data) > LARGEST_FILE:
                raise FloorcallError(f"{path}:1: a settings file may hold at most {LARGEST_FILE:,} bytes")
            return decode(data)
        except OSError as error:
            raise FloorcallError(f"{path}: {error.strerror}") from None
        except UnreadableError as error:
            raise FloorcallError(f"{path}:{error.line}: {error.reason}") from None

    def validate(self, model: type[Model], values: dict[str, Any]) -> Model:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            mistakes = error.errors()
        # A misspelt key also shows as a missing one, and the spelling is the more useful to hear about.
        if any(mistake["type"] == "extra_forbidden" for mistake in mistakes):
            mistakes = [mistake for mistake in mistakes if mistake["type"] != "missing"]
        listed = sorted(mistakes[:_MISTAKES_LISTED], key=lambda mistake: self._line_of(_blamed(mistake)))
        raise FloorcallError("\n".join(str(self.error(_blamed(each), _cause(model, each).strip())) for each in listed))

    def error(self, place: Sequence[str | int], cause: str) -> FloorcallError:
        return FloorcallError(f"{self.name}:{self._line_of(place)}: {cause}")

    def _line_of(self, place: Sequence[str | int]) -> int:
        """`tomllib` keeps no positions, so follow the keys down the text."""
        text = _COMMENT_OR_TEXT.sub(lambda found: found[0] if found[2] else '""' if found[1] else "", self.text)
        position, key = 0, ""
        for part in place:
            if isinstance(part, str):
                key = re.escape(part)
                pattern, skip = rf"""(?<![\w-])["']?{key}["']?(?=\s*[=\].])""", 0
            elif re.compile(rf"{key}\s*\]\]").match(text, position):
                pattern, skip = rf"{key}\s*\]\]", part
            else:
                pattern, skip = r'\{|(?<=[\[,])\s*(?=")' if "{" not in text[position:] else r"\{", part
            found = list(re.compile(pattern).finditer(text, position))
            if skip < len(found):
                position = found[skip].start() if found[skip][0].strip() else found[skip].end()
        return text.count("\n", 0, position) + 1


def _blamed(mistake: Mapping[str, Any]) -> tuple[str | int, ...]:
    """A mistake in how a block's settings fit together lies at the first of them that its message names."""
    block = mistake["input"] if mistake["type"] == "value_error" and isinstance(mistake["input"], dict) else ()
    return (*mistake["loc"], *[word for word in re.findall(r"\w+", mistake["msg"]) if word in block][:1])


def _cause(model: type[BaseModel], mistake: Mapping[str, Any]) -> str:
    place, kind, value = mistake["loc"], mistake["type"], mistake["input"]
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    if kind == "extra_forbidden":
        if key in model.model_fields:
            return f"{key} is no part of {place[0]}. Move it above the first heading in square brackets."
        if isinstance(value, dict) and value.keys() & model.model_fields.keys():
            return f"there is no section [{key}]. Remove this heading, and keep the settings under it."
        return f'there is no setting "{key}". {nearest(key, _keys_at(model, place[:-1]))}'
    if kind == "literal_error":
        valid = re.findall(r"'(.*?)'(?:,| or|$)", mistake["ctx"]["expected"])
        typed = str(value).lower() if isinstance(value, bool) else f'"{value}"'
        return f"{key} cannot be {typed}. {nearest(str(value), valid)}"
    if kind == "missing":
        return f"{key} is missing."
    if wanted := _WANTED.get(kind.partition("_")[0]) if kind.endswith(("_type", "_parsing", "_inexact")) else None:
        return f"{'each of ' if place and isinstance(place[-1], int) else ''}{key} must be {wanted}."
    message = mistake["msg"].removeprefix("Value error, ").replace("a valid decimal", "a plain number")
    if key and message.startswith("Input should "):
        return f"{key} must {message.removeprefix('Input should ')}."
    message = message.strip()
    return f"{key + ': ' if key else ''}{message}{'' if message.endswith(('.', '?')) else '.'}"


def _keys_at(model: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    for part in place:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_within(model.model_fields[part].annotation) or model
    return list(model.model_fields)


def _model_within(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_within, get_args(annotation))), None)
