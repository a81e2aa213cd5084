"""A finding, and the catalogue that gives each code its rule and its traits."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from auditor.rules.citing import Citation, cite
from auditor.rules.habits import doubt_about
from parser.money import exact

if TYPE_CHECKING:
    from auditor.rules.model import Rules

Severity = Literal["violation", "warning", "note"]
State = Literal["clean", "violating", "unverified"]
_SEVERITY_OF_STANCE: dict[str, Severity | None] = {
    "forbid": "violation",
    "warn": "warning",
    "note": "note",
    "allow": None,
}
_POT_STANDS = "This alone does not undo the hand: the pot stands as it was paid, unless the organiser rules otherwise."


class Entry(NamedTuple):
    """One code in catalogue.toml, whose head explains the fields."""

    family: str
    title: str
    rule: str
    example: str
    severity: Severity = "violation"
    tda: str = ""
    tda_2026: str = ""
    stance: str = ""
    settings: Sequence[str] = ()
    advice: str = ""
    command: str = ""
    unverifies: bool = False
    unchecked: str = ""
    particular: bool = False
    concerns: Literal["", "post", "turn", "call", "size", "board", "rake"] = ""
    restates: bool = False
    self_evident: bool = False
    stops_replay: bool = False
    uneven_stakes: bool = False
    cards_in_doubt: bool = False
    blinds_in_doubt: bool = False
    restarts_blinds: bool = False
    public: bool = False
    lost_in_export: str = ""


@cache
def catalogue() -> dict[str, Entry]:
    families = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return {
        f"{family}.{name}": Entry(family, **entry)
        for family, entries in families.items()
        for name, entry in entries.items()
    }


def citation_of(code: str, rules: "Rules") -> Citation:
    """Whose rule a finding rests on, under these rules."""
    entry = catalogue()[code]
    if entry.family == "log":
        return Citation("", "floorcall's own check")
    return cite(rules, code, entry.tda, decided_by=entry.stance, settings=entry.settings, tda_2026=entry.tda_2026)


def codes_where(trait: Callable[[Entry], object]) -> list[str]:
    """The codes that have a trait, for a query."""
    return [code for code, entry in catalogue().items() if trait(entry)]


@dataclass(frozen=True, slots=True)
class Quote:
    file: str
    line: int
    text: str
    source: str = ""  # the file's SHA-256


class Debt(NamedTuple):
    """The payer and the payee are named as the hand seats them."""

    payer: str
    payee: str
    amount: int  # in hundredths


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong, or worth knowing, at one line of a file.

    A check makes one with `Finding.of`. The audit adds its hand and its severity, and the store its file and quotes.
    """

    code: str
    severity: Severity
    file: str
    line: int
    hand: str | None  # the site's own number
    player: str | None
    expected: Decimal | None  # in the log's own unit
    actual: Decimal | None
    message: str
    rule: str
    profile: str
    game: str
    hand_key: str
    quotes: tuple[Quote, ...]  # the line, after those just before it
    other: Quote | None  # the same line in a copy that disagrees
    _: KW_ONLY
    citation: str = ""  # whose rule it is, such as "TDA 2024 rule 28; ppt is silent"
    source: str = ""  # the file's SHA-256
    debts: tuple[Debt, ...] = ()  # the payments that would put it right
    cards: tuple[str, ...] | None = None  # all that the message names or gives away; None if the check does not say
    habit: str = ""  # of a site, if the finding only departs from one: a field of `Evidence`

    @classmethod
    def of(
        cls,
        code: str,
        line: int,
        message: str,
        player: str | None = None,
        expected: int | None = None,
        actual: int | None = None,
        *,
        debts: Iterable[tuple[str, str, int]] = (),
        cards: Iterable[str] | None = None,
    ) -> "Finding":
        """A finding as a check sees it, from amounts in hundredths."""
        entry = catalogue()[code]
        return cls(
            code=code,
            severity=entry.severity,
            file="",
            line=line,
            hand=None,
            player=player,
            expected=None if expected is None else exact(expected),
            actual=None if actual is None else exact(actual),
            message=message,
            rule=entry.rule,
            profile="",
            game="",
            hand_key="",
            quotes=(),
            other=None,
            debts=tuple(map(Debt._make, debts)),
            cards=None if cards is None else tuple(cards),
        )

    @property
    def entry(self) -> Entry:
        return catalogue()[self.code]

    @property
    def cited(self) -> str:
        return f"Rule ({self.citation}): {self.rule}"

    @property
    def advice(self) -> str:
        """What the organiser can do about a warning, or about a fault in the betting, in any front end."""
        return self._remedy[0]

    @property
    def terminal_advice(self) -> str:
        return " ".join(self._remedy).strip()

    @property
    def _remedy(self) -> tuple[str, str]:
        """The advice, and how to follow it in a terminal."""
        entry = self.entry
        if self.severity == "violation" and entry.concerns in ("turn", "size") and not entry.uneven_stakes:
            return _POT_STANDS, ""
        if self.severity != "warning":
            return "", ""
        if entry.advice:
            return entry.advice, entry.command
        if entry.stance:
            return "Decide whether your house allows this, and say so in its rules.", f"Set `{entry.stance}`."
        return "Look at the line, and make a ruling.", "Use `floorcall uphold` or `floorcall dismiss`."

    def is_public(self, seen: Collection[str] = ()) -> bool:
        """Whether every player may read the message, if the table saw these cards."""
        if self.cards is None:
            return self.entry.public
        return all(card in seen for card in self.cards)

    def as_json(self) -> dict[str, Any]:
        other = self.other
        return {
            "code": self.code,
            "severity": self.severity,
            "file": self.file,
            "line": self.line,
            "hand": self.hand,
            "player": self.player,
            "expected": self.expected,
            "actual": self.actual,
            "message": self.message,
            "rule": self.rule,
            "profile": self.profile,
            "game": self.game,
            "hand_key": self.hand_key,
            "text": self.quotes[-1].text if self.quotes else None,
            "other": other and {"file": other.file, "line": other.line, "text": other.text},
            "advice": self.terminal_advice or None,
            "citation": self.citation or None,
        }


def weigh(findings: Iterable[Finding], rules: "Rules") -> list[Finding]:
    """Gives each finding its severity and citation under these rules, and drops those for what the rules allow."""
    weighed = []
    for finding in findings:
        entry = finding.entry
        severity = _SEVERITY_OF_STANCE[getattr(rules, entry.stance)] if entry.stance else entry.severity
        if not severity:
            continue
        message = finding.message
        if finding.habit and severity == "violation" and (doubt := doubt_about(finding.habit, rules.evidence)):
            severity, message = "warning", f"{message} {doubt}"
        citation = citation_of(finding.code, rules).text
        weighed.append(replace(finding, severity=severity, message=message, profile=rules.name, citation=citation))
    return weighed


def verdict(findings: Sequence[Finding]) -> State:
    if any(finding.severity == "violation" for finding in findings):
        return "violating"
    return "unverified" if any(finding.entry.unverifies for finding in findings) else "clean"


def blame_site(findings: Iterable[Finding], under_site_rules: Iterable[Finding], site: "Rules") -> list[Finding]:
    """Tells a violation that the site's own rules would let pass from a player's fault."""
    site_objects = {(finding.code, finding.line) for finding in under_site_rules if finding.severity == "violation"}
    excuse = f"The site allowed this: {site.title} enforces another rule."
    return [
        replace(finding, message=f"{finding.message} {excuse}")
        if finding.severity == "violation" and (finding.code, finding.line) not in site_objects
        else finding
        for finding in findings
    ]


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last
