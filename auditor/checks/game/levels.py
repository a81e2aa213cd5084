"""The blinds against the house's schedule and clock."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise, takewhile
from math import ceil
from typing import NamedTuple

from auditor.checks.findings import Finding
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Level, Rules
from parser.hands import TOURNAMENT_CHIPS

_MINUTE = timedelta(minutes=1)
_CLOCK_SLACK = _MINUTE  # a clock is started a little before the first deal, and by hand
_LONGEST_HAND = 4 * _MINUTE  # a longer wait between two deals may be a break, with the clock stopped
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class PlayedLevel(NamedTuple):
    """Hands played at one level."""

    number: int | None  # None if the log starts later and does not say
    hands: list[PlayedHand]


def played_levels(hands: Sequence[PlayedHand], *, from_start: bool) -> list[PlayedLevel]:
    played = (hand for hand in hands if hand.game and hand.stakes[1] and "blinds.wrong-amount" not in hand.violations)
    found: list[PlayedLevel] = []
    counted = {hand.raw.key for hand in takewhile(lambda hand: from_start and not hand.after_gap, hands)}
    big_blinds: dict[str, int | None] = {}  # of the level so far, by game
    for hand in played:
        if not (found and _is_same_level(found[-1].hands[-1], hand, big_blinds)):
            count = len(found) + 1 if hand.raw.key in counted else None
            found.append(PlayedLevel(0 if hand.level == "0" else level_number(hand.level) or count, []))
            big_blinds = {}
        found[-1].hands.append(hand)
        big_blinds[hand.game] = hand.stakes[1]
    return found


def _is_same_level(last: PlayedHand, hand: PlayedHand, big_blinds: dict[str, int | None]) -> bool:
    """A numbered level may have other stakes for each of its games, as for limit and no-limit."""
    big_blind = hand.stakes[1]
    due = big_blinds.get(hand.game, big_blind) if hand.level else last.stakes[1]
    return hand.level == last.level and big_blind == due


def level_number(level: str) -> int:
    """0 if the log gives none."""
    if level.isdecimal():
        return int(level[:6])
    values = [_ROMAN.get(letter, 0) for letter in level]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=False))


def check(hands: Sequence[PlayedHand], rules: Rules, *, from_start: bool) -> Iterator[Finding]:
    tournament = hands[0].unit == TOURNAMENT_CHIPS
    schedule = rules.levels if tournament else rules.cash_levels
    if not tournament and hands[0].game not in (rules.cash_games or [hands[0].game]):
        return  # that is a finding of its own, and the schedule is for the house's games
    if not (schedule or tournament):
        return
    levels = [level for level in schedule if level.big_blind]
    played = played_levels(hands, from_start=from_start)
    places: list[int | None] = []
    for at_level in played:
        places.append(_place(at_level, levels, after=places[-1] if places else None))
    wrong = list(_sequence(played, places, levels, from_start, timed=bool(rules.level_minutes)))
    yield from wrong[:1]  # once the game has left the schedule, every later level differs too
    for index, at_level in enumerate(played):
        place = places[index]
        minutes = (levels[place].minutes if place is not None else 0) or (rules.level_minutes if tournament else 0)
        if minutes and all(hand.raw.time for hand in hands):
            first_deal = at_level.hands[0] if from_start else None
            before = played[index - 1].hands[-1] if index else first_deal
            after = played[index + 1].hands[0] if index + 1 < len(played) else None
            skipped = after is not None and any(finding.hand_key == after.raw.key for finding in wrong)
            if skipped or at_level.hands[0].after_gap or (after and after.after_gap):
                after = None
            yield from _clock(at_level.hands, before, after, minutes, rules)


def _place(played: PlayedLevel, levels: list[Level], after: int | None) -> int | None:
    """Its index in the schedule. Where the same blinds come again, as in a rotation, the log's number decides."""
    stakes = {hand.stakes for hand in played.hands}
    fitting = [
        index
        for index, level in enumerate(levels)
        if not stakes.isdisjoint([(level.small_blind, level.big_blind), (None, level.big_blind)])
    ]
    if played.number and played.number - 1 in fitting:
        return played.number - 1
    later = [index for index in fitting if after is not None and index > after]
    return next(iter(later or fitting), None)


def _blinds(hand: PlayedHand, small: int | None, big: int | None) -> str:
    return "/".join(hand.money(blind) for blind in (small, big) if blind)


def _sequence(
    played: list[PlayedLevel], places: list[int | None], levels: list[Level], from_start: bool, *, timed: bool
) -> Iterator[Finding]:
    for index, place in enumerate(places):
        hand = played[index].hands[0]
        now = f"The blinds are {_blinds(hand, *hand.stakes)}"
        last_place = places[index - 1] if index else -1
        follows = not hand.after_gap if index else from_start
        due = last_place + 1 if follows and last_place is not None else None
        if due is not None and due < len(levels) and place != due:
            level = levels[due]
            message = (
                f"{now}, but level {due + 1} of the schedule, {_blinds(hand, level.small_blind, level.big_blind)}, "
                "was due."
            )
            yield hand.finding(
                "tournament.wrong-level", hand.blinds_line, message, None, level.big_blind, hand.stakes[1]
            )
        elif place is None and levels and (hand.stakes[1] or 0) <= levels[-1].big_blind:
            yield hand.finding("tournament.wrong-level", hand.blinds_line, f"{now}, which is no level of the schedule.")
        elif index and follows and (levels or timed or hand.level):
            message = _wrong_step(played[:index], played[index])
            if message:
                yield hand.finding("tournament.wrong-level", hand.blinds_line, message)


def _wrong_step(so_far: list[PlayedLevel], later: PlayedLevel) -> str:
    """What no schedule allows. Stakes are compared only with those at which the same game was last played."""
    earlier = so_far[-1]
    last, hand = earlier.hands[-1], later.hands[0]
    before = (each for level in reversed(so_far) for each in reversed(level.hands))
    alike = next((each for each in before if each.game == hand.game), hand)
    change = f"from {_blinds(alike, *alike.stakes)} to {_blinds(hand, *hand.stakes)}"
    if hand.level and earlier.number and later.number:
        step = later.number - earlier.number
        if step < 0 or (step > 1 and not _waited(last, hand)):
            return f"The game goes from level {earlier.number} to level {later.number}."
        if not step:
            return f"The blinds go {change} within level {later.number}."
    if (hand.stakes[1] or 0) < (alike.stakes[1] or 0):
        return f"The blinds go down, {change}."
    return ""


def _waited(last: PlayedHand, hand: PlayedHand) -> bool:
    """Whether a short level could have passed whole between two deals."""
    return hand.time - last.time >= 2 * _MINUTE


def _clock(
    hands: list[PlayedHand], before: PlayedHand | None, after: PlayedHand | None, minutes: int, rules: Rules
) -> Iterator[Finding]:
    """A level starts and ends between two deals, so each bound gives it the benefit of the doubt."""
    blinds = _blinds(hands[0], *hands[0].stakes)
    if before and after and (longest := after.time - before.time) + _CLOCK_SLACK < minutes * _MINUTE:
        message = (
            f"The blinds went up from {blinds} after {ceil(longest / _MINUTE)} minutes at most. "
            f"That level lasts {minutes}."
        )
        yield after.finding("tournament.level-early", after.blinds_line, message)
    elapsed = timedelta()
    for last, hand in pairwise(hands):
        wait = hand.time - last.time
        if wait <= _LONGEST_HAND and not hand.after_gap:
            elapsed += wait
        if elapsed > (minutes + rules.level_overrun_minutes) * _MINUTE + _CLOCK_SLACK:
            overrun = f", and may run {rules.level_overrun_minutes} over" if rules.level_overrun_minutes else ""
            message = (
                f"This hand is still at {blinds} after {elapsed // _MINUTE} minutes of play. "
                f"That level lasts {minutes}{overrun}."
            )
            yield hand.finding("tournament.level-late", hand.blinds_line, message)
            return
