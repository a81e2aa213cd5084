"""What an audit found, read back from the database."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from auditor.checks.findings import Debt, Finding, Quote, catalogue
from auditor.store.database import Database, Row
from parser.money import exact


class Refusal(NamedTuple):
    """A file that was not read. It is `skipped`, and no error, if it is plainly no log and was only met on the way."""

    file: str
    reason: str
    line: int = 1
    skipped: bool = False
    command: str = ""  # how to put it right in a terminal

    @property
    def reason_with_command(self) -> str:
        return f"{self.reason} {self.command}" if self.command else self.reason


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

    @property
    def hands(self) -> int:
        return self.clean + self.violating + self.unverified

    @property
    def exit_status(self) -> int:
        if self.unread or not (self.hands or self.claims):
            return 2
        return int(any(finding.severity == "violation" for finding in self.findings))

    def as_json(self) -> dict[str, Any]:
        return {
            "hands": self.hands,
            "clean": self.clean,
            "violating": self.violating,
            "unverified": self.unverified,
            "games": self.games,
            "claims": self.claims,
            "findings": [finding.as_json() for finding in self.findings],
            "unread": [
                {"file": each.file, "line": each.line, "reason": each.reason_with_command} for each in self.unread
            ],
            "skipped": [{"file": each.file, "reason": each.reason_with_command} for each in self.skipped],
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
        profile=row["profile"],
        game=row["game"],
        hand_key=row["hand"],
        quotes=quotes,
        other=other,
        source=row["source"],
        debts=tuple(map(Debt._make, json.loads(row["debts"]))),
        cards=None if row["cards"] is None else tuple(row["cards"]),
    )
