"""Runs every check that needs more than one hand."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from auditor.checks.findings import Finding, weigh
from auditor.checks.game import button, continuity, entries, levels, room, stacks, tables
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Rules
from parser.hands import TOURNAMENT_CHIPS


def judge_game(game: Sequence[Sequence[PlayedHand]], rules: Rules) -> list[Finding]:
    """`game` holds each table's hands in playing order."""
    return weigh(_findings(game, rules), rules)


def _findings(game: Sequence[Sequence[PlayedHand]], rules: Rules) -> Iterator[Finding]:
    seated = [hands for hands in game if not continuity.is_fast_fold(hands)]
    has_rebuys = any(
        event.kind in ("rebuy", "add_on") for hands in game for hand in hands for event in hand.room.during
    )
    for hands in seated:
        yield from continuity.check(hands, rules)
        yield from _stacks(hands, rules, has_rebuys)
        yield from button.check(hands, rules)
    for hands in game:
        yield from room.check(hands, rules)
    for hands in seated:
        yield from levels.check(hands, rules, from_start=entries.starts_at_the_start(hands, rules))
    if seated and seated[0][0].unit == TOURNAMENT_CHIPS:
        yield from entries.check(seated, rules)
        yield from tables.check(seated, rules)


def _stacks(hands: Sequence[PlayedHand], rules: Rules, has_rebuys: bool) -> Iterator[Finding]:
    """A table may come partly in a format that logs top-ups, and partly in one that does not."""
    runs = [list(run) for _, run in groupby(hands, lambda hand: hand.habits.records_top_ups)]
    said: set[tuple[str, int, str | None]] = set()
    for run in runs:
        for finding in stacks.check(run, rules.model_copy(update={"log": run[0].habits}), has_rebuys=has_rebuys):
            said.add((finding.hand_key, finding.line, finding.player))
            yield finding
    for earlier, later in pairwise(runs):
        last, hand = earlier[-1], later[0]
        silent = rules.model_copy(update={"log": (hand if last.habits.records_top_ups else last).habits})
        for finding in stacks.check([last, hand], silent, has_rebuys=has_rebuys):
            if finding.hand_key == hand.raw.key and (finding.hand_key, finding.line, finding.player) not in said:
                yield finding
