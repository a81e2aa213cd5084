"""Reads one hand in PokerStars' layout, which other sites share."""

import re
from collections.abc import Iterator
from typing import Any

from parser.events import Action, Event, Header, Outcome, Seat, Table, Unknown
from parser.games import identify
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.lines import MOST_SEATS, PLAYER, LineGrammar, Reading
from parser.memo import Memo
from parser.money import CURRENCY_OF_SIGN

_CARD = re.compile(r"[2-9TJQKA][cdhs](?=[] ])")
_CARDS_ALIKE = str.maketrans("23456789TJQKcdh", "AAAAAAAAAAAAsss")
_BOARDS = ("*** ", "Board [")
_RANK_WORD = re.compile(r"Deuce|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Jack|Queen|King|Ace")
_STAKE_SIGN = re.compile(r"\(([$€£₹¥])[\d.,\s]+/[^}]*$")
_SEAT_LABEL = re.compile(r"Seat \d+: ")
_INDENT = re.compile(r"^([ \t]*)(?:Table '|Seat )", re.MULTILINE)
_NAMELESS = ("*** ", "Table '", "Total pot ", "Board [")
_POSITION_OF_LABEL = {f"Seat {position}": position for position in range(1, MOST_SEATS)}
_RETURNED = "Uncalled bet"
_DEALT = "Dealt to "
_AS_LATE_POST = {"small_blind": "missed_small_blind", "big_blind": "missed_big_blind"}


class Dialect:
    """A grammar, with quick ways into it for the commonest kinds of line."""

    def __init__(self, name: str = "") -> None:
        self.grammar = LineGrammar("pokerstars", _blank_cards, dialect=name)
        self.verbs: Memo[str, Reading | None] = Memo(self._read_verb, 20_000)
        self.nameless: Memo[str, Reading | None] = Memo(lambda text: self.grammar.read(text.rstrip()), 5_000)
        self.seats: Memo[str, Reading | None] = Memo(self._read_seat, 50_000)

    def _read_verb(self, verb: str) -> Reading | None:
        return self.grammar.read(f"{PLAYER}: {verb.rstrip()}")

    def _read_seat(self, after_name: str) -> Reading | None:
        """One reading serves every seat, so the position is left to be filled in."""
        return self.grammar.read(f"Seat 0: {PLAYER}{after_name.rstrip()}")

    def read_unlabelled(self, text: str, seated: set[str]) -> tuple[str, Reading | None]:
        if text.startswith(_NAMELESS):
            return "", self.nameless[text]
        if text.startswith(_RETURNED):
            start, words, name = text.partition(" returned to ")
            masked = f"{start}{words}{PLAYER}"
        else:
            name, words, rest = text.rpartition(" collected ")
            masked = f"{PLAYER}{words}{rest.rstrip()}"
        return name, self.grammar.readings[masked] if name in seated else None

    def search(self, text: str, seated: set[str], names: dict[str, str]) -> tuple[str, Reading | None]:
        for name, masked in _maskings(text, seated, names):
            if masked and (reading := self.grammar.readings[masked]):
                return name, reading
        return "", None


def _blank_cards(text: str) -> str:
    """And the ranks in a hand's name, which would otherwise make most of the shapes."""
    if "[" not in text:
        return text
    if text.startswith(_BOARDS):  # these end in nothing but cards, so no search is needed
        start = text.index("[")
        return text[:start] + text[start:].translate(_CARDS_ALIKE)
    text = _CARD.sub("As", text)
    return _RANK_WORD.sub(lambda word: "x" * len(word[0]), text) if "show" in text else text


_POKERSTARS = Dialect()
GRAMMAR = _POKERSTARS.grammar


def read(raw: RawHand, dialect: Dialect = _POKERSTARS) -> Hand:
    events, seats, closed = _events(raw, dialect)
    hand = Hand(raw, raw.line, events, seats, len(events) if closed else None)
    if type(header := events[0]) is Header:
        _describe(hand, header)
    if len(events) > 1 and type(table := events[1]) is Table:
        hand.button, hand.table_size = table.button, table.size
    # In a tournament the absent are dealt in and pay their blinds.
    hand.absent = {seat.player for seat in seats if seat.out_of_hand or (seat.sitting_out and not raw.tournament)}
    return hand


def _describe(hand: Hand, header: Header) -> None:
    hand.game, hand.cap, hand.level, hand.buy_in = header.game, header.cap, header.level, header.buy_in
    hand.club, hand.fast_fold = header.club, header.fast_fold
    hand.variant, hand.limit = identify(header.game)
    if hand.limit == "fixed-limit":  # the header gives the two bet sizes, and the smaller is the big blind
        hand.big_blind = header.low_stake
    else:
        hand.small_blind, hand.big_blind = header.low_stake, header.high_stake
    if header.tournament:
        hand.unit = TOURNAMENT_CHIPS
    elif sign := _STAKE_SIGN.search(hand.raw.text.partition("\n")[0]):
        hand.unit, hand.chip = header.currency or CURRENCY_OF_SIGN[sign[1]], 1
    elif header.currency:
        hand.unit, hand.chip = header.currency, 1
    else:
        hand.unit = "play money"


def _events(raw: RawHand, dialect: Dialect) -> tuple[list[Event], list[Seat], bool]:
    """The hand's events, its seats, and whether its summary is whole."""
    events: list[Event] = []
    seats: list[Any] = []
    names: dict[str, str] = {}  # by "Seat 3"
    seated: set[str] = set()
    posted: set[str] = set()
    verbs, seat_lines, marks = dialect.verbs, dialect.seats, dialect.nameless
    in_summary = totalled = False
    unaccounted = 0  # players dealt in, less those whom the summary has named
    for line, text in enumerate(_unindented(raw.text).split("\n"), raw.line):
        # Most lines are "name: verb" or "Seat 3: name ...", or have no name; the rest take the longer search.
        head, _, rest = text.partition(": ")
        reading = position = None
        if not rest:
            name, reading = ("", marks[text]) if text in marks else dialect.read_unlabelled(text, seated)
        elif in_summary and head in names and rest.startswith(name := names[head]):
            if position := _POSITION_OF_LABEL.get(head):
                reading = seat_lines[rest[len(name) :]]
        elif head in seated:
            name, reading = head, verbs[rest]
        elif position := _POSITION_OF_LABEL.get(head):
            name = rest[: (start := rest.rfind(" ("))]
            if start > 0 and " in chips" in (stack := rest[start:]):
                reading = seat_lines[stack]
        elif not events:
            name, reading = "", dialect.grammar.read(text.strip())
        if reading is None:
            position, (name, reading) = None, dialect.search(text, seated, names)
            if reading is None:
                if text.strip():
                    events.append(Unknown(line=line, text=text.strip()))
                continue
        make, values = reading
        events.append(event := make(line, name, values))
        if (event_class := type(event)) is Action:
            continue
        if event_class is Outcome:
            event.position = position or event.position
            unaccounted -= 1
        elif event_class is Seat:
            event.position = position or event.position
            if len(seats) < MOST_SEATS:
                names[head.lstrip()] = name
                seated.add(name)
            unaccounted += not (event.out_of_hand or event.sitting_out)
            seats.append(event)
        elif (kind := event.kind) in _AS_LATE_POST:
            # The site words a newcomer's or a missed blind like the blinds proper, and writes it after them.
            if kind in posted:
                event.kind = _AS_LATE_POST[kind]
            posted.add(kind)
        elif kind == "summary":
            in_summary = True
        elif kind in ("total", "cancelled"):
            totalled = True
    return events, seats, totalled and unaccounted <= 0


def _unindented(text: str) -> str:
    """Only the hand's common indent goes, since a name may start with a space."""
    if text.startswith("Table '", text.find("\n") + 1):
        return text
    found = _INDENT.search(text)
    return text.replace(f"\n{found[1]}", "\n") if found and found[1] else text


def _maskings(written: str, seated: set[str], names: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each way that the line could name a player, as the name and the line with the name masked; likeliest first."""
    text = written.strip()
    if label := _SEAT_LABEL.match(text):
        start, end = label.end(), text.rfind(" (", 0, max(text.rfind(" in chips"), 0))
        if start < end:
            yield text[start:end], f"{label[0]}{PLAYER}{text[end:]}"
        if (name := names.get(label[0][:-2], "")) and text.startswith(name.rstrip(), start):
            yield name, f"{label[0]}{PLAYER}{text[start + len(name) :]}"
    elif text.startswith(_RETURNED):
        head, _, named = written.lstrip().partition(" returned to ")
        for name in [named] if named in seated else [name for name in seated if name.strip() == named.strip()]:
            yield name, f"{head} returned to {PLAYER}"
    elif text.startswith(_DEALT) and (name := text[len(_DEALT) :].rsplit(" [", 1)[0]) in seated:
        yield name, f"{_DEALT}{PLAYER}{text[len(_DEALT) + len(name) :]}"
    if found := [name for name in seated if name.lstrip() in text]:
        found.sort(key=lambda name: (not written.startswith(name), -len(name)))
        for name in found:
            if text.startswith(bare := name.lstrip()):
                yield name, PLAYER + text[len(bare) :]
            if text.startswith(_DEALT + name):
                yield name, f"{_DEALT}{PLAYER}{text[len(_DEALT) + len(name) :]}"
    if not label:  # or a damaged seat line that ends "is sitting out" would pass as small talk
        yield "", text
