"""Which of a hand's payments a finding quotes."""

from collections.abc import Collection, Sequence

from auditor.engine.showdown import Share
from auditor.replay.settlement import Settlement
from parser.events import Payment


def pot_named(award: Payment) -> int | None:
    """The index of the pot that an award says it is from."""
    if award.pot in ("", "pot"):
        return None
    return 0 if award.pot == "main pot" else int(award.pot.partition("-")[2][:6] or 1)


def award_line(settlement: Settlement, players: Collection[str], shares: Sequence[Share] = ()) -> int:
    """The first award to these players that is none of the `shares`. If one is only missing, the nearest line to it."""
    replay = settlement.replay
    awards = [payment for payment in replay.payments if payment.kind == "collect"]
    if not awards:
        return (replay.total or replay.hand.events[(replay.hand.end or 0) - 1]).line
    undue = _undue(awards, shares)
    theirs = [award for award in undue if award.player in players]
    return (theirs or undue or awards[-1:])[0].line


def _undue(awards: list[Payment], shares: Sequence[Share]) -> list[Payment]:
    names_runs = any(award.run > 1 for award in awards)
    unpaid = list(shares)
    undue = []
    for award in awards:
        for share in unpaid:
            is_same_prize = pot_named(award) in (None, share.pot) and (award.run == share.run or not names_runs)
            if is_same_prize and (share.player, share.amount) == (award.player, award.amount):
                unpaid.remove(share)
                break
        else:
            undue.append(award)
    return undue
