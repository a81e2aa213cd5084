"""The table as the typed lines set it up, and what has happened at it so far."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from auditor.engine.betting import Betting, Options, Player
from auditor.live.asking import Reply, UnsaidError
from auditor.live.rulings import Ruling, ruling
from auditor.live.setting_up import ANYONE, NOMINAL_BLINDS, UNKNOWN_STACK, Setup, name_key
from auditor.rules.model import Rules
from parser.live import Statement, TypingError, card
from parser.money import WHOLE, format_money

# How a player lost the right to raise.
Forfeit = Literal["has checked", "checked early", "was skipped"]


class Question(NamedTuple):
    """A choice that the book leaves to the floor. Play waits for it."""

    binds: Callable[[], None]
    frees: Callable[[], None]
    kills: Callable[[], None] | None = None
    replies: tuple[Reply, ...] = (Reply("It binds", "Floor binds"), Reply("The player is free", "Floor frees"))


class Turn(NamedTuple):
    player: str
    action: str  # fold, check, call, bet, raise or all-in


def is_substantial(put_in_chips: Sequence[bool]) -> bool:
    return len(put_in_chips) >= (2 if any(put_in_chips) else 3)


class LiveTable:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup = setup
        self.seated = setup.seated
        self.rules = rules
        self.rulings: list[Ruling] = []
        self.play: list[tuple[int, str]] = []
        self.turns: list[Turn] = []
        self.question: Question | None = None
        self.void = ""  # why the hand does not count
        self.board: dict[int, tuple[str, ...]] = {}  # by street; empty where the cards were not typed
        self.hands: dict[str, tuple[str, ...]] = {}
        self.exposed: dict[int, tuple[str, ...]] = {}  # by place in the deal
        self.mucked: list[str] = []
        self.actions: list[tuple[int, bool]] = []  # the street of each, and whether it put in chips
        self.raised = False  # whether this round has gone beyond its opening bet
        self.corrected: tuple[int, int] | None = None  # this round's last wrong size, and what it became
        self.may_not_raise: dict[Player, Forfeit] = {}  # at their next turn
        self.acted: set[Player] = set()  # who has checked or put in chips, in any round
        self.dead_hands: set[Player] = set()
        self.forfeits_blind: set[str] = set()  # so none of it comes back as an uncalled bet
        self.in_big_blind: Player | None = None
        self.away: dict[Player, Statement] = {}  # whose hands live until their turn
        self.given_grace: set[Player] = set()
        self.dropped_a_card: set[Player] = set()
        self.is_split = False  # whether a ruling ended the hand, and shared its pot among those still in
        self.must_raise: Player | None = None
        self.notes: list[str] = []  # how the lines were taken

        self.variant = setup.variant
        in_cents = any(amount % WHOLE for each in setup.facts for amount in each.amounts)
        self.chip = setup.amounts.get("smallest_chip") or rules.smallest_chip or (1 if in_cents else WHOLE)
        players = setup.players
        self.starting = {player.name: player.stack for player in players}
        self.unknown_stacks = {player for player in players if player.stack == UNKNOWN_STACK}
        # Heads-up the small blind has the button, and so is last from its left.
        order = players[::-1] if self.seated and len(players) == 2 else players
        blinds = setup.blinds or NOMINAL_BLINDS
        self.betting = Betting(order, setup.limit, blinds, rules, tournament=not setup.is_cash, variant=self.variant)
        for fact in setup.facts:
            if fact.has("NAME"):
                self.player(fact)
        self.first_street = setup.first_street()
        self.begins_late = bool(self.first_street) or setup.opens_with_a_street()
        self.earlier_pot = setup.amounts.get("pot", 0)
        self.betting.pot += self.earlier_pot
        if self.first_street:
            self.board = dict.fromkeys(range(1, self.first_street + 1), ())
            self.betting.next_round(self.first_street)
        elif not self.begins_late:
            self._post(*self._blinds())

    def _blinds(self) -> tuple[Player | None, Player | None]:
        players, dead = self.setup.players, self.setup.given.get("dead_blind")
        if not self.seated:
            return self._named_as("IS_SMALL_BLIND"), self._named_as("IS_BIG_BLIND")
        if dead and len(players) == 2:
            raise TypingError(dead.start, "expected three or more players: heads-up, the button posts the small blind.")
        small, big = (None, players[0]) if dead else (players[0], players[1])
        for kind, player in (("IS_SMALL_BLIND", small), ("IS_BIG_BLIND", big)):
            if (named := self._named_as(kind)) and named is not player:
                fact = self.setup.about(named.name, "position")
                assert fact
                raise TypingError(fact.start, 'expected the seats to agree: add "Seats" and names, small blind first.')
        return small, big

    def _named_as(self, blind: str) -> Player | None:
        facts = [fact for fact in self.setup.all("position") if fact.has(blind)]
        if len({self.player(fact) for fact in facts}) > 1:
            raise TypingError(facts[-1].start, "expected one player in each blind.")
        return self.player(facts[0]) if facts else None

    def _post(self, small: Player | None, big: Player | None) -> None:
        betting, amounts = self.betting, self.setup.amounts
        for player in betting.players:
            betting.post_ante(player, min(amounts.get("ante", 0), player.stack))
        if big:
            kept = betting.big_blind if self.rules.short_stack_pays_first == "blind" else 0
            betting.post_ante(big, min(amounts.get("table_ante", 0), max(big.stack - kept, 0)), dead=True)
        for poster, blind in ((small, betting.small_blind), (big, betting.big_blind)):
            if poster and (self.setup.blinds or self.setup.has_nominal_blinds):
                betting.put_in(poster, min(blind, poster.stack))
        self.in_big_blind = big
        straddlers = self._straddle(big)
        betting.open(small, big, straddlers)
        if not self.seated and not big:
            betting.bet = max(betting.bet, betting.big_blind)
            betting.pot += betting.big_blind
        if not self.seated and not small and "dead_blind" not in self.setup.given:
            # Somebody who is not named posted it, and the pot limit counts it once.
            is_counted = self.rules.pot_limit_blinds == "short and dead ones in full"
            betting.pot += 0 if is_counted else betting.small_blind

    def _straddle(self, big: Player | None) -> list[Player]:
        betting = self.betting
        straddlers: list[Player] = []
        before, blind = big, betting.big_blind
        for fact in self.setup.all("straddle"):
            player = self.player(fact)
            amount = fact.amounts[0] if fact.amounts else min(2 * blind, player.bet + player.stack)
            if not blind < amount <= player.bet + player.stack:
                cause = f"expected a straddle of more than {format_money(blind)}, within {player.name}'s stack."
                raise TypingError(fact.words[-1], cause)
            if fault := self._straddle_fault(player, amount, before, blind):
                text = f"{player.name} straddled, but {fault}. The floor decides; here play goes on with it."
                self.rule(fact, "straddle", text, left_to_floor=True)
            betting.put_in(player, amount)
            self.play.append((fact.start.line, f"{player.name}: a straddle of {format_money(amount)}"))
            straddlers.append(player)
            before, blind = player, amount
        return straddlers

    def _straddle_fault(self, player: Player, amount: int, before: Player | None, blind: int) -> str:
        players, any_straddle = self.betting.players, self.rules.any_straddle
        if self.rules.straddle == "forbid":
            return "the house allows no straddle"
        if self.seated and before and not any_straddle:
            due = players[(players.index(before) + 1) % len(players)]
            if player is not due:
                return f"only {due.name}, next after the blind, could"
        least = min(2 * blind, player.bet + player.stack)
        if amount < least or (amount > 2 * blind and not any_straddle):
            return f"a straddle doubles the blind of {format_money(blind)}"
        return ""

    def player(self, statement: Statement) -> Player:
        word = statement.all("NAME")[0]
        typed = name_key(word.text)
        for name in (typed, typed.removesuffix("'s")):
            for player in self.betting.players:
                if name_key(player.name) == name:
                    return player
        raise TypingError(word, f"expected one of the players: {', '.join(self.starting)}.")

    def learn_stack(self, player: Player, left: int) -> None:
        self.starting[player.name] += left - player.stack
        player.stack = left
        self.unknown_stacks.remove(player)

    @contextmanager
    def others_in(self) -> Iterator[None]:
        """With no seats, somebody who is not named may have chips to call a raise."""
        others = [] if self.seated else [Player("", 0, UNKNOWN_STACK)]
        self.betting.live += others
        yield
        for other in others:
            self.betting.live.remove(other)

    def options(self, player: Player) -> Options:
        with self.others_in():
            return self.betting.options(player)

    def need_blind_of(self, player: Player) -> None:
        """With no seats, asks whether a player has a blind out."""
        name, setup = player.name, self.setup
        if self.seated or self.betting.street or name == ANYONE or setup.about(name, "position", "straddle"):
            return
        replies = [Reply("No", f"{name} is no blind")]
        for blind, kind in (("small blind", "IS_SMALL_BLIND"), ("big blind", "IS_BIG_BLIND")):
            if not self._named_as(kind):
                replies.append(Reply(f"The {blind}", f"{name} is the {blind}"))
        raise UnsaidError(f"Did {name} post a blind?", *replies)

    def need_pot(self, player: Player) -> None:
        """In pot limit, asks for whatever the largest raise depends on."""
        if self.betting.limit != "pot-limit":
            return
        self.need_earlier_pot()
        self.need_blind_of(player)

    def need_earlier_pot(self) -> None:
        if self.begins_late and not self.earlier_pot:
            reply = Reply("The chips in the middle", "The pot is", "amount")
            raise UnsaidError("How much was in the pot before this round of betting?", reply)

    def against_a_full_raise(self, player: Player) -> str:
        """What has been added since the player's last turn, beside what it takes to reopen the betting."""
        betting = self.betting
        more = format_money(betting.bet - (player.faced or 0))
        if betting.limit == "fixed-limit" and self.rules.limit_reopens_at == "half a bet":
            return f"{more} more, where fixed limit takes half of a full raise of {format_money(betting.raise_size)}"
        return f"{more} more, where a full raise is {format_money(betting.raise_size)}"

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
        if not self.setup.blinds and to == bet == NOMINAL_BLINDS[1]:
            return "a call"
        amount = format_money(to)
        if to == player.bet + player.stack:
            amount += ", all-in"
        if to <= bet:
            return f"a call of {amount}"
        return f"a raise to {amount}" if bet else f"a bet of {amount}"

    def _action(self, player: Player, to: int) -> str:
        if to == player.bet:
            return "check"
        if to == player.bet + player.stack:
            return "all-in"
        if to <= self.betting.bet:
            return "call"
        return "raise" if self.betting.bet else "bet"

    def wager(self, at: Statement, player: Player, to: int) -> None:
        self.turns.append(Turn(player.name, self._action(player, to)))
        self.play.append((at.start.line, f"{player.name}: {self.in_words(player, to)}"))
        self.actions.append((self.betting.street, to > player.bet))
        self.raised |= 0 < self.betting.bet < to
        self.may_not_raise.pop(player, None)
        self.acted.add(player)
        self.betting.act(player, to, raises=to > self.betting.bet)

    def kill(self, at: Statement, player: Player) -> None:
        """Rules a hand dead, which is no action by its player. The last hand left has already won."""
        if not player.folded and len(self.betting.live) > 1:
            self.play.append((at.start.line, f"{player.name}: a dead hand"))
            self.dead_hands.add(player)
            self.betting.fold(player)

    def fold(self, at: Statement, player: Player) -> None:
        self.play.append((at.start.line, f"{player.name}: a fold"))
        self.turns.append(Turn(player.name, "fold"))
        self.actions.append((self.betting.street, False))
        self.betting.fold(player)
