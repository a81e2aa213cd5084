"""Cards that a file may give one at a time, or not at all, gathered into one event for each deal."""

from collections import defaultdict

from parser.events import Board, Cards, Draw, Event, Holding, Mark
from parser.structured.tally import Tally
from parser.structured.values import UNSEEN, seen

STUD_GAMES = ("stud", "stud-hilo", "razz")
DRAWS = {"draw5": 1, "27-single": 1, "27-triple": 3, "badugi": 3}
_THIRD_STREET = 3  # cards, the last of them face up
_FLOP = 3


class Dealer:
    """Adds to `events`. A deal is held back until something else happens, since more of it may follow."""

    def __init__(self, variant: str, tally: Tally, events: list[Event]) -> None:
        self.is_stud = variant in STUD_GAMES
        self.last_round = 4 if self.is_stud else DRAWS.get(variant, 3)
        self.round = 0
        self.held: dict[str, Cards] = defaultdict(tuple)  # with the unseen ones
        self._tally, self._events = tally, events
        self._deals: dict[str, tuple[int, Cards]] = {}  # each with its first line
        self._flop: tuple[int, Cards] = (0, ())
        self._has_drawn: set[str] = set()
        self._tabled: dict[str, Holding] = {}  # the hands that were turned up whole

    def add(self, event: Event) -> None:
        self.finish_deal()
        self._events.append(event)

    def next_round(self, line: int) -> None:
        self.add(Mark(line=line, kind="next_round"))
        self._tally.start_round()
        self._has_drawn.clear()
        self.round += 1

    def deal(self, line: int, player: str, cards: Cards) -> None:
        first_line, so_far = self._deals.get(player, (line, ()))
        self._deals[player] = first_line, so_far + cards
        self.held[player] += cards

    def deal_by_count(self, line: int, player: str, cards: Cards) -> None:
        """Where no street is marked, a stud street begins with the first card too many for the one before."""
        if self.is_stud and len(self.held[player]) >= _THIRD_STREET + self.round:
            self.next_round(line)
        self.deal(line, player, cards)

    def deal_board(self, line: int, cards: Cards) -> None:
        """Where no street is marked, the board so far tells which this is."""
        board = self._tally.boards[1]
        if self.is_stud:
            self.share(line, cards)
        elif board:
            self._add_board(self._tally.deal(line, "turn" if len(board) <= _FLOP else "river", cards))
        else:
            self._flop = self._flop[0] or line, self._flop[1] + cards
            if len(self._flop[1]) >= _FLOP:
                self.finish_deal()

    def share(self, line: int, cards: Cards) -> None:
        """Stud's last card, when the deck is too short for one each."""
        self._add_board(self._tally.deal(line, "river", cards))

    def _add_board(self, board: Board) -> None:
        self.add(board)
        self.round += 1

    def starts_a_draw(self, player: str) -> bool:
        return not self._has_drawn or player in self._has_drawn

    def draw(self, line: int, player: str, thrown: Cards) -> None:
        known = () if UNSEEN in thrown else thrown
        self.add(Draw(line=line, kind="draw", player=player, count=len(thrown), cards=known))
        self._has_drawn.add(player)
        held = self.held[player]
        kept = tuple(card for card in held if card not in known)
        count = max(len(held) - len(thrown), 0)
        self.held[player] = kept if len(kept) == count else (UNSEEN,) * count

    def show(self, line: int, player: str, cards: Cards) -> None:
        if not seen(cards):
            return
        shown = Holding(line=line, kind="show", player=player, cards=seen(cards))
        self.add(shown)
        if self.is_stud and UNSEEN not in cards and len(cards) == len(self.held[player]):
            self._tabled[player] = shown

    def is_even(self, players: list[str]) -> bool:
        """Whether the last street or draw has gone all the way round."""
        if self._has_drawn and not self._has_drawn.issuperset(players):
            return False
        return not (self.is_stud or self._has_drawn) or len({len(self.held[player]) for player in players}) == 1

    def finish_deal(self) -> None:
        for player, (line, cards) in self._deals.items():
            if dealt := self._as_seen(line, player, cards):
                self._events.append(dealt)
        self._deals.clear()
        (line, flop), self._flop = self._flop, (0, ())
        if flop:
            self._add_board(self._tally.deal(line, "flop", flop))

    def _as_seen(self, line: int, player: str, cards: Cards) -> Holding | None:
        kept = self.held[player][: -len(cards)] if player in self._has_drawn else ()
        if self.is_stud and UNSEEN in cards and len(cards) == _THIRD_STREET:
            cards = cards[-1:]
        if not cards or UNSEEN in kept + cards:
            return None
        return Holding(line=line, kind="dealt", player=player, cards=cards, earlier=kept)

    def finish_hand(self) -> None:
        """A stud hand that was turned up for an all-in stays so, and a file need not show it again."""
        self.finish_deal()
        gave_up = {event.player for event in self._events if event.kind == "muck"}
        for player, shown in self._tabled.items():
            later = self.held[player][len(shown.cards) :]
            if later and UNSEEN not in later and player not in gave_up:
                line = self._events[-1].line
                self._events.append(Holding(line=line, kind="show", player=player, cards=shown.cards + later))
