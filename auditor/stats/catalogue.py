"""Every rate, with its meaning beside the SQL that counts it in one row of `seats`."""

from typing import NamedTuple

from auditor.replay import spots
from auditor.replay.spots import ANY, CALL, FOLD, RAISE

BEFORE, AFTER = "Before the flop", "After the flop"
POSITIONS = {
    "EP": "Early", "MP": "Middle", "CO": "Cutoff", "BTN": "Button", "SB": "Small blind", "BB": "Big blind",
}  # fmt: skip


class Statistic(NamedTuple):
    key: str
    title: str
    group: str
    meaning: str
    opportunities: str
    done: str


def _has(bits: int) -> str:
    return f"(spots & {bits} <> 0)"


def _once(spot: int, answers: int, only: str = "true") -> tuple[str, str]:
    return f"{_has(spot * ANY)} AND {only}", f"{_has(spot * answers)} AND {only}"


def _after(reached: int, outcome: str) -> tuple[str, str]:
    return _has(reached), f"{_has(reached)} AND {outcome}"


def _check_raises(answers: int) -> str:
    streets = (spots.MAY_CHECK_RAISE_FLOP, spots.MAY_CHECK_RAISE_TURN, spots.MAY_CHECK_RAISE_RIVER)
    return " + ".join(f"{_has(street * answers)}::INTEGER" for street in streets)


STATISTICS = {each.key: each for each in (
    Statistic("vpip", "VPIP", BEFORE, "Chose to put chips in, by calling or raising.",
              *_once(spots.PREFLOP, CALL | RAISE)),
    Statistic("pfr", "PFR", BEFORE, "Raised at least once.",
              *_once(spots.PREFLOP, RAISE)),
    Statistic("limp", "Limp", BEFORE, "Only called the big blind when nobody had raised.",
              *_once(spots.MAY_LIMP, CALL)),
    Statistic("three_bet", "3-bet", BEFORE, "Raised again when facing the first raise.",
              *_once(spots.MAY_3BET, RAISE)),
    Statistic("fold_to_three_bet", "Fold to 3-bet", BEFORE, "Made the first raise, then folded to a second.",
              *_once(spots.FACING_3BET, FOLD)),
    Statistic("four_bet", "4-bet", BEFORE, "Raised again when facing two raises.",
              *_once(spots.MAY_4BET, RAISE)),
    Statistic("squeeze", "Squeeze", BEFORE, "Raised again after a raise and a call.",
              *_once(spots.MAY_SQUEEZE, RAISE)),
    Statistic("steal", "Steal", BEFORE, "Raised from the cutoff, button or small blind after all had folded.",
              *_once(spots.MAY_STEAL, RAISE)),
    Statistic("fold_to_steal", "Fold to steal", BEFORE, "Gave up a blind to a steal that nobody had called.",
              *_once(spots.FACING_STEAL, FOLD)),
    Statistic("fold_sb_to_steal", "Fold SB to steal", BEFORE, "Gave up the small blind to a steal.",
              *_once(spots.FACING_STEAL, FOLD, "position = 'SB'")),
    Statistic("fold_bb_to_steal", "Fold BB to steal", BEFORE, "Gave up the big blind to a steal.",
              *_once(spots.FACING_STEAL, FOLD, "position = 'BB'")),
    Statistic("cbet", "C-bet", AFTER, "Made the last raise before the flop, then bet the flop.",
              *_once(spots.MAY_CBET, RAISE)),
    Statistic("fold_to_cbet", "Fold to c-bet", AFTER, "Folded when the last raiser went on to bet the flop.",
              *_once(spots.FACING_CBET, FOLD)),
    Statistic("check_raise", "Check-raise", AFTER, "Checked, then raised a bet on the same street.",
              _check_raises(ANY), _check_raises(RAISE)),
    Statistic("aggression", "Aggression", AFTER, "Bet or raised, out of all actions but checks.",
              f"postflop_bets + postflop_calls + {_has(spots.POSTFLOP * FOLD)}::INTEGER", "postflop_bets"),
    Statistic("wtsd", "Went to showdown", AFTER, "Reached a showdown after seeing the flop (WTSD).",
              *_after(spots.SAW_FLOP, _has(spots.SHOWDOWN))),
    Statistic("wsd", "Won at showdown", AFTER, "Won some of the pot at a showdown (W$SD).",
              *_after(spots.SHOWDOWN, "won > 0")),
    Statistic("wwsf", "Won after the flop", AFTER, "Won some of the pot after seeing the flop (WWSF).",
              *_after(spots.SAW_FLOP, "won > 0")),
    Statistic("aggression_factor", "Aggression factor", AFTER, "Bets and raises for each call.",
              "postflop_calls", "postflop_bets"),
)}  # fmt: skip
RATIOS = ("aggression_factor",)  # the others are percentages
HEADLINE = ("vpip", "pfr", "three_bet", "aggression", "wtsd", "wsd")

RESULTS = {
    "hands": ("Hands", "Hands dealt in, walks and bomb pots included."),
    "net": ("Net", "All that was won, less all that was put in."),
    "bb_per_100": ("bb/100", "Big blinds won for every 100 hands."),
    "adjusted_net": ("All-in adjusted", "Net, had each all-in paid exactly its odds."),
    "luck": ("Luck", "How far all-ins ran above or below their odds."),
}
