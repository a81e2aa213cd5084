"""Holds side bounties and second runs to the room's settings, from the line that states them on."""

from collections.abc import Iterator, Sequence

from auditor.checks.findings import Finding
from auditor.checks.game.played import PlayedHand
from parser.events import RoomEvent
from parser.money import WHOLE


def check(hands: Sequence[PlayedHand]) -> Iterator[Finding]:
    bounty: RoomEvent | None = None  # the settings that last spoke of each
    runs: RoomEvent | None = None
    for hand in hands:
        if hand.after_gap:  # the settings may have changed in the hands that are missing
            bounty = runs = None
        bounties, run_terms = [bounty], [runs]
        for part in hand.room:
            for event in part:
                if event.side_bounty is not None:
                    bounty = event
                    bounties = [event] if part is hand.room.before else [*bounties, event]
                if event.may_run_twice is not None:
                    runs = event
                    run_terms = [event] if part is hand.room.before else [*run_terms, event]
        # A change that is made once a hand is under way may or may not apply to it.
        if hand.bounties and "pot.wrong-bounty" not in hand.codes:
            faults = [terms and _wrong_bounty(hand, terms) for terms in bounties]
            if faults[0] and all(faults):
                yield faults[0]
        if hand.second_run and all(terms and not terms.may_run_twice for terms in run_terms):
            message = "The board was run twice, though the room's settings had turned that off."
            yield hand.finding("cards.wrong-street", hand.second_run, message)


def _wrong_bounty(hand: PlayedHand, terms: RoomEvent) -> Finding | None:
    stake = terms.side_bounty or 0
    largest = max(hand.bounties, key=lambda payment: payment.amount)
    paid = largest.amount
    if hand.chip != WHOLE and stake == paid * WHOLE:  # the site has written cents as whole numbers
        return None
    payers = {payment.player for payment in hand.bounties}
    ends = hand.ends or {}
    could_pay_more = any(ends.get(who) for who, seat in hand.dealt.items() if seat.player in payers)
    if paid == stake or (paid < stake and not could_pay_more):
        return None
    setting = f"put the seven-deuce bounty at {hand.money(stake)}" if stake else "had turned the seven-deuce bounty off"
    message = f"{largest.player} paid {largest.other} {hand.money(paid)}, but the room's settings {setting}."
    return hand.finding("pot.wrong-bounty", largest.line, message, largest.player, stake, paid)
