"""What PokerKit allows a player, and what the rules allow where it departs from them."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from pokerkit import State

from auditor.engine.variants import PREFLOP
from tools.compare_engine.departures import Departure, Tally
from tools.compare_engine.setups import Setup


class Turn(NamedTuple):
    """Totals for the round."""

    call: int
    raises: tuple[int, int] | None  # the least and the most

    def allows(self, to: int) -> bool:
        return to == self.call or (self.raises is not None and self.raises[0] <= to <= self.raises[1])


class _Correction(TypedDict, total=False):
    call: int
    raises: tuple[int, int] | None


def pokerkit_raises(state: State) -> tuple[int, int] | None:
    least, most = state.min_completion_betting_or_raising_to_amount, state.max_completion_betting_or_raising_to_amount
    return (least, most) if least and most else None


def pokerkit_turn(state: State) -> Turn:
    assert state.actor_index is not None and state.checking_or_calling_amount is not None
    return Turn(state.bets[state.actor_index] + state.checking_or_calling_amount, pokerkit_raises(state))


class Round:
    """What the corrections need to know about a round. It follows PokerKit, and never asks our engine."""

    def __init__(self, setup: Setup, state: State, street: int) -> None:
        self.setup, self.state = setup, state
        self.is_preflop = street == PREFLOP and not setup.bring_in
        self.is_fixed = setup.limit == "fixed-limit"
        self.opening = max(setup.blinds[1], setup.straddle) if self.is_preflop else 0
        self.least_bet = max(setup.least_bet(street), self.opening)
        self.is_short_opening = max(state.bets) < self.opening
        self.unpaid = sum(setup.blinds) - sum(state.bets[:2]) if self.is_preflop else 0
        self.bet = self.full_bet = self.opening
        self.size, self.bets = self.least_bet, int(self.is_preflop)
        self.short_all_ins: list[int] = []  # what each added
        self.has_incomplete_bet = self.is_short_bring_in = False
        self.faced: dict[int, int] = {}

    def note(self, player: int, to: int) -> None:
        if to > self.bet:
            if to - self.bet < self.size and (self.full_bet or to < self.size):  # completing is not short
                self.short_all_ins.append(to - self.bet)
            if not self.is_fixed:
                self.size = max(self.size, to - self.bet)
            elif 2 * (to - self.full_bet) >= self.size:
                self.full_bet, self.bets, self.faced = to, self.bets + 1, {}
            else:
                self.has_incomplete_bet = True
            self.bet = to
        self.faced[player] = self.bet

    def corrected(self, turn: Turn, tally: Tally) -> Turn:
        for departure, correction in self._corrections():
            fixed = turn._replace(**correction)
            if fixed != turn:
                tally[departure] += 1
                turn = fixed
        return turn

    def _corrections(self) -> Iterator[tuple[Departure, _Correction]]:
        """Each departure that can bear on this turn, with the rules' answer."""
        state, player = self.state, self.state.actor_index
        assert player is not None
        reach = [bet + stack for bet, stack in zip(state.bets, state.stacks, strict=True)]
        is_answerable = any(
            reach[other] > self.bet for other in state.player_indices if other != player and state.statuses[other]
        )
        least = (self.full_bet if self.is_fixed else self.bet) + self.size
        pot = max(least, 2 * self.bet - state.bets[player] + state.total_pot_amount + self.unpaid)
        most = {"no-limit": reach[player], "pot-limit": pot, "fixed-limit": least}[self.setup.limit]
        least, most = min(least, reach[player]), min(most, reach[player])
        sizes = (least, most) if is_answerable and reach[player] > self.bet else None
        faces = self.bet - self.faced[player] if player in self.faced else None
        may_raise, their_size = state.can_complete_bet_or_raise_to(), state.completion_betting_or_raising_amount

        if self.bets == self.setup.cap and self.is_fixed:
            if self.is_preflop:
                yield Departure.FIVE_BETS, {"raises": None}
        elif faces is not None and faces * (2 if self.is_fixed else 1) < self.size:
            if faces < self.least_bet and their_size <= faces:
                yield Departure.SHORT_ALL_IN_REOPENS, {"raises": None}
        elif self.is_short_opening and (self.bet == self.opening or their_size > self.size):
            yield Departure.SHORT_BIG_BLIND, {"raises": sizes}
        elif self.is_fixed and self.has_incomplete_bet:
            yield Departure.NO_COMPLETION, {"raises": sizes}
        elif self.is_fixed and self.short_all_ins and not may_raise:
            yield Departure.HALF_BET, {"raises": sizes}
        elif not may_raise and faces is not None and len(self.short_all_ins) > 1:
            yield Departure.SHORT_ALL_INS_FORGOTTEN, {"raises": sizes}
        elif may_raise and self.is_preflop and self.size == self.setup.straddle:
            yield Departure.STRADDLE, {"raises": sizes}
        elif self.unpaid and self.setup.limit == "pot-limit" and (theirs := pokerkit_raises(state)):
            yield Departure.SHORT_BLIND_IN_POT, {"raises": (theirs[0], most)}
        if self.is_short_bring_in and self.bet == self.setup.bring_in:
            yield Departure.SHORT_BRING_IN, {"call": min(self.bet, reach[player]), "raises": sizes}
        if self.is_short_opening and self.bet == self.opening:
            yield Departure.SHORT_BIG_BLIND, {"call": min(self.bet, reach[player])}
