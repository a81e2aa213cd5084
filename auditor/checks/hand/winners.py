"""Who wins each pot and why, in words. Findings and the replayer explain a showdown alike."""

from collections.abc import Sequence
from itertools import groupby

from auditor.checks.findings import listed
from auditor.engine.ranking import USUAL_ORDER, High, ace_to_five, badugi, deuce_to_seven, high_hand
from auditor.engine.showdown import Share
from auditor.engine.variants import Variant
from auditor.replay.settlement import Settlement
from parser.hand_names import RANK_WORDS

_LOWBALL = {
    deuce_to_seven: "the lowest hand wins: aces are high, and pairs, straights and flushes count against you",
    ace_to_five: "the lowest five cards win: aces are low, and pairs count against you, unlike straights and flushes",
    badugi: "only cards of different suits and ranks play: the most such cards win, then the lowest, with aces low",
}
_HIGH_LOW = (
    "the best high hand splits the pot with the best low, if there is one: "
    "five different ranks of eight or under, with aces low"
)


def pot_name(index: int, pots: int) -> str:
    if index == 0:
        return "the pot" if pots == 1 else "the main pot"
    return "the side pot" if pots == 2 else f"side pot {index}"


def winners_by_prize(shares: Sequence[Share]) -> list[list[Share]]:
    """The winners of each pot, or of each board and half of it."""
    return [list(winners) for _, winners in groupby(shares, lambda share: (share.pot, share.run, share.half))]


def beaten(settlement: Settlement, winners: list[Share]) -> list[str]:
    """Those who tabled a hand for this prize, and lost."""
    contenders = settlement.pots[winners[0].pot].eligible if winners[0].hand else ()
    return [name for name in contenders if name in settlement.shown and all(s.player != name for s in winners)]


def high_of(settlement: Settlement, player: str, run: int) -> High:
    return high_hand(settlement.shown[player], settlement.replay.boards[run - 1], settlement.replay.played_as)


def kickers(won: High, lost: High) -> tuple[str, str] | None:
    """The two ranks that decide between hands of one name."""
    if str(won) != str(lost):
        return None
    return next((pair for pair in zip(won.ranks, lost.ranks, strict=True) if pair[0] != pair[1]), None)


def why_beaten(settlement: Settlement, winner: Share, loser: str) -> str:
    variant = settlement.replay.played_as
    if winner.half == "low" or "high" not in variant.rankings:
        low = variant.rankings[winner.half](settlement.shown[loser], settlement.replay.boards[winner.run - 1], variant)
        if low and low.category not in ("", "high card"):
            return f"{loser} has a worse hand, {low}."
        return f"{loser} has a worse low, {'-'.join(low.ranks)}." if low else f"{loser} has no low."
    lost = high_of(settlement, loser, winner.run)
    if not (ranks := kickers(high_of(settlement, winner.player, winner.run), lost)):
        return f"{loser} has only {lost}."
    better, worse = (RANK_WORDS[rank] for rank in ranks)
    decider = "next card" if lost.category == "flush" else "kicker"
    return f"{loser} also has {lost}, but the {decider} decides: {winner.player}'s {better} beats {loser}'s {worse}."


def how_hands_rank(variant: Variant) -> str:
    """What differs from the usual best five cards. Empty if nothing does."""
    rules = [_LOWBALL[ranking] for ranking in variant.rankings.values() if ranking in _LOWBALL]
    if variant.uses_exactly_two:
        rules.append("a hand is exactly two hole cards and three of the board")
    if variant.splits_low:
        rules.append(_HIGH_LOW)
    if order := variant.order_of_hands:
        moved = [name for name, usual in zip(order, USUAL_ORDER, strict=True) if name != usual]
        names = [name if name == "three of a kind" else f"a {name}" for name in moved]
        rules += [f"{better} beats {worse}" for better, worse in zip(names[::2], names[1::2], strict=True)]
        rules.append(f"A-{'-'.join(variant.deck[:4])} is a straight")
    return f"In {variant.title}, {', and '.join(rules)}." if rules else ""


def who_wins(settlement: Settlement, winners: list[Share]) -> str:
    money, first = settlement.replay.hand.money, winners[0]
    name = pot_name(first.pot, len(settlement.pots))
    total = money(sum(share.amount for share in winners))
    board = f" on board {first.run}" if len(settlement.replay.boards) > 1 and first.hand else ""
    if first.half or board:
        part = f"{first.half} half" if first.half else "part"
        prize = f"{total}, the {part} of {name}{board},"
    else:
        prize = f"{name} of {total}"
    how = f"with {first.hand}" if first.hand else "as the only player left in it"
    if len(winners) == 1:
        return f"{first.player} wins {prize} {how}."
    each = listed(f"{money(share.amount)} to {share.player}" for share in winners)
    return f"{listed(share.player for share in winners)} share {prize} {how}: {each}."
