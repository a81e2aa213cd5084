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
from parser.errors import UnreadableError
from parser.limits import DEEP_TOML_KEY, DEEPEST
from parser.money import checked_hundredths, exact
from parser.text import decode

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
    "dict": "a group of settings in braces, as in { key = value }",
    "int": "a whole number, without quotes",
    "bool": "true or false",
    "string": "text in quotes",
    "date": "a day written as year-month-day, such as 2026-03-14",
}
_FENCED = re.compile(r"(\s*+)```\w*+(.*\n)```\s*+", re.DOTALL)  # as it is copied from a chat or the manual
_COMMENT_OR_TEXT = re.compile(r"""#.*|("(?:[^"\\\n]|\\.)*"|'[^'\n]*')(\s*[=.])?""")


def _hundredths(value: object) -> int:
    try:
        if (amount := checked_hundredths(Decimal(str(value)))) >= 0:
            return amount
    except (ArithmeticError, ValueError):
        pass
    raise ValueError("an amount is a plain number with at most two decimals, such as 1500 or 0.25")


Amount = Annotated[int, BeforeValidator(_hundredths), PlainSerializer(exact)]


class ClashError(ValueError):
    """The settings of a block do not fit together. The error points at the line of `setting`."""

    def __init__(self, setting: str, cause: str) -> None:
        super().__init__(cause)
        self.setting = setting


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the closest spelling, or all of them when none is close."""
    choices = {choice.lower(): choice for choice in valid}
    if close := get_close_matches(word.lower(), choices, n=1, cutoff=0.5):
        return f'Did you mean "{choices[close[0]]}"?'
    return f"The choices are: {', '.join(choices.values())}." if 0 < len(choices) <= 15 else ""


class MistakeError(FloorcallError):
    """In one setting of a file. By its `place`, a form can show it beside that setting's field."""

    place: Sequence[str | int] = ()


class SettingsError(FloorcallError):
    """Several mistakes, worded one to a line. The fields are those of the first."""

    def __init__(self, mistakes: Sequence[FloorcallError]) -> None:
        super().__init__(mistakes[0].cause, file=mistakes[0].file, line=mistakes[0].line)
        self.mistakes = mistakes

    @property
    def message(self) -> str:
        return "\n".join(map(str, self.mistakes))


def validated(model: type[Model], values: Mapping[str, Any]) -> Model:
    """Checks values that came from a form or from flags, and so have no file or line."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise SettingsError([FloorcallError(_cause(model, mistake)) for mistake in _mistakes(error)]) from None


class SettingsFile:
    def __init__(self, name: str, text: str) -> None:
        if fenced := _FENCED.fullmatch(text):
            text = fenced[1] + fenced[2]
        self.name = name
        self.text = text
        if deep := DEEP_TOML_KEY.search(text):
            line = text.count("\n", 0, deep.start()) + 1
            raise FloorcallError(f"a key may have at most {DEEPEST} parts", file=name, line=line)
        try:
            self.values = tomllib.loads(text, parse_float=Decimal)
        except RecursionError:
            raise FloorcallError("the brackets are nested too deeply", file=name, line=1) from None
        except ArithmeticError:
            raise FloorcallError("a number has too long an exponent", file=name, line=1) from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None

    def _syntax_error(self, message: str) -> FloorcallError:
        """Before Python 3.14, `tomllib` gives the line only in its message."""
        cause, line = message, 1
        if found := re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", message):
            cause = found[1]
            line = int(found[2]) if found[2] else self.text.rstrip().count("\n") + 1
        hint = next((hint for start, hint in _SYNTAX_HINTS.items() if cause.startswith(start)), "")
        return FloorcallError(f"this is not valid TOML: {cause}.", file=self.name, line=line, advice=hint)

    @classmethod
    def read(cls, path: Path) -> "SettingsFile":
        return cls(str(path), cls.text_of(path))

    @staticmethod
    def text_of(path: Path) -> str:
        try:
            with path.open("rb") as stream:  # a device or a pipe has no size to ask for
                data = stream.read(LARGEST_FILE + 1)
            if len(data) > LARGEST_FILE:
                raise FloorcallError(f"a settings file may hold at most {LARGEST_FILE:,} bytes", file=path, line=1)
            return decode(data)
        except OSError as error:
            raise FloorcallError(str(error.strerror), file=path) from None
        except UnreadableError as error:
            raise FloorcallError(error.reason, file=path, line=error.line) from None

    def validate(self, model: type[Model], values: dict[str, Any]) -> Model:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            mistakes = [self.error(_blamed(mistake), _cause(model, mistake)) for mistake in _mistakes(error)]
            raise SettingsError(sorted(mistakes, key=lambda mistake: mistake.line or 0)) from None

    def error(self, place: Sequence[str | int], cause: str) -> FloorcallError:
        mistake = MistakeError(cause, file=self.name, line=self._line_of(place))
        mistake.place = place
        return mistake

    def _line_of(self, place: Sequence[str | int]) -> int:
        """`tomllib` keeps no positions, so follow the keys down the text."""
        text = _COMMENT_OR_TEXT.sub(_keep_only_keys, self.text)
        position, key = 0, ""
        for part in place:
            if isinstance(part, str):
                key = re.escape(part)
                pattern, skip = rf"""(?<![\w-])["']?{key}["']?(?=\s*[=\].])""", 0
            elif re.compile(rf"{key}\s*\]\]").match(text, position):
                pattern, skip = rf"{key}\s*\]\]", part
            elif "{" in text[position:]:
                pattern, skip = r"\{", part
            else:
                pattern, skip = r'(?<=[\[,])\s*(?=")', part
            found = list(re.compile(pattern).finditer(text, position))
            if skip < len(found):
                position = found[skip].start() if found[skip][0].strip() else found[skip].end()
        return text.count("\n", 0, position) + 1


def _keep_only_keys(found: re.Match[str]) -> str:
    """Drops a comment and empties a quoted value, since either may look like a key."""
    quoted, before_equals_or_dot = found.groups()
    if before_equals_or_dot:
        return found[0]
    return '""' if quoted else ""


def _mistakes(error: ValidationError) -> Sequence[Mapping[str, Any]]:
    mistakes = error.errors()
    # A misspelt key also shows as a missing one, and the spelling is the more useful to hear about.
    if any(mistake["type"] == "extra_forbidden" for mistake in mistakes):
        mistakes = [mistake for mistake in mistakes if mistake["type"] != "missing"]
    return mistakes[:_MISTAKES_LISTED]


def _blamed(mistake: Mapping[str, Any]) -> tuple[str | int, ...]:
    error = mistake.get("ctx", {}).get("error")
    place: tuple[str | int, ...] = mistake["loc"]
    return (*place, error.setting) if isinstance(error, ClashError) else place


def _cause(model: type[BaseModel], mistake: Mapping[str, Any]) -> str:
    place, kind, value = mistake["loc"], mistake["type"], mistake["input"]
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    if kind == "extra_forbidden":
        if key in model.model_fields:
            return f"{key} is no part of {place[0]}. Move it above the first heading in square brackets."
        if isinstance(value, dict) and value.keys() & model.model_fields.keys():
            return f"there is no section [{key}]. Remove this heading, and keep the settings under it."
        return f'there is no setting "{key}". {nearest(key, _keys_at(model, place[:-1]))}'.strip()
    if kind == "literal_error":
        valid = re.findall(r"'(.*?)'(?:,| or|$)", mistake["ctx"]["expected"])
        given = str(value).lower() if isinstance(value, bool) else f'"{value}"'
        return f"{key} cannot be {given}. {nearest(str(value), valid)}".strip()
    if kind == "missing":
        return f"{key} is missing."
    wanted = _WANTED.get(kind.partition("_")[0])
    if wanted and kind.endswith(("_type", "_parsing", "_inexact")):
        in_list = place and isinstance(place[-1], int)
        return f"each of {key} must be {wanted}." if in_list else f"{key} must be {wanted}."
    message = mistake["msg"].removeprefix("Value error, ").replace("a valid decimal", "a plain number")
    if key and message.startswith("Input should "):
        return f"{key} must {message.removeprefix('Input should ')}."
    message = message.strip()
    if not message.endswith((".", "?")):
        message += "."
    return f"{key}: {message}" if key else message


def _keys_at(model: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    for part in place:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_within(model.model_fields[part].annotation) or model
    return list(model.model_fields)


def _model_within(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_within, get_args(annotation))), None)
