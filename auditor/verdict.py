"""The verdict on a game or a night. It is clean only if every hand and every chip was checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, NamedTuple

from auditor.checks.findings import Severity, State, catalogue

VerdictName = Literal["clean", "not-fully-checked", "violations", "incomplete"]
_MOST_MESSAGES = 3
PUT_FILES_RIGHT = (
    "Put right each file that was not read, and audit the night again. "
    "If one holds no missing hands, say so with `floorcall ignore FILE`."
)


class Reason(NamedTuple):
    code: str  # a finding's, or a fact's
    times: int
    text: str
    advice: str


class Fact(Enum):
    """What a verdict tells beside the hands' findings: its code, its words for one and for several, and any advice."""

    WRONG_FIGURES = (
        "wrong-figures",
        "1 stated figure differs from the hands.",
        "{:,} stated figures differ from the hands.",
    )
    UNREAD_FILES = ("unread-files", "1 file could not be read.", "{:,} files could not be read.", PUT_FILES_RIGHT)
    POSSIBLE_LOGS = (
        "possible-logs",
        "1 file that may be a log was not read.",
        "{:,} files that may be logs were not read.",
        PUT_FILES_RIGHT,
    )
    GAMES_WITHOUT_LOGS = (
        "no-log",
        "1 game had no log to audit.",
        "{:,} games had no log to audit.",
        "If a player has the game's log, audit it.",
    )
    WARNINGS = ("warnings", "1 warning needs a look.", "{:,} warnings need a look.")
    INCOMPLETE_RESULTS = (
        "incomplete-results",
        "The results of 1 game are incomplete.",
        "The results of {:,} games are incomplete.",
    )
    RULINGS = ("rulings", "The organiser has recorded 1 ruling.", "The organiser has recorded {:,} rulings.")
    OPEN_DISPUTES = ("open-disputes", "1 dispute waits for a ruling.", "{:,} disputes wait for a ruling.")

    def __init__(self, code: str, one: str, several: str, advice: str = "") -> None:
        self.code, self.one, self.several, self.advice = code, one, several, advice

    def reason(self, times: int) -> Reason:
        return Reason(self.code, times, self.one if times == 1 else self.several.format(times), self.advice)


_DOUBTS = (Fact.UNREAD_FILES, Fact.POSSIBLE_LOGS, Fact.GAMES_WITHOUT_LOGS)  # each keeps a verdict from being clean
_REMARKS = (Fact.WARNINGS, Fact.INCOMPLETE_RESULTS, Fact.RULINGS, Fact.OPEN_DISPUTES)


@dataclass(frozen=True)
class Verdict:
    states: Counter[State]  # of the hands
    unchecked: Counter[str]  # the findings that say what could not be checked, by code
    facts: Counter[Fact]
    may_go_on: bool = False  # more hands may arrive from a watched folder
    messages: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by code, of the checks that are `particular`

    @classmethod
    def of(cls, states: Counter[State], findings: Iterable[tuple[str, Severity]], facts: Counter[Fact]) -> "Verdict":
        """Each finding is given by its code and its severity."""
        unchecked: Counter[str] = Counter()
        warnings = 0
        for code, severity in findings:
            if catalogue()[code].unchecked and severity != "violation":
                unchecked[code] += 1
            elif severity == "warning":
                warnings += 1
        return cls(states, unchecked, facts + Counter({Fact.WARNINGS: warnings}))

    @property
    def hands(self) -> int:
        return self.states.total()

    @property
    def name(self) -> VerdictName:
        if self.states["violating"] or self.facts[Fact.WRONG_FIGURES]:
            return "violations"
        if self.facts[Fact.UNREAD_FILES]:
            return "incomplete"
        if self.states["unverified"] or not self.hands or self.doubts:
            return "not-fully-checked"
        return "clean"

    @property
    def state(self) -> State:
        """The same verdict, in the three words that a hand's has."""
        name = self.name
        if name == "violations":
            return "violating"
        return "clean" if name == "clean" else "unverified"

    @property
    def headline(self) -> str:
        if self.name == "not-fully-checked" and not self.hands:
            return "NOT AUDITED"
        return self.name.replace("-", " ").upper() + (" SO FAR" if self.may_go_on else "")

    @property
    def doubts(self) -> list[Reason]:
        """All that was not checked."""
        doubts = self._told(_DOUBTS)
        for code, times in sorted(self.unchecked.items()):
            entry = catalogue()[code]
            text = entry.unchecked if times == 1 else f"{entry.unchecked.removesuffix('.')} ({times:,} times)."
            if messages := self.messages.get(code):
                text = " ".join([*messages[:_MOST_MESSAGES], *([text] if messages[_MOST_MESSAGES:] else [])])
            doubts.append(Reason(code, times, text, entry.advice))
        return doubts

    @property
    def detail(self) -> str:
        """Follows the headline and a colon. Whatever decided the verdict comes first."""
        hands = self._of_hands()
        doubts = [reason.text for reason in self.doubts if self.hands or reason.code != Fact.GAMES_WITHOUT_LOGS.code]
        if figures := [reason.text for reason in self._told([Fact.WRONG_FIGURES])]:
            sentences = [hands, "Also,", *figures] if self.states["violating"] else [*figures, "Otherwise,", hands]
            sentences += doubts
        elif doubts and 0 < self.states["clean"] == self.hands:
            sentences = [*doubts, "Otherwise,", hands]
        else:
            sentences = [hands, *doubts]
        return " ".join(sentences + [reason.text for reason in self._told(_REMARKS)])

    @property
    def text(self) -> str:
        """The detail, to stand alone."""
        return self.detail[0].upper() + self.detail[1:]

    @property
    def reasons(self) -> list[Reason]:
        """Why it is not clean. Only a clean verdict has none, and that of no game at all."""
        reasons = self._told([Fact.WRONG_FIGURES]) + self.doubts
        if violating := self.states["violating"]:
            reasons.insert(0, Reason("violating-hands", violating, self._broke_a_rule(), ""))
        return reasons

    def as_json(self) -> dict[str, Any]:
        reasons = [reason._asdict() | {"advice": reason.advice or None} for reason in self.reasons]
        return {"verdict": self.name, "reasons": reasons}

    def _told(self, facts: Sequence[Fact]) -> list[Reason]:
        return [fact.reason(self.facts[fact]) for fact in facts if self.facts[fact]]

    @property
    def _counted_hands(self) -> str:
        return "1 hand" if self.hands == 1 else f"{self.hands:,} hands"

    def _broke_a_rule(self) -> str:
        if self.states["violating"] < self.hands:
            return f"{self.states['violating']:,} of {self._counted_hands} broke a rule."
        return "The only hand broke a rule." if self.hands == 1 else f"All {self._counted_hands} broke a rule."

    def _of_hands(self) -> str:
        clean, unverified = self.states["clean"], self.states["unverified"]
        counts = {f"{clean:,} clean": clean, f"{unverified:,} could not be fully checked": unverified}
        if self.states["violating"]:
            others = ", ".join(words for words, hands in counts.items() if hands)
            return f"{self._broke_a_rule()} {others}." if others else self._broke_a_rule().lower()
        if unverified:
            found = f"no violation in {self._counted_hands}, but"
            if clean:
                return f"{found} {unverified:,} could not be fully checked. {clean:,} clean."
            return f"{found} {'it could not' if unverified == 1 else 'none could'} be fully checked."
        if not self.hands:
            return "there are no hands to check."
        subject = "the 1 hand was" if self.hands == 1 else f"all {self._counted_hands} were"
        return f"{subject} played and paid by the rules."
