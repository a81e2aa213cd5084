"""Words that the terminal, the pages and the reports share."""

from collections.abc import Iterable
from itertools import groupby

from auditor.checks.findings import Finding

SEVERITIES = ("violation", "warning", "note")
SHOWN_IN_FULL = {"violation": 3, "warning": 1, "note": 0}  # further repeats of a finding are folded


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def provisional_mark(provisional: bool) -> str:
    """To follow a figure that hangs on an open question."""
    return " (provisional)" if provisional else ""


def file_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2]


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Repeats of one finding together, the gravest kinds first and otherwise in playing order."""
    findings = list(findings)
    first = {finding.code: index for index, finding in reversed(list(enumerate(findings)))}

    def rank(finding: Finding) -> tuple[int, int]:
        return SEVERITIES.index(finding.severity), first[finding.code]

    return [list(group) for _, group in groupby(sorted(findings, key=rank), key=rank)]


def hand_name(number: str, room: str) -> str:
    """To follow the word "hand". Each room of a game counts its hands from 1."""
    return f"{number} in {room}" if room else number
