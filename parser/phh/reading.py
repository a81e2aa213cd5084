"""Reads one Poker Hand History. Its posts, calls and awards are not written, and follow from its own sums."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from parser.errors import DamageError
from parser.events import Action, Board, Cards, Event, Header, Holding, Mark, Payment, Post, Seat, Total, Unknown
from parser.hands import TOURNAMENT_CHIPS, Hand, Limit, RawHand
from parser.phh import splitting
from parser.phh.schema import Document, History
from parser.structured.tally import Tally
from parser.structured.values import chip_of, known_cards, signed_amount
from parser.text import printable

_GAMES: dict[str, tuple[str, Limit]] = {
    "NT": ("holdem", "no-limit"),
    "FT": ("holdem", "fixed-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha-hilo", "fixed-limit"),
}
_OTHER_GAMES = {
    "NS": "short-deck hold'em",
    "F7S": "seven-card stud",
    "F7S/8": "stud 8-or-better",
    "FR": "razz",
    "N2L1D": "deuce-to-seven draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_PLAYER = re.compile(r"p[1-9][0-9]?")


def read(raw: RawHand) -> Hand:
    document = Document(raw)
    history = document.read()
    seats = _seats(history, document)
    play = _Play(history, document, seats, calls_in_full=True)
    # Writers differ on what it costs to call a big blind who is all-in for less, so the stacks have to tell.
    if play.short_blind and not play.adds_up():
        other = _Play(history, document, seats, calls_in_full=False)
        play = other if other.adds_up() else play
    line = document.line("variant")
    events = [Header(line=line, kind="header", number=raw.number, game=history.variant), *seats, *play.events]
    hand = Hand(raw, line, events, seats, end=None, button=seats[-1].position, level=history.level)
    hand.small_blind, hand.big_blind = play.small_blind, play.big_blind
    hand.ante = max(history.antes)
    hand.table_size = history.seat_count
    # Hands that name no table or no players cannot be known to follow each other.
    hand.fast_fold = not (history.table and history.players)
    if raw.tournament:
        hand.unit = TOURNAMENT_CHIPS
    elif history.currency:
        hand.unit = "play money" if history.currency == "XPM" else history.currency
    _name_game(hand, history, play)
    _add_result(hand, history, document, play)
    counted = (Post, Action) if raw.tournament else (Post, Action, Payment)
    hand.chip = chip_of([*history.starting_stacks, *(e.amount for e in events if isinstance(e, counted))])
    return hand


def _seats(history: History, document: Document) -> list[Seat]:
    count = len(history.starting_stacks)
    positions = history.seats or list(range(1, count + 1))
    if sum(seat >= following for seat, following in pairwise([*positions, positions[0]])) > 1:
        raise DamageError("Its seats do not go round the table in the players' order", document.line("seats"))
    lines = document.lines("starting_stacks", count)
    names = history.players or [""] * count
    return [
        Seat(line=lines[index], kind="seat", player=names[index] or f"p{index + 1}", position=seat, stack=stack)
        for index, (seat, stack) in enumerate(zip(positions, history.starting_stacks, strict=True))
    ]


def _name_game(hand: Hand, history: History, play: "_Play") -> None:
    if history.variant not in _GAMES:
        hand.game = _OTHER_GAMES.get(history.variant, f'the variant "{history.variant}"')
        return
    variant, hand.limit = _GAMES[history.variant]
    hand.game = f"{hand.limit} {variant}"
    if oddity := play.oddity(hand.limit):
        hand.game += f" with {oddity}"
    else:
        hand.variant = variant


def _add_result(hand: Hand, history: History, document: Document, play: "_Play") -> None:
    awards = play.awards()
    if awards is None:
        hand.unstated = "result"
        return
    lines = document.lines("finishing_stacks" if history.finishing_stacks else "winnings", len(awards))
    hand.events += [
        Payment(line=line, kind="collect", player=seat.player, amount=award)
        for line, seat, award in zip(lines, hand.seats, awards, strict=True)
        if award
    ]
    pot = play.tally.pot - play.tally.uncalled()[1]
    rake = history.rake
    line = document.line("_rake")
    if rake is None:
        line = lines[0]
        if history.finishing_stacks and any(history.winnings or ()):
            rake = max(pot - sum(history.winnings or ()), 0)
        elif not hand.is_tournament and min(awards) >= 0 and 0 < sum(awards) < pot:
            rake = pot - sum(awards)
            hand.unstated = "rake"
    hand.events += [Total(line=line, kind="total", amount=pot, rake=rake or 0), Mark(line=lines[0], kind="ended")]
    hand.end = len(hand.events)


def _cards(text: str) -> Cards:
    return known_cards(["??" if "?" in card else card for card in re.findall("..?", text)])


class _Play:
    def __init__(self, history: History, document: Document, seats: list[Seat], *, calls_in_full: bool) -> None:
        self.history = history
        self.seats = seats
        self.tally = Tally(seats)
        self.dealt: dict[str, Cards] = {}
        # Heads-up the button is last, and pays what is listed first.
        self.posters = [seat.player for seat in (seats[::-1] if len(seats) == 2 else seats)]
        self.blinds = history.blinds_or_straddles or [0] * len(seats)
        self.big = 0 if self.blinds[0] > 0 >= self.blinds[1] else 1  # one blind alone means that the small one is dead
        self.small_blind = self.blinds[0] if self.big else None
        self.big_blind = max(self.blinds[self.big], 0)
        self.events: list[Event] = list(self._posts(document))
        if not self.tally.stacks[self.posters[self.big]]:  # the file may list only what the big blind could pay
            self.big_blind = max(self.big_blind, history.min_bet or history.small_bet or 0)
        self.short_blind = self.tally.highest < self.big_blind
        self.minimum_call = self.big_blind if calls_in_full else 0
        for line, text in zip(document.lines("actions", len(history.actions)), history.actions, strict=True):
            try:
                event = self._event(line, text.partition("#")[0].split())
            except ValueError:
                event = Unknown(line=line, text=printable(text))
            if event:
                self.events.append(event)

    def _posts(self, document: Document) -> Iterator[Post]:
        count = len(self.seats)
        for line, player, ante in zip(document.lines("antes", count), self.posters, self.history.antes, strict=True):
            if ante:
                yield self._post(line, "ante", player, ante)
        lines = document.lines("blinds_or_straddles", count)
        for index, (line, player, blind) in enumerate(zip(lines, self.posters, self.blinds, strict=True)):
            if (blind or index < self.big) and self.tally.stacks[player] and self.big_blind:
                yield self._post(line, self._kind_of_blind(index, blind), player, abs(blind))

    def _kind_of_blind(self, index: int, blind: int) -> str:
        if blind < 0:
            return "missed_big_blind"
        if index < self.big:
            return "small_blind"
        return "big_blind" if index == self.big else "straddle"

    def _post(self, line: int, kind: Any, player: str, due: int) -> Post:
        amount = min(due, self.tally.stacks[player])
        all_in = self.tally.pay(player, amount, live=kind != "ante")
        return Post(line=line, kind=kind, player=player, amount=amount, all_in=all_in)

    def _name(self, word: str) -> str:
        if not _PLAYER.fullmatch(word):
            raise ValueError(word)
        return self.seats[int(word[1:]) - 1].player if int(word[1:]) <= len(self.seats) else word

    def _event(self, line: int, words: list[str]) -> Event | None:
        tally = self.tally
        match words:
            case []:
                return None
            case [who, "f"]:
                return Action(line=line, kind="fold", player=self._name(who))
            case [who, "cc"]:
                player = self._name(who)
                owed = max(min(max(tally.highest, self.minimum_call) - tally.bets[player], tally.stacks[player]), 0)
                return self._wager(line, "call" if owed else "check", player, owed)
            case [who, "cbr", total]:
                player = self._name(who)
                to = signed_amount(total.replace("_", ""))
                if to < tally.bets[player]:
                    raise ValueError(total)
                kind = "raise" if tally.highest or not tally.boards[1] else "bet"
                return self._wager(line, kind, player, to - tally.bets[player])
            case ["d", "dh", who, text]:
                player = self._name(who)
                cards = _cards(text)
                self.dealt[player] = cards
                return None if "?" in text else Holding(line=line, kind="dealt", player=player, cards=cards)
            case ["d", "db", text] if "?" not in text:
                return self._deal(line, _cards(text))
            case [who, "sm"]:
                return Holding(line=line, kind="muck", player=self._name(who))
            case [who, "sm", text]:
                player = self._name(who)
                cards = self.dealt.get(player, ()) if text == "-" else _cards(text)
                return Holding(line=line, kind="show", player=player, cards=cards) if cards else None
        raise ValueError(words)

    def _wager(self, line: int, kind: Any, player: str, amount: int) -> Action:
        return Action(line=line, kind=kind, player=player, amount=amount, all_in=self.tally.pay(player, amount))

    def _deal(self, line: int, cards: Cards) -> Board:
        self.minimum_call = 0
        board = self.tally.boards[1]
        if 0 < len(board) <= 3 - len(cards) and type(self.events[-1]) is Board:  # a flop may come card by card
            self.events.pop()
            cards, board = board + cards, ()
            self.tally.boards[1] = ()
        if not board:
            return self.tally.deal(line, "flop", cards)
        return self.tally.deal(line, "turn" if len(board) < 4 else "river", cards)

    def oddity(self, limit: Limit) -> str:
        """A structure that the format allows and the rules of play here do not cover."""
        history = self.history
        big = self.big_blind
        stacks = {seat.player: seat.stack for seat in self.seats}
        ante = max(history.antes)
        short = [player for player in self.posters if stacks[player] < ante]
        lesser = [p for p, paid in zip(self.posters, history.antes, strict=True) if paid < min(ante, stacks[p])]
        if not big:
            return "no blinds"
        if sum(history.antes) > history.antes[self.big]:  # not the big blind's ante for the table
            if lesser:
                return "unequal antes"
            if short and not history.ante_trimming_status:
                return "antes that a short stack can win in full"
        if limit == "fixed-limit":
            return "" if (history.small_bet, history.big_bet) == (big, 2 * big) else "limits that the blinds do not set"
        return "" if history.min_bet in (big, max(self.blinds)) else "a minimum bet other than the big blind"

    def awards(self) -> list[int] | None:
        """What each player is said to have taken from the pots."""
        finishing, winnings = self.history.finishing_stacks, self.history.winnings
        if not finishing:
            return winnings if any(winnings or ()) else None
        owner, excess = self.tally.uncalled()
        return [
            stack - self.tally.stacks[seat.player] - (excess if seat.player == owner else 0)
            for seat, stack in zip(self.seats, finishing, strict=True)
        ]

    def adds_up(self) -> bool:
        awards = self.awards() or [0]
        pot = self.tally.pot - self.tally.uncalled()[1]
        return min(awards) >= 0 and sum(awards) + (self.history.rake or 0) == pot


class Reader:
    recognises = staticmethod(splitting.recognises)
    split = staticmethod(splitting.split)
    read = staticmethod(read)
