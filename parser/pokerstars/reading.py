"""Reads PokerStars' layout, whether the site wrote it or another program did."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from operator import countOf

from parser.events import Draw, Header, Holding, Mark, Outcome, Table, Unknown
from parser.games import identify, mix_of
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.lines import PLAYER
from parser.money import CURRENCY_OF_SIGN
from parser.pokerstars import layout
from parser.text_reader import TextReader, name_late_posts

_IMITATORS = "pokerstars-style"  # the site of a hand that a club app, converter or tracker wrote
# Times that PokerStars never writes: with no zone, with dashes, or in a form that it gave up in 2008.
_IMITATED_TIME = re.compile(r" - (?:\d{4}-\d\d-\d\d |\d{4}/\d\d/\d\d [\d:]{8}\s*$|20(?!0[0-8])\d\d/\d\d/\d\d - )")
_CONVERTERS_TABLE = "PNLogConverter"  # of PokerNow's hands
# An app puts its own name first. The next two lines tell its hands from those of a site with another layout.
_APP_HEADER = re.compile(
    r"^[ \t]*+\w{2,30} Hand #([0-9]{1,20})(?=.*\n\s*+Table '.* is the button\s++Seat .* in chips)"
    + layout.AFTER_NUMBER,
    re.MULTILINE,
)
_CARD = re.compile(r"[2-9TJQKA][cdhs](?=[] ])")
_CARDS_ALIKE = str.maketrans("23456789TJQKcdh", "AAAAAAAAAAAAsss")
_BOARDS = ("*** ", "Board [")
_RANK_WORD = re.compile(r"Deuce|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Jack|Queen|King|Ace")
_CHAT = f'{PLAYER} said, "'
_ENDS_WITH_HAND_NAME = re.compile(
    rf"(Seat \d+: {PLAYER}[^]]++\] and (?:lost|won \([^)]++\)) with )(?!.*, and )[a-zA-Z ,-]++"
)
_STAKE_SIGN = re.compile(r"([$€£₹¥])[\d.,\s]+(?:/|[-–] Ante|\) [-–] )[^}]*$")


class LayoutReader(TextReader):
    """What the sites with this layout share. A header's groups are its number, the rest of its line, and its table."""

    stack_words = " in chips"
    before_name = ("Dealt to ", ") returned to ")
    nameless = ("*** ", "Table '", "Total pot ", "Board [")

    def headers(self, text: str) -> Iterator[re.Match[str]]:
        return layout.find_headers(text, self.header)

    def pieces(self, chunk: str) -> list[str]:
        return layout.pieces(chunk)

    def split(self, text: str) -> Iterator[RawHand]:
        return super().split(layout.unwrapped(text))

    def blank(self, text: str) -> str:
        """Also chat and the name of a hand, which would otherwise make most of the shapes."""
        if text.startswith(_CHAT):
            return _CHAT
        if "[" not in text:
            return text
        if text.startswith(_BOARDS):  # these end in nothing but cards, so no search is needed
            start = text.index("[")
            return text[:start] + text[start:].translate(_CARDS_ALIKE)
        text = _CARD.sub("As", text)
        if "show" not in text:
            return text
        if named := _ENDS_WITH_HAND_NAME.fullmatch(text):
            return f"{named[1]}x"
        return _RANK_WORD.sub(lambda word: "x" * len(word[0]), text)

    def describe(self, hand: Hand) -> None:
        for event in hand.events[:1]:
            if type(event) is Header:
                _describe_game(hand, event)
        for event in hand.events[1:2]:
            if type(event) is Table:
                hand.button = event.button
                hand.table_size = event.size
        away = [seat for seat in hand.seats if seat.out_of_hand or seat.sitting_out]
        # In a tournament those who sit out are dealt in and pay their blinds.
        hand.absent = {seat.player for seat in away if seat.out_of_hand or not hand.raw.tournament}
        name_late_posts(hand)
        if ": discards " in hand.raw.text or ": stands pat" in hand.raw.text:
            _arrange_draws(hand)
        if _has_whole_summary(hand, players=len(hand.seats) - len(away)):
            hand.end = len(hand.events)


class Reader(LayoutReader):
    header = re.compile(r"PokerStars (?:Home Game |Zoom )?(?:Hand|Game) #([0-9]{1,20})" + layout.AFTER_NUMBER)

    def headers(self, text: str) -> Iterator[re.Match[str]]:
        return layout.find_headers(text, self.header if any(super().headers(text)) else _APP_HEADER)

    def label(self, header: re.Match[str], text: str, line: int) -> RawHand:
        number, rest, table = header.groups("")
        is_app = header.re is _APP_HEADER
        is_converted = table == _CONVERTERS_TABLE or "\nTotal pot: " in text
        time = layout.time_in(rest)
        return RawHand(
            site=_IMITATORS if is_app or is_converted or _IMITATED_TIME.search(rest) else "pokerstars",
            key=f"{header[0].split()[0].lower() if is_app else 'ps'}-{number}",
            number=number,
            time=time,
            text=text,
            line=line,
            table=table,
            tournament=layout.tournament_in(rest),
            hour_repeats=layout.hour_repeats(rest, time),
        )


def _describe_game(hand: Hand, header: Header) -> None:
    hand.game = header.game
    if "(" in hand.game:
        hand.game = hand.game if ")" in hand.game else f"{hand.game})"  # a cash game's stakes stood in the bracket
        hand.mix = mix_of(hand.game)
    hand.ante = header.ante
    hand.cap = header.cap
    hand.level = header.level
    hand.buy_in = header.buy_in
    hand.club = header.club
    hand.fast_fold = header.fast_fold
    hand.variant, hand.limit = identify(hand.game)
    if hand.limit == "fixed-limit":  # the header gives the two bet sizes, and the smaller is the big blind
        hand.big_blind = header.low_stake
    else:
        hand.small_blind, hand.big_blind = header.low_stake, header.high_stake
    if header.tournament:
        hand.unit = TOURNAMENT_CHIPS
        return
    sign = _STAKE_SIGN.search(hand.raw.text.partition("\n")[0])
    currency = header.currency or (CURRENCY_OF_SIGN[sign[1]] if sign else "")
    hand.unit = currency or "play money"
    if currency:
        hand.chip = 1


def _arrange_draws(hand: Hand) -> None:
    """No line announces the draw in a game that has only one. Pineapple's discard may be worded as a draw."""
    draws = [(index, event) for index, event in enumerate(hand.events) if type(event) is Draw]
    if hand.variant == "pineapple":
        for index, draw in draws:
            hand.events[index] = Holding(draw.line, "discard", draw.cards, player=draw.player)
    elif draws and not any(event.kind == "next_round" for event in hand.events):
        index, first = draws[0]
        hand.events.insert(index, Mark(first.line, "next_round"))


def _has_whole_summary(hand: Hand, players: int) -> bool:
    """Whether it has a line for the total, and one for what became of each player, understood or not."""
    lacking = max(players - countOf(map(type, hand.events), Outcome), 0)
    has_total = "total" in hand.kinds or "cancelled" in hand.kinds
    if not lacking:
        return has_total or "unknown" in hand.kinds
    summary = dropwhile(lambda event: event.kind not in ("summary", "total"), hand.events)
    return countOf(map(type, summary), Unknown) >= lacking + (not has_total)
