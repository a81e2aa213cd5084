"""What an audit found, read back from the database."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.checks.findings import Debt, Finding, Quote, State, catalogue
from auditor.store.database import Database, Row
from auditor.verdict import Fact, Reason, Verdict, VerdictName
from parser.money import exact


class Refusal(NamedTuple):
    """A file that was not read. It is `skipped`, and no error, if it is not known to be a log and was not named."""

    file: str
    reason: str
    line: int = 1
    skipped: bool = False
    command: str = ""  # how to put it right in a terminal
    may_be_log: bool = False  # even if it is skipped, the games beside it are not fully checked

    @property
    def reason_with_command(self) -> str:
        return f"{self.reason} {self.command}" if self.command else self.reason

    def as_json(self) -> dict[str, Any]:
        if self.skipped:
            return {"file": self.file, "reason": self.reason_with_command, "may_be_log": self.may_be_log}
        return {"file": self.file, "line": self.line, "reason": self.reason_with_command}


def file_facts(left_out: Sequence[Refusal]) -> Counter[Fact]:
    return Counter(Fact.POSSIBLE_LOGS if each.skipped else Fact.UNREAD_FILES for each in left_out)


@dataclass(frozen=True, slots=True)
class Report:
    clean: int
    violating: int
    unverified: int
    games: list[str]
    findings: list[Finding]
    unread: list[Refusal]
    skipped: list[Refusal]
    claims: list[str] = field(default_factory=list)  # the summaries, ledgers and results files that were read
    on_games: Verdict | None = None  # on the whole of each game, with the logs and results stored for it earlier
    left_out_earlier: list[Refusal] = field(default_factory=list)  # by other audits of these games

    @property
    def hands(self) -> int:
        return self.clean + self.violating + self.unverified

    @property
    def left_out(self) -> list[Refusal]:
        """The files that may hold hands which were not audited."""
        return self.unread + [each for each in self.skipped if each.may_be_log]

    @property
    def overall(self) -> Verdict:
        """A report that is about no stored game has only its own hands and files to go by."""
        if self.on_games:
            return self.on_games
        states: Counter[State] = Counter(
            {"clean": self.clean, "violating": self.violating, "unverified": self.unverified}
        )
        return Verdict.of(states, [(each.code, each.severity) for each in self.findings], file_facts(self.left_out))

    @property
    def verdict(self) -> VerdictName:
        return self.overall.name

    @property
    def reasons(self) -> list[Reason]:
        return self.overall.reasons

    @property
    def exit_status(self) -> int:
        if self.unread or not (self.hands or self.claims):
            return 2
        return int(any(finding.severity == "violation" for finding in self.findings))

    def as_json(self) -> dict[str, Any]:
        return {
            **self.overall.as_json(),
            "hands": self.hands,
            "clean": self.clean,
            "violating": self.violating,
            "unverified": self.unverified,
            "games": self.games,
            "claims": self.claims,
            "findings": [finding.as_json() for finding in self.findings],
            "unread": [each.as_json() for each in self.unread],
            "skipped": [each.as_json() for each in self.skipped],
        }


def read_report(database: Database, names: Mapping[str, str], refusals: Sequence[Refusal]) -> Report:
    """The report on the hands of these sources, which are quoted by these names."""
    given = "hand IN (SELECT link FROM links WHERE source IN (SELECT unnest($sources::VARCHAR[])))"
    counts = database.rows(
        f"SELECT game, verdict, count(*) AS hands FROM hands WHERE {given} GROUP BY ALL ORDER BY min(started_at), game",
        sources=list(names),
    )
    verdicts: Counter[str] = Counter()
    for row in counts:
        verdicts[row["verdict"]] += row["hands"]
    return Report(
        clean=verdicts["clean"],
        violating=verdicts["violating"],
        unverified=verdicts["unverified"],
        games=list(dict.fromkeys(row["game"] for row in counts)),
        findings=read_findings(database, given, names, sources=list(names)),
        unread=[each for each in refusals if not each.skipped],
        skipped=[each for each in refusals if each.skipped],
    )


def read_findings(
    database: Database, where: str, names: Mapping[str, str] | None = None, **values: Any
) -> list[Finding]:
    """The findings that meet an SQL condition, in playing order."""
    rows = database.rows(
        f"""SELECT f.*, number, s.name AS file, o.name AS other_file FROM (SELECT * FROM findings WHERE {where}) f
            JOIN hands h USING (game, hand) JOIN games g USING (game) JOIN sources s ON s.source = f.source
            LEFT JOIN sources o ON o.source = other_source ORDER BY g.started_at, game, ordinal, step""",
        **values,
    )
    return [_finding(row, names or {}) for row in rows]


def _finding(row: Row, names: Mapping[str, str]) -> Finding:
    file = names.get(row["source"], row["file"])
    lines = zip(row["quoted_lines"], row["quoted_texts"], strict=True)
    quotes = tuple(Quote(file, line, text, row["source"]) for line, text in lines)
    other = None
    if source := row["other_source"]:
        other = Quote(names.get(source, row["other_file"]), row["other_line"], row["other_text"] or "", source)
    return Finding(
        code=row["code"],
        severity=row["severity"],
        file=file,
        line=row["line"],
        hand=row["number"] or None,
        player=row["player"],
        expected=None if row["expected"] is None else exact(row["expected"]),
        actual=None if row["actual"] is None else exact(row["actual"]),
        message=row["message"],
        rule=catalogue()[row["code"]].rule,
        citation=row["citation"],
        profile=row["profile"],
        game=row["game"],
        hand_key=row["hand"],
        quotes=quotes,
        other=other,
        source=row["source"],
        debts=tuple(map(Debt._make, json.loads(row["debts"]))),
        cards=None if row["cards"] is None else tuple(row["cards"]),
    )
