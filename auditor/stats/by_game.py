"""The statistics that apply to each game, in its own words. The catalogue's are hold'em's."""

from functools import cache
from typing import NamedTuple

from auditor.engine.variants import VARIANTS
from auditor.stats.catalogue import AFTER, BEFORE, RESULTS, STATISTICS, Statistic

_STEALS = ("steal", "fold_to_steal", "fold_sb_to_steal", "fold_bb_to_steal")


class Rounds(NamedTuple):
    """What a game calls its rounds of betting."""

    first: str
    later: str
    second: str
    has_blinds: bool = True


_FLOP_GAME = Rounds("before the flop", "after the flop", "the flop")
_STUD = Rounds("on third street", "after third street", "fourth street", has_blinds=False)


def rounds_of(game: str | None) -> Rounds:
    """`game` is a key of GAMES, or None for all of them together."""
    variant = VARIANTS.get(game or "")
    if not (variant and variant.hands_change):
        return _FLOP_GAME
    if variant.has_bring_in:
        return _STUD
    draw = f"the {variant.streets[1].name}"
    return Rounds(f"before {draw}", f"after {draw}", draw)


@cache
def statistics_of(game: str | None) -> dict[str, Statistic]:
    rounds = rounds_of(game)
    if rounds is _FLOP_GAME:
        return STATISTICS
    groups = {BEFORE: rounds.first.capitalize(), AFTER: f"From {rounds.second} to showdown"}
    titles = {"pfr": f"Raises {rounds.first}", "wwsf": f"Won {rounds.later}"}
    meanings = {
        "wtsd": f"Reached a showdown after staying for {rounds.second} (WTSD).",
        "wwsf": f"Won some of the pot after staying for {rounds.second}.",
        "check_raise": "Checked, then raised a bet in the same round.",
    }
    if not rounds.has_blinds:
        meanings["pfr"] = "Completed the bring-in or raised, at least once."
        meanings["limp"] = "Only called the bring-in when nobody had completed it."
    return {
        key: each._replace(
            group=groups[each.group], title=titles.get(key, each.title), meaning=meanings.get(key, each.meaning)
        )
        for key, each in STATISTICS.items()
        if each.group in groups and (rounds.has_blinds or key not in _STEALS)
    }


def results_of(game: str | None) -> dict[str, tuple[str, str]]:
    if rounds_of(game).has_blinds:
        return RESULTS
    meaning = (
        "The win rate. Each hand counts in its own small bets, so where stakes rise, a small early loss can "
        "outweigh a larger late win, and the sign can differ from that of Net."
    )
    return RESULTS | {"bb_per_100": ("Small bets per 100 hands", meaning)}
