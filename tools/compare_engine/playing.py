"""Plays random moves in both engines, and compares each turn."""

import warnings
from collections import Counter
from collections.abc import Iterable
from random import Random
from traceback import format_exception
from typing import NamedTuple

from pokerkit import State

from auditor.engine.betting import Betting
from tools.compare_engine.dealing import deal_street, start_ours, start_pokerkit
from tools.compare_engine.departures import Departure, Tally
from tools.compare_engine.games import GAMES
from tools.compare_engine.payouts import compare_payouts
from tools.compare_engine.setups import Setup, random_setup
from tools.compare_engine.turns import Round, Turn, pokerkit_raises, pokerkit_turn


class Mood(NamedTuple):
    """The weight of each choice throughout one hand."""

    raising: float
    folding: float
    calling: float = 6


def bring_in(setup: Setup, state: State, betting: Betting, facts: Round, random: Random) -> None:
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


def play_round(setup: Setup, state: State, betting: Betting, random: Random, mood: Mood, tally: Tally) -> None:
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
        weights: dict[int | None, float] = {to: mood.raising for to in raises if theirs.allows(to)}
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


def compare_hand(setup: Setup, random: Random, tally: Tally) -> None:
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


def compare(variant: str, numbers: Iterable[int]) -> tuple[Tally, list[str]]:
    """Plays the hands with these seeds, the game's limits in turn. Returns what arose, and each disagreement."""
    tally: Tally = Counter()
    disagreements, limits = [], GAMES[variant].limits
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
