"""A finding, and the catalogue that gives each code its rule and its weight."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from auditor.rules.model import Rules

Severity = Literal["violation", "warning", "note"]
Verdict = Literal["clean", "violating", "unverified"]
_SEVERITY_OF_STANCE: dict[str, Severity | None] = {
    "forbid": "violation",
    "warn": "warning",
    "note": "note",
    "allow": None,
}


class Entry(NamedTuple):
    """One code in catalogue.toml, whose head explains the fields."""

    title: str
    rule: str
    example: str
    severity: Severity = "violation"
    stance: str = ""
    settings: Sequence[str] = ()
    unverifies: bool = False
    restates: bool = False
    self_evident: bool = False


@cache
def catalogue() -> dict[str, Entry]:
    families = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return {
        f"{family}.{name}": Entry(**entry) for family, entries in families.items() for name, entry in entries.items()
    }


@dataclass(slots=True)
class Finding:
    """A check gives the first six fields. Amounts are in hundredths, like all amounts."""

    code: str
    line: int
    message: str
    player: str | None = None
    expected: int | None = None
    actual: int | None = None
    hand: str = ""  # its key
    source: str = ""  # the SHA-256 of the file that `line` is in
    other_source: str = ""  # a second line that the finding is about
    other_line: int | None = None
    severity: Severity = "violation"
    profile: str = ""


def weigh(findings: Iterable[Finding], rules: Rules) -> list[Finding]:
    """Gives each finding its severity under these rules, and drops those for a practice that the rules allow."""
    weighed = []
    for finding in findings:
        entry = catalogue()[finding.code]
        severity = _SEVERITY_OF_STANCE[getattr(rules, entry.stance)] if entry.stance else entry.severity
        if severity:
            finding.severity, finding.profile = severity, rules.name
            weighed.append(finding)
    return weighed


def verdict(findings: Sequence[Finding]) -> Verdict:
    if any(finding.severity == "violation" for finding in findings):
        return "violating"
    return "unverified" if any(catalogue()[finding.code].unverifies for finding in findings) else "clean"


def blame_site(findings: Sequence[Finding], under_site_rules: Iterable[Finding], site: Rules) -> None:
    """Tells a violation that the site's own rules would let pass from a player's fault."""
    site_objects = {(finding.code, finding.line) for finding in under_site_rules if finding.severity == "violation"}
    for finding in findings:
        if finding.severity == "violation" and (finding.code, finding.line) not in site_objects:
            finding.message += f" The site allowed this: {site.title} enforces another rule."


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last
