"""The scenes that lie in how a showdown is paid."""

from auditor.engine.showdown import Share
from tools.simulation.plans import Scene
from tools.simulation.records import SimulatedHand

_RANKS_BEFORE_KICKERS = {"pair": 1, "two pair": 2, "three of a kind": 1}
_WORTH_A_DISPUTE_IN_BLINDS = 10


def paid_as(scene: Scene, hand: SimulatedHand) -> list[Share] | None:
    """The shares that the scene calls for, or None if this hand gives no occasion for it."""
    shares, pots = hand.shares, hand.pots
    if not hand.showdown or sum(pot.amount for pot in pots) < _WORTH_A_DISPUTE_IN_BLINDS * hand.level.big_blind:
        return None
    has_side_pot = len(pots) == len(shares) == 2 and len(pots[1].eligible) > 1
    is_split = len(pots) == 1 and len(shares) == 2
    first, last = shares[0], shares[-1]
    if (scene is Scene.SIDE_POT and has_side_pot) or (scene is Scene.SPLIT_POT and is_split):
        return shares
    if scene is Scene.SIDE_POT_TO_SHORT_STACK and has_side_pot and first.player not in pots[1].eligible:
        return [first, last._replace(player=first.player)]
    if scene is Scene.UNEQUAL_SPLIT and is_split:
        slip = 2 * hand.level.big_blind
        return [first._replace(amount=first.amount + slip), last._replace(amount=last.amount - slip)]
    if scene is Scene.KICKER_OVERLOOKED and len(shares) == 1 and len(hand.showdown) == 2 and not hand.mucked:
        loser = next(player for player in hand.showdown if player != first.player)
        best, second = hand.value(first.player), hand.value(loser)
        made = _RANKS_BEFORE_KICKERS.get(best.category)
        if made and (best.category, best.ranks[:made]) == (second.category, second.ranks[:made]):
            return [first._replace(player=loser)]
    return None
