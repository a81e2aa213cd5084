"""A table from hand to hand: seats, stacks, the button and the clock."""

from datetime import UTC, timedelta
from random import Random

from auditor.engine.seating import between, blinds_due, clockwise
from tools.simulation.dealing import Deal
from tools.simulation.payouts import paid_as
from tools.simulation.plans import Level, Plan
from tools.simulation.records import Notice, Positions, Seat, SimulatedHand

SEATS = {"pokerstars": 9, "pokernow": 10}
_MOST_REDEALS = 20_000


class SimulatedTable:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.random = Random(plan.seed)
        self.time = plan.start.astimezone(UTC)
        numbers = self.random.sample(range(1, SEATS[plan.site] + 1), len(plan.players))
        self.seat_of = {character.name: number for character, number in zip(plan.players, numbers, strict=True)}
        self.stacks: dict[str, int] = {}  # of those in the game
        self.hands: list[SimulatedHand] = []
        self._waiting: list[str] = []  # bought in, but not yet dealt in
        self._notices: list[Notice] = []  # for before the next hand

    def buy_in(self, player: str) -> None:
        self._notices.append(Notice("buys in", player, self.seat_of[player], self.plan.stack))
        if self.hands and player not in self.hands[-1].holes:
            self._waiting.append(player)
        else:
            self._deal_in(player)

    def top_up(self, player: str, amount: int) -> None:
        self.stacks[player] += amount
        self._notices.append(Notice("tops up", player, self.seat_of[player], self.stacks[player], amount))

    def leave(self, player: str) -> None:
        self.hands[-1].after.append(Notice("leaves", player, self.seat_of[player], self.stacks.pop(player)))

    def finish(self, player: str, place: int, prize: int) -> None:
        notice = Notice("finishes", player, self.seat_of[player], self.stacks.pop(player), prize, place)
        self.hands[-1].after.append(notice)

    def play_hand(self, level: Level) -> SimulatedHand:
        positions = self._next_positions()
        # A newcomer waits while the button and the blinds pass.
        open_seats = between(self.seat_of.values(), positions.big, positions.button)
        newcomers = [player for player in self._waiting if self.seat_of[player] in open_seats]
        for player in newcomers:
            self._waiting.remove(player)
            self._deal_in(player)
        entry_blinds = [self.seat_of[player] for player in newcomers if self.plan.site == "pokerstars"]
        hand = self._deal(positions, level, entry_blinds)
        hand.before, self._notices = self._notices, []
        for player in self.stacks:
            self.stacks[player] += hand.net(player)
        self.hands.append(hand)
        self.time = hand.end + timedelta(milliseconds=self.random.randrange(3_000, 6_000))
        return hand

    def _deal_in(self, player: str) -> None:
        self.stacks[player] = self.plan.stack
        self._notices.append(Notice("dealt in", player, self.seat_of[player], self.plan.stack))

    def _deal(self, positions: Positions, level: Level, entry_blinds: list[int]) -> SimulatedHand:
        """A hand that must hold a scene is dealt afresh until the play gives occasion for it."""
        number = len(self.hands) + 1
        scene = self.plan.scenes.get(number)
        seats = sorted(Seat(self.seat_of[player], player, stack) for player, stack in self.stacks.items())
        for _ in range(_MOST_REDEALS):
            deal = Deal(self.plan, seats, positions, level, self.time, self.random)
            deal.play(entry_blinds, scene)
            if scene is None or deal.has_scene:
                return deal.hand
            if shares := paid_as(scene, deal.hand):
                deal.hand.shares = shares
                return deal.hand
        raise ValueError(f"hand {number} gives no occasion for {scene}: choose another hand or seed")

    def _next_positions(self) -> Positions:
        seats = sorted(self.seat_of[player] for player in self.stacks)
        if not self.hands:
            button = self.random.choice(seats)
        else:
            last = self.hands[-1].positions
            big = clockwise(seats, last.big)[0]
            if self.plan.site == "pokernow" and len(seats) > 2:  # a dead button
                return Positions(last.small, last.big, big)
            # PokerStars moves the big blind on when two are left. PokerNow moves the button even then.
            is_led_by_big_blind = self.plan.site == "pokerstars" and len(seats) == 2
            button = clockwise(seats, big if is_led_by_big_blind else last.button)[0]
        due = blinds_due(seats, button)
        assert due.small
        return Positions(button, due.small, due.big)
