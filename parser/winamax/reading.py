"""Reads Winamax's hand histories."""

import re
from datetime import UTC

from parser.events import Action, Header, Holding, Outcome, Payment, Post, Table, Unknown
from parser.games import identify
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.pokerstars import layout
from parser.text_reader import TextReader
from parser.winamax.restating import restate_first_round, restate_pots, restate_summary

_TOURNAMENT_TABLE = re.compile(r"\((\d+)\)#(\d+)$")
_CARD = re.compile(r"[2-9TJQKA][cdhs](?=[] ])")
_HAND_NAME = re.compile(r"(?<=\] \()[^()]+(?=\)$)|(?<= with ).+")
_AMOUNT = re.compile(r"\d[\d.,]*")
_FREE = ("Free", "Gratuit")
_GAMES_SEEN = ("holdem", "omaha")  # how the site writes stud and draw is not known


class Reader(TextReader):
    # A hand's id is that of its table, its count at that table, and its time.
    header = re.compile(
        r"Winamax Poker [-–] (?!Tournament summary)(?=(?:.{0,300}HandId: #(\d{1,24}-(\d{1,9})-\d{1,12}))"
        r"(.{0,200})(?:\n\s*+Table:? '(.{0,200})')?)"
    )
    nameless = ("*** ", "Total pot ")

    def label(self, header: re.Match[str], text: str, line: int) -> RawHand:
        hand_id, count, rest, table = header.groups("")
        in_tournament = _TOURNAMENT_TABLE.search(table)
        return RawHand(
            site="winamax",
            key=f"wmx-{hand_id}",
            number=count,
            time=layout.time_in(rest, UTC),
            text=text,
            line=line,
            table=table,
            tournament=in_tournament[1] if in_tournament else "",
        )

    def pieces(self, chunk: str) -> list[str]:
        return layout.pieces(chunk)

    def blank(self, text: str) -> str:
        """Also the name of a hand, which would otherwise make most of the shapes."""
        if "[" not in text:
            return text
        return _HAND_NAME.sub(lambda name: "x" * len(name[0]), _CARD.sub("As", text))

    def describe(self, hand: Hand) -> None:
        table = next((event for event in hand.events[:2] if type(event) is Table), None)
        if table:
            hand.button = table.button
            hand.table_size = table.size
        for event in hand.events[:1]:
            if type(event) is Header:
                _describe_game(hand, event, play_money=bool(table and table.play_money))
        hand.absent = _not_dealt_in(hand)
        restate_first_round(hand)
        if "Hi/Lo" in hand.game:
            _name_lows(hand)
        is_whole = _has_whole_summary(hand)
        restate_summary(hand)
        restate_pots(hand)
        if is_whole:
            hand.end = len(hand.events)


def _describe_game(hand: Hand, header: Header, *, play_money: bool) -> None:
    hand.game = header.game
    hand.ante = header.ante
    hand.level = header.level
    hand.fast_fold = header.fast_fold
    variant, hand.limit = identify(hand.game)
    hand.variant = variant if variant and variant.startswith(_GAMES_SEEN) else None
    if hand.limit == "fixed-limit":  # the header gives the two bet sizes, and the smaller is the big blind
        hand.big_blind = header.low_stake
    else:
        hand.small_blind, hand.big_blind = header.low_stake, header.high_stake
    if header.level:
        hand.unit = TOURNAMENT_CHIPS
        hand.buy_in = _buy_in(header.buy_in, play_money=play_money)
    else:
        hand.unit = "play money" if play_money else "EUR"
        hand.chip = 1


def _buy_in(written: str, *, play_money: bool) -> str:
    """Such as "€4.50+€0.50 EUR". A ticket has no price."""
    if written in _FREE:
        return "Freeroll"
    parts = _AMOUNT.findall(written) if written[0].isdecimal() else []
    if play_money or not parts:
        return "+".join(parts)
    return "+".join(f"€{part}" for part in parts) + " EUR"


def _not_dealt_in(hand: Hand) -> set[str]:
    """Those who wait or sit out are listed with no mark, so only their silence tells."""
    heard = {event.player for event in hand.events if type(event) in (Post, Action, Holding, Payment)}
    unread = [event.text for event in hand.events if type(event) is Unknown]
    seats = sorted(hand.seats, key=lambda seat: (seat.position <= (hand.button or 0), seat.position))
    if hand.kinds.isdisjoint(("flop", "collect")):  # cut off, perhaps before the last seats had their turn
        while seats and seats[-1].player not in heard:
            seats.pop()
    silent = {seat.player for seat in seats} - heard
    return {name for name in silent if not any(text.startswith(name) for text in unread)}


def _name_lows(hand: Hand) -> None:
    """A low is named like a high hand, on a line of its own: "High card : 7"."""
    for event in hand.events:
        if type(event) is Holding:
            event.described = re.sub(r"^High card : (?=[5-8]$)", "LO: ", event.described)
        elif type(event) is Outcome:
            event.described = tuple(words.replace("LO : ", "LO: ") for words in event.described)


def _has_whole_summary(hand: Hand) -> bool:
    """Whether it has a line for the total, and one for each winner, understood or not. It may leave out the rest."""
    if "summary" not in hand.kinds:
        return False
    winners = {event.player for event in hand.events if type(event) is Payment}
    summary = hand.events[[event.kind for event in hand.events].index("summary") :]
    lacking = len(winners - {event.player for event in summary}) + ("total" not in hand.kinds)
    return sum(type(event) is Unknown for event in summary) >= lacking
