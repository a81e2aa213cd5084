"""Plays one hand."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from auditor.engine.betting import Betting, Player
from auditor.engine.pots import build_pots, uncalled
from auditor.engine.ranking import CARD_IDS, Cards
from auditor.engine.seating import clockwise
from auditor.engine.showdown import Showdown
from auditor.engine.variants import HOLDEM, RIVER
from auditor.rules.loading import site_rules
from tools.simulation.plans import Level, Plan, Scene, Tournament
from tools.simulation.players import decide
from tools.simulation.records import BOARD_SIZES, Move, MoveKind, Positions, PostKind, Seat, SimulatedHand


class Deal:
    def __init__(
        self, plan: Plan, seats: list[Seat], positions: Positions, level: Level, start: datetime, random: Random
    ) -> None:
        self._plan, self._random = plan, random
        self._styles = {character.name: character.style for character in plan.players}
        self._at = {seat.number: Player(seat.player, seat.number, seat.stack) for seat in seats}
        order = [self._at[number] for number in clockwise(self._at, positions.button)]
        stakes = (level.small_blind, level.big_blind)
        self._betting = Betting(
            order, "no-limit", stakes, site_rules(plan.site), tournament=isinstance(plan, Tournament)
        )
        self._deck = random.sample(list(CARD_IDS), 2 * len(seats) + 5)
        holes: dict[str, Cards] = {seat.player: (self._deck.pop(), self._deck.pop()) for seat in seats}
        self.hand = SimulatedHand(start, start, level, positions, seats, holes)
        self.has_scene = False  # whether the blinds or the betting held the scene that was asked for

    def play(self, entry_blinds: Sequence[int], scene: Scene | None) -> None:
        """`entry_blinds` are the seats of newcomers who pay a big blind to be dealt in."""
        betting, hand = self._betting, self.hand
        self._post_blinds(entry_blinds, scene)
        while True:
            while player := betting.to_act():
                self._act(player, scene)
            if len(betting.live) < 2 or betting.street == RIVER:
                break
            betting.next_round()
            hand.board = tuple(self._deck[: BOARD_SIZES[betting.street]])
            hand.end += timedelta(seconds=2)
        self._settle()

    def _post_blinds(self, entry_blinds: Sequence[int], scene: Scene | None) -> None:
        level = self.hand.level
        _, small, big = self.hand.positions
        if scene is Scene.WRONG_BLINDS and len(self._at) > 3 and not entry_blinds:
            small, big = big, clockwise(self._at, big)[0]
            self.has_scene = True
        for player in self._at.values():
            self._post(player, "ante", level.ante)
        if small in self._at:
            self._post(self._at[small], "small blind", level.small_blind)
        for seat in (big, *entry_blinds):
            self._post(self._at[seat], "big blind", level.big_blind)
        self._betting.open(self._at.get(small), self._at[big], [])

    def _post(self, player: Player, kind: PostKind, stake: int) -> None:
        if paid := min(stake, player.stack):
            (self._betting.post_ante if kind == "ante" else self._betting.put_in)(player, paid)
            self._add_move(player, kind, paid)

    def _act(self, player: Player, scene: Scene | None) -> None:
        betting, hand = self._betting, self.hand
        hand.end += timedelta(milliseconds=self._random.randrange(900, 7_000))
        to = decide(self._styles[player.name], player, hand.holes[player.name], hand.board, betting, self._random)
        if to is None:
            betting.fold(player)
            self._add_move(player, "fold", 0)
            return
        options = betting.options(player)
        if scene is Scene.SMALL_RAISE and not self.has_scene and hand.board and to > options.bet > 0:
            short = options.bet + options.raise_size // 2 // betting.small_blind * betting.small_blind
            # Over a short all-in, or at an opponent's whole stack, the sites allow a small raise.
            if options.full_bet == options.bet < short < options.minimum < min(options.maximum, options.cover):
                to, self.has_scene = short, True
        paid = to - player.bet
        raises = to > options.bet
        kind: MoveKind = "call" if paid else "check"
        if raises:
            kind = "raise" if options.bet else "bet"
        betting.act(player, to, raises=raises)
        self._add_move(player, kind, paid, to - options.highest)

    def _add_move(self, player: Player, kind: MoveKind, paid: int, over: int = 0) -> None:
        move = Move(self.hand.end, self._betting.street, player.name, kind, paid, player.bet, over, not player.stack)
        self.hand.moves.append(move)

    def _settle(self) -> None:
        betting, hand = self._betting, self.hand
        hand.end += timedelta(milliseconds=800)
        hand.returned = uncalled(betting.players)
        hand.pots = build_pots(betting.players, hand.returned)
        live = [player.name for player in betting.live]
        awards = Showdown(HOLDEM, [hand.board], self._plan.chip).award_pots(hand.pots, hand.holes)
        hand.shares = [share for shares in awards for share in shares]
        if len(live) == 1:
            return
        aggressors = [move.player for move in hand.moves if move.street == RIVER and move.kind in ("bet", "raise")]
        first = live.index(aggressors[-1]) if aggressors else 0
        hand.showdown = live[first:] + live[:first]
        if all(player.stack for player in betting.live):
            values = [hand.value(name) for name in hand.showdown]
            hand.mucked = [name for at, name in enumerate(hand.showdown) if values[at] > min(values[: at + 1])]
