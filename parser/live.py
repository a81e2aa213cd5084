"""Reads the notation for a hand played live into statements. It knows nothing of the rules."""

from typing import NamedTuple

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from parser.grammar_files import load_grammar
from parser.money import LARGEST, read_amount

LONGEST_LINE, MOST_LINES = 300, 500
_SUITS = str.maketrans("♣♦♥♠", "cdhs")
# Any other terminal is called by its name.
_EXPECTED = {
    "NAME": "a player's name (one word)",
    "AMOUNT": "an amount (such as 1500)",
    "COUNT": "a number (such as 3)",
    "CARD": "a card (such as Ah or 10d)",
    "$END": "the end of the line",
    "_TABLE_ANTE": '"big blind ante"',
    "_EXTRA_HAND": '"deals an extra hand"',
    "_MISSES_BURN": '"misses the burn"',
    "FOLD": '"folds"',
    "MUCK": '"mucks"',
    "CHECK": '"checks"',
    "CALL": '"calls"',
    "BET": '"bets"',
    "RAISE": '"raises"',
    "ONE": '"a"',
}


class Word(NamedTuple):
    kind: str  # the grammar's terminal
    text: str
    line: int
    column: int  # from 1


class TypingError(Exception):
    """A mistake in a typed hand, at one word."""

    def __init__(self, at: Word, cause: str) -> None:
        super().__init__(cause)
        self.at = at
        self.cause = cause


class Statement(NamedTuple):
    kind: str  # the grammar's rule
    start: Word
    words: tuple[Word, ...]
    moves: tuple["Statement", ...] = ()  # of a turn: each thing said, and each motion

    def all(self, kind: str) -> list[Word]:
        return [word for word in self.words if word.kind == kind]

    def has(self, kind: str) -> bool:
        return bool(self.all(kind))

    @property
    def amounts(self) -> list[int]:
        return [_amount(word) for word in self.all("AMOUNT")]


def card(word: Word) -> str:
    text = word.text.casefold()  # ignoring case, the grammar also takes the long s and the Kelvin sign
    return text[:-1].upper().replace("10", "T") + text[-1].translate(_SUITS)


def read_live(text: str) -> list[Statement]:
    """Raises `TypingError` at the first mistake."""
    statements = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE or (number > MOST_LINES and line.strip()):
            cause = f"expected one hand: at most {MOST_LINES} lines of {LONGEST_LINE} characters."
            raise TypingError(Word("", "", number, 1), cause)
        try:
            tree = load_grammar("live").parse(line)
        except UnexpectedInput as error:
            raise _mistake(error, line, number) from None
        start = Word("", "", number, len(line) - len(line.lstrip()) + 1)
        statements += [_statement(child, start) for child in tree.children if isinstance(child, Tree)]
    return statements


def _statement(tree: Tree[Token], start: Word) -> Statement:
    words = tuple(Word(t.type, str(t), start.line, t.column or 1) for t in tree.children if isinstance(t, Token))
    moves = tuple(_statement(child, start) for child in tree.children if isinstance(child, Tree))
    return Statement(str(tree.data), words[0] if words else start, words, moves)


def _amount(word: Word) -> int:
    digits = word.text.lower().removesuffix("k")
    try:
        amount = read_amount(digits) * (1 if digits == word.text else 1000)
    except ValueError:
        amount = LARGEST
    if not 0 < amount < LARGEST:
        raise TypingError(word, f"expected {'a smaller amount' if amount else 'an amount above 0'}.")
    return amount


def _mistake(error: UnexpectedInput, line: str, number: int) -> TypingError:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    names = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    *others, last = sorted(_EXPECTED.get(name, f'"{name.strip("_").lower().replace("_", " ")}"') for name in names)
    column = len(line.rstrip()) + 2 if ended else error.column
    expected = f"{', '.join(others)} or {last}" if others else last
    return TypingError(Word("", "", number, column), f"expected {expected}.")
