"""Reads one PokerStars hand."""

import re
from collections.abc import Iterator

from parser.events import Event, Header, Seat, Table, Unknown
from parser.games import identify
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.lines import PLAYER, LineGrammar
from parser.money import CURRENCY_OF_SIGN

GRAMMAR = LineGrammar("pokerstars", card=r"[2-9TJQKA][cdhs](?=[] ])", blank_card="As")
_STAKE_SIGN = re.compile(r"\(([$€£₹])\d")
_AS_LATE_POST = {"small_blind": "missed_small_blind", "big_blind": "missed_big_blind"}


def read(raw: RawHand) -> Hand:
    events = _events(raw)
    seats = [event for event in events if type(event) is Seat]
    kinds = [event.kind for event in events]
    closed = ("total" in kinds or "cancelled" in kinds) and kinds.count("outcome") >= sum(
        not (seat.out_of_hand or seat.sitting_out) for seat in seats
    )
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
    elif sign := _STAKE_SIGN.search(hand.raw.text, 0, 300):
        hand.unit, hand.chip = header.currency or CURRENCY_OF_SIGN[sign[1]], 1
    elif header.currency:
        hand.unit, hand.chip = header.currency, 1
    else:
        hand.unit = "play money"


def _events(raw: RawHand) -> list[Event]:
    events: list[Event] = []
    names: dict[str, str] = {}  # by "Seat 3"
    seated: set[str] = set()
    posted: set[str] = set()
    parse = GRAMMAR.read
    for line, text in raw.lines():
        text = text.strip()
        if not text:
            continue
        # Most lines are "name: verb", "Seat 3: name ..." or have no name; the rest take the longer search.
        head, _, rest = text.partition(": ")
        if head in seated:
            name, reading = head, parse(f"{PLAYER}: {rest}")
        elif (name := names.get(head, "")) and rest.startswith(name):
            reading = parse(f"{head}: {PLAYER}{rest[len(name) :]}")
        else:
            reading = parse(text) if text[0] == "*" else None
        if reading is None:
            name, reading = next(
                ((name, found) for name, masked in _maskings(text, seated) if (found := parse(masked))), ("", None)
            )
        if reading is None:
            events.append(Unknown(line=line, text=text))
            continue
        build, fields = reading
        kind = fields["kind"]
        if kind == "seat":
            names[head] = name
            seated.add(name)
        elif kind in _AS_LATE_POST:
            # The site words a newcomer's or a missed blind like the blinds proper, and writes it after them.
            if kind in posted:
                fields = {**fields, "kind": _AS_LATE_POST[kind]}
            posted.add(kind)
        events.append(build({**fields, "line": line, "player": name}))
    return events


def _maskings(text: str, seated: set[str]) -> Iterator[tuple[str, str]]:
    """Each way that the line could name a player, as the name and the line with the name masked; likeliest first."""
    if text.startswith("Seat ") and (chips := text.rfind(" in chips")) > 0:
        start, end = text.find(": ") + 2, text.rfind(" (", 0, chips)
        if 2 < start < end:
            yield text[start:end], f"{text[:start]}{PLAYER}{text[end:]}"
    if text.startswith("Uncalled bet"):
        head, _, name = text.partition(" returned to ")
        if name in seated:
            yield name, f"{head} returned to {PLAYER}"
    start = len("Dealt to ") if text.startswith("Dealt to ") else 0
    for name in sorted([name for name in seated if text.startswith(name, start)], key=len, reverse=True):
        yield name, f"{text[:start]}{PLAYER}{text[start + len(name) :]}"
    if not text.startswith("Seat "):  # or a damaged seat line that ends "is sitting out" would pass as small talk
        yield "", text
