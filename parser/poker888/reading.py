"""Reads 888poker's text, which its older clients head "Cassava"."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from parser.errors import BadValueError
from parser.events import Header, Mark, Table
from parser.games import identify
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.money import CURRENCY_OF_SIGN, LOGGED, format_money, read_amount
from parser.poker888 import chips
from parser.poker888.cards import in_english
from parser.text_reader import TextReader, name_late_posts

_TIME = re.compile(r" - \*\*\* (\d\d) (\d\d) (\d{4}) (\d\d):(\d\d):(\d\d)")
_PLACE = re.compile(
    r"\n[ \t]*+(?:Tournament #(?P<tournament>\d{1,20}) (?P<buy_in>.{1,60}?)(?: - Table #(?P<number>\d{1,9}))?"
    r"|Table (?P<name>.{1,200}?))(?: (?P<size>\d\d?) Max)? \((?P<money>Real Money|Practice Play)\)"
)
_SIGN = re.compile(r"[$€£]")
_CARD = re.compile(r"[2-9TJQKA][cdhs](?=,| \])")
_NEXT_HAND = re.compile(r"\n(?=[ \t]*+(?:#Game No|\S.{0,60} Blinds .{1,60} - \*\*\*))")
_AFTER_AWARDS = re.compile(r" collected \[ .{1,30} \][ \t]*+\n[ \t]*+\n(?!\s*+.{1,200} collected \[)")
_CLOSED = "\n"  # ends the text of a hand that something follows. The site has no closing line of its own.


class Reader(TextReader):
    header = re.compile(
        r"(?:#Game No : \d{1,20}\s{1,20})?\*{5} (?:888[\w.]{0,12}|Cassava) Hand History for Game (\d{1,20}) \*{5}"
    )
    nameless = ("** ", "***** ")

    def label(self, header: re.Match[str], text: str, line: int) -> RawHand:
        place = _PLACE.search(text)
        tournament = place["tournament"] or "" if place else ""
        table = place["name"] or f"{tournament} {place['number'] or 1}" if place else ""
        return RawHand(
            site="888poker",
            key=f"888-{header[1]}",
            number=header[1],
            time=_time_in(text),
            text=text + _CLOSED if _is_followed(header, text) else text,
            line=line,
            table=table,
            tournament=tournament,
        )

    def pieces(self, chunk: str) -> list[str]:
        """A hand ends at the blank line after its awards, or where one that has lost its title begins."""
        summary = chunk.find("** Summary **")
        if summary < 0:
            return [chunk]
        seam = _AFTER_AWARDS.search(chunk, summary) or _NEXT_HAND.search(chunk, summary)
        return [chunk[: seam.end()], chunk[seam.end() :]] if seam and chunk[seam.end() :].strip() else [chunk]

    def blank(self, text: str) -> str:
        return _CARD.sub("As", text) if text.endswith(" ]") else text

    def read(self, raw: RawHand) -> Hand:
        hand = super().read(replace(raw, text=in_english(raw.text)))
        hand.raw = raw
        return hand

    def describe(self, hand: Hand) -> None:
        place = _PLACE.search(hand.raw.text)
        if place:
            hand.table_size = int(place["size"]) if place["size"] else None
            hand.buy_in = _buy_in(place["buy_in"] or "")
        for index, event in enumerate(hand.events[:6]):
            if type(event) is Header:
                _describe_game(hand, event)
                hand.events.insert(0, hand.events.pop(index))  # the lines above it only number the hand
            elif type(event) is Table:
                hand.button = event.button
        for event in hand.events:
            if type(event) is Table:
                event.name = hand.raw.table
            elif type(event) is Header:
                event.number = hand.raw.number
        name_late_posts(hand)
        if not hand.is_tournament:
            _note_declined_blinds(hand)
        chips.settle(hand, chips.follow(hand), is_closed=hand.raw.text.endswith(_CLOSED))


def _is_followed(header: re.Match[str], text: str) -> bool:
    end = header.start() + len(text)
    after = header.string[end : end + 100]
    return bool(text) and (after.count("\n") > 1 or bool(after.strip()))


def _time_in(text: str) -> datetime | None:
    """The log names no time zone, so its times are kept as they are written."""
    if found := _TIME.search(text):
        day, month, year, hour, minute, second = map(int, found.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=UTC)
    return None


def _describe_game(hand: Hand, header: Header) -> None:
    hand.game = header.game
    hand.variant, hand.limit = identify(header.game)
    hand.small_blind, hand.big_blind = header.low_stake, header.high_stake  # in fixed limit too
    if hand.raw.tournament:  # whose chips are written as money
        hand.unit = TOURNAMENT_CHIPS
        return
    hand.unit = _currency(hand.raw.text.partition(" Blinds ")[0]) or "play money"
    hand.chip = 1


def _note_declined_blinds(hand: Hand) -> None:
    """A player who is asked for a blind and sits out instead "folds" before the deal, and gets no cards."""
    kinds = [event.kind for event in hand.events]
    if "hole_cards" in kinds:
        end = kinds.index("hole_cards")
    elif "big_blind" in kinds:  # an onlooker's log has no line for the deal
        end = kinds.index("big_blind")
    else:
        end = len(kinds)
    for index, event in enumerate(hand.events[:end]):
        if event.kind == "fold":
            hand.events[index] = Mark(event.line, "away", player=event.player)
            hand.absent.add(event.player)


def _currency(text: str) -> str:
    sign = _SIGN.search(text)
    return CURRENCY_OF_SIGN[sign[0]] if sign else ""


def _buy_in(written: str) -> str:
    """As in "$4.57+$0.43", whatever the language."""
    if written == "Free":
        return "Freeroll"
    try:
        parts = [read_amount(part.strip(), LOGGED) for part in written.split("+")]
    except BadValueError:
        return ""
    return "+".join(format_money(part, _currency(written), grouped=False) for part in parts)
