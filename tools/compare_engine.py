"""PokerKit and our engine play the same random hands, and must agree on every turn and on the payouts.

Where PokerKit departs from the rules, its answer is corrected under a name in `Departure`, and ours must equal the
corrected answer. Play goes on with a move that both accept. This prints how often each arose:

    python -m tools.compare_engine [GAME...] [--hands 10000] [--first 0]
"""

import argparse
import warnings
from collections import Counter
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from itertools import combinations, groupby
from random import Random
from traceback import format_exception
from typing import NamedTuple

import pokerkit
from pokerkit import Opening

from auditor.engine.betting import Betting, Player
from auditor.engine.pots import Pot, build_pots, split, uncalled
from auditor.engine.ranking import CARD_IDS, deuce_to_seven
from auditor.engine.seating import blinds_due
from auditor.engine.showdown import Showdown
from auditor.engine.variants import PREFLOP, VARIANTS
from auditor.rules.loading import load_rules

# Of two equal boards in stud, PokerKit has the first seat open, as PokerStars does.
RULES = load_rules("tda").model_copy(update={"equal_boards": "the first seat"})
LIMITS = {
    "no-limit": pokerkit.BettingStructure.NO_LIMIT,
    "pot-limit": pokerkit.BettingStructure.POT_LIMIT,
    "fixed-limit": pokerkit.BettingStructure.FIXED_LIMIT,
}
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


class Game(NamedTuple):
    """A game as PokerKit is told it. None of this comes from our own record of the game."""

    hand_types: tuple[type, ...]
    deals: tuple[str, ...]  # by street: d is a card face down, u one face up, b one for the board, and x a draw
    limits: tuple[str, ...] = tuple(LIMITS)
    seats: int = 10
    big_bets_from: int = 2
    openings: tuple[pokerkit.Opening, pokerkit.Opening] = (Opening.POSITION, Opening.POSITION)  # first, and later
    deck: pokerkit.Deck = pokerkit.Deck.STANDARD


HIGH, OMAHA_HIGH = remembering(pokerkit.StandardHighHand), remembering(pokerkit.OmahaHoldemHand)
FLOP_DEALS, FIXED = ("bbb", "b", "b"), ("fixed-limit",)
STUD = Game((HIGH,), ("ddu", "u", "u", "u", "d"), FIXED, 7, openings=(Opening.LOW_CARD, Opening.HIGH_HAND))
GAMES = {
    "holdem": Game((HIGH,), ("dd", *FLOP_DEALS)),
    "omaha": Game((OMAHA_HIGH,), ("dddd", *FLOP_DEALS)),
    "omaha-hilo": Game((OMAHA_HIGH, remembering(pokerkit.OmahaEightOrBetterLowHand)), ("dddd", *FLOP_DEALS)),
    "stud": STUD,
    "stud-hilo": STUD._replace(hand_types=(HIGH, remembering(pokerkit.EightOrBetterLowHand))),
    "razz": STUD._replace(
        hand_types=(remembering(pokerkit.RegularLowHand),), openings=(Opening.HIGH_CARD, Opening.LOW_HAND)
    ),
    "draw5": Game((HIGH,), ("ddddd", "x"), seats=6, big_bets_from=1),
    "27-single": Game((remembering(pokerkit.StandardLowHand),), ("ddddd", "x"), seats=6, big_bets_from=1),
    "27-triple": Game((remembering(pokerkit.StandardLowHand),), ("ddddd", "x", "x", "x"), seats=6),
    "badugi": Game((remembering(pokerkit.BadugiHand),), ("dddd", "x", "x", "x"), seats=6),
    "short-deck": Game(
        (remembering(pokerkit.ShortDeckHoldemHand),),
        ("dd", *FLOP_DEALS),
        ("no-limit",),
        seats=6,
        deck=pokerkit.Deck.SHORT_DECK_HOLDEM,
    ),
}


class Departure(Enum):
    """What PokerKit does and the rules do not."""

    SHORT_BIG_BLIND = "counts the call and the first raise from a short big blind, not the full one"
    SHORT_BRING_IN = "counts the call and the first raise from a short bring-in, not the full one"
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
    WHEEL = "counts A-5-4-3-2 as a straight in deuce-to-seven, where the ace is only high"


class Setup(NamedTuple):
    """Players are numbered from the button's left, as in PokerKit."""

    limit: str
    variant: str
    stacks: list[int]
    blinds: tuple[int, int]
    straddle: int
    ante: int
    big_blind_ante: int
    holes: list[tuple[str, ...]]  # a draw changes them
    board: tuple[str, ...]
    bring_in: int = 0

    @property
    def game(self):
        return GAMES[self.variant]

    @property
    def has_button_blind(self):
        return not self.blinds[0] and not self.bring_in

    def least_bet(self, street):
        return self.blinds[1] * (2 if self.limit == "fixed-limit" and street >= self.game.big_bets_from else 1)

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
    count = random.randint(2, GAMES[variant].seats)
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
    setup = Setup(
        limit, variant, stacks, (small, big), straddle, ante, big_blind_ante, *random_cards(random, count, variant)
    )
    if VARIANTS[variant].has_bring_in:
        return setup._replace(blinds=(0, big), big_blind_ante=0, bring_in=random.randint(1, big // 2))
    if VARIANTS[variant].has_button_blind and random.random() < 0.7:
        return setup._replace(blinds=(0, big), straddle=0, ante=random.choice((small, big)), big_blind_ante=0)
    return setup


def random_cards(random, count, variant):
    game = VARIANTS[variant]
    dealt, cards = game.dealt, [card for card in CARD_IDS if card[0] in game.deck]
    deck = random.sample(cards, len(cards))
    if random.random() < 0.3 and (count + 3) // 4 * dealt <= len(game.deck):
        # Force ties: up to four players hold the same ranks.
        ranks = random.sample(game.deck, len(game.deck))
        holes = [
            tuple(ranks[player // 4 * dealt + card] + "cdhs"[(player + card) % 4] for card in range(dealt))
            for player in random.sample(range(count), count)
        ]
    else:
        if game.hands_change and random.random() < 0.4:  # low cards first, for close lows, wheels and full houses
            deck.sort(key=lambda card: "A23456789TJQK".index(card[0]) + 4 * random.random())
            deck[: count * dealt] = random.sample(deck[: count * dealt], count * dealt)
        holes = [tuple(deck[player * dealt :][:dealt]) for player in range(count)]
    return holes, tuple(card for card in deck if not any(card in hole for hole in holes))[: game.full_board]


def start_pokerkit(setup):
    game, count = setup.game, len(setup.stacks)
    streets = tuple(
        pokerkit.Street(
            False,
            tuple(card == "u" for card in deal if card in "du"),
            deal.count("b"),
            deal == "x",
            game.openings[street > 0],
            setup.least_bet(street),
            setup.cap,
        )
        for street, deal in enumerate(game.deals)
    )
    blinds = 0 if setup.bring_in else (*setup.blinds, setup.straddle)[:count]
    if setup.has_button_blind:  # heads-up, PokerKit swaps the two seats' blinds
        blinds = {count - 1 if count > 2 else 0: setup.blinds[1]}
    return pokerkit.State(
        AUTOMATIONS,
        game.deck,
        game.hand_types,
        streets,
        LIMITS[setup.limit],
        not setup.big_blind_ante,
        setup.ante or {1: setup.big_blind_ante},
        blinds,
        setup.bring_in,
        setup.stacks,
        count,
    )


def start_ours(setup):
    players = [Player(str(seat), seat, stack) for seat, stack in enumerate(setup.stacks)]
    betting = Betting(players, setup.limit, setup.blinds, RULES, tournament=True, variant=VARIANTS[setup.variant])
    for player in players:
        betting.post_ante(player, min(setup.ante, player.stack))
    if setup.bring_in:
        return betting
    small, big = (players[seat] for seat in blinds_due(range(len(players)), button=len(players) - 1))
    if setup.has_button_blind:
        small, big = None, players[-1]
    betting.post_ante(big, setup.big_blind_ante, dead=True)
    straddlers = players[2:3] if setup.straddle else []
    for player, blind in zip([small, big, *straddlers], (*setup.blinds, setup.straddle), strict=False):
        if player:
            betting.put_in(player, min(blind, player.stack))
    betting.open(small, big, straddlers)
    return betting


def deal_street(setup, state, betting, street, random):
    """Deals the same cards to both engines, and starts our round."""
    deal, variant = setup.game.deals[street], betting.variant
    if deal == "x":
        draw(setup, state, betting, random)
    elif "b" in deal:
        state.deal_board("".join(setup.board[len(state.board_cards) :][: len(deal)]))
    else:
        for player in betting.live:
            hole, held = setup.holes[player.seat], len(state.hole_cards[player.seat])
            state.deal_hole("".join(hole[held:][: len(deal)]), player.seat)
            player.up = tuple(hole[index] for index in variant.face_up[: variant.up_by[street]])
    if street or setup.bring_in:
        betting.next_round(street)


def draw(setup, state, betting, random):
    kept = {}
    for player in betting.live:
        assert state.stand_patter_or_discarder_index == player.seat
        hole = setup.holes[player.seat]
        thrown = random.sample(hole, random.choice((0, 0, 0, 0, 1, 1, 2, len(hole))))
        state.stand_pat_or_discard("".join(thrown))
        if thrown:
            kept[player.seat] = tuple(card for card in hole if card not in thrown)
    for seat, cards in kept.items():
        count = len(setup.holes[seat]) - len(cards)
        new = random.sample(sorted(map(repr, state.get_dealable_cards(count))), count)
        state.deal_hole("".join(new), seat)
        setup.holes[seat] = (*cards, *new)


class Round:
    """What the corrections need to know about a round. It follows PokerKit, and never asks our engine."""

    def __init__(self, setup, state, street):
        self.setup, self.state = setup, state
        self.is_preflop = street == PREFLOP and not setup.bring_in
        self.is_fixed = setup.limit == "fixed-limit"
        self.opening = max(setup.blinds[1], setup.straddle) if self.is_preflop else 0
        self.least_bet = max(setup.least_bet(street), self.opening)
        self.is_short_opening = max(state.bets) < self.opening
        self.unpaid = sum(setup.blinds) - sum(state.bets[:2]) if self.is_preflop else 0
        self.bet = self.full_bet = self.opening
        self.size, self.bets = self.least_bet, int(self.is_preflop)
        self.short_all_ins = []  # what each added
        self.has_incomplete_bet = self.is_short_bring_in = False
        self.faced = {}

    def note(self, player, to):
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
        if self.is_short_bring_in and self.bet == self.setup.bring_in:
            yield Departure.SHORT_BRING_IN, {"call": min(self.bet, reach[player]), "raises": sizes}
        if self.is_short_opening and self.bet == self.opening:
            yield Departure.SHORT_BIG_BLIND, {"call": min(self.bet, reach[player])}


def pokerkit_raises(state):
    least = state.min_completion_betting_or_raising_to_amount
    return (least, state.max_completion_betting_or_raising_to_amount) if least else None


def pokerkit_turn(state):
    return Turn(state.bets[state.actor_index] + state.checking_or_calling_amount, pokerkit_raises(state))


def bring_in(setup, state, betting, facts, random):
    player = betting.to_act()
    assert player and player.seat == state.actor_index
    to = betting.options(player).minimum
    if to == setup.blinds[1] and state.can_complete_bet_or_raise_to() and random.random() < 0.15:
        assert pokerkit_raises(state) == (to, to)
        state.complete_bet_or_raise_to(to)
        facts.note(player.seat, to)
    else:
        to = state.post_bring_in().amount
        facts.bet, facts.is_short_bring_in = setup.bring_in, to < setup.bring_in
    betting.bring_in(player, to, setup.bring_in)


def play_round(setup, state, betting, random, mood, tally):
    facts = Round(setup, state, betting.street)
    if state.can_post_bring_in():
        bring_in(setup, state, betting, facts, random)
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
        assert ours == facts.corrected(theirs, tally), (ours, theirs, state.bets, state.stacks, seat)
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


def wheel_as_straight(hole, board, variant):
    """Deuce-to-seven with A-5-4-3-2 just better than 6-5-4-3-2."""
    is_wheel = {card[0] for card in hole} == set("A2345")
    cards = tuple(card.replace("A", "6") for card in hole) if is_wheel else hole
    return deuce_to_seven(cards, board, variant), not is_wheel


def final_stacks(setup, betting, departures=()):
    """By our engine, or by our engine made to depart from the rules in just these ways."""
    returned = uncalled(betting.players)
    pots = build_pots(betting.players, returned)
    stacks = Counter({player.name: player.stack for player in betting.players})
    stacks[returned[0]] += returned[1]
    variant = betting.variant
    if Departure.WHEEL in departures:
        variant = replace(variant, rankings={"": wheel_as_straight})
    showdown = Showdown(variant, [setup.board], 1, Departure.ODD_CHIPS not in departures)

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
    low = variant.rankings.get("low")
    lows = {name for name in winners if low and low(setup.holes[int(name)], setup.board, variant)}
    for amount, names in pots:
        if Departure.STRAY_LOW in departures and lows and lows.isdisjoint(names):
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
    if deuce_to_seven in betting.variant.rankings.values():
        possible += (Departure.WHEEL,)
    for departures in (chosen for count in range(4) for chosen in combinations(possible, count)):
        if final_stacks(setup, betting, departures)[0] == state.stacks:
            tally.update(departures)
            return
    assert ours == state.stacks, (ours, state.stacks)


def compare_hand(setup, random, tally):
    state, betting = start_pokerkit(setup), start_ours(setup)
    deal_street(setup, state, betting, 0, random)
    if len(setup.stacks) == len(state.actor_indices) == 2 and setup.blinds[0] == setup.blinds[1]:
        tally[Departure.EQUAL_BLINDS] += 1
        state.actor_indices.reverse()
    mood = Mood(raising=random.choice((0.2, 1, 3)), folding=random.choice((1, 3, 12)))
    play_round(setup, state, betting, random, mood, tally)
    while state.status:
        deal_street(setup, state, betting, betting.street + 1, random)
        play_round(setup, state, betting, random, mood, tally)
    assert len(betting.live) == 1 or betting.street == betting.variant.last_street
    tally["with an all-in"] += any(not player.stack for player in betting.players)
    compare_payouts(setup, state, betting, tally)


def compare(variant, numbers):
    """Plays the hands with these seeds, the game's limits in turn. Returns what arose, and each disagreement."""
    tally, disagreements, limits = Counter(), [], GAMES[variant].limits
    for number in numbers:
        random = Random(f"{variant} {number}")
        setup = random_setup(random, limits[number % len(limits)], variant)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Returning reserved")  # PokerKit's notice that the deck is low
                compare_hand(setup, random, tally)
        except (AssertionError, ValueError) as error:
            disagreements.append(f"hand {number}: {setup}\n{format_exception(error)[-2]}{error!r}")
    return tally, disagreements


def main():
    parser = argparse.ArgumentParser(description="Compares the engine with PokerKit on random hands.")
    parser.add_argument("games", nargs="*", default=list(GAMES), metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--hands", type=int, default=10_000, help="of each game")
    parser.add_argument("--first", type=int, default=0, help="the first hand's number, which is its seed")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    has_failed = False
    for variant in arguments.games:
        tally, disagreements = compare(variant, range(arguments.first, arguments.first + arguments.hands))
        counts = (f"{count:8} {getattr(what, 'name', what)}" for what, count in tally.most_common())
        heading = f"{variant}: {arguments.hands} hands, {len(disagreements)} disagree"
        print(heading, *counts, *disagreements, sep="\n", flush=True)
        has_failed |= bool(disagreements)
    return int(has_failed)


if __name__ == "__main__":
    raise SystemExit(main())
