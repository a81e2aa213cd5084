"""Plays a whole cash game or tournament."""

from datetime import timedelta

from tools.simulation.plans import CashGame, Tournament
from tools.simulation.records import Night
from tools.simulation.table import SimulatedTable

_TOP_UP_CHANCE = 0.15  # after each hand, for a player below half a buy-in


def play(plan: CashGame | Tournament) -> Night:
    """The same plan always gives the same night. Raises `ValueError` if one of its scenes cannot happen."""
    table = SimulatedTable(plan)
    if isinstance(plan, CashGame):
        _play_cash_game(plan, table)
    else:
        _play_tournament(plan, table)
    if max(plan.scenes, default=0) > len(table.hands):
        raise ValueError(f"the night ended after {len(table.hands)} hands, before its last scene")
    return Night(plan, table.hands)


def _play_cash_game(plan: CashGame, table: SimulatedTable) -> None:
    if len(table.seat_of.keys() - plan.arrivals.keys() - plan.departures.keys()) < 3:
        raise ValueError("a cash game needs three players who are there from start to end")
    for number in range(1, plan.hands + 1):
        for player in table.seat_of:
            if plan.arrivals.get(player, 1) == number:
                table.buy_in(player)
        table.play_hand(plan.level)
        for player, stack in list(table.stacks.items()):
            if number >= min(plan.departures.get(player, plan.hands), plan.hands):
                table.leave(player)
            elif not stack:
                table.leave(player)
                table.buy_in(player)
            elif 2 * stack < plan.stack and table.random.random() < _TOP_UP_CHANCE:
                table.top_up(player, plan.stack // plan.chip // 2 * plan.chip)


def _play_tournament(plan: Tournament, table: SimulatedTable) -> None:
    pool = plan.buy_in * len(plan.players)
    prizes = {place: pool * percent // 100 for place, percent in enumerate(plan.prize_percents, 1)}
    prizes[1] += pool - sum(prizes.values())
    for player in table.seat_of:
        table.buy_in(player)
    while len(table.stacks) > 1:
        levels_over = (table.time - plan.start) // timedelta(minutes=plan.level_minutes)
        hand = table.play_hand(plan.levels[min(levels_over, len(plan.levels) - 1)])
        busted = [seat for seat in hand.seats if not table.stacks[seat.player]]
        survivors = len(hand.seats) - len(busted)
        # The larger starting stack places higher; equal stacks share a place and its prizes.
        for seat in sorted(busted, key=lambda seat: seat.stack):
            place = survivors + 1 + sum(other.stack > seat.stack for other in busted)
            tied = sum(other.stack == seat.stack for other in busted)
            table.finish(seat.player, place, sum(prizes.get(place + below, 0) for below in range(tied)) // tied)
    table.finish(next(iter(table.stacks)), 1, prizes[1])
