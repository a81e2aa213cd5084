"""Reads any history that is written line by line: split it into hands, mask the seated names, parse each line.

A name can hold anything, so the grammar never sees one. The seat lines give the names, and `PLAYER` takes their place.
"""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal

from parser.events import Event, Outcome, Seat, Unknown
from parser.hands import Hand, RawHand
from parser.leftovers import shows_play
from parser.limits import clipped, one_for_each_hand
from parser.lines import MOST_SEATS, PLAYER, LineGrammar, Reading
from parser.memo import Memo

_SEAT_LABEL = re.compile(r"Seat \d+: ")
_POSITION_OF_LABEL = {f"Seat {position}": position for position in range(1, MOST_SEATS)}
_INDENT = re.compile(r"^([ \t]*)(?:Table '|Seat )", re.MULTILINE)
_AS_LATE_POST: dict[str, Literal["missed_small_blind", "missed_big_blind"]] = {
    "small_blind": "missed_small_blind",
    "big_blind": "missed_big_blind",
}

_Readings = Memo[str, Reading | None]


class TextReader(ABC):
    """A site sets `header` and writes `label` and `describe`. It overrides the rest only where its layout differs."""

    header: re.Pattern[str]  # matches at the start of each hand
    stack_words = ""  # those that follow the stack in "Seat 3: name (1500 in chips)"
    before_name: tuple[str, ...] = ("Dealt to ",)  # what a name may follow, where it does not start the line
    nameless: tuple[str, ...] = ("*** ",)  # how the commonest lines that name nobody start

    def __init__(self, *grammar: str) -> None:
        self.grammar = LineGrammar(grammar, self.blank)
        # The commonest lines are looked up by what follows the name. One reading serves every seat's position.
        self._after_colon: _Readings = Memo(lambda rest: self.grammar.read(f"{PLAYER}: {rest.rstrip()}"), 20_000)
        self._after_seat: _Readings = Memo(lambda rest: self.grammar.read(f"Seat 0: {PLAYER}{rest.rstrip()}"), 50_000)
        self._nameless: _Readings = Memo(lambda text: self.grammar.read(text.rstrip()), 5_000)

    @abstractmethod
    def label(self, header: re.Match[str], text: str, line: int) -> RawHand:
        """Gives a hand's text its key, time and table, without parsing it."""

    @abstractmethod
    def describe(self, hand: Hand) -> None:
        """Fills in what the events say of the hand (game, blinds, button, `end`), and undoes the site's quirks."""

    def blank(self, text: str) -> str:
        """The line with its cards made alike, as `LineGrammar` asks. The fewer the shapes, the quicker the reading."""
        return text

    def headers(self, text: str) -> Iterator[re.Match[str]]:
        return self.header.finditer(text)

    def pieces(self, chunk: str) -> list[str]:
        """Splits the text between two headers wherever one hand ends or another begins."""
        return [chunk]

    def recognises(self, text: str) -> bool:
        return any(self.headers(text))

    def split(self, text: str) -> Iterator[RawHand]:
        """Text that has lost its header but shows play is a hand too, so that nothing is dropped in silence."""
        headers = one_for_each_hand(self.headers(text))
        starts = [header.start() for header in headers]
        line = 1 + text.count("\n", 0, starts[0])
        yield from _headless(self.pieces(text[: starts[0]]), 1, self.label(headers[0], "", line))
        for header, end in zip(headers, [*starts[1:], len(text)], strict=True):
            chunk = text[header.start() : end]
            own, *others = self.pieces(chunk)
            hand = self.label(header, clipped(own), line)
            yield hand
            if others:
                yield from _headless(others, line + own.count("\n"), hand)
            line += chunk.count("\n")

    def read(self, raw: RawHand) -> Hand:
        events: list[Event] = []
        seats: list[Seat] = []
        names: dict[str, str] = {}  # by "Seat 3"
        seated: set[str] = set()
        # On a subclass of dict, calling the method is quicker than the brackets.
        after_colon, after_seat = self._after_colon.__getitem__, self._after_seat.__getitem__
        nameless = self._nameless.__getitem__
        for line, text in enumerate(_unindented(raw.text).split("\n"), raw.line):
            # In most lines the name has only one place to be. The rest take the longer search.
            head, _, rest = text.partition(": ")
            name = ""
            reading = position = None
            if not rest:
                if text.startswith(self.nameless):
                    reading = nameless(text)
                elif len(found := [name for name in seated if name in text]) == 1:
                    start, name, rest = text.partition(found[0])
                    if not start or start.endswith(self.before_name):
                        reading = self.grammar.readings[f"{start}{PLAYER}{rest.rstrip()}"]
            elif head in seated:
                name = head
                reading = after_colon(rest)
            elif position := _POSITION_OF_LABEL.get(head):
                name = names.get(head) or self._name_in_seat_line(rest)
                if name and rest.startswith(name):
                    reading = after_seat(rest[len(name) :])
            elif not events:
                reading = self.grammar.read(text.strip())
            if reading is None:
                position = None
                name, reading = self._search(text, seated, names)
                if reading is None:
                    if text.strip():
                        events.append(Unknown(line=line, text=text.strip()))
                    continue
            event_class, values = reading
            event: Any = event_class(*values)
            event.line = line
            event.player = name
            events.append(event)
            if position and (event_class is Seat or event_class is Outcome):
                event.position = position
            if event_class is Seat:
                if len(seats) < MOST_SEATS:
                    names[head.lstrip()] = name
                    seated.add(name)
                seats.append(event)
        hand = Hand(raw, raw.line, events, seats, end=None)
        self.describe(hand)
        return hand

    def _name_in_seat_line(self, rest: str) -> str:
        """What stands before the stack in "name (1500 in chips)", if that is what the text is."""
        end = rest.rfind(" (", 0, rest.rfind(self.stack_words) + 1)
        return rest[:end] if end > 0 else ""

    def _search(self, text: str, seated: set[str], names: dict[str, str]) -> tuple[str, Reading | None]:
        for name, masked in self._maskings(text, seated, names):
            if masked and (reading := self.grammar.readings[masked]):
                return name, reading
        return "", None

    def _maskings(self, written: str, seated: set[str], names: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Each way that the line could name a player: the name, and the line with it masked. The likeliest first."""
        text = written.strip()
        label = _SEAT_LABEL.match(text)
        if label:
            rest = text[label.end() :]
            for name in (self._name_in_seat_line(rest), names.get(label[0].removesuffix(": "), "")):
                if name and rest.startswith(name.rstrip()):
                    yield name, f"{label[0]}{PLAYER}{rest[len(name) :]}"
        found = [name for name in seated if name.strip() in text]
        if len(found) > 1:
            found.sort(key=lambda name: (name not in written, -len(name), name))
        for words in self.before_name:
            if words in text:
                start, _, rest = written.lstrip().partition(words)
                for name in found:
                    if rest.startswith(name) or rest.strip() == name.strip():
                        yield name, f"{start}{words}{PLAYER}{rest[len(name) :].rstrip()}"
        for name in sorted(found, key=written.startswith, reverse=True):
            if text.startswith(bare := name.lstrip()):
                yield name, PLAYER + text[len(bare) :]
        if not label:  # or a damaged seat line that ends "is sitting out" would pass as small talk
            yield "", text


def name_late_posts(hand: Hand) -> None:
    """The site words a newcomer's or a missed blind like the blinds proper, and writes it after them."""
    posted = set()
    for post in hand.posts:
        if post.kind in _AS_LATE_POST:
            if post.kind in posted:
                post.kind = _AS_LATE_POST[post.kind]
            posted.add(post.kind)


def _headless(pieces: Iterable[str], line: int, neighbour: RawHand) -> Iterator[RawHand]:
    for piece in pieces:
        if shows_play(piece):
            body = clipped(piece.lstrip())
            key = f"{neighbour.key.partition('-')[0]}-x{hashlib.sha256(body.encode()).hexdigest()[:12]}"
            first = line + piece.count("\n", 0, len(piece) - len(piece.lstrip()))
            yield replace(neighbour, key=key, number="", text=body, line=first, partial=True)
        line += piece.count("\n")


def _unindented(text: str) -> str:
    """Only the hand's common indent goes, since a name may start with a space."""
    if not text.startswith((" ", "\t", "\n"), text.find("\n") + 1):
        return text
    found = _INDENT.search(text)
    return text.replace(f"\n{found[1]}", "\n") if found and found[1] else text
