"""Which games a table deals: those that the house allows, in their order, and each for as long as it must."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby, pairwise

from auditor.checks.findings import Finding, listed
from auditor.checks.game.levels import level_number
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Rules
from parser.games import games_of_mix
from parser.hands import TOURNAMENT_CHIPS

_PAUSE = timedelta(minutes=5)  # a table that has waited this long between two deals may have started afresh


def check(hands: Sequence[PlayedHand], rules: Rules) -> Iterator[Finding]:
    known = [hand for hand in hands if hand.game]
    yield from _allowed(known, hands[0].unit, rules)
    if hands[0].fast_fold:
        return
    for stretch in _unbroken(hands):
        rounds = [list(same) for _, same in groupby(stretch, key=lambda hand: hand.game)]
        yield from _order(rounds, rules)
        yield from _full_rounds(rounds, rules)


def _allowed(hands: Sequence[PlayedHand], unit: str, rules: Rules) -> Iterator[Finding]:
    allowed = rules.tournament_games if unit == TOURNAMENT_CHIPS else rules.cash_games
    if allowed and unit == "chips":  # the log does not say which kind of game it is
        allowed = tuple(dict.fromkeys(rules.tournament_games + rules.cash_games))
    for hand in hands if allowed else ():
        if hand.game not in allowed:
            message = f"This hand is {hand.game}. The house plays {listed(allowed)}."
            yield hand.finding("betting.game-not-allowed", hand.raw.line, message)


def _unbroken(hands: Sequence[PlayedHand]) -> list[list[PlayedHand]]:
    """The stretches in which every hand is known to follow the one before."""
    stretches = [[hands[0]]]
    for last, hand in pairwise(hands):
        may_hide_hands = last.ends is None or hand.after_gap or hand.time - last.time >= _PAUSE
        if may_hide_hands or not (last.game and hand.game) or len(last.dealt.keys() & hand.dealt.keys()) < 2:
            stretches.append([])
        stretches[-1].append(hand)
    return stretches


def _order(rounds: list[list[PlayedHand]], rules: Rules) -> Iterator[Finding]:
    """After one wrong change the next is not judged: it may be the table going back to where it should have been."""
    settled = True
    for earlier, later in pairwise(rounds):
        last, hand = earlier[-1], later[0]
        order = rules.order_of_games or games_of_mix(hand.mix)
        # Where the game changes with the level, a level in which no hand was dealt takes its game with it.
        steps = range(1, max(level_number(hand.level) - level_number(last.level), 1) + 1)[: len(order)]
        due = [order[(index + step) % len(order)] for step in steps for index in _places(last.game, order)]
        is_wrong = bool(due) and hand.game not in due
        if is_wrong and settled:
            whose = "the house's order" if rules.order_of_games else hand.mix
            message = f"The game goes from {last.game} to {hand.game}. In {whose}, {due[0]} comes next."
            yield hand.finding("betting.game-out-of-order", hand.raw.line, message)
        settled = not is_wrong


def _places(game: str, order: Sequence[str]) -> list[int]:
    return [index for index, each in enumerate(order) if each == game]


def _full_rounds(rounds: list[list[PlayedHand]], rules: Rules) -> Iterator[Finding]:
    """The log may show only a part of the first round and of the last."""
    for played, following in pairwise(rounds[1:]):
        game, hand = played[0].game, following[0]
        throughout = set(hand.dealt).intersection(*(each.dealt for each in played))
        if game in rules.games_for_a_full_round and len(played) < len(throughout):
            message = (
                f"The game changes after {len(played)} of the {len(throughout)} hands that make a round. "
                f"The house plays {game} for a full round."
            )
            yield hand.finding("betting.round-of-game-cut-short", hand.raw.line, message)
