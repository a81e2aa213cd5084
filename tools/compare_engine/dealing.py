"""Starts the same hand in both engines, and deals them the same cards."""

from random import Random

import pokerkit
from pokerkit import State

from auditor.engine.betting import Betting, Player
from auditor.engine.seating import blinds_due
from auditor.engine.variants import VARIANTS
from auditor.rules.loading import load_rules
from tools.compare_engine.games import LIMITS
from tools.compare_engine.setups import Setup

# Of two equal boards in stud, PokerKit has the first seat open, as PokerStars does.
RULES = load_rules("tda").model_copy(update={"equal_boards": "the first seat"})
AUTOMATIONS = tuple(set(pokerkit.Automation) - {pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.BOARD_DEALING})


def start_pokerkit(setup: Setup) -> State:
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
    blinds: pokerkit.ValuesLike = 0 if setup.bring_in else (*setup.blinds, setup.straddle)[:count]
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


def start_ours(setup: Setup) -> Betting:
    players = [Player(str(seat), seat, stack) for seat, stack in enumerate(setup.stacks)]
    betting = Betting(players, setup.limit, setup.blinds, RULES, tournament=True, variant=VARIANTS[setup.variant])
    for player in players:
        betting.post_ante(player, min(setup.ante, player.stack))
    if setup.bring_in:
        return betting
    due = blinds_due(range(len(players)), button=len(players) - 1)
    small, big = None if due.small is None else players[due.small], players[due.big]
    if setup.has_button_blind:
        small, big = None, players[-1]
    betting.post_ante(big, setup.big_blind_ante, dead=True)
    straddlers = players[2:3] if setup.straddle else []
    for poster, blind in zip([small, big, *straddlers], (*setup.blinds, setup.straddle), strict=False):
        if poster:
            betting.put_in(poster, min(blind, poster.stack))
    betting.open(small, big, straddlers)
    return betting


def deal_street(setup: Setup, state: State, betting: Betting, street: int, random: Random) -> None:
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


def draw(setup: Setup, state: State, betting: Betting, random: Random) -> None:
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
