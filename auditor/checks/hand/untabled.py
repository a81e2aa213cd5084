"""Live hands that were never tabled, but whose cards the log gives all the same."""

from collections.abc import Mapping

from auditor.checks.findings import Finding
from auditor.checks.hand.payments import award_line
from auditor.engine.pots import debts
from auditor.replay.settlement import Settlement, by_player
from parser.events import Holding, Outcome


def best_hand_unpaid(settlement: Settlement, untabled: Mapping[str, Holding | Outcome]) -> Finding | None:
    """Whether one of these hands would have won, and was paid nothing."""
    paid = settlement.collected.keys() | settlement.cashed_out.keys()
    if untabled.keys() <= paid:
        return None
    hands = settlement.shown | {player: claim.cards for player, claim in untabled.items()}
    cards = [card for hole in hands.values() for card in hole]
    if len(set(cards)) < len(cards) or not paid <= hands.keys():
        return None
    shares = settlement.shares(shown=hands) or []
    best = next((share for share in shares if share.player in untabled and share.player not in paid), None)
    if best is None:
        return None

    replay, money = settlement.replay, settlement.replay.hand.money
    player, claim = best.player, untabled[best.player]
    due = by_player((share.player, share.amount) for share in shares if share.player not in settlement.cashed_out)
    hole = " ".join(claim.cards)
    prize = f"{money(due[player])} with {best.hand or 'no rival'}"
    if not replay.rules.log.reads_every_hand:
        message = (
            f"{player} did not table {hole}, which would have won {prize}. "
            "A hand given up to a dealer is dead, but a site would have paid it."
        )
        return Finding.of("pot.mucked-winner", claim.line, message, player, cards=claim.cards)

    short = {name: due.get(name, 0) - settlement.collected.get(name, 0) for name in {**settlement.collected, **due}}
    owed = debts(short)
    sentences = [
        f"{player} never folded, and held {hole} (line {claim.line}), which wins {prize}.",
        f"The site reads every live hand, shown or not, yet {player} was paid nothing.",
        *(f"{payer} owes {payee} {money(amount)}." for payer, payee, amount in owed),
    ]
    line = award_line(settlement, [name for name, amount in short.items() if amount < 0], shares)
    message = " ".join(sentences)
    return Finding.of("pot.best-hand-unpaid", line, message, player, due[player], 0, debts=owed, cards=cards)
