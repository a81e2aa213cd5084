"""Words that the terminal, the pages and the reports share."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from auditor.checks.findings import Finding
from auditor.league.results.model import RESULTS

SEVERITIES = ("violation", "warning", "note")
SHOWN_IN_FULL = {"violation": 3, "warning": 1, "note": 0}  # further repeats of a finding are folded


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def file_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2]


class Verdict(NamedTuple):
    state: str  # clean, violating or unverified
    headline: str
    sentences: list[str]


def verdict(
    clean: int, violating: int, unverified: int, findings: Sequence[Finding], *, unread: int = 0, unaudited: int = 0
) -> Verdict:
    """Of several hands together. They are clean only if nothing is missing: no file, no game's log and no hand."""
    headline, _, detail = _with_claims(clean, violating, unverified, findings).partition(": ")
    state = {"VIOLATIONS": "violating", "CLEAN": "clean"}.get(headline, "unverified")
    gaps = [f"{count(unread, 'file')} could not be read."] if unread else []
    gaps += [f"{count(unaudited, 'game')} had no log to audit."] if unaudited else []
    if missing := sum(finding.code == "log.gap" for finding in findings):
        gaps.append(f"Hands are missing from the logs in {count(missing, 'place')}.")
    sentences = [detail, *gaps]
    if gaps and state == "clean":
        state, headline = "unverified", "INCOMPLETE" if unread else "NOT FULLY CHECKED"
        sentences = [*gaps, f"In the rest, {detail}"]
    if warnings := sum(finding.severity == "warning" for finding in findings):
        sentences.append(f"{count(warnings, 'warning')} {'needs' if warnings == 1 else 'need'} a look.")
    return Verdict(state, headline, sentences)


def _with_claims(clean: int, violating: int, unverified: int, findings: Iterable[Finding]) -> str:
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
