"""Simulated cash games, fair or with a cheat planted in them."""

from contextlib import nullcontext
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

from auditor import audit
from tools.simulation import REGULARS, CashGame, Level, dealing, log_text, play
from tools.simulation.players import decide

GIVER, TAKER = "Priya", "Marta"


def store_game(folder, seed, hands, cheat=None, players=REGULARS[:6]):
    """Returns the database."""
    start = datetime(2025, 3, 6, 19, tzinfo=UTC)
    plan = CashGame(
        site="pokerstars",
        seed=seed,
        players=players,
        start=start,
        stack=1000_00,
        level=Level(10_00, 20_00),
        hands=hands,
    )
    with cheat or nullcontext():
        (log := folder / f"{seed}.txt").write_text(log_text(play(plan)), "utf-8")
    audit(log, db=folder / f"{seed}.duckdb")
    return folder / f"{seed}.duckdb"


def dumping(share):
    """In this share of hands the giver puts in most of a stack, and folds to the taker's all-in."""
    random, planned = Random(0), {}

    def cheat(style, player, hole, board, betting, chance):
        live = {each.name: each for each in betting.live}
        if planned.setdefault(betting, random.random() < share) and not board and {GIVER, TAKER} <= live.keys():
            options = betting.options(player)
            committed = live[GIVER].bet > live[GIVER].stack
            if player.name == GIVER and committed:
                return None
            if player.name == GIVER and not options.bar:
                return max(options.maximum * 3 // 4 // 1000 * 1000, options.minimum)
            if player.name == TAKER:
                return options.maximum if committed and not options.bar else options.call
        return decide(style, player, hole, board, betting, chance)

    return patch.object(dealing, "decide", cheat)


def soft_play():
    """The two never bet when they are alone after the flop."""

    def cheat(style, player, hole, board, betting, chance):
        if board and {each.name for each in betting.live} == {GIVER, TAKER}:
            return betting.options(player).call
        return decide(style, player, hole, board, betting, chance)

    return patch.object(dealing, "decide", cheat)


def stacked_holes(share):
    """In this share of hands the taker, who keeps the log, is dealt a pocket pair."""
    random, shuffle = Random(0), dealing.Deal.__init__

    def cheat(deal, *arguments):
        shuffle(deal, *arguments)
        stacking = random.random() < share
        while stacking and len({card[0] for card in deal.hand.holes[TAKER]}) > 1:
            shuffle(deal, *arguments)

    return patch.object(dealing.Deal, "__init__", cheat)


def stacked_boards(fits):
    """The cards for the board are drawn again, up to twenty times, until `fits(board, holes)`."""
    random, shuffle = Random(0), dealing.Deal.__init__

    def cheat(deal, *arguments):
        shuffle(deal, *arguments)
        holes = deal.hand.holes
        rest = [card for card in dealing.CARD_IDS if not any(card in hole for hole in holes.values())]
        for _ in range(20):
            if not fits(tuple(deal._deck), holes):
                deal._deck = random.sample(rest, 5)

    return patch.object(dealing.Deal, "__init__", cheat)
