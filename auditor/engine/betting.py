"""The betting of one hand. Asking what is allowed is apart from doing, so an illegal action can be applied too."""

from dataclasses import dataclass
from typing import Literal

from auditor.engine.variants import HOLDEM, Variant
from auditor.rules.model import Rules
from parser.hands import Limit

# Why a player may not raise.
Bar = Literal["", "no chips", "no opponent", "not reopened", "capped"]


@dataclass(slots=True, eq=False)
class Player:
    name: str
    seat: int
    stack: int  # what they can still put in
    bet: int = 0  # in this round
    wagered: int = 0  # in all rounds
    ante: int = 0
    dead: int = 0  # belongs to the main pot, and buys no share of it
    folded: bool = False
    faced: int | None = None  # the bet after their last action of this round
    up: tuple[str, ...] = ()  # their face-up cards, in the order dealt
    held: tuple[str, ...] = ()  # in a draw game, the cards that they are known to have now


@dataclass(slots=True)
class Options:
    """What one player may do. Amounts are totals for the round, and `call`, `minimum` and `maximum` fit the stack."""

    bet: int  # to be matched
    call: int
    minimum: int
    maximum: int
    bar: Bar
    raise_size: int  # what a full raise adds
    full_bet: int  # the last bet or raise that was not short
    highest: int  # really put in, which a short all-in can leave below `bet`
    cover: int  # the most that any opponent can reach
    faced: int | None  # the bet after the player's last action of this round


class Betting:
    def __init__(
        self,
        players: list[Player],
        limit: Limit,
        blinds: tuple[int, int],
        rules: Rules,
        *,
        tournament: bool,
        variant: Variant = HOLDEM,
    ) -> None:
        """`players` are those dealt in, from the button's left."""
        self.players = players
        self.live = players.copy()
        self.variant = variant
        self.limit = limit
        self.rules = rules
        self.tournament = tournament
        self.small_blind, self.big_blind = blinds
        self.last_blind: Player | None = None  # the big blind, or the last to straddle
        self.street = 0
        self.pot = 0
        self.waiting: list[Player] = []  # still to act, in turn
        self._live_at_cap = len(players)  # when the last full bet was made
        self._unposted = 0  # counts towards the pot limit though nobody paid it
        self._start_round()

    def _start_round(self) -> None:
        self.bet = self.full_bet = self.highest = self.bets = 0
        self.raise_size = self.big_blind
        self.brought_in = 0  # the bring-in, until somebody puts in more
        self.open_pair = False  # a pair shows, and nobody has yet made the double bet that a house may allow for it
        if self.limit == "fixed-limit" and self.variant.street(self.street).big_bets:
            self.raise_size *= 2

    # ---- Asking

    def to_act(self) -> Player | None:
        if not self.waiting or len(self.live) < 2:
            return None
        player = self.waiting[0]
        if len(self.waiting) == 1 and all(p is player or (p.stack <= 0 and p.bet <= player.bet) for p in self.live):
            return None  # the last player with chips has matched every bet
        return player

    def is_over(self) -> bool:
        """Whether no more betting is possible in this hand."""
        return len([player for player in self.live if player.stack > 0]) < 2 and self.to_act() is None

    def options(self, player: Player) -> Options:
        bet = self.bet
        size = self.raise_size
        everything = player.bet + player.stack
        cover = 0
        for other in self.live:
            if other.bet + other.stack > cover and other is not player:
                cover = other.bet + other.stack
        minimum, maximum = bet + size, everything
        reopens_at = size
        if self.limit == "fixed-limit":
            minimum = maximum = self.full_bet + size
            reopens_at = self._counts_as_raise()
            if self.open_pair and self.rules.open_pair_doubles:
                maximum += size
        else:
            if self.brought_in:
                minimum = size
            if self.limit == "pot-limit":
                maximum = max(minimum, bet + self._pot_for_limit() + bet - player.bet)
        bar: Bar = ""
        if everything <= bet:
            bar = "no chips"
        elif player.faced is not None and bet - player.faced < reopens_at:
            bar = "not reopened"
        elif self.limit == "fixed-limit" and self._is_capped():
            bar = "capped"
        elif cover <= bet:
            bar = "no opponent"
        call = bet
        if everything < maximum or everything < minimum:
            call, minimum, maximum = min(bet, everything), min(minimum, everything), min(maximum, everything)
        return Options(bet, call, minimum, maximum, bar, size, self.full_bet, self.highest, cover, player.faced)

    def _counts_as_raise(self) -> int:
        if self.limit == "fixed-limit" and self.rules.limit_reopens_at == "half a bet":
            return (self.raise_size + 1) // 2
        return self.raise_size

    def _is_capped(self) -> bool:
        cap, lifted = self.rules.limit_bets_per_round, self.rules.limit_cap_lifted
        if not cap or self.bets < cap or (lifted != "never" and len(self.players) == 2):
            return False
        return not (lifted == "two left in a cash hand" and not self.tournament and self._live_at_cap == 2)

    def _pot_for_limit(self) -> int:
        if self.street:
            return self.pot
        antes = 0 if self.rules.pot_limit_counts_antes else sum(p.ante + p.dead for p in self.players)
        return self.pot - antes + self._unposted

    # ---- Doing

    def post_ante(self, player: Player, amount: int, *, dead: bool = False) -> None:
        player.stack -= amount
        self.pot += amount
        if dead:
            player.dead += amount
        else:
            player.ante += amount

    def put_in(self, player: Player, to: int) -> None:
        added = to - player.bet
        player.stack -= added
        player.wagered += added
        player.bet = to
        self.pot += added
        if to > self.highest:
            self.highest = to

    def open(self, small: Player | None, big: Player | None, straddlers: list[Player]) -> None:
        """Starts the first round, once the blinds are in."""
        self.bet = self.highest
        if self.rules.short_big_blind == "called in full":
            self.bet = max(self.bet, self.big_blind)
        self.full_bet = max(self.bet, self.big_blind)
        self.bets = 1 + len(straddlers)
        if straddlers and self.limit != "fixed-limit" and self.rules.raise_over_straddle == "straddle":
            self.raise_size = max(
                [self.big_blind, *(p.bet for p in straddlers if p.stack > 0 or p.bet >= 2 * self.big_blind)]
            )
        if self.limit == "pot-limit" and self.rules.pot_limit_blinds != "as posted":
            self._unposted = sum(
                max(due - p.bet, 0) for p, due in ((small, self.small_blind), (big, self.big_blind)) if p
            )
            if small is None and self.rules.pot_limit_blinds == "short and dead ones in full":
                self._unposted += self.small_blind
        self.last_blind = straddlers[-1] if straddlers else big
        first = self.variant.streets[0].opener(self)
        self.waiting = [player for player in self._from(first) if player.stack > 0]

    def next_round(self, street: int | None = None) -> None:
        """Starts the next round, or the one named, since a log can skip or repeat a street."""
        self.street = self.street + 1 if street is None else street
        self._start_round()
        for player in self.players:
            player.bet, player.faced = 0, None
        first = self.variant.street(self.street).opener(self)
        self.waiting = [player for player in self._from(first) if player.stack > 0 and not player.folded]

    def turn_up(self, player: Player, cards: tuple[str, ...]) -> None:
        """Deals face-up cards. Until somebody acts, they may change who opens the round, and for how much."""
        player.up += cards
        if self.street and not self.highest and all(other.faced is None for other in self.live):
            self.next_round(self.street)
            is_paired = (len({card[0] for card in other.up}) < 2 for other in self.live)
            self.open_pair = self.variant.street(self.street).open_pair and any(is_paired)

    def open_with(self, player: Player) -> None:
        """Starts the round's turns from a player who is waiting, whoever was due."""
        start = self.waiting.index(player)
        self.waiting = self.waiting[start:] + self.waiting[:start]

    def bring_in(self, player: Player, to: int, stake: int) -> None:
        """Less than a full bet does not count towards the cap, and gives no second turn if it is only called."""
        if to >= self.raise_size or self.bet:
            self.act(player, to, raises=True)
            return
        self.put_in(player, to)
        is_called_in_full = player.stack <= 0 and self.rules.short_big_blind == "called in full"
        self.bet = self.brought_in = max(to, stake) if is_called_in_full else to
        self.waiting = [other for other in self.waiting if other is not player]

    def fold(self, player: Player) -> None:
        if not player.folded:
            player.folded = True
            self.live.remove(player)
        if player in self.waiting:
            self.waiting.remove(player)

    def act(self, player: Player, to: int, *, raises: bool) -> None:
        """A check, call, bet or raise that brings the player's total for the round to `to`."""
        self.put_in(player, to)
        if raises and to > self.bet:
            self._raise(player, to)
        elif player in self.waiting:
            self.waiting.remove(player)
        player.faced = self.bet

    def _raise(self, player: Player, to: int) -> None:
        if self.bet == 0 and to < self.big_blind and self.rules.short_opening_bet == "called in full":
            to = self.big_blind
        counted_from = self.full_bet if self.limit == "fixed-limit" else self.bet
        # A raise with chips behind was let stand as a raise, whatever its size, so all may answer it.
        if player.stack > 0 or to - counted_from >= self._counts_as_raise():
            if self.limit != "fixed-limit":
                self.raise_size = max(self.raise_size, to - self.bet)
            elif self.open_pair and to - self.full_bet == 2 * self.raise_size:
                self.raise_size, self.open_pair = 2 * self.raise_size, False
            if not self._is_left_to_complete(player, to):
                self.full_bet = to
                self.bets += 1
                self._live_at_cap = len(self.live)
            for other in self.live:
                other.faced = None
        self.bet, self.brought_in = to, 0
        others = self._from(self.players.index(player))[1:]
        self.waiting = [other for other in others if other.stack > 0 and not other.folded]

    def _is_left_to_complete(self, player: Player, to: int) -> bool:
        """Whether a short all-in reopens the betting, and yet the next raise only makes a full one of it."""
        is_short = player.stack <= 0 and self.limit == "fixed-limit" and to < self.full_bet + self.raise_size
        return is_short and self.rules.limit_raise_over_all_in == "completes it"

    def _from(self, start: int) -> list[Player]:
        """All the players in turn, from the one at that index."""
        return self.players[start:] + self.players[:start] if start else self.players
