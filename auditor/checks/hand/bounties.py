"""Bounties: the seven-deuce that every player pays, and a tournament's money for a knockout."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import multimode

from auditor.checks.findings import Finding, listed
from auditor.replay.settlement import Settlement, by_player
from parser.events import Payment, RoomEvent
from parser.money import format_money, read_amount

_BOUNTY_IN_BUY_IN = re.compile(r"[^+]+\+\D?([0-9]{1,9}(?:\.[0-9][0-9])?)\+[^+]+")  # prize+bounty+fee
_CURRENCY = re.compile(r"[A-Z]{3}$")


def check_seven_deuce(settlement: Settlement) -> Iterator[Finding]:
    replay, money = settlement.replay, settlement.replay.hand.money
    bounties = [payment for payment in replay.payments if payment.kind.startswith("bounty")]
    yield Finding.of("pot.bounty", bounties[0].line, "A seven-deuce bounty was paid, outside the pot.")
    for winner in dict.fromkeys(payment.other or payment.player for payment in bounties):
        paid = [payment for payment in bounties if payment.other == winner]
        claims = [payment for payment in bounties if not payment.other and payment.player == winner]
        line = (claims or paid)[0].line
        total = sum(payment.amount for payment in paid)
        ranks = {card[0] for step in replay.holdings if step.event.player == winner for card in step.event.cards}
        if winner not in settlement.collected or not ranks >= {"7", "2"}:
            message = f"{winner} took the bounty without winning the pot and showing seven-deuce."
            yield Finding.of("pot.wrong-bounty", line, message, winner, 0, total)
        elif uneven := _uneven_payment(settlement, winner, paid, line):
            yield uneven
        elif claims and (claimed := sum(claim.amount for claim in claims)) != total:
            message = f"{winner} collected {money(claimed)} from the bounty, but the others paid {money(total)}."
            yield Finding.of("pot.wrong-bounty", line, message, winner, total, claimed)


def _uneven_payment(settlement: Settlement, winner: str, paid: list[Payment], claim_line: int) -> Finding | None:
    replay = settlement.replay
    left = {name: seat.stack + settlement.nets[name] for name, seat in replay.seats.items()}
    amounts = by_player((payment.player, payment.amount) for payment in paid)
    in_full = [amount for name, amount in amounts.items() if left.get(name)]
    stake = max(multimode(in_full) or amounts.values(), default=0)
    may_be_cut_off = replay.hand.events[-1].kind == "bounty_paid"

    def is_wrong(name: str) -> bool:
        if name not in amounts:
            return left[name] > 0 < stake and name not in settlement.collected and not may_be_cut_off
        return left[name] < 0 or amounts[name] > stake or (amounts[name] < stake and left[name] > 0)

    wrong = [name for name in replay.seats if name != winner and is_wrong(name)]
    if not wrong:
        return None
    line = next((payment.line for payment in reversed(paid) if payment.player == wrong[0]), claim_line)
    message = (
        f"The bounty was {replay.hand.money(stake)} a player, or all that they had left, "
        f"and {listed(wrong)} paid something else."
    )
    return Finding.of("pot.wrong-bounty", line, message, wrong[0], stake, amounts.get(wrong[0], 0))


def check_knockouts(settlement: Settlement) -> Iterator[Finding]:
    replay = settlement.replay
    seated = {name.strip(): name for name in replay.seats}
    by_loser: dict[str, list[RoomEvent]] = defaultdict(list)
    own_bounties = {name: seat.bounty for name, seat in replay.seats.items()}
    for event in replay.hand.events:
        if type(event) is not RoomEvent or event.kind != "knockout":
            continue
        loser = seated.get(event.other, event.other)
        by_loser[loser].append(event)
        if fault := _unearned(settlement, event, loser):
            yield fault
            return
        if event.bounty_after and (before := own_bounties[event.player]):
            own_bounties[event.player] = event.bounty_after
            due = before + event.bounty_rise
            if abs(event.bounty_after - due) > 1:  # a half cent is rounded
                message = (
                    f"{event.player}'s own bounty was {_prize(settlement, before)} and rose by "
                    f"{_prize(settlement, event.bounty_rise)}, which is not {_prize(settlement, event.bounty_after)}."
                )
                yield Finding.of("pot.wrong-knockout", event.line, message, event.player, due, event.bounty_after)
    for loser, events in by_loser.items():
        yield from _wrong_size(settlement, loser, events)


def _unearned(settlement: Settlement, event: RoomEvent, loser: str) -> Finding | None:
    replay = settlement.replay
    if loser not in replay.seats or replay.seats[loser].stack + settlement.nets[loser] > 0:
        message = f"{event.player} took a bounty for {loser}, who was not knocked out in this hand."
        return Finding.of("pot.wrong-knockout", event.line, message, event.player, 0, event.prize)
    takers = [event.player, *(name for name in replay.seats if f", {name}," in f"{event.sharers},")]
    winners = _knocked_out_by(settlement, loser)
    for taker in takers:
        if taker not in winners:
            message = f"{taker} took the bounty for {loser}, whose last chips went to {listed(winners)}."
            return Finding.of("pot.wrong-knockout", event.line, message, taker, 0, event.prize)
    return None


def _knocked_out_by(settlement: Settlement, loser: str) -> list[str]:
    """The winners of the last pot that the player was in; or, where that is in doubt, of any."""
    pots = [index for index, pot in enumerate(settlement.pots) if loser in pot.eligible]
    shares = settlement.shares() or []
    if pots and {share.player for share in shares} == settlement.collected.keys():
        return list(dict.fromkeys(share.player for share in shares if share.pot == pots[-1]))
    return list(settlement.collected)


def _wrong_size(settlement: Settlement, loser: str, events: list[RoomEvent]) -> Iterator[Finding]:
    """A progressive bounty is on its player's seat line, and a fixed one in the buy-in. A log may give neither."""
    due = settlement.replay.seats[loser].bounty
    is_fixed = not any(event.bounty_after for event in events)
    if not due and is_fixed and (part := _BOUNTY_IN_BUY_IN.fullmatch(settlement.replay.hand.buy_in)):
        due = read_amount(part[1])
    paid = sum(event.prize + event.bounty_rise for event in events)
    rounding = 0 if is_fixed else len(events)
    if due and abs(paid - due) > rounding:
        last = events[-1]
        message = f"The bounty on {loser} was {_prize(settlement, due)}, but {_prize(settlement, paid)} was given out."
        yield Finding.of("pot.wrong-knockout", last.line, message, last.player, due, paid)


def _prize(settlement: Settlement, amount: int) -> str:
    """In the buy-in's money, where the hand's own amounts are chips."""
    currency = _CURRENCY.search(settlement.replay.hand.buy_in)
    return format_money(amount, currency[0] if currency else "chips")
