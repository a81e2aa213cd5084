"""Keeps a game's chip account, and runs every check that needs more than one hand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from auditor.checks.findings import Finding, weigh
from auditor.checks.game import button, continuity, entries, levels, room, rotation, seating, stacks, totals
from auditor.checks.game.account import keep_account
from auditor.checks.game.changes import StackChange
from auditor.checks.game.field import Field, starts_at_the_start
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Rules


class JudgedGame(NamedTuple):
    changes: list[StackChange]
    findings: list[Finding]


def judge_game(
    tables: Sequence[Sequence[PlayedHand]], rules: Rules, merged: Mapping[str, str], *, kind_guessed: bool = False
) -> JudgedGame:
    """Each table's hands are in playing order. `merged` gives the accounts of one person a common key."""
    field = Field(tables, rules, kind_guessed=kind_guessed)
    gaps = continuity.mark_breaks(field)
    changes = keep_account(field, merged)
    findings = [
        *totals.check(changes, field, gaps),
        *stacks.check(changes, field, rules),
        *continuity.check(field),
        *_check_tables(field, rules),
    ]
    if field.is_tournament:
        findings += entries.check(changes, field, rules)
    return JudgedGame(changes, weigh(findings, rules))


def _check_tables(field: Field, rules: Rules) -> Iterator[Finding]:
    seated = [hands for hands in field.tables if not hands[0].fast_fold]
    for hands in field.tables:
        yield from rotation.check(hands, rules)
        yield from room.check(hands, rules)
    for hands in seated:
        yield from button.check(hands, rules)
        yield from levels.check(hands, rules, from_start=starts_at_the_start(hands[0]))
    if field.is_tournament:
        yield from seating.check(seated, rules)
