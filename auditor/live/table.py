"""The table as the typed lines set it up, and what has happened at it so far."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from auditor.engine.betting import Betting, Player
from auditor.engine.variants import VARIANTS
from auditor.live.rulings import Ruling, ruling
from auditor.rules.model import Rules
from parser.hands import Limit
from parser.live import Statement, TypingError, Word, card
from parser.money import WHOLE, format_money

SETUP = ("blinds", "ante", "table_ante", "smallest_chip", "game", "seat")
MOST_PLAYERS = 11
_LIMITS: dict[str, Limit] = {"NO_LIMIT": "no-limit", "POT_LIMIT": "pot-limit", "LIMIT": "fixed-limit"}
_GAMES = {"HILO": "omaha-hilo", "OMAHA": "omaha"}  # the first that is named counts


class Question(NamedTuple):
    """A choice that the book leaves to the floor. Play waits for it."""

    binds: Callable[[], None]
    frees: Callable[[], None]


def is_substantial(put_in_chips: Sequence[bool]) -> bool:
    return len(put_in_chips) >= (2 if any(put_in_chips) else 3)


class LiveTable:
    def __init__(self, setup: Sequence[Statement], end: Word, rules: Rules) -> None:
        """`end` is where the set-up stops, and so where a missing part was expected."""
        self.rules = rules
        self.rulings: list[Ruling] = []
        self.play: list[tuple[int, str]] = []
        self.question: Question | None = None
        self.void = ""  # why the hand does not count
        self.board: dict[int, tuple[str, ...]] = {}  # by street; empty where the cards were not typed
        self.hands: dict[str, tuple[str, ...]] = {}
        self.exposed: dict[int, tuple[str, ...]] = {}  # by place in the deal
        self.mucked: list[str] = []
        self.actions: list[tuple[int, bool]] = []  # the street of each, and whether it put in chips
        self.raised = False  # whether this round has gone beyond its opening bet
        self.may_not_raise: set[Player] = set()
        self.must_raise: Player | None = None

        given: dict[str, Statement] = {}
        for each in setup:
            if each.kind != "seat" and given.setdefault(each.kind, each) is not each:
                raise TypingError(each.start, f"expected this once, and line {given[each.kind].start.line} has it.")
        if "blinds" not in given:
            raise TypingError(end, 'expected the blinds before the play, such as "Blinds 100 200".')
        small, big = given["blinds"].amounts
        if small > big:
            raise TypingError(given["blinds"].start, "expected the small blind first, then the big blind.")
        game = {word.kind for word in given["game"].words} if "game" in given else set()
        if len(game & _LIMITS.keys()) > 1 or ("HOLDEM" in game and game & {"OMAHA", "HILO"}):
            raise TypingError(given["game"].start, 'expected one limit and one game, such as "pot limit Omaha".')
        limit = next((limit for word, limit in _LIMITS.items() if word in game), _LIMITS["NO_LIMIT"])
        self.variant = VARIANTS[next((name for word, name in _GAMES.items() if word in game), "holdem")]
        amounts = {kind: each.amounts[0] for kind, each in given.items() if each.amounts}
        in_cents = any(amount % WHOLE for each in setup for amount in each.amounts)
        self.chip = amounts.get("smallest_chip") or rules.smallest_chip or (1 if in_cents else WHOLE)

        seated = _seated([each for each in setup if each.kind == "seat"], end)
        self.starting = {player.name: player.stack for player in seated}
        # Heads-up the small blind has the button, and so is last from its left.
        order = seated[::-1] if len(seated) == 2 else seated
        self.betting = Betting(order, limit, (small, big), rules, tournament="CASH" not in game, variant=self.variant)
        self._post(seated[0], seated[1], amounts.get("ante", 0), amounts.get("table_ante", 0))

    def _post(self, small: Player, big: Player, ante: int, table_ante: int) -> None:
        betting = self.betting
        for player in betting.players:
            betting.post_ante(player, min(ante, player.stack))
        kept = betting.big_blind if self.rules.short_stack_pays_first == "blind" else 0
        betting.post_ante(big, min(table_ante, max(big.stack - kept, 0)), dead=True)
        betting.put_in(small, min(betting.small_blind, small.stack))
        betting.put_in(big, min(betting.big_blind, big.stack))
        betting.open(small, big, [])

    def player(self, statement: Statement) -> Player:
        word = statement.all("NAME")[0]
        typed = _key(word.text)
        for name in (typed, typed.removesuffix("'s")):
            for player in self.betting.players:
                if _key(player.name) == name:
                    return player
        raise TypingError(word, f"expected one of the players: {', '.join(self.starting)}.")

    def street_name(self, street: int) -> str:
        return self.variant.streets[street].name

    def new_cards(self, statement: Statement) -> tuple[str, ...]:
        places = (*self.board.values(), *self.hands.values(), *self.exposed.values())
        seen = [each for cards in places for each in cards]
        for word in statement.all("CARD"):
            if card(word) in seen:
                hint = f'If the deck really held two, type "Dealer finds two {card(word)}".'
                raise TypingError(word, f"expected another card: {card(word)} is already out. {hint}")
            seen.append(card(word))
        return tuple(card(word) for word in statement.all("CARD"))

    def rule(self, at: Statement, code: str, text: str, *, left_to_floor: bool = False) -> None:
        self.rulings.append(ruling(self.rules, at.start.line, code, text, left_to_floor=left_to_floor))

    def ask_floor(self, at: Statement, code: str, text: str, question: Question) -> None:
        self.rule(at, code, text, left_to_floor=True)
        self.question = question

    def in_words(self, player: Player, to: int) -> str:
        """The action that would bring the player's bet to `to`, as a noun."""
        bet = self.betting.bet
        if to == player.bet:
            return "a check"
        amount = format_money(to)
        if to == player.bet + player.stack:
            amount += ", all-in"
        if to <= bet:
            return f"a call of {amount}"
        return f"a raise to {amount}" if bet else f"a bet of {amount}"

    def wager(self, at: Statement, player: Player, to: int) -> None:
        self.play.append((at.start.line, f"{player.name}: {self.in_words(player, to)}"))
        self.actions.append((self.betting.street, to > player.bet))
        self.raised |= 0 < self.betting.bet < to
        self.may_not_raise.discard(player)
        self.betting.act(player, to, raises=to > self.betting.bet)

    def fold(self, at: Statement, player: Player) -> None:
        self.play.append((at.start.line, f"{player.name}: a fold"))
        self.actions.append((self.betting.street, False))
        self.betting.fold(player)


def _key(name: str) -> str:
    return name.casefold().replace("’", "'")


def _seated(seats: Sequence[Statement], end: Word) -> list[Player]:
    players: list[Player] = []
    for number, seat in enumerate(seats, 1):
        if any(_key(player.name) == _key(seat.start.text) for player in players):
            name = seat.start.text
            raise TypingError(seat.start, f'expected a new name. For a bet, type "{name} says" or "{name} pushes".')
        if number > MOST_PLAYERS:
            raise TypingError(seat.start, f"expected at most {MOST_PLAYERS} players.")
        players.append(Player(seat.start.text, number, seat.amounts[0]))
    if len(players) < 2:
        raise TypingError(end, 'expected two or more players before the play, small blind first, such as "Ana 5000".')
    return players
