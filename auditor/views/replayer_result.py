"""The end of a replay: whose chips make up each pot, who wins it, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from auditor.checks.findings import listed
from auditor.checks.hand import awards
from auditor.engine.pots import Pot
from auditor.engine.ranking import best_five, low_hand
from auditor.engine.showdown import Share
from auditor.replay.settlement import Settlement, by_player
from auditor.store.database import Row

Data = dict[str, Any]


def pot_title(index: int, pots: Sequence[Pot]) -> str:
    return awards.pot_name(index, len(pots)).removeprefix("the ").capitalize()


def hand_result(row: Row, settlement: Settlement | None, codes: set[str]) -> Data:
    """Who wins what and why. It says no more than the audit could establish."""
    if not settlement:
        return {"pots": [], "paid": [], "note": "The chips of this hand could not be added up."}
    money, shares, note = settlement.replay.hand.money, None, ""
    if row["replayed"] and not codes & {"pot.cards-hidden", *awards.CARDS_IN_DOUBT}:
        shares = _shares(settlement)
    if shares is None:
        note = "The log does not establish who had the best hand."
    elif settlement.cashed_out:
        note = f"{listed(settlement.cashed_out)} cashed out, so what that hand wins stays with the site."
    due = due_to(settlement, shares or [])
    return {
        "pots": [
            {
                "title": pot_title(index, settlement.pots), "amount": money(pot.amount), "sum": words,
                "prizes": [_prize(settlement, each) for each in awards.prizes(shares or []) if each[0].pot == index],
            }
            for index, (pot, words) in enumerate(zip(settlement.pots, _sums(settlement), strict=True))
        ],
        "paid": [
            [name, money(settlement.collected.get(name, 0)), money(due.get(name, 0))]
            for name in (due | settlement.collected if shares else ())
        ],
        "note": note,
    }  # fmt: skip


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
    owner, excess = settlement.uncalled
    stakes = {p.name: p.wagered + p.ante - (excess if p.name == owner else 0) for p in players}
    extras = {"dead blinds and antes": sum(p.dead for p in players), "added by the site": settlement.replay.added}
    dead, low, so_far = sum(extras.values()), 0, 0
    for index, (pot, left) in enumerate(zip(settlement.pots, settlement.after_rake, strict=True)):
        so_far += pot.amount
        fitting = (n for n in sorted({0, *stakes.values()}) if dead + sum(min(s, n) for s in stakes.values()) >= so_far)
        high = next(fitting, max(stakes.values()))
        givers = defaultdict(list)
        for name, stake in stakes.items():
            if min(stake, high) > low:
                givers[min(stake, high) - low].append(name)
        terms = [
            f"{f'{len(names)} × ' * (len(names) > 1)}{money(amount)} ({', '.join(names)})"
            for amount, names in sorted(givers.items(), reverse=True)
        ]
        terms += [f"{money(amount)} ({what})" for what, amount in extras.items() if amount and not index]
        raked = f", less {money(pot.amount - left)} of rake = {money(left)}" * (left != pot.amount)
        yield f"{' + '.join(terms) or money(0)} = {money(pot.amount)}{raked}"
        low = high


def _prize(settlement: Settlement, winners: list[Share]) -> Data:
    first, replay = winners[0], settlement.replay
    prize: Data = {"say": awards.who_wins(settlement, winners), "hands": []}
    if not (first.hand and replay.variant):
        return prize
    if len({share.amount for share in winners}) > 1:
        prize["say"] += " What cannot be split evenly is handed out from the button's left."
    board, losers = replay.boards[first.run - 1], awards.beaten(settlement, winners)
    won = {share.player: share.amount for share in winners}
    highs = {name: awards.high_of(settlement, name, first.run) for name in [*won, *losers]}
    deciders: dict[str, str] = {}
    if losers and first.half != "low":
        losers.sort(key=highs.__getitem__)
        for loser in reversed(losers):  # the winner's mark is for the closest rival
            if ranks := awards.kickers(highs[first.player], highs[loser]):
                deciders |= dict.fromkeys(won, ranks[0]) | {loser: ranks[1]}
        prize["say"] += "".join(f" {awards.why_beaten(settlement, first, name)}" for name in losers if name in deciders)
    for name in [*won, *losers]:
        hole = settlement.shown[name]
        if first.half == "low":
            five = _low_five(hole, board)
            words = f"{'-'.join(card[0] for card in five)} low" if five else "no low"
        else:
            five, words = best_five(hole, board, replay.variant), str(highs[name])
        shown: Data = {"name": name, "five": " ".join(five), "words": words}
        shown["own"] = [at for at, card in enumerate(five) if card in hole]
        if name in deciders:
            shown["kicker"] = [card[0] for card in five].index(deciders[name])
        prize["hands"].append(shown | ({"wins": replay.hand.money(won[name])} if name in won else {}))
    return prize


def _low_five(hole: Sequence[str], board: Sequence[str]) -> tuple[str, ...]:
    if not (low := low_hand(hole, board)):
        return ()
    fives = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    five = next(five for five in fives if {card[0] for card in five} == set(low))
    return tuple(sorted(five, key=lambda card: low.index(card[0])))
