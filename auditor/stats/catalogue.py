"""Every rate, with its meaning beside the SQL that counts it in one row of `seats`.

The columns that it counts are the fields of `Play`, in auditor/replay/spots.py.
"""

from collections.abc import Iterable
from typing import NamedTuple

from auditor.replay.spots import CALL, FOLD, LATER, RAISE, STREETS

BEFORE, AFTER = "Before the flop", "From flop to showdown"
FLOP, TURN, RIVER = "On the flop", "On the turn", "On the river"
POSITIONS = {"EP": "Early", "MP": "Middle", "CO": "Cutoff", "BTN": "Button", "SB": "Small blind", "BB": "Big blind"}
_AFTER_THE_FIRST = (*STREETS, LATER)


class Count(NamedTuple):
    """Two SQL expressions, each a whole number or a condition."""

    done: str
    opportunities: str


class Statistic(NamedTuple):
    key: str
    title: str
    group: str
    meaning: str
    sql: Count
    is_ratio: bool = False  # or else a percentage
    elsewhere: str = ""  # how a tracker's figure of this name may differ


def _when(opportunity: str, *, done: str) -> Count:
    return Count(f"{opportunity} AND {done}", opportunity)


def _answered(spot: str, answers: int) -> Count:
    return Count(f"{spot} & {answers} > 0", f"{spot} > 0")


def _in_position(position: str, count: Count) -> Count:
    return Count(*(f"position = '{position}' AND {condition}" for condition in count))


def _total(counts: Iterable[Count]) -> Count:
    return Count(*(" + ".join(f"({term})::INTEGER" for term in terms) for terms in zip(*counts, strict=True)))


def _aggression(street: str) -> Count:
    return Count(f"bets_{street}", f"bets_{street} + calls_{street} + (on_{street} & {FOLD} > 0)::INTEGER")


_CHECKS_COUNTED = "Some trackers count checks too, or count once a street, which gives a lower figure."


def _on_each_street(street: str, group: str) -> list[Statistic]:
    return [
        Statistic(
            key=f"check_raise_{street}",
            title=f"{street.title()} check-raise",
            group=group,
            meaning=f"Checked the {street}, then raised a bet.",
            sql=_answered(f"may_check_raise_{street}", RAISE),
        ),
        Statistic(
            key=f"aggression_{street}",
            title=f"{street.title()} aggression",
            group=group,
            meaning=f"Bet or raised, out of all actions on the {street} but checks.",
            sql=_aggression(street),
            elsewhere=_CHECKS_COUNTED,
        ),
    ]


def _later_cbets(street: str, before: str, group: str) -> list[Statistic]:
    return [
        Statistic(
            key=f"cbet_{street}",
            title=f"{street.title()} c-bet",
            group=group,
            meaning=f"Made a c-bet on the {before} that was only called, then bet the {street} too.",
            sql=_answered(f"may_cbet_{street}", RAISE),
        ),
        Statistic(
            key=f"fold_to_cbet_{street}",
            title=f"Fold to {street} c-bet",
            group=group,
            meaning=f"Called a c-bet on the {before}, then folded to another on the {street}.",
            sql=_answered(f"facing_cbet_{street}", FOLD),
        ),
    ]


_STATISTICS = [
    Statistic(
        key="vpip",
        title="Plays the hand (VPIP)",
        group=BEFORE,
        meaning="Chose to put chips in, by calling or raising.",
        sql=_answered("preflop", CALL | RAISE),
        elsewhere="Some trackers also count hands with no decision, such as walks, which gives a lower figure.",
    ),
    Statistic(
        key="pfr",
        title="Raises pre-flop (PFR)",
        group=BEFORE,
        meaning="Raised at least once.",
        sql=_answered("preflop", RAISE),
    ),
    Statistic(
        key="limp",
        title="Limp",
        group=BEFORE,
        meaning="Only called the big blind when nobody had raised.",
        sql=_answered("may_limp", CALL),
        elsewhere="Some trackers count only the first player to limp.",
    ),
    Statistic(
        key="three_bet",
        title="3-bet",
        group=BEFORE,
        meaning="Raised again when facing the first raise.",
        sql=_answered("may_three_bet", RAISE),
    ),
    Statistic(
        key="fold_to_three_bet",
        title="Fold to 3-bet",
        group=BEFORE,
        meaning="Made the first raise, then folded to a second.",
        sql=_answered("facing_three_bet", FOLD),
        elsewhere="Some trackers count everyone who faces the 3-bet, which gives a much higher figure.",
    ),
    Statistic(
        key="four_bet",
        title="4-bet",
        group=BEFORE,
        meaning="Raised again when facing two raises.",
        sql=_answered("may_four_bet", RAISE),
        elsewhere="Everyone who faces a 3-bet counts here. Some trackers count only the first raiser, which usually "
        "gives a higher figure.",
    ),
    Statistic(
        key="squeeze",
        title="Squeeze",
        group=BEFORE,
        meaning="Raised again after a raise and a call.",
        sql=_answered("may_squeeze", RAISE),
    ),
    Statistic(
        key="steal",
        title="Steal",
        group=BEFORE,
        meaning="Raised from the cutoff, button or small blind after all had folded.",
        sql=_answered("may_steal", RAISE),
    ),
    Statistic(
        key="fold_to_steal",
        title="Fold to steal",
        group=BEFORE,
        meaning="Gave up a blind to a steal that nobody had called.",
        sql=_answered("facing_steal", FOLD),
    ),
    Statistic(
        key="fold_sb_to_steal",
        title="Fold SB to steal",
        group=BEFORE,
        meaning="Gave up the small blind to a steal.",
        sql=_in_position("SB", _answered("facing_steal", FOLD)),
    ),
    Statistic(
        key="fold_bb_to_steal",
        title="Fold BB to steal",
        group=BEFORE,
        meaning="Gave up the big blind to a steal.",
        sql=_in_position("BB", _answered("facing_steal", FOLD)),
    ),
    Statistic(
        key="cbet",
        title="C-bet",
        group=FLOP,
        meaning="Made the last raise before the flop, then bet the flop.",
        sql=_answered("may_cbet_flop", RAISE),
        elsewhere="Some trackers count a missed chance when someone else bets first, which gives a lower figure.",
    ),
    Statistic(
        key="fold_to_cbet",
        title="Fold to c-bet",
        group=FLOP,
        meaning="Folded when the last raiser went on to bet the flop.",
        sql=_answered("facing_cbet_flop", FOLD),
    ),
    Statistic(
        key="donk_bet",
        title="Donk bet",
        group=FLOP,
        meaning="Bet the flop before the last raiser had their turn.",
        sql=_answered("may_donk_flop", RAISE),
    ),
    *_on_each_street("flop", FLOP),
    *_later_cbets("turn", "flop", TURN),
    *_on_each_street("turn", TURN),
    *_later_cbets("river", "turn", RIVER),
    *_on_each_street("river", RIVER),
    Statistic(
        key="river_call_won",
        title="Won after a river call",
        group=RIVER,
        meaning="Called on the river, and won some of the pot.",
        sql=_when("calls_river > 0", done="won > 0"),
    ),
    Statistic(
        key="check_raise",
        title="Check-raise",
        group=AFTER,
        meaning="Checked, then raised a bet on the same street.",
        sql=_total(_answered(f"may_check_raise_{street}", RAISE) for street in _AFTER_THE_FIRST),
    ),
    Statistic(
        key="aggression",
        title="Aggression",
        group=AFTER,
        meaning="Bet or raised, out of all actions but checks.",
        sql=_total(map(_aggression, _AFTER_THE_FIRST)),
        elsewhere=_CHECKS_COUNTED,
    ),
    Statistic(
        key="wtsd",
        title="Went to showdown",
        group=AFTER,
        meaning="Reached a showdown after seeing the flop (WTSD).",
        sql=_when("saw_flop", done="saw_showdown"),
    ),
    Statistic(
        key="wsd",
        title="Won at showdown",
        group=AFTER,
        meaning="Won some of the pot at a showdown (W$SD).",
        sql=_when("saw_showdown", done="won > 0"),
        elsewhere="Some trackers count only hands that ended in a profit.",
    ),
    Statistic(
        key="wwsf",
        title="Won after the flop",
        group=AFTER,
        meaning="Won some of the pot after seeing the flop (WWSF).",
        sql=_when("saw_flop", done="won > 0"),
    ),
    Statistic(
        key="aggression_factor",
        title="Aggression factor",
        group=AFTER,
        meaning="Bets and raises for each call.",
        sql=_total(Count(f"bets_{street}", f"calls_{street}") for street in _AFTER_THE_FIRST),
        is_ratio=True,
        elsewhere="With no calls there is no figure here. Some trackers show infinity, or the number of bets.",
    ),
]
STATISTICS = {each.key: each for each in _STATISTICS}
HEADLINE = ("vpip", "pfr", "three_bet", "aggression", "wtsd", "wsd")

RESULTS = {
    "hands": ("Hands", "Hands dealt in, walks and bomb pots included."),
    "net": ("Net", "All that was won, less all that was put in."),
    "bb_per_100": (
        "Big blinds per 100 hands",
        "The win rate (bb/100). Each hand counts in its own big blinds, so where blinds rise, a small early loss can "
        "outweigh a larger late win, and the sign can differ from that of Net.",
    ),
    "adjusted_net": ("All-in adjusted", "Net, had each all-in paid exactly its odds."),
    "luck": ("Luck", "How far all-ins ran above or below their odds."),
}
