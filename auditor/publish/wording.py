"""Words that the terminal, the pages and the reports share."""

from collections.abc import Iterable
from itertools import groupby

from auditor.league.model import RESULTS
from auditor.report import Finding

SEVERITIES = ("violation", "warning", "note")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def verdict_sentence(clean: int, violating: int, unverified: int, findings: Iterable[Finding] = ()) -> str:
    """Among the `findings`, those against a claimed result count too, though every hand may be clean."""
    hands = _hands_sentence(clean, violating, unverified)
    wrong = sum(finding.profile == RESULTS and finding.severity == "violation" for finding in findings)
    if not wrong:
        return hands
    claims = f"{count(wrong, 'stated figure')} {'differs' if wrong == 1 else 'differ'} from the hands."
    return f"{hands} Also, {claims}" if violating else f"VIOLATIONS: {claims} Otherwise, {hands.partition(': ')[2]}"


def _hands_sentence(clean: int, violating: int, unverified: int) -> str:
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
        return "NOT AUDITED: there are no hands to check."
    return f"CLEAN: {'the 1 hand was' if hands == 1 else f'all {hands:,} hands were'} played and paid by the rules."


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Repeats of one finding together, the gravest kinds first and otherwise in playing order."""
    findings = list(findings)
    first = {finding.code: index for index, finding in reversed(list(enumerate(findings)))}

    def rank(finding: Finding) -> tuple[int, int]:
        return SEVERITIES.index(finding.severity), first[finding.code]

    return [list(group) for _, group in groupby(sorted(findings, key=rank), key=rank)]
