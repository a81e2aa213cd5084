"""The named ways in which PokerKit departs from the rules."""

from collections import Counter
from enum import Enum


class Departure(Enum):
    """What PokerKit does and the rules do not."""

    SHORT_BIG_BLIND = "counts the call and the first raise from a short big blind, not the full one"
    SHORT_BRING_IN = "counts the call and the first raise from a short bring-in, not the full one"
    SHORT_BLIND_IN_POT = "leaves the unpaid part of a short blind out of the pot limit"
    STRADDLE = "lets a raise add only a big blind to a straddle"
    SHORT_ALL_IN_REOPENS = "lets a player who has acted raise all-ins that add less than the round's minimum bet"
    SHORT_ALL_INS_FORGOTTEN = "bars a player who faces a full raise in all, if the latest all-in was short"
    FIVE_BETS = "leaves the big blind out of the fixed-limit cap"
    NO_COMPLETION = "counts a fixed-limit all-in of under half a bet as a bet or raise"
    HALF_BET = "does not let a fixed-limit all-in of half a bet or more reopen the betting"
    EQUAL_BLINDS = "has the big blind act first heads-up, if the two blinds are equal"
    IDLE_CHECK = "asks the last player with chips to check"
    ODD_CHIPS = "gives all the odd chips to one player"
    POTS_MERGED = "joins pots that the same winners contest before splitting them, which moves odd chips"
    STRAY_LOW = "halves a side pot in which nobody has a low, and shares that half among its players"
    WHEEL = "counts A-5-4-3-2 as a straight in deuce-to-seven, where the ace is only high"


Tally = Counter[Departure | str]  # how often each departure, and each kind of hand, arose
