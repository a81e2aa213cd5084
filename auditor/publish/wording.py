"""Words that the terminal, the pages and the reports share."""

from collections.abc import Iterable
from itertools import groupby

from auditor.report import Finding

SEVERITIES = ("violation", "warning", "note")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def verdict_sentence(clean: int, violating: int, unverified: int) -> str:
    hands = clean + violating + unverified
    unchecked = f"{unverified:,} could not be fully checked"
    if violating:
        return (
            f"VIOLATIONS: {violating:,} of {count(hands, 'hand')} broke a rule. "
            f"{clean:,} clean{f', {unchecked}' if unverified else ''}."
        )
    if unverified:
        return f"NOT FULLY CHECKED: no violation in {count(hands, 'hand')}, but {unchecked}. {clean:,} clean."
    if not hands:
        return "NOTHING CHECKED: no hand could be read."
    return f"CLEAN: {'the 1 hand was' if hands == 1 else f'all {hands:,} hands were'} played and paid by the rules."


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Repeats of one finding together, the gravest kinds first and otherwise in playing order."""
    findings = list(findings)
    first = {finding.code: index for index, finding in reversed(list(enumerate(findings)))}

    def rank(finding: Finding) -> tuple[int, int]:
        return SEVERITIES.index(finding.severity), first[finding.code]

    return [list(group) for _, group in groupby(sorted(findings, key=rank), key=rank)]
