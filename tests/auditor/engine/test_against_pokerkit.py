"""PokerKit and our engine play the same random hands, and must agree on every turn and on the payouts.

Where PokerKit departs from the rules, its answer is corrected under a name in `Departure`, and ours must equal the
corrected answer. Play goes on with a move that both accept. For a long run that prints how often each arose:

    FLOORCALL_POKERKIT_HANDS=20000 pytest -s tests/auditor/engine/test_against_pokerkit.py -k no-limit-holdem
"""

import os
from collections import Counter
from enum import Enum
from functools import lru_cache
from itertools import combinations, groupby
from random import Random
from typing import NamedTuple

import pokerkit
import pytest

from auditor.engine.betting import Betting, Player
from auditor.engine.pots import Pot, build_pots, split, uncalled
from auditor.engine.ranking import CARD_IDS, RANKS, low_hand
from auditor.engine.seating import blinds_due
from auditor.engine.showdown import Showdown
from auditor.engine.variants import PREFLOP, RIVER, TURN, VARIANTS
from auditor.rules.loading import load_rules

HANDS = int(os.environ.get("FLOORCALL_POKERKIT_HANDS", "0"))
RULES = load_rules("tda")
LIMITS = {
    "no-limit": pokerkit.BettingStructure.NO_LIMIT,
    "pot-limit": pokerkit.BettingStructure.POT_LIMIT,
    "fixed-limit": pokerkit.BettingStructure.FIXED_LIMIT,
}
QUICK_HANDS = {"holdem": 300, "omaha": 40, "omaha-hilo": 80}
AUTOMATIONS = tuple(set(pokerkit.Automation) - {pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.BOARD_DEALING})
CAP = 4


def remembering(hand_type):
    """PokerKit ranks the same hand afresh for every pot and opponent, which would take most of the test's time."""
    rank = lru_cache(maxsize=64)(hand_type.from_game_or_none)

    def from_game(hole, board):
        if (hand := rank(tuple(hole), tuple(board))) is None:
            raise ValueError("these cards make no such hand")
        return hand

    return type(hand_type.__name__, (hand_type,), {"from_game": staticmethod(from_game)})


HAND_TYPES = {
    "holdem": (remembering(pokerkit.StandardHighHand),),
    "omaha": (remembering(pokerkit.OmahaHoldemHand),),
    "omaha-hilo": (remembering(pokerkit.OmahaHoldemHand), remembering(pokerkit.OmahaEightOrBetterLowHand)),
}


class Departure(Enum):
    """What PokerKit does and the rules do not."""

    SHORT_BIG_BLIND = "counts the call and the first raise from a short big blind, not the full one"
    SHORT_BLIND_IN_POT = "leaves the unpaid part of a short blind out of the pot limit"
    STRADDLE = "lets a raise add only a big blind to a straddle"
    SHORT_ALL_IN_REOPENS = "lets a player who has acted raise all-ins that add less than the round's minimum bet"
    SHORT_ALL_INS_FORGOTTEN = "bars a player who faces a full raise in all, if the latest all-in was short"
    FIVE_BETS = "leaves the big blind out of the fixed-limit cap"
    NO_COMPLETION = "counts a fixed-limit all-in of under half a bet as a bet or raise"
    HALF_BET = "does not let a fixed-limit all-in of half a bet or more reopen the betting"
    EQUAL_BLINDS = "has the big blind act first heads-up, if the two blinds are equal"
    IDLE_CHECK = "asks the last player with chips to check"
    ODD_CHIPS = "gives all the odd chips to one player"
    POTS_MERGED = "joins pots that the same winners contest before splitting them, which moves odd chips"
    STRAY_LOW = "halves a side pot in which nobody has a low, and shares that half among its players"


class Setup(NamedTuple):
    """Players are numbered from the button's left, as in PokerKit."""

    limit: str
    variant: str
    stacks: list[int]
    blinds: tuple[int, int]
    straddle: int
    ante: int
    big_blind_ante: int
    holes: list[tuple[str, ...]]
    board: tuple[str, ...]

    def least_bet(self, street):
        return self.blinds[1] * (2 if self.limit == "fixed-limit" and street >= TURN else 1)

    @property
    def cap(self):
        return CAP if self.limit == "fixed-limit" and len(self.stacks) > 2 else None


class Turn(NamedTuple):
    """Totals for the round."""

    call: int
    raises: tuple[int, int] | None  # the least and the most

    def allows(self, to):
        return to == self.call or (self.raises is not None and self.raises[0] <= to <= self.raises[1])


class Mood(NamedTuple):
    """The weight of each choice throughout one hand."""

    raising: float
    folding: float
    calling: float = 6


def random_setup(random, limit, variant):
    count = random.randint(2, 10)
    small, big = random.choice([(1, 2), (2, 5), (5, 10), (25, 50), (10, 10)])
    depths = random.choice([(2, 5), (2, 6, 15), (3, 10, 40, 100), (100,)])
    stacks = [random.randint(1, big * random.choice(depths)) for _ in range(count)]
    if random.random() < 0.25:  # a ladder of stacks, so that short all-ins follow one another
        stacks = [2 * big + (seat - 2) % count * big * 2 // 5 for seat in range(count)]
        stacks = [stack if random.random() < 0.75 else 50 * big for stack in stacks]
    ante = big_blind_ante = straddle = 0
    extra = random.random()
    if extra < 0.3:
        ante = random.randint(1, small)
    elif extra < 0.4:  # the blind is paid first; left to itself, PokerKit would take the ante first
        big_blind_ante = max(0, min(big, stacks[count > 2] - big))
    if limit != "fixed-limit" and count > 3 and stacks[2] > 2 * big + ante and random.random() < 0.1:
        straddle = 2 * big
    holes, board = random_cards(random, count, VARIANTS[variant].dealt)
    return Setup(limit, variant, stacks, (small, big), straddle, ante, big_blind_ante, holes, board)


def random_cards(random, count, dealt):
    deck = random.sample(list(CARD_IDS), len(CARD_IDS))
    if random.random() < 0.3:  # force ties: up to four players hold the same ranks
        ranks = random.sample(RANKS, len(RANKS))
        holes = [
            tuple(ranks[player // 4 * dealt + card] + "cdhs"[(player + card) % 4] for card in range(dealt))
            for player in random.sample(range(count), count)
        ]
    else:
        holes = [tuple(deck[player * dealt :][:dealt]) for player in range(count)]
    return holes, tuple(card for card in deck if not any(card in hole for hole in holes))[:5]


def start_pokerkit(setup):
    down = (False,) * len(setup.holes[0])
    streets = tuple(
        pokerkit.Street(
            False, () if street else down, cards, False, pokerkit.Opening.POSITION, setup.least_bet(street), setup.cap
        )
        for street, cards in enumerate((0, 3, 1, 1))
    )
    state = pokerkit.State(
        AUTOMATIONS,
        pokerkit.Deck.STANDARD,
        HAND_TYPES[setup.variant],
        streets,
        LIMITS[setup.limit],
        not setup.big_blind_ante,
        setup.ante or {1: setup.big_blind_ante},
        (*setup.blinds, setup.straddle)[: len(setup.stacks)],
        0,
        setup.stacks,
        len(setup.stacks),
    )
    for player, hole in enumerate(setup.holes):
        state.deal_hole("".join(hole), player)
    return state


def start_ours(setup):
    players = [Player(str(seat), seat, stack) for seat, stack in enumerate(setup.stacks)]
    betting = Betting(players, setup.limit, setup.blinds, RULES, tournament=True)
    small, big = (players[seat] for seat in blinds_due(range(len(players)), button=len(players) - 1))
    for player in players:
        betting.post_ante(player, min(setup.ante, player.stack))
    betting.post_ante(big, setup.big_blind_ante, dead=True)
    straddlers = players[2:3] if setup.straddle else []
    for player, blind in zip([small, big, *straddlers], (*setup.blinds, setup.straddle), strict=False):
        betting.put_in(player, min(blind, player.stack))
    betting.open(small, big, straddlers)
    return betting


class Round:
    """What the corrections need to know about a round. It follows PokerKit, and never asks our engine."""

    def __init__(self, setup, state, street):
        self.setup, self.state = setup, state
        self.is_preflop, self.is_fixed = street == PREFLOP, setup.limit == "fixed-limit"
        self.opening = max(setup.blinds[1], setup.straddle) if self.is_preflop else 0
        self.least_bet = max(setup.least_bet(street), self.opening)
        self.is_short_opening = max(state.bets) < self.opening
        self.unpaid = sum(setup.blinds) - sum(state.bets[:2]) if self.is_preflop else 0
        self.bet = self.full_bet = self.opening
        self.size, self.bets = self.least_bet, int(self.is_preflop)
        self.short_all_ins = []  # what each added
        self.has_incomplete_bet = False
        self.faced = {}

    def note(self, player, to):
        if to > self.bet:
            if to - self.bet < self.size:
                self.short_all_ins.append(to - self.bet)
            if not self.is_fixed:
                self.size = max(self.size, to - self.bet)
            elif 2 * (to - self.full_bet) >= self.size:
                self.full_bet, self.bets, self.faced = to, self.bets + 1, {}
            else:
                self.has_incomplete_bet = True
            self.bet = to
        self.faced[player] = self.bet

    def corrected(self, turn, tally):
        for departure, correction in self._corrections():
            fixed = turn._replace(**correction)
            if fixed != turn:
                tally[departure] += 1
                turn = fixed
        return turn

    def _corrections(self):
        """Each departure that can bear on this turn, with the rules' answer."""
        state, player = self.state, self.state.actor_index
        reach = [bet + stack for bet, stack in zip(state.bets, state.stacks, strict=True)]
        is_answerable = any(
            reach[other] > self.bet for other in state.player_indices if other != player and state.statuses[other]
        )
        least = (self.full_bet if self.is_fixed else self.bet) + self.size
        pot = max(least, 2 * self.bet - state.bets[player] + state.total_pot_amount + self.unpaid)
        most = {"no-limit": reach[player], "pot-limit": pot, "fixed-limit": least}[self.setup.limit]
        sizes = (min(least, reach[player]), min(most, reach[player]))
        sizes = sizes if is_answerable and reach[player] > self.bet else None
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
        elif may_raise and self.unpaid and self.setup.limit == "pot-limit":
            yield (
                Departure.SHORT_BLIND_IN_POT,
                {"raises": (state.min_completion_betting_or_raising_to_amount, sizes[1])},
            )
        if self.is_short_opening and self.bet == self.opening:
            yield Departure.SHORT_BIG_BLIND, {"call": min(self.bet, reach[player])}


def pokerkit_turn(state):
    raises = (state.min_completion_betting_or_raising_to_amount, state.max_completion_betting_or_raising_to_amount)
    return Turn(state.bets[state.actor_index] + state.checking_or_calling_amount, raises if raises[0] else None)


def play_round(setup, state, betting, random, mood, tally):
    facts = Round(setup, state, betting.street)
    while state.actor_index is not None:
        seat, theirs, player = state.actor_index, pokerkit_turn(state), betting.to_act()
        others_have_chips = (
            sum(bool(stack) for stack, live in zip(state.stacks, state.statuses, strict=True) if live) > 1
        )
        if not others_have_chips and not state.checking_or_calling_amount:
            tally[Departure.IDLE_CHECK] += 1
            state.check_or_call()
            continue
        assert player and player.seat == seat
        options = betting.options(player)
        ours = Turn(options.call, None if options.bar else (options.minimum, options.maximum))
        assert ours == facts.corrected(theirs, tally)
        tally["turns"] += 1

        raises = [*ours.raises, random.randint(*ours.raises)] if ours.raises else []
        weights = {to: mood.raising for to in raises if theirs.allows(to)}
        if theirs.allows(ours.call):
            weights[ours.call] = mood.calling
        if state.can_fold():
            weights[None] = mood.folding
        (to,) = random.choices(list(weights), list(weights.values()))
        if to is None:
            state.fold()
            betting.fold(player)
            continue
        state.check_or_call() if to == theirs.call else state.complete_bet_or_raise_to(to)
        betting.act(player, to, raises=to != ours.call)
        facts.note(seat, to)
    assert betting.to_act() is None


def final_stacks(setup, betting, departures=()):
    """By our engine, or by our engine made to depart from the rules in just these ways."""
    returned = uncalled(betting.players)
    pots = build_pots(betting.players, returned)
    stacks = Counter({player.name: player.stack for player in betting.players})
    stacks[returned[0]] += returned[1]
    showdown = Showdown(VARIANTS[setup.variant], [setup.board], 1, Departure.ODD_CHIPS not in departures)

    def award(amount, names):
        shares = showdown.award(0, amount, {name: setup.holes[int(name)] for name in names})
        if showdown.one_odd_chip_each:  # PokerKit cannot vouch for this
            for _, tied in groupby(shares, lambda share: share.half):
                cuts = [share.amount for share in tied]
                assert cuts == sorted(cuts, reverse=True) and cuts[0] - cuts[-1] <= 1
        return shares

    # PokerKit kills every hand that wins nothing before it cuts the pots.
    winners = {share.player for pot in pots for share in award(*pot)}
    pots = [Pot(amount, tuple(name for name in names if name in winners)) for amount, names in pots]
    if Departure.POTS_MERGED in departures:
        pots = [Pot(sum(pot.amount for pot in run), names) for names, run in groupby(pots, lambda pot: pot.eligible)]
    lows = {name for name in winners if low_hand(setup.holes[int(name)], setup.board)}
    for amount, names in pots:
        if Departure.STRAY_LOW in departures and showdown.variant.splits_low and lows and lows.isdisjoint(names):
            amount, stray = split(amount, 2, 1)
            stacks.update(dict(zip(names, split(stray, len(names), 1, one_each=False), strict=True)))
        for share in award(amount, names):
            stacks[share.player] += share.amount
    tied = max(Counter(share.half for share in award(*pots[0])).values()) > 1
    return [stacks[player.name] for player in betting.players], len(pots), tied


def compare_payouts(setup, state, betting, tally):
    ours, pots, tied = final_stacks(setup, betting)
    assert sum(ours) == sum(setup.stacks)
    tally.update({"showdowns": len(betting.live) > 1, "with side pots": pots > 1, "with a tie": tied})
    possible = (Departure.ODD_CHIPS, Departure.POTS_MERGED, Departure.STRAY_LOW)
    for departures in (chosen for count in range(4) for chosen in combinations(possible, count)):
        if final_stacks(setup, betting, departures)[0] == state.stacks:
            tally.update(departures)
            return
    assert ours == state.stacks


def compare_hand(setup, random, tally):
    state, betting = start_pokerkit(setup), start_ours(setup)
    if len(setup.stacks) == len(state.actor_indices) == 2 and setup.blinds[0] == setup.blinds[1]:
        tally[Departure.EQUAL_BLINDS] += 1
        state.actor_indices.reverse()
    mood = Mood(raising=random.choice((0.2, 1, 3)), folding=random.choice((1, 3, 12)))
    cards = iter(setup.board)
    play_round(setup, state, betting, random, mood, tally)
    while state.status:
        state.deal_board("".join(next(cards) for _ in range(state.board_dealing_count)))
        betting.next_round()
        play_round(setup, state, betting, random, mood, tally)
    assert len(betting.live) == 1 or betting.street == RIVER
    compare_payouts(setup, state, betting, tally)


@pytest.mark.parametrize("variant", HAND_TYPES)
@pytest.mark.parametrize("limit", LIMITS)
def test_engine_agrees_with_pokerkit(limit, variant):
    hands, tally = HANDS or QUICK_HANDS[variant], Counter()
    for number in range(hands):
        random = Random(f"{limit} {variant} {number}")
        setup = random_setup(random, limit, variant)
        try:
            compare_hand(setup, random, tally)
        except AssertionError as error:
            error.add_note(f"hand {number}: {setup}")
            raise
    counts = (f"{count:8} {getattr(what, 'name', what)}" for what, count in tally.most_common())
    print(f"\n{limit} {variant}, {hands} hands", *counts, sep="\n")
    assert tally["with side pots"] and tally["with a tie"]
