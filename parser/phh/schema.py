"""The fields of a Poker Hand History (0.0.2) that bear on an audit, and the lines on which they stand."""

import re
import tomllib
from typing import Annotated

from pydantic import Field, ValidationError

from parser.errors import DamageError
from parser.hands import Limit, RawHand
from parser.limits import DEEP_TOML_KEY, DEEPEST
from parser.structured.values import Amount, Schema, SeatNumber, SignedAmount, Text, decimal, misfit

GAMES: dict[str, tuple[str, Limit]] = {
    "NT": ("holdem", "no-limit"),
    "FT": ("holdem", "fixed-limit"),
    "NS": ("short-deck", "no-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha-hilo", "fixed-limit"),
    "F7S": ("stud", "fixed-limit"),
    "F7S/8": ("stud-hilo", "fixed-limit"),
    "FR": ("razz", "fixed-limit"),
    "N2L1D": ("27-single", "no-limit"),
    "F2L3D": ("27-triple", "fixed-limit"),
    "FB": ("badugi", "fixed-limit"),
}
MOST_ITEMS = 2_000
_KEY = re.compile(r"""[ \t]*+["']?(\w++)["']?[ \t]*+=""")
_ITEM = re.compile(r'''#.*|(\n)|(\])|("""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[\w.+-]++)''')
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # as a forum puts around it
_ERROR_LINE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_PER_PLAYER = ("antes", "blinds_or_straddles", "players", "seats", "finishing_stacks", "winnings")


class History(Schema):
    variant: Text
    antes: list[Amount]
    blinds_or_straddles: list[SignedAmount] | None = None  # stud has none; a negative one is a newcomer's post
    starting_stacks: Annotated[list[Amount], Field(min_length=2, max_length=50)]
    actions: Annotated[list[str], Field(max_length=MOST_ITEMS)]
    bring_in: Amount | None = None
    min_bet: Amount | None = None
    small_bet: Amount | None = None
    big_bet: Amount | None = None
    ante_trimming_status: bool = False
    players: list[Text] | None = None
    seats: list[SeatNumber] | None = None
    seat_count: SeatNumber | None = None
    table: Text = ""
    level: Text = ""
    currency: Text = ""
    currency_symbol: Text = ""
    finishing_stacks: list[Amount] | None = None
    winnings: list[Amount] | None = None
    rake: Amount | None = Field(None, alias="_rake")


class Document:
    def __init__(self, raw: RawHand) -> None:
        self._raw, self._texts = raw, raw.text.split("\n")
        self._keys = {found[1]: at for at, text in enumerate(self._texts) if (found := _KEY.match(text))}

    def read(self) -> History:
        raw = self._raw
        if deep := DEEP_TOML_KEY.search(raw.text):
            line = raw.line + raw.text.count("\n", 0, deep.start())
            raise DamageError(f"Its TOML is nested more than {DEEPEST} deep", line)
        try:
            fields = tomllib.loads(_FENCE.sub("", raw.text) if "```" in raw.text else raw.text, parse_float=decimal)
        except tomllib.TOMLDecodeError as error:
            place = _ERROR_LINE.search(str(error))
            line = raw.line - 1 + (int(place[1]) if place and place[1] else len(self._texts))
            raise DamageError(f"Its TOML is broken ({_ERROR_LINE.sub('', str(error)).lower()[:80]})", line) from None
        except (ValueError, ArithmeticError, RecursionError):
            raise DamageError("Its TOML is nested too deep or holds too long a number", raw.line) from None
        if len(fields) == 1 and type(inner := next(iter(fields.values()))) is dict:  # under a heading such as [1]
            fields = inner
        try:
            history = History.model_validate(fields)
        except ValidationError as error:
            raise misfit(error, lambda place: self.line(str(place[0]))) from None
        except ValueError:  # in hexadecimal, it passes the parser
            raise DamageError("Its TOML holds too long a number", raw.line) from None
        for name in _PER_PLAYER:
            if (values := getattr(history, name)) is not None and len(values) != len(history.starting_stacks):
                raise DamageError(f'Its "{name}" does not have one entry for each player', self.line(name))
        return history

    def line(self, key: str) -> int:
        return self._raw.line + self._keys.get(key, 0)

    def lines(self, key: str, count: int) -> list[int]:
        """Of each of an array's items."""
        line, lines = self.line(key), []
        rest = self._texts[self._keys.get(key, 0) :]
        if not rest[0].rstrip().endswith("]") or "#" in rest[0]:
            for found in _ITEM.finditer("\n".join(rest).partition("=")[2]):
                if found[2]:
                    break
                if found[3]:
                    lines.append(line)
                line += found[0].count("\n")
        return (lines + [line] * count)[:count]
