"""Chips that leave a hand outside its pots: rake, fees, cash-outs, insurance, bounties and the site's own money."""

from collections.abc import Iterator

from auditor.checks.findings import Finding
from auditor.checks.hand import bounties
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.rules.model import UsualRake
from parser.events import Payment


def check(settlement: Settlement) -> Iterator[Finding]:
    kinds = settlement.replay.kinds
    if settlement.rake:
        yield from _rake(settlement)
    if settlement.fees:
        yield from _fees(settlement)
    if "insurance_paid" in kinds or "insurance_received" in kinds:
        yield from _insurance(settlement)
    if settlement.cashed_out:
        yield from _cash_outs(settlement)
    if "bounty_paid" in kinds or "bounty_collected" in kinds:
        yield from bounties.check_seven_deuce(settlement)
    if "knockout" in kinds:
        yield from bounties.check_knockouts(settlement)
    if "pot_added" in kinds and settlement.replay.hand.is_tournament:
        yield from _site_money(settlement)
    if settlement.replay.side_gains:
        yield from _side_payments(settlement)


def _rake(settlement: Settlement) -> Iterator[Finding]:
    replay = settlement.replay
    rake, pot = settlement.rake, settlement.paid_in
    hand, rules = replay.hand, replay.rules
    assert replay.total
    line = replay.total.line
    if hand.is_tournament:
        message = f"{_taken(settlement)}, but tournament chips are never raked."
        yield Finding.of("pot.wrong-rake", line, message, None, 0, rake)
        return
    if rules.rake != "allow":  # or it would be worded for nearly every cash hand, only to be dropped
        yield Finding.of("pot.rake", line, f"{_taken(settlement)}.", None, 0, rake)
    fixed = rules.play_money_rake_percent if hand.club and hand.unit == "play money" else 0
    percent = fixed or rules.most_rake_percent
    due = round(pot * percent / 100 / hand.chip) * hand.chip
    if replay.played_as.full_board and not replay.boards[0]:
        message = f"{_taken(settlement)} from a hand that had no flop."
        yield Finding.of("pot.rake-without-flop", line, message, None, 0, rake)
        if rules.rake_without_flop != "forbid":
            yield from _unusual_rake(settlement, line)
        return
    rake -= settlement.fees
    if rules.log.usual_rakes:
        due += max((each.extra for each in _usual_rakes(replay)), default=0)
    is_wrong = rake > due + hand.chip or (fixed and rake < due - hand.chip)
    if is_wrong and pot == replay.total.amount:
        rate = f"The {'rake' if fixed else 'maximum'} is {percent}%"
        taken = f"{hand.money(rake)} was taken as rake" if settlement.fees else _taken(settlement)
        message = f"{taken}. {rate} of the pot of {hand.money(pot)}, which is {hand.money(due)}."
        yield Finding.of("pot.wrong-rake", line, message, None, due, rake)
    else:
        yield from _unusual_rake(settlement, line)


def _taken(settlement: Settlement) -> str:
    total, amount = settlement.replay.total, settlement.replay.hand.money(settlement.rake)
    if total and total.rake_unstated:
        return f"{amount} was paid to nobody, and counts as rake"
    return f"{amount} was taken as rake"


def _usual_rakes(replay: Replay) -> list[UsualRake]:
    return [each for each in replay.rules.log.usual_rakes if each.play_money == (replay.hand.unit == "play money")]


def _unusual_rake(settlement: Settlement, line: int) -> Iterator[Finding]:
    """Where the log never states the rake, a short payment looks just like it."""
    replay, rake, pot = settlement.replay, settlement.rake, settlement.paid_in
    if not replay.rules.log.usual_rakes:
        return
    rates = [each for each in _usual_rakes(replay) if each.applies_at(replay.betting.big_blind)]
    known = [each.of(pot) for each in rates] if replay.boards[0] else []
    if rake not in known:
        money = replay.hand.money
        site_takes = f"usually takes {money(known[0])}" if known else "is not known to take that"
        message = (
            f"{money(rake)} of the pot of {money(pot)} was paid to nobody. The log does not state the rake, "
            f"and in a hand like this the site {site_takes}, so the payment could not be checked in full."
        )
        yield Finding.of("pot.unusual-rake", line, message, None, known[0] if known else None, rake)


def _fees(settlement: Settlement) -> Iterator[Finding]:
    replay, money = settlement.replay, settlement.replay.hand.money
    assert replay.total
    usual = replay.rules.log.usual_fee_big_blinds * replay.betting.big_blind
    if settlement.fees > usual > 0:
        message = (
            f"{money(settlement.fees)} was taken in fees beside the rake. The usual maximum here is {money(usual)}."
        )
        yield Finding.of("pot.unusual-fee", replay.total.line, message, None, usual, settlement.fees)


def _at_stake(settlement: Settlement, player: str) -> tuple[int, str]:
    """The most that a player's hand could be sold or insured for, and why."""
    if settlement.replay.hand.is_tournament:
        return 0, "a tournament hand cannot be sold or insured"
    if not settlement.replay.ran_out:
        return 0, "there was no all-in with cards to come"
    pots = zip(settlement.pots, settlement.after_rake, strict=True)
    at_stake = sum(amount for pot, amount in pots if player in pot.eligible)
    return at_stake, f"stood to win only {settlement.replay.hand.money(at_stake)}"


def _insurance(settlement: Settlement) -> Iterator[Finding]:
    received = dict(settlement.collected)
    for payment in settlement.replay.payments:
        if payment.kind.startswith("insurance"):
            player, amount = payment.player, payment.amount
            verb = "paid the site" if payment.kind == "insurance_paid" else "was paid by the site"
            did = f"{player} {verb} {settlement.replay.hand.money(amount)} on an insured hand"
            at_stake, why = _at_stake(settlement, player)
            total = amount
            if payment.kind == "insurance_received":
                total = received[player] = received.get(player, 0) + amount
            if total > at_stake:
                if total > amount:
                    did += f", which makes {settlement.replay.hand.money(total)} from this hand"
                yield Finding.of("pot.wrong-cash-out", payment.line, f"{did}, but {why}.", player, at_stake, total)
            else:
                yield Finding.of("pot.cash-out", payment.line, f"{did}, outside the pot.", player, None, amount)


def _cash_outs(settlement: Settlement) -> Iterator[Finding]:
    replay, money = settlement.replay, settlement.replay.hand.money
    sold: set[str] = set()
    for payment in replay.payments:
        if payment.kind != "cash_out":
            continue
        player = payment.player
        at_stake, why = (0, "had sold the hand already") if player in sold else _at_stake(settlement, player)
        sold.add(player)
        if payment.amount + payment.fee > at_stake:
            fee = f" after a fee of {money(payment.fee)}" if payment.fee else ""
            message = f"{player} cashed out for {money(payment.amount)}{fee}, but {why}."
            yield Finding.of("pot.wrong-cash-out", payment.line, message, player, at_stake, payment.amount)
        else:
            message = f"{player} sold the hand to the site for {money(payment.amount)}, with any share of the pot."
            yield Finding.of("pot.cash-out", payment.line, message, player, None, payment.amount)


def _site_money(settlement: Settlement) -> Iterator[Finding]:
    hand = settlement.replay.hand
    for event in hand.events:
        if type(event) is Payment and event.kind == "pot_added":
            message = f"The site added {hand.money(event.amount)} to the pot, but a tournament's chips are all bought."
            yield Finding.of("pot.wrong-side-money", event.line, message, None, 0, event.amount)


def _side_payments(settlement: Settlement) -> Iterator[Finding]:
    """What only the summary tells of, such as a time bank card, which its buyer pays for to the other players."""
    outcomes, money = settlement.replay.outcomes, settlement.replay.hand.money
    paid = sum(outcome.side_paid for outcome in outcomes)
    received = sum(outcome.side_received for outcome in outcomes)
    if received > paid:
        most = max(outcomes, key=lambda outcome: outcome.side_received)
        message = f"The players received {money(received)} beside the pot, but only {money(paid)} was paid for it."
        yield Finding.of("pot.wrong-side-money", most.line, message, most.player, paid, received)
