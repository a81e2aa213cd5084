"""The end of a replay: whose chips make up each pot, who wins it, and why."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from auditor.checks.findings import Finding, listed
from auditor.checks.hand.winners import beaten, high_of, kickers, pot_name, who_wins, why_beaten, winners_by_prize
from auditor.engine.ranking import Cards, Low, best_five
from auditor.engine.showdown import Share, Showdown
from auditor.replay.settlement import Settlement, by_player


@dataclass
class RankedHand:
    name: str
    five: str  # the cards that count
    words: str
    own: list[int]  # which of the five are hole cards
    kicker: int | None  # which of them decides
    wins: str | None


@dataclass
class Prize:
    """A pot, or its part for one board or one half."""

    say: str
    hands: list[RankedHand]


@dataclass
class ExplainedPot:
    title: str
    amount: str
    sum: str
    prizes: list[Prize]


class Payout(NamedTuple):
    player: str
    paid: str  # by the log
    due: str  # by the rules


@dataclass
class HandResult:
    pots: list[ExplainedPot]
    paid: list[Payout]
    note: str


@cache
def pot_title(index: int, pots: int) -> str:
    return pot_name(index, pots).removeprefix("the ").capitalize()


def established_shares(settlement: Settlement, findings: Sequence[Finding]) -> list[Share] | None:
    """Who wins what, and with which hand; None where the audit could not establish that."""
    if any(finding.entry.cards_in_doubt or finding.code == "pot.cards-hidden" for finding in findings):
        return None
    shares = _shares(settlement)
    return shares and [each for share in shares for each in _with_hand(settlement, share)]


def _with_hand(settlement: Settlement, share: Share) -> list[Share]:
    """A pot that the others gave up by mucking needs no hand, but the winner's is named if it was shown."""
    if share.hand or share.player not in settlement.shown:
        return [share]
    replay, pot = settlement.replay, settlement.pots[share.pot]._replace(amount=share.amount)
    showdown = Showdown(replay.played_as, replay.boards, replay.rules.smallest_chip or replay.hand.chip)
    (parts,) = showdown.award_pots([pot], {share.player: settlement.shown[share.player]})
    return [part._replace(pot=share.pot) for part in parts] or [share]


def hand_result(settlement: Settlement | None, shares: list[Share] | None) -> HandResult:
    """Who wins what and why, given the `established_shares`."""
    if not settlement:
        return HandResult([], [], "The chips of this hand could not be added up.")
    money = settlement.replay.hand.money
    note = ""
    if shares is None:
        note = "The log does not establish who had the best hand."
    elif settlement.cashed_out:
        note = f"{listed(settlement.cashed_out)} cashed out, so what that hand wins stays with the site."
    prizes = defaultdict(list)
    for winners in winners_by_prize(shares or []):
        prizes[winners[0].pot].append(_prize(settlement, winners))
    pots = [
        ExplainedPot(pot_title(index, len(settlement.pots)), money(pot.amount), words, prizes[index])
        for index, (pot, words) in enumerate(zip(settlement.pots, _sums(settlement), strict=True))
    ]
    if not shares:
        return HandResult(pots, [], note)
    due, collected = due_to(settlement, shares), settlement.collected
    paid = [Payout(name, money(collected.get(name, 0)), money(due.get(name, 0))) for name in due | collected]
    return HandResult(pots, paid, note)


def due_to(settlement: Settlement, shares: list[Share]) -> dict[str, int]:
    """A player who cashed out is due nothing more."""
    return by_player((share.player, share.amount) for share in shares if share.player not in settlement.cashed_out)


def _shares(settlement: Settlement) -> list[Share] | None:
    """Early logs split pots by a larger chip, which the audit accepts."""
    early = settlement.is_early_log and settlement.shares(settlement.replay.rules.log.early_chip)
    return early if early and due_to(settlement, early) == settlement.collected else settlement.shares()


def _sums(settlement: Settlement) -> Iterator[str]:
    """For each pot, whose chips make it up."""
    money, players = settlement.replay.hand.money, settlement.replay.betting.players
    stakes = {player.name: player.wagered + player.ante for player in players}
    owner, excess = settlement.uncalled
    stakes[owner] -= excess
    extras = {"dead blinds and antes": sum(p.dead for p in players), "added by the site": settlement.replay.added}
    low, staked = 0, -sum(extras.values())
    for index, (pot, left) in enumerate(zip(settlement.pots, settlement.after_rake, strict=True)):
        staked += pot.amount
        high = _level(stakes, staked)
        givers = defaultdict(list)
        for name, stake in stakes.items():
            if stake > low and high > low:
                givers[min(stake, high) - low].append(name)
        terms = []
        for amount, names in sorted(givers.items(), reverse=True):
            times = f"{len(names)} × " if len(names) > 1 else ""
            terms.append(f"{times}{money(amount)} ({', '.join(names)})")
        if index == 0:
            terms += [f"{money(amount)} ({what})" for what, amount in extras.items() if amount]
        words = f"{' + '.join(terms) or money(0)} = {money(pot.amount)}"
        yield words if left == pot.amount else f"{words}, less {money(pot.amount - left)} of rake = {money(left)}"
        low = high


def _level(stakes: Mapping[str, int], amount: int) -> int:
    """The lowest stake up to which the players' chips make this amount."""
    if amount <= 0:
        return 0
    below = 0
    for count, level in enumerate(sorted(stakes.values())):
        if below + level * (len(stakes) - count) >= amount:
            break
        below += level
    return level


def _prize(settlement: Settlement, winners: list[Share]) -> Prize:
    first, replay = winners[0], settlement.replay
    sentences = [who_wins(settlement, winners)]
    if not (first.hand and replay.variant):
        return Prize(sentences[0], [])
    if len({share.amount for share in winners}) > 1:
        order = "as the rules for stud say" if replay.played_as.has_bring_in else "from the button's left"
        sentences.append(f"What cannot be split evenly is handed out {order}.")
    won = {share.player: replay.hand.money(share.amount) for share in winners}
    losers = beaten(settlement, winners)
    deciders: dict[str, str] = {}
    is_low = _is_for_low(settlement, first)
    if not is_low:
        highs = {name: high_of(settlement, name, first.run) for name in [*won, *losers]}
        losers.sort(key=highs.__getitem__)
        for loser in reversed(losers):  # the winner's mark is for the closest rival
            if ranks := kickers(highs[first.player], highs[loser]):
                deciders |= dict.fromkeys(won, ranks[0]) | {loser: ranks[1]}
        sentences += [why_beaten(settlement, first, name) for name in losers if name in deciders]
    if unshown := [name for name in settlement.pots[first.pot].eligible if name not in settlement.shown]:
        sentences.append(f"{listed(unshown)} did not show.")
    hands = []
    for name in [*won, *losers]:
        hole, five = settlement.shown[name], cards_that_play(settlement, name, first)
        if not is_low:
            words = str(high_of(settlement, name, first.run))
        elif low := _low_of(settlement, name, first):
            words = str(low) if low.category else f"{'-'.join(low.ranks)} low"
        else:
            words = "no low"
        hands.append(
            RankedHand(
                name=name,
                five=" ".join(five),
                words=words,
                own=[at for at, card in enumerate(five) if card in hole and replay.boards[0]],
                kicker=[card[0] for card in five].index(deciders[name]) if name in deciders else None,
                wins=won.get(name),
            )
        )
    return Prize(" ".join(sentences), hands)


def cards_that_play(settlement: Settlement, player: str, prize: Share) -> tuple[str, ...]:
    """The cards of a tabled hand and the board that count for the board and the half of this `prize`."""
    replay, hole = settlement.replay, settlement.shown[player]
    board = replay.boards[prize.run - 1]
    variant = replay.played_as
    if not _is_for_low(settlement, prize):
        return best_five(hole, board, variant)
    if not (low := _low_of(settlement, player, prize)):
        return ()
    if variant.uses_exactly_two:
        choices: list[tuple[Cards, Cards]] = [
            (two, three) for two in combinations(hole, 2) for three in combinations(board, 3)
        ]
    else:
        choices = [(cards, ()) for cards in combinations(hole + board, len(low.ranks))]
    ranking = variant.rankings[prize.half]
    cards = next(own + shared for own, shared in choices if ranking(own, shared, variant) == low)
    return tuple(sorted(cards, key=lambda card: low.ranks.index(card[0])))


def _is_for_low(settlement: Settlement, prize: Share) -> bool:
    return prize.half == "low" or "high" not in settlement.replay.played_as.rankings


def _low_of(settlement: Settlement, player: str, prize: Share) -> Low | None:
    replay, variant = settlement.replay, settlement.replay.played_as
    low = variant.rankings[prize.half](settlement.shown[player], replay.boards[prize.run - 1], variant)
    return low if isinstance(low, Low) else None
