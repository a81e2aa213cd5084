"""Counts how often real logs put each site's habits to the test, and writes the counts in the profiles.

python -m tools.count_habits FOLDER... [--write]

A hand is a test only if it could have come out another way at another house. A raise well above every house's
minimum, for one, says nothing of this one's.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import tomlkit

import auditor.rules
from auditor.checks.game.button import move_habit
from auditor.checks.hand.habits import call_habit, odd_chip_habit, post_habit, raise_habit, rake_habit, summary_habit
from auditor.checks.hand.judging import in_other_order
from auditor.checks.hand.stud_cards import cards_left
from auditor.gathering.games import gather
from auditor.pipeline import AuditedHand, audit_game
from auditor.replay.declared import NOTHING_DECLARED
from auditor.replay.game import Game
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import WagerStep
from auditor.rules.habits import habits
from parser.errors import UnreadableError
from parser.hands import RawHand
from parser.sites import SITES, split
from parser.text import decode

_PROFILES = Path(auditor.rules.__file__).with_name("profiles")


def logs_in(paths: Iterable[Path]) -> Iterator[tuple[Path, str, list[RawHand]]]:
    """Each log among these files and folders, with its text and its hands."""
    for path in sorted(file for root in paths for file in (root, *root.rglob("*")) if file.is_file()):
        try:
            text = decode(path.read_bytes())
            yield path, text, split(text)
        except UnreadableError:
            continue


def _tested_by_wager(replay: Replay, step: WagerStep) -> Iterator[str]:
    options = step.options
    if options is None:
        yield post_habit(replay, step)
    elif step.event.kind in ("bet", "raise"):
        yield raise_habit(replay, step)
        if options.bet < options.cover < options.minimum and step.stack:
            yield "trimmed_bet"
    elif step.event.kind == "call" and step.stack and options.cover > options.bet:
        yield call_habit(replay, step)
        if options.bar == "not reopened":
            yield "reopening_after_check" if options.faced == 0 else "reopening"
        elif options.bar == "capped":
            yield "limit_cap"


def _winners(settlement: Settlement) -> list[str]:
    return [share.player for share in settlement.shares() or ()]


def _tested_by_result(settlement: Settlement) -> Iterator[str]:
    replay = settlement.replay
    hand = replay.hand
    yield summary_habit(replay)
    for opening in replay.openings:
        yield from opening.elsewhere.values()
    if replay.played_as.has_bring_in and replay.deals and cards_left(replay) >= replay.deals[0].live:
        yield "community_card"
    other = in_other_order(replay).settlement if replay.played_as.order_of_hands else None
    if other and _winners(other) != _winners(settlement):
        yield "trips_against_straight"
    if hand.is_tournament:
        if any(seat.sitting_out for seat in replay.seats.values()):
            yield "absent_player"
    elif replay.total and replay.played_as.full_board and not replay.boards[0]:
        yield "rake_without_flop"
    elif settlement.rake:
        yield rake_habit(replay)
    by_pot = defaultdict(set)
    for share in settlement.shares() or ():
        by_pot[share.pot].add(share.amount)
    if any(amount + hand.chip in amounts for amounts in by_pot.values() for amount in amounts):
        yield odd_chip_habit(replay, settlement.shares() or ())


def tests_in(game: Game) -> Counter[str]:
    """A hand counts once for each habit."""
    tests: Counter[str] = Counter()

    def count(_: int, hand: AuditedHand) -> None:
        replay, settlement, _findings = hand.judged
        if settlement and replay.variant:
            by_wagers = (habit for step in replay.wagers for habit in _tested_by_wager(replay, step))
            tests.update({*by_wagers, *_tested_by_result(settlement)})

    for table in audit_game(game, None, NOTHING_DECLARED, count).tables:
        tests.update(move_habit(last, hand) for last, hand in pairwise(table) if not (hand.after_gap or hand.fast_fold))
    del tests[""]
    return tests


def count_habits(paths: Iterable[Path]) -> dict[str, Counter[str]]:
    """By profile. A hand that is in several files counts once."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for game in gather({str(path): hands for path, _, hands in logs_in(paths)}):
        counts[SITES[game.first.site].profile] += tests_in(game)
    return counts


def _write(profile: str, tests: Counter[str]) -> None:
    (path,) = _PROFILES.rglob(f"{profile}.toml")
    document = tomlkit.parse(path.read_text("utf-8"))
    document["evidence"] = {habit: tests[habit] for habit in habits()}
    path.write_text(tomlkit.dumps(document), "utf-8")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folders", nargs="+", type=Path)
    options.add_argument("--write", action="store_true", help="write the counts in the profiles")
    arguments = options.parse_args()
    for profile, tests in count_habits(arguments.folders).items():
        print(f"{profile}: " + ", ".join(f"{habit} {tests[habit]}" for habit in habits()))
        if arguments.write:
            _write(profile, tests)


if __name__ == "__main__":
    main()
