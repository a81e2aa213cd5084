"""The verdict on many hands together. They are clean only if nothing is missing: no file, no game's log and no hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from auditor.checks.findings import Finding, State
from auditor.league.results.model import RESULTS, Result
from auditor.views.wording import count


class Reason(Enum):
    """Something beyond the hands' own verdicts."""

    WRONG_FIGURES = auto()
    UNREAD_FILES = auto()
    GAMES_WITHOUT_LOGS = auto()
    GAPS = auto()
    WARNINGS = auto()
    INCOMPLETE_RESULTS = auto()
    RULINGS = auto()


_DOUBTS = (Reason.UNREAD_FILES, Reason.GAMES_WITHOUT_LOGS, Reason.GAPS)  # each keeps a verdict from being clean
_REMARKS = (Reason.WARNINGS, Reason.INCOMPLETE_RESULTS, Reason.RULINGS)
_WORDS = {  # for one, and for several
    Reason.WRONG_FIGURES: ("1 stated figure differs from the hands.", "{:,} stated figures differ from the hands."),
    Reason.UNREAD_FILES: ("1 file could not be read.", "{:,} files could not be read."),
    Reason.GAMES_WITHOUT_LOGS: ("1 game had no log to audit.", "{:,} games had no log to audit."),
    Reason.GAPS: ("Hands are missing from the logs in 1 place.", "Hands are missing from the logs in {:,} places."),
    Reason.WARNINGS: ("1 warning needs a look.", "{:,} warnings need a look."),
    Reason.INCOMPLETE_RESULTS: ("The results of 1 game are incomplete.", "The results of {:,} games are incomplete."),
    Reason.RULINGS: ("The organiser has recorded 1 ruling.", "The organiser has recorded {:,} rulings."),
}


@dataclass(frozen=True)
class Verdict:
    clean: int
    violating: int
    unverified: int
    reasons: dict[Reason, int]  # how many there are of each that applies

    @classmethod
    def of(
        cls,
        *,
        clean: int,
        violating: int,
        unverified: int,
        findings: Sequence[Finding],
        unread: int = 0,
        results: Sequence[Result] = (),
    ) -> "Verdict":
        """From the numbers of hands, the findings of the hands and of their results, and the number of files unread."""
        has_logs = any(result.audited for result in results)
        reasons = {
            Reason.WRONG_FIGURES: sum(each.profile == RESULTS and each.severity == "violation" for each in findings),
            Reason.UNREAD_FILES: unread,
            Reason.GAMES_WITHOUT_LOGS: sum(not result.audited for result in results) if has_logs else 0,
            Reason.GAPS: sum(bool(finding.entry.unchecked) and not finding.entry.unverifies for finding in findings),
            Reason.WARNINGS: sum(finding.severity == "warning" for finding in findings),
            Reason.INCOMPLETE_RESULTS: sum(not result.complete for result in results),
            Reason.RULINGS: sum(len(result.rulings) for result in results),
        }
        return cls(clean, violating, unverified, {reason: number for reason, number in reasons.items() if number})

    @property
    def hands(self) -> int:
        return self.clean + self.violating + self.unverified

    @property
    def state(self) -> State:
        if self.violating or Reason.WRONG_FIGURES in self.reasons:
            return "violating"
        if self.unverified or not self.hands or any(reason in self.reasons for reason in _DOUBTS):
            return "unverified"
        return "clean"

    @property
    def headline(self) -> str:
        if self.state == "violating":
            return "VIOLATIONS"
        if self.state == "clean":
            return "CLEAN"
        if not self.hands:
            return "NOT AUDITED"
        if Reason.UNREAD_FILES in self.reasons and not self.unverified:
            return "INCOMPLETE"
        return "NOT FULLY CHECKED"

    @property
    def detail(self) -> str:
        """Follows the headline and a colon. Whatever decided the state comes first."""
        hands, doubts = self._of_hands(), self._sentences(*_DOUBTS)
        if figures := self._sentences(Reason.WRONG_FIGURES):
            sentences = [hands, "Also,", *figures] if self.violating else [*figures, "Otherwise,", hands]
            sentences += doubts
        elif doubts and 0 < self.clean == self.hands:
            sentences = [*doubts, "In the rest,", hands]
        else:
            sentences = [hands, *doubts]
        return " ".join(sentences + self._sentences(*_REMARKS))

    @property
    def text(self) -> str:
        """The detail, to stand alone."""
        return self.detail[0].upper() + self.detail[1:]

    def _sentences(self, *reasons: Reason) -> list[str]:
        sentences = []
        for reason in reasons:
            if number := self.reasons.get(reason):
                one, several = _WORDS[reason]
                sentences.append(one if number == 1 else several.format(number))
        return sentences

    def _of_hands(self) -> str:
        hands, unchecked = count(self.hands, "hand"), f"{self.unverified:,} could not be fully checked"
        if self.violating:
            others = f"{self.clean:,} clean, {unchecked}" if self.unverified else f"{self.clean:,} clean"
            return f"{self.violating:,} of {hands} broke a rule. {others}."
        if self.unverified:
            return f"no violation in {hands}, but {unchecked}. {self.clean:,} clean."
        if not self.hands:
            return "there are no hands to check."
        subject = "the 1 hand was" if self.hands == 1 else f"all {hands} were"
        return f"{subject} played and paid by the rules."
