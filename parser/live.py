"""Reads the notation for a hand played live into statements. It knows nothing of the rules."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from parser.grammar_files import load_grammar
from parser.live_hints import NO_NAMES, hint
from parser.live_questions import EXAMPLES, read_question
from parser.money import LARGEST, read_amount

LONGEST_LINE, MOST_LINES = 300, 500
_WORD_START = re.compile(r"(?<=[\s;:!?])\w|(?<=[,.])[^\W\d]")
_AFTER_PAUSE = re.compile(r"([,.;:!?]|\band|\bthen)\W*$", re.IGNORECASE)
_LEADING_THEN = re.compile(r"\bthen\W*$", re.IGNORECASE)
# The second "I" in: Ben says "I call and I raise". It is Ben, and no new player.
_SPEAKER_AGAIN = re.compile(r"""(\b(?:says?|said)\W+i\b[^.;"”]*?(?:\band|,) )i\b(?= raise)""", re.IGNORECASE)
_GAMES = ("NO_LIMIT", "POT_LIMIT", "HOLDEM", "OMAHA", "PLO", "PINEAPPLE")  # that are nobody's name
_SUITS = str.maketrans("♣♦♥♠", "cdhs")
_SAME_AS = {"VALUES": "AMOUNT", "FIRST_NAME": "NAME", "MORE": "BY"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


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
    statements: list[Statement] = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE or (number > MOST_LINES and line.strip()):
            cause = f"expected one hand: at most {MOST_LINES} lines of {LONGEST_LINE} characters."
            raise TypingError(Word("", "", number, 1), cause)
        said = _read_line(_SPEAKER_AGAIN.sub(r"\1 ", line), number)
        for index, each in enumerate(said):
            if each.kind == "asks":
                each = _question(each)
            elif _moves_play_on(each, line, statements, said[index + 1 :]):
                each = each._replace(kind="street")
            statements.append(each)
    return statements


def _moves_play_on(each: Statement, line: str, earlier: list[Statement], rest_of_line: list[Statement]) -> bool:
    """Whether "on the turn" opens a clause between two moves, and so deals that street."""
    if each.kind != "begins" or each.start.kind not in ("FLOP", "TURN", "RIVER"):
        return False
    before = line[: each.start.column - 1].rstrip()[: -len("on the")]
    opens_clause = not before.strip() or bool(_AFTER_PAUSE.search(before))
    is_between = all(any(other.kind in ("turn", "everyone") for other in side) for side in (earlier, rest_of_line))
    return opens_clause and is_between


def _question(asks: Statement) -> Statement:
    """Its words become a topic, and the name in it."""
    at = asks.start
    if not (question := read_question(at.text)):
        raise TypingError(at, f"this question is not understood. Try {EXAMPLES}.")
    words = [at._replace(kind=question.topic)]
    if question.name:
        words.append(at._replace(kind="NAME", text=question.name, column=at.column + at.text.index(question.name)))
    return Statement("may_raise" if question.topic in ("MAY", "HOW_MUCH") else "asks", at, tuple(words))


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
        cuts = [cut for cut in starts if cut < mistake.at.column and not _is_mid_phrase(line[cut:])]
        for cut in (*reversed(pauses), *reversed(cuts)):
            then = _LEADING_THEN.search(line, begin, cut)
            try:
                part = _read_part(line, number, begin, then.start() if then else cut)
            except TypingError:
                continue
            parts_a_move_from_its_amount = cut not in pauses and line[cut].isdigit()
            if part and not (parts_a_move_from_its_amount and part[-1].kind == "turn"):
                break
        else:
            is_at_start = len(line[begin : mistake.at.column - 1].split()) < 2
            raise unpaused if unpaused and is_at_start else mistake
        statements += part
        begin, unpaused = cut, None if cut in pauses else mistake


def _is_mid_phrase(rest: str) -> bool:
    """Whether a word such as "into" would be taken for a player."""
    return rest.split()[0] in NO_NAMES and _kind_of_word(rest, 0) == "NAME"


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
    typed = [Word(token.type, str(token), start.line, (token.column or 1) + shift) for token in tokens]
    words = tuple(_spelt_out(typed))
    moves = tuple(_statement(child, start, shift) for child in tree.children if isinstance(child, Tree))
    return Statement(str(tree.data), words[0] if words else start, words, moves)


def _spelt_out(words: list[Word]) -> Iterator[Word]:
    """Such as "two 500s" as 500 500."""
    times = 1
    for word in words:
        text = word.text.casefold()
        if word.kind == "TIMES":
            times = _NUMBERS.index(text) + 2 if text in _NUMBERS else int(re.sub(r"\D", "", text) or 1)
            continue
        typed = word.text.rstrip("sS'’") if word.kind == "VALUES" else word.text
        yield from [word._replace(kind=_SAME_AS.get(word.kind, word.kind), text=typed)] * times
        times = 1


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
    accepted = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    column = len(line.rstrip()) + 2 if ended else error.column
    named = line.split()[0].strip(",.:") if _kind_of_word(line, 0) == "NAME" else ""
    return TypingError(Word("", "", number, column), hint(line, column - 1, named, set(accepted)))
