"""The chip race, and a late arrival's stack."""

from datetime import timedelta

from auditor.live.procedures.chip_race import chip_race, most_odd_chips
from auditor.live.procedures.late_stack import late_stack
from auditor.rules.late_entry import terms_of_entry
from dashboard.live.director.pieces import seed, show
from dashboard.live.taps import Taps
from parser.money import WHOLE, format_money

_CHIPS = [value * WHOLE for value in (1, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000, 25_000)]
_USUAL_STACKS = [value * WHOLE for value in (1500, 3000, 5000, 10_000, 15_000, 20_000, 25_000, 30_000)]
_LARGEST_STEP = 25  # between one chip and the next


def ask_race(taps: Taps) -> None:
    small = _chip(taps, "Which chip leaves play?", _CHIPS[:-1])
    larger = [chip for chip in _CHIPS if small < chip <= small * _LARGEST_STEP]
    large = _chip(taps, "Which is then the smallest?", larger)
    seats = [f"Seat {number}" for number in range(1, taps.number("How many are at the table?", range(2, 11)) + 1)]
    counts = range(most_odd_chips(small, large) + 1)
    odd_chips = {seat: taps.number(f"{seat}: how many are left over after changing up?", counts) for seat in seats}
    show(chip_race(odd_chips, small, large, seed(), taps.rules))


def ask_late(taps: Taps) -> None:
    """Asks only for what the house's terms depend on."""
    rules = taps.rules
    level = _level(taps)
    is_open = terms_of_entry(rules, level, timedelta()) is not None
    terms = terms_of_entry(rules, level, timedelta(minutes=_minutes(taps))) if is_open else None
    stack, big_blind, chip, missed = rules.starting_stack, 0, rules.smallest_chip, 0
    if terms and not stack and (terms.loses_big_blinds or terms.loses_one_part_in or terms.blinded_in):
        stack = taps.amount("What is the starting stack?", _USUAL_STACKS)
    if terms and terms.loses_big_blinds:
        big_blind = _big_blind(taps, level)
    if terms and terms.loses_one_part_in and not chip:
        lost = stack // terms.loses_one_part_in
        chip = _chip(taps, "Which is the smallest chip in play?", [each for each in _CHIPS if each <= lost] or [1])
    if terms and terms.blinded_in:
        first = rules.levels[0] if rules.levels else None
        usual = [0, first.small_blind, first.big_blind, first.small_blind + first.big_blind] if first else [0]
        missed = taps.amount("How much in blinds has passed their seat?", dict.fromkeys(usual))
    show(late_stack(terms, rules, stack=stack, big_blind=big_blind, chip=chip, blinds_missed=missed))


def _chip(taps: Taps, prompt: str, chips: list[int]) -> int:
    return taps.pick(prompt, {format_money(chip): chip for chip in chips}, columns=4)


def _last_level_named(taps: Taps) -> int:
    return max((terms.until_level for terms in taps.rules.late_entry), default=0)


def _level(taps: Taps) -> int:
    if not (last := _last_level_named(taps)):
        return 1
    levels = {f"Level {number}": number for number in range(1, last + 1)}
    return taps.pick("Which level is being played?", levels | {"A later one": last + 1})


def _minutes(taps: Taps) -> int:
    if not (bounds := sorted({terms.until_minute for terms in taps.rules.late_entry} - {0})):
        return 0
    times = {f"Up to {bound} minutes": bound for bound in bounds}
    return taps.pick("How late are they?", times | {"Later": bounds[-1] + 1})


def _big_blind(taps: Taps, level: int) -> int:
    """From the schedule, if the level is known exactly."""
    scheduled = [each.big_blind for each in taps.rules.levels if each.big_blind]
    if level <= min(_last_level_named(taps), len(scheduled)):
        return scheduled[level - 1]
    return taps.blinds()[1]
