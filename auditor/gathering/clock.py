"""The hour that comes twice when the clocks go back."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from auditor.replay.game import Copy

_HOUR = timedelta(hours=1)
_SLACK = timedelta(minutes=1)  # two tables' hands can be numbered a little out of turn


def settle_repeated_hour(hands: Collection[list[Copy]]) -> None:
    """Moves the hands that were dealt in the hour's second coming. The site's hand numbers tell which those are."""
    in_doubt = {_series(hand) for hand in hands if hand[0].raw.hour_repeats}
    if not in_doubt:
        return
    by_series: dict[tuple[str, str], list[list[Copy]]] = defaultdict(list)
    for hand in hands:
        if _series(hand) in in_doubt and hand[0].raw.number.isdecimal():
            by_series[_series(hand)].append(hand)
    for series in by_series.values():
        series.sort(key=lambda hand: int(hand[0].raw.number))
        timed = [(hand, time) for hand in series if (time := hand[0].raw.time)]
        _follow(timed)
        _follow_backwards(timed)


def _series(hand: list[Copy]) -> tuple[str, str]:
    raw = hand[0].raw
    return raw.site, raw.tournament or raw.table


def _follow(timed: list[tuple[list[Copy], datetime]]) -> None:
    """No hand was dealt before the one with the number before it."""
    last = None
    for hand, time in timed:
        if hand[0].raw.hour_repeats and last and time + _SLACK < last <= time + _HOUR + _SLACK:
            _move(hand, time + _HOUR)
        last = hand[0].raw.time


def _follow_backwards(timed: list[tuple[list[Copy], datetime]]) -> None:
    """Play that begins in that hour, and then seems to stop for a whole hour, began in its second coming."""
    run: list[tuple[list[Copy], datetime]] = []
    last = None
    for hand, time in timed:
        if hand[0].raw.hour_repeats and (run or last is None or time - last > _HOUR):
            run.append((hand, time))
        elif run:
            if _HOUR <= (hand[0].raw.time or time) - run[-1][1] < 2 * _HOUR:
                for each, its_time in run:
                    _move(each, its_time + _HOUR)
            run = []
        last = time


def _move(hand: list[Copy], time: datetime) -> None:
    hand[:] = [copy._replace(raw=replace(copy.raw, time=time, hour_repeats=False)) for copy in hand]
