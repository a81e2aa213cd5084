"""The uncalled bet, and who was paid what from the pots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.checks.findings import Finding, listed
from auditor.checks.hand.habits import odd_chip_habit
from auditor.checks.hand.payments import award_line, pot_named
from auditor.checks.hand.untabled import best_hand_unpaid
from auditor.checks.hand.winners import beaten, how_hands_rank, who_wins, why_beaten, winners_by_prize
from auditor.engine.pots import debts
from auditor.engine.showdown import Share
from auditor.replay.settlement import Settlement, by_player
from parser.money import hundredths


def check(settlement: Settlement, earlier: Sequence[Finding]) -> Iterator[Finding]:
    """Compares what was paid with what was due. Chips that an `earlier` finding accounts for are not reported again."""
    faults = [finding for finding in earlier if finding.severity == "violation"] if earlier else []
    shares = None
    if hidden := settlement.hidden_winners():
        yield _cards_hidden(settlement, hidden)
    elif not (faults and any(fault.entry.cards_in_doubt for fault in faults)):
        shares = settlement.shares()
        is_hand_hidden = len(settlement.shown) < len(settlement.replay.betting.live) > 1
        if is_hand_hidden and (unpaid := best_hand_unpaid(settlement, settlement.untabled())):
            yield unpaid
            shares = None if unpaid.severity == "violation" else shares
    over = {} if shares is None else _overpaid(settlement, shares)
    if faults and (_chips_strayed(settlement) or any(fault.entry.uneven_stakes for fault in faults)):
        yield from _after_uneven_stakes(settlement, shares or [], over, faults)
        return

    owner, excess = settlement.uncalled
    wrongly_returned = sum(map(abs, _differences(settlement.returned, {owner: excess} if excess else {}).values()))
    if wrongly_returned:
        yield _wrong_return(settlement)
    if shares is None:
        if settlement.missing and not wrongly_returned and not _rake_explains(settlement, faults):
            yield _wrong_total(settlement, [], {})
    elif not over:
        yield from _pot_labels(settlement, shares)
    elif _has_other_winners(settlement, shares, over):
        yield _wrong_award("pot.wrong-winner", settlement, shares, over)
    elif sum(map(abs, over.values())) <= 2 * wrongly_returned or _rake_explains(settlement, faults):
        return
    elif sum(over.values()):
        yield _wrong_total(settlement, shares, over)
    else:
        off = max(map(abs, over.values()))
        odd_chips = _odd_chips(settlement, shares)
        code = "pot.odd-chip" if off <= odd_chips else "pot.wrong-split"
        if (slack := _slack(settlement)) and off <= max(slack, odd_chips):
            code = "pot.loose-split"
        habit = odd_chip_habit(settlement.replay, shares) if code == "pot.odd-chip" else ""
        yield replace(_wrong_award(code, settlement, shares, over), habit=habit)


def _chips_strayed(settlement: Settlement) -> bool:
    """Whether a turn that was missed, or taken without right, may have changed what somebody put in."""
    return bool(settlement.replay.passed_over or settlement.replay.has_stray_chips)


def _after_uneven_stakes(
    settlement: Settlement, shares: list[Share], over: dict[str, int], faults: Sequence[Finding]
) -> Iterator[Finding]:
    """Checks the awards of a hand that already has a fault in its stakes.

    It reports only what that fault cannot account for: the best hand going unpaid, or more chips than it moved.
    """
    replay = settlement.replay
    paid = settlement.collected.keys() | settlement.cashed_out.keys()
    unpaid = {share.player for share in shares if share.pot == 0} - paid
    one_pot = not any(step.event.all_in or step.stack <= 0 for step in replay.wagers)
    undeserving = paid - {share.player for share in shares} if shares and one_pot else set()
    sizes = [
        None if fault.expected is None or fault.actual is None else hundredths(abs(fault.expected - fault.actual))
        for fault in faults
        if fault.entry.uneven_stakes or fault.entry.concerns == "rake"
    ]
    if over and paid and (unpaid or undeserving):
        yield _wrong_award("pot.wrong-winner", settlement, shares, over)
    elif None in sizes or _chips_strayed(settlement):
        return
    elif abs(settlement.missing) > (moved := sum(filter(None, sizes))):
        yield _wrong_total(settlement, shares, {})
    elif one_pot and not settlement.missing and len(over) > 1 and max(over.values()) > 2 * moved:
        yield _wrong_award("pot.wrong-split", settlement, shares, over)


def _rake_explains(settlement: Settlement, faults: Sequence[Finding]) -> bool:
    """Whether the awards would add up but for a rake that has been reported already."""
    return bool(settlement.missing) and any(
        abs(settlement.missing + settlement.rake - hundredths(fault.expected or 0)) <= settlement.replay.hand.chip
        for fault in faults
        if fault.entry.concerns == "rake"
    )


def _differences(paid: dict[str, int], due: dict[str, int]) -> dict[str, int]:
    if paid == due:
        return {}
    return {player: over for player in {**paid, **due} if (over := paid.get(player, 0) - due.get(player, 0))}


def _overpaid(settlement: Settlement, shares: list[Share]) -> dict[str, int]:
    """By how much each player's award is above their due; empty if all are right."""

    def against(shares: list[Share]) -> dict[str, int]:
        due = by_player([(share.player, share.amount) for share in shares if share.player not in settlement.cashed_out])
        return _differences(settlement.collected, due)

    replay = settlement.replay
    over = against(shares)
    if over and settlement.is_early_log and replay.hand.chip == 1:
        return over if against(settlement.shares(replay.rules.log.early_chip) or shares) else {}
    return over


def _has_other_winners(settlement: Settlement, shares: list[Share], over: dict[str, int]) -> bool:
    owed = {share.player for share in shares if share.amount} - settlement.cashed_out.keys()
    paid = {player for player, amount in settlement.collected.items() if amount}
    if not paid or paid == owed or (paid < owed and max(over.values()) <= 0):  # an award is only missing
        return False
    if paid - {share.player for share in shares}:
        return True
    return max(map(abs, over.values())) > _odd_chips(settlement, shares)


def _odd_chips(settlement: Settlement, shares: list[Share]) -> int:
    """The most that a player's award can change by handing out odd chips differently."""
    chip = settlement.replay.rules.smallest_chip or settlement.replay.hand.chip
    return chip * (len(shares) - len({share.pot for share in shares}))


def _slack(settlement: Settlement) -> int:
    """How far a site's own rounding may move an award. Fees are spread over the pots by no known rule, and
    so is rake in a format that cannot give it pot by pot."""
    pots = [pot.amount for pot in settlement.pots]
    unknown = settlement.fees or settlement.replay.rules.log.omits_rake_by_pot
    side_rake = settlement.rake * sum(pots[1:]) // (sum(pots) or 1) if unknown else 0
    return settlement.replay.rules.log.split_slack + side_rake


def _cards_hidden(settlement: Settlement, hidden: list[str]) -> Finding:
    message = (
        f"{listed(hidden)} won a contested pot, or may have, but the log does not show the cards. "
        "The winner could not be checked."
    )
    return Finding.of("pot.cards-hidden", award_line(settlement, hidden), message, hidden[0])


def _wrong_return(settlement: Settlement) -> Finding:
    money = settlement.replay.hand.money
    owner, excess = settlement.uncalled
    due = "Every bet had been called, so nothing was to go back."
    if excess:
        due = f"Nobody matched {money(excess)} of {owner}'s bet, so that much had to go back to {owner}."
    returns = [payment for payment in settlement.replay.payments if payment.kind == "returned"]
    if not returns:
        line = award_line(settlement, [owner])
        return Finding.of("pot.wrong-return", line, f"No bet was returned. {due}", owner, excess, 0)
    wrong = next((each for each in returns if (each.player, each.amount) != (owner, excess)), returns[-1])
    expected = excess if wrong.player == owner else 0
    amount = settlement.returned[wrong.player]
    message = f"{money(amount)} was returned to {wrong.player}. {due}"
    return Finding.of("pot.wrong-return", wrong.line, message, wrong.player, expected, amount)


def _wrong_total(settlement: Settlement, shares: list[Share], over: dict[str, int]) -> Finding:
    money = settlement.replay.hand.money
    paid = sum(settlement.collected.values())
    due = paid - sum(over.values()) if over else paid + settlement.missing
    taken = [f"{money(settlement.rake)} of rake"] if settlement.rake else []
    # The shares are of the pots as they should be, whatever bet was really returned.
    put_in = sum(pot.amount for pot in settlement.pots) if over else settlement.paid_in
    matched = " that was called" if put_in != settlement.paid_in else ""
    sold = put_in - settlement.rake - due
    if sold and settlement.cashed_out:
        taken.append(f"{money(sold)} won by a hand that was cashed out")
    leaves = f", which leaves {money(due)} after {listed(taken)}" if taken else ""
    sentences = [f"{money(paid)} was paid out, but the players put in {money(put_in)}{matched}{leaves}."]
    sentences += [
        f"{player} is owed {money(-amount)} more." if amount < 0 else f"{player} was paid {money(amount)} too much."
        for player, amount in over.items()
    ]
    line = award_line(settlement, over, shares)
    return Finding.of("pot.wrong-total", line, " ".join(sentences), next(iter(over), None), due, paid)


def _wrong_award(code: str, settlement: Settlement, shares: list[Share], over: dict[str, int]) -> Finding:
    replay, money = settlement.replay, settlement.replay.hand.money
    player = max(over, key=over.__getitem__)
    got = settlement.collected.get(player, 0)
    due = got - over[player]
    state = ""
    if player in replay.players and replay.players[player].folded:
        state = " after folding"
    elif player in settlement.mucked:
        state = " after mucking"
    sentences = [f"{player} was paid {money(got)}{state}, but was due {money(due) if due else 'nothing'}."]
    if player in settlement.cashed_out:
        sentences = [
            f"{player} was paid {money(got)} from the pot, and also cashed out for "
            f"{money(settlement.cashed_out[player])}. What a hand wins after it is cashed out stays with the site."
        ]
    for winners in winners_by_prize(shares):
        if all(share.player in settlement.cashed_out for share in winners):
            continue
        sentences.append(who_wins(settlement, winners))
        if player in beaten(settlement, winners):
            sentences.append(why_beaten(settlement, winners[0], player))
    if any(share.hand for share in shares) and (ranking := how_hands_rank(replay.played_as)):
        sentences.append(ranking)
    owed = debts({name: -amount for name, amount in over.items()})
    sentences += [f"{payer} owes {payee} {money(amount)}." for payer, payee, amount in owed]
    line = award_line(settlement, [player], shares)
    tabled = [card for hole in settlement.shown.values() for card in hole]
    return Finding.of(code, line, " ".join(sentences), player, due, got, debts=owed, cards=tabled)


def _pot_labels(settlement: Settlement, shares: list[Share]) -> Iterator[Finding]:
    """Where awards name their pots, each pot must come out right too, not only each player's sum."""
    if len(settlement.pots) < 2:
        return
    for award in settlement.replay.payments:
        if award.kind == "collect" and (index := pot_named(award)) is not None:
            due = sum(share.amount for share in shares if (share.player, share.pot) == (award.player, index))
            paid = sum(p.amount for p in settlement.replay.payments if (p.player, p.pot) == (award.player, award.pot))
            if paid != due:
                money = settlement.replay.hand.money
                message = (
                    f"{award.player} is said to take {money(paid)} from the {award.pot}, where {money(due)} was due. "
                    "The total paid is right."
                )
                yield Finding.of("pot.summary-differs", award.line, message, award.player, due, paid)
                return
