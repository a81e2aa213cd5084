"""Switching cents on or off moves every stack's decimal point. Sums are given in the unit that a room ends with."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from auditor.league.results.stays import Booking, HandRef, Histories


class Switch(NamedTuple):
    hand: HandRef
    step: int  # in the chip account
    factor: Fraction
    last_ordinal: int  # of the hands played in the old unit


class Units:
    def __init__(self, histories: Histories) -> None:
        booked = [each for history in histories.values() for each in history.bookings if each.cause == "unit"]
        self.switches: list[Switch] = []
        for each in sorted(booked, key=lambda each: each.step):
            ordinal = each.hand.began[1]
            last_ordinal = ordinal - 1 if each.precedes(each.hand) else ordinal
            switch = Switch(each.hand, each.step, Fraction(each.after, each.before), last_ordinal)
            last = self.switches[-1] if self.switches else None
            if last and (last.hand, last.factor) == (switch.hand, switch.factor):  # one switch, another stack
                self.switches[-1] = last._replace(last_ordinal=max(last.last_ordinal, last_ordinal))
            else:
                self.switches.append(switch)

    def played(self, amount: int, table: tuple[str, int], ordinal: int) -> int:
        """An amount from the play of a hand."""
        later = (each for each in self.switches if each.hand.table == table and ordinal <= each.last_ordinal)
        return int(amount * prod(each.factor for each in later))

    def booked(self, booking: Booking) -> int:
        """What a booking added to the stack."""
        if booking.cause == "unit":
            return 0
        later = (each for each in self.switches if each.hand.table == booking.hand.table and booking.step < each.step)
        return int(booking.amount * prod(each.factor for each in later))
