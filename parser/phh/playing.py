"""The events of one Poker Hand History. Its posts and calls have no amounts, which follow from its own sums."""

import re
from collections.abc import Iterator
from typing import Any

from parser.errors import UncountableError
from parser.events import Action, Cards, Event, Holding, Post, Seat, Unknown
from parser.hands import Limit
from parser.phh.schema import Document, History
from parser.structured.dealing import Dealer
from parser.structured.tally import Tally
from parser.structured.values import UNSEEN, UncountableValueError, cards_as_given, signed_amount
from parser.text import printable

_PLAYER = re.compile(r"p[1-9][0-9]?")


def _cards(text: str) -> Cards:
    return cards_as_given([UNSEEN if "?" in card else card for card in re.findall("10.|..?", text)])


class Play:
    def __init__(
        self, history: History, document: Document, seats: list[Seat], variant: str, *, calls_in_full: bool
    ) -> None:
        self.history = history
        self.variant = variant
        self.seats = seats
        self.tally = Tally(seats)
        self.events: list[Event] = []
        self.dealer = Dealer(variant, self.tally, self.events)
        self.folded: set[str] = set()
        self.has_unseen_board = False
        # Heads-up the button is last, and pays what is listed first.
        self.posters = [seat.player for seat in (seats[::-1] if len(seats) == 2 else seats)]
        self.blinds = history.blinds_or_straddles or [0] * len(seats)
        self.kinds = _kinds_of_blinds(self.blinds)
        stakes = dict(zip(self.kinds, self.blinds, strict=True))
        self.small_blind = stakes.get("small_blind")
        self.big_blind = stakes.get("big_blind") or stakes.get("button_blind") or 0
        self.events += self._posts(document)
        if any(post.kind == "big_blind" and post.all_in for post in self.events if type(post) is Post):
            # The file may list only what the big blind could pay.
            self.big_blind = max(self.big_blind, history.min_bet or history.small_bet or 0)
        self.is_short = self.tally.highest < self.big_blind  # whether the blind or the bring-in is
        self.calls_in_full = calls_in_full
        self.opening_call = self.big_blind
        for line, text in zip(document.lines("actions", len(history.actions)), history.actions, strict=True):
            try:
                self._read(line, text.partition("#")[0].split())
            except UncountableValueError as error:
                raise UncountableError(f"A bet cannot be counted ({error})", line) from None
            except ValueError:
                self.dealer.add(Unknown(line=line, text=printable(text)))
        if self.is_finished():  # otherwise it may stop in the middle of a deal
            self.dealer.finish_hand()

    def _posts(self, document: Document) -> Iterator[Post]:
        count = len(self.seats)
        for line, player, ante in zip(document.lines("antes", count), self.posters, self.history.antes, strict=True):
            if ante:
                yield self._post(line, "ante", player, ante)
        lines = document.lines("blinds_or_straddles", count)
        blinds = zip(lines, self.kinds, self.posters, self.blinds, strict=True)
        # The largest straddle is the last, wherever it sits.
        for line, kind, player, blind in sorted(blinds, key=lambda each: each[3] if each[1] == "straddle" else 0):
            if kind and self.tally.stacks[player] and self.big_blind:
                yield self._post(line, kind, player, abs(blind))

    def _post(self, line: int, kind: Any, player: str, due: int) -> Post:
        amount = min(due, self.tally.stacks[player])
        all_in = self.tally.pay(player, amount, live=kind != "ante")
        return Post(line=line, kind=kind, player=player, amount=amount, all_in=all_in)

    def _name(self, word: str) -> str:
        if not _PLAYER.fullmatch(word):
            raise ValueError(word)
        return self.seats[int(word[1:]) - 1].player if int(word[1:]) <= len(self.seats) else word

    def _read(self, line: int, words: list[str]) -> None:
        dealer = self.dealer
        match words:
            case []:
                pass
            case [who, "f"]:
                dealer.add(Action(line=line, kind="fold", player=self._name(who)))
                self.folded.add(self._name(who))
            case [who, "cc"]:
                self._call(line, self._name(who))
            case [who, "cbr", total]:
                self._raise(line, self._name(who), signed_amount(total.replace("_", "").replace(",", "")))
            case [who, "pb"] if self.history.bring_in:
                dealer.add(self._post(line, "bring_in", self._name(who), self.history.bring_in))
                self.tally.acted.add(self._name(who))
                self.opening_call = self.history.bring_in
                self.is_short = self.tally.highest < self.opening_call
            case [who, "sd", *thrown] if len(thrown) < 2:
                player, cards = self._name(who), _cards("".join(thrown))
                if dealer.starts_a_draw(player):
                    dealer.next_round(line)
                dealer.draw(line, player, cards)
            case ["d", "dh", who, text]:
                dealer.deal_by_count(line, self._name(who), _cards(text))
            case ["d", "db", text]:
                self.has_unseen_board |= "?" in text
                dealer.deal_board(line, _cards(text))
            case [who, "sm"]:
                dealer.add(Holding(line=line, kind="muck", player=self._name(who)))
            case [who, "sm", text]:
                player = self._name(who)
                dealer.show(line, player, dealer.held[player] if text == "-" else _cards(text))
            case _:
                raise ValueError(words)

    def _call(self, line: int, player: str) -> None:
        tally = self.tally
        self.dealer.finish_deal()
        bet = max(tally.highest, self.opening_call if self.calls_in_full and not self.dealer.round else 0)
        owed = max(min(bet - tally.bets[player], tally.stacks[player]), 0)
        self._wager(line, "call" if owed else "check", player, owed)

    def _raise(self, line: int, player: str, to: int) -> None:
        self.dealer.finish_deal()
        if to < self.tally.bets[player]:
            raise ValueError(to)
        is_opened = self.tally.highest or (self.big_blind and not self.dealer.round)
        self._wager(line, "raise" if is_opened else "bet", player, to - self.tally.bets[player])

    def _wager(self, line: int, kind: Any, player: str, amount: int) -> None:
        all_in = self.tally.pay(player, amount)
        self.tally.acted.add(player)
        self.dealer.add(Action(line=line, kind=kind, player=player, amount=amount, all_in=all_in))

    def is_finished(self) -> bool:
        """Whether the actions go on to the end of the betting. The format lets them stop anywhere."""
        live = [seat.player for seat in self.seats if seat.player not in self.folded]
        if len(live) < 2 or any(event.kind == "unknown" for event in self.events):
            return True
        tally = self.tally
        with_chips = [player for player in live if tally.stacks[player] > 0]
        has_matched = all(tally.bets[player] >= tally.highest for player in with_chips)
        has_acted = len(with_chips) < 2 or tally.acted.issuperset(with_chips)
        return self.dealer.round >= self.dealer.last_round and has_matched and has_acted and self.dealer.is_even(live)

    def oddity(self, limit: Limit) -> str:
        """A structure that the format allows and the rules of play here do not cover."""
        history = self.history
        if self.has_unseen_board:
            return "board cards that the file does not give"
        if self.dealer.is_stud:
            if any(self.blinds) or not 0 < (history.bring_in or 0) < (history.small_bet or 0):
                return "no bring-in below the small bet"
        elif oddity := self._odd_blinds():
            return oddity
        if oddity := self._odd_antes():
            return oddity
        big = (history.small_bet or 0) if self.dealer.is_stud else self.big_blind
        if limit == "fixed-limit":
            return "" if (history.small_bet, history.big_bet) == (big, 2 * big) else "limits that the blinds do not set"
        return "" if history.min_bet in (big, max(self.blinds)) else "a minimum bet other than the big blind"

    def _odd_blinds(self) -> str:
        big = self.big_blind
        if not big:
            return "blinds that skip the first seats" if any(self.blinds) else "no blinds"
        if "button_blind" in self.kinds and self.variant != "short-deck":
            return "a button blind"
        if (self.small_blind or 0) > big:
            return "a small blind above the big blind"
        for kind, player, blind in zip(self.kinds, self.posters, self.blinds, strict=True):
            if kind == "straddle" and (blind < 2 * big or self._stack(player) <= big):
                return "a third blind of less than twice the big blind"
            if kind == "missed_big_blind" and -blind != big:
                return "an extra blind"
        return ""

    def _odd_antes(self) -> str:
        antes = self.history.antes
        ante = max(antes)
        paying = [kind for kind, paid in zip(self.kinds, antes, strict=True) if paid]
        if paying in ([], ["big_blind"]):
            return ""
        if any(paid < min(ante, self._stack(player)) for player, paid in zip(self.posters, antes, strict=True)):
            return "unequal antes"
        if not self.history.ante_trimming_status and any(seat.stack < ante for seat in self.seats):
            return "antes that a short stack can win in full"
        return ""

    def _stack(self, player: str) -> int:
        return next(seat.stack for seat in self.seats if seat.player == player)


def _kinds_of_blinds(blinds: list[int]) -> list[str]:
    """The kind of post that each entry stands for, or "" for none."""
    kinds = ["straddle" if blind > 0 else "missed_big_blind" if blind else "" for blind in blinds]
    button = 0 if len(blinds) == 2 else len(blinds) - 1
    if kinds.count("straddle") == 1 and blinds[button] > 0:
        kinds[button] = "button_blind"
    elif blinds[1] > 0:
        kinds[:2] = "missed_big_blind" if blinds[0] < 0 else "small_blind", "big_blind"
    elif blinds[0] > 0:  # one blind alone means that the small one is dead
        kinds[0] = "big_blind"
    return kinds
