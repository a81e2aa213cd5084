"""Reads the notation for a hand played live into statements. It knows nothing of the rules."""

import re
from itertools import islice
from typing import NamedTuple

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from parser.grammar_files import load_grammar
from parser.money import LARGEST, read_amount

LONGEST_LINE, MOST_LINES = 300, 500
_WORD_START = re.compile(r"(?<=[\s;:!?])\w|(?<=[,.])[^\W\d]")
_AFTER_PAUSE = re.compile(r"([,.;:!?]|\band|\bthen)\W*$", re.IGNORECASE)
_LEADING_THEN = re.compile(r"\bthen\W*$", re.IGNORECASE)
_GAMES = ("NO_LIMIT", "POT_LIMIT", "HOLDEM", "OMAHA", "PLO", "PINEAPPLE")  # that are nobody's name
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
    "_ON": '"on" and the name of the player who is to act',
    "_STARTS_WITH": '"started with"',
}
# Left out of what a mistake's message expects, to keep it short.
_SELDOM = {
    *("_ARE", "_DASH", "_FOR", "_STILL", "_QUESTION_MARK", "QUESTION", "OTHER_GAME", "_MEANT", "_FROM_BUTTON"),
    *("IS_SMALL_BLIND", "IS_BIG_BLIND", "IS_NO_BLIND", "NO_SEATS", "DEAD_BLIND", "PREFLOP", "POSTFLOP"),
    *("_ON_THE", "_POT_IS", "_MAY"),
    *("_CLOCK", "_RUNS_OUT", "_IS_AWAY", "_LEAVES", "_IS_BACK", "_ASKS_FOR_A_MINUTE"),
    *("_TOUCHES_DECK", "_DROPS_CARD", "_SHOWS_HAND", "_A_CARD_FALLS"),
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
        statements += _read_line(line, number)
    return statements


def _read_line(line: str, number: int) -> list[Statement]:
    """A line may hold several things. Each runs as far as it can, and ends at a pause if one will do."""
    statements: list[Statement] = []
    begin = 0
    unpaused: TypingError | None = None  # the likelier mistake, if nothing readable follows a cut with no pause
    while True:
        try:
            return statements + _read_part(line, number, begin, len(line))
        except TypingError as error:
            mistake = error
        starts = [found.start() for found in _WORD_START.finditer(line, begin + 1)]
        pauses = [cut for cut in starts if _AFTER_PAUSE.search(line, begin, cut)]
        cuts = [cut for cut in starts if cut < mistake.at.column]
        for cut in (*reversed(pauses), *reversed(cuts)):
            then = _LEADING_THEN.search(line, begin, cut)
            try:
                part = _read_part(line, number, begin, then.start() if then else cut)
            except TypingError:
                continue
            if part:
                break
        else:
            is_at_start = len(line[begin : mistake.at.column - 1].split()) < 2
            raise unpaused if unpaused and is_at_start else mistake
        statements += part
        begin, unpaused = cut, None if cut in pauses else mistake


def _read_part(line: str, number: int, begin: int, end: int) -> list[Statement]:
    text = " " * begin + line[begin:end]  # keeps the columns
    start = Word("", "", number, len(text) - len(text.lstrip()) + 1)
    try:
        statements = _parse(text, start)
    except UnexpectedInput as error:
        # A game needs no "Game" before it, but "Cash" or "Omaha" may be a player, and so that is tried first.
        try:
            return _parse(f"game {text}", start, -len("game "))
        except UnexpectedInput:
            raise _mistake(error, text, number) from None
    for each in statements:
        if each.kind in ("order", "from_button"):
            _check_names(each, text)
    return statements


def _parse(text: str, start: Word, shift: int = 0) -> list[Statement]:
    tree = load_grammar("live").parse(text)
    return [_statement(child, start, shift) for child in tree.children if isinstance(child, Tree)]


def _check_names(names: Statement, text: str) -> None:
    """A list of players ends at a name that it has had, or at words that start something else."""
    seen = set()
    for word in names.words:
        rest = text[word.column - 1 :]
        if (
            word.text.casefold() in seen
            or _kind_of_word(rest, 0) != "NAME"
            or _kind_of_word(f"game {rest}", 1) in _GAMES
        ):
            raise TypingError(word, "expected each player's name once.")
        seen.add(word.text.casefold())


def _kind_of_word(text: str, index: int) -> str:
    tokens = load_grammar("live").parse_interactive(text).iter_parse()
    try:
        return next(islice(tokens, index, None)).type
    except UnexpectedInput:
        return ""


def _statement(tree: Tree[Token], start: Word, shift: int) -> Statement:
    tokens = [child for child in tree.children if isinstance(child, Token)]
    words = tuple(Word(token.type, str(token), start.line, (token.column or 1) + shift) for token in tokens)
    moves = tuple(_statement(child, start, shift) for child in tree.children if isinstance(child, Tree))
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
    names = set(names) - _SELDOM or names
    *others, last = sorted(_EXPECTED.get(name, f'"{name.strip("_").lower().replace("_", " ")}"') for name in names)
    column = len(line.rstrip()) + 2 if ended else error.column
    expected = f"{', '.join(others)} or {last}" if others else last
    return TypingError(Word("", "", number, column), f"expected {expected}.")
