"""Every rate, with its meaning beside the way it is counted.

The SQL adds up one player's decisions in one hand. Its columns are described in counting.py.
"""

from typing import NamedTuple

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


def _once(when: str, did: str) -> tuple[str, str]:
    return f"bool_or({when})::INTEGER", f"bool_or({when} AND {did})::INTEGER"


def _per_action(when: str, did: str) -> tuple[str, str]:
    return f"count(*) FILTER ({when})", f"count(*) FILTER ({when} AND {did})"


def _per_street_checked(when: str, did: str) -> tuple[str, str]:
    def streets(condition: str) -> str:
        return f"bit_or(CASE WHEN street BETWEEN 1 AND 3 AND {condition} THEN 1 << street END)"

    checked = streets("kind = 'check'")
    return f"bit_count({checked} & {streets(when)})", f"bit_count({checked} & {streets(f'{when} AND {did}')})"


_FACING_STEAL = "faced = 1 AND stolen AND NOT open_called"

STATISTICS = {each.key: each for each in (
    Statistic("vpip", "VPIP", BEFORE, "Chose to put chips in, by calling or raising.",
              *_once("faced >= 0", "(raised OR called)")),
    Statistic("pfr", "PFR", BEFORE, "Raised at least once.",
              *_once("faced >= 0", "raised")),
    Statistic("limp", "Limp", BEFORE, "Only called the big blind when nobody had raised.",
              *_once("faced = 0 AND to_call > 0", "called")),
    Statistic("three_bet", "3-bet", BEFORE, "Raised again when facing the first raise.",
              *_once("faced = 1 AND can_raise", "raised")),
    Statistic("fold_to_three_bet", "Fold to 3-bet", BEFORE, "Made the first raise, then folded to a second.",
              *_once("faced = 2 AND opened", "folds")),
    Statistic("four_bet", "4-bet", BEFORE, "Raised again when facing two raises.",
              *_once("faced = 2 AND can_raise", "raised")),
    Statistic("squeeze", "Squeeze", BEFORE, "Raised again after a raise and a call.",
              *_once("faced = 1 AND can_raise AND open_called", "raised")),
    Statistic("steal", "Steal", BEFORE, "Raised from the cutoff, button or small blind after all had folded.",
              *_once("faced = 0 AND can_raise AND folded_to AND position IN ('CO', 'BTN', 'SB')", "raised")),
    Statistic("fold_to_steal", "Fold to steal", BEFORE, "Gave up a blind to a steal that nobody had called.",
              *_once(f"{_FACING_STEAL} AND position IN ('SB', 'BB')", "folds")),
    Statistic("fold_sb_to_steal", "Fold SB to steal", BEFORE, "Gave up the small blind to a steal.",
              *_once(f"{_FACING_STEAL} AND position = 'SB'", "folds")),
    Statistic("fold_bb_to_steal", "Fold BB to steal", BEFORE, "Gave up the big blind to a steal.",
              *_once(f"{_FACING_STEAL} AND position = 'BB'", "folds")),
    Statistic("cbet", "C-bet", AFTER, "Made the last raise before the flop, then bet the flop.",
              *_once("street = 1 AND raised_last AND flop_bets = 0", "raised")),
    Statistic("fold_to_cbet", "Fold to c-bet", AFTER, "Folded when the last raiser went on to bet the flop.",
              *_once("street = 1 AND continued AND flop_bets = 1", "folds")),
    Statistic("check_raise", "Check-raise", AFTER, "Checked, then raised a bet on the same street.",
              *_per_street_checked("to_call > 0 AND can_raise", "raised")),
    Statistic("aggression", "Aggression", AFTER, "Bet or raised, out of all actions but checks.",
              *_per_action("street > 0 AND kind <> 'check'", "raised")),
    Statistic("wtsd", "Went to showdown", AFTER, "Reached a showdown after seeing the flop (WTSD).",
              *_once("saw_flop", "showdown")),
    Statistic("wsd", "Won at showdown", AFTER, "Won some of the pot at a showdown (W$SD).",
              *_once("showdown", "awarded")),
    Statistic("wwsf", "Won after the flop", AFTER, "Won some of the pot after seeing the flop (WWSF).",
              *_once("saw_flop", "awarded")),
    Statistic("aggression_factor", "Aggression factor", AFTER, "Bets and raises for each call.",
              "count(*) FILTER (street > 0 AND called)", "count(*) FILTER (street > 0 AND raised)"),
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
