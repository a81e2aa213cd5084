"""What the organiser can rule on in a hand, with the adjustment that the audit suggests."""

from typing import NamedTuple

from auditor.checks.findings import Finding, catalogue
from auditor.engine.pots import debts
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.replay.settlement import Settlement
from auditor.report import read_findings
from auditor.store.database import Row
from auditor.views.replayer_result import due_to
from auditor.views.replaying import replay_of


class Case(NamedTuple):
    label: str
    code: str = ""
    about: str = ""  # each person by their key
    payee: str = ""
    payer: str = ""
    chips: int = 0


def cases_in(league: League, row: Row, result: Result) -> list[Case]:
    seats = league.database.rows(
        "SELECT player, site || ':' || player_id AS account FROM seats JOIN games USING (game) WHERE hand = $hand",
        hand=row["hand"],
    )
    people = {seat["player"]: league.people[seat["account"]].key for seat in seats}
    findings = read_findings(league.database, "hand = $hand", hand=row["hand"])
    findings += [finding for finding in result.findings if finding.hand_key == row["hand"]]
    cases = []
    for finding in findings:
        if finding.severity != "note":
            label = catalogue()[finding.code].title + (f" ({finding.player})" if finding.player else "")
            case = Case(label, finding.code, people.get(finding.player or "", ""))
            cases += [
                Case(f"{label}: {payer} owes {payee}", case.code, case.about, people[payee], people[payer], amount)
                for payer, payee, amount in debts_found(league, row, finding)
                if payer in people and payee in people
            ] or [case]
    return list(dict.fromkeys(cases)) or [Case("The dispute")]


def debts_found(league: League, hand_row: Row, finding: Finding) -> list[tuple[str, str, int]]:
    """Payer, payee and amount, where the finding says who owes whom."""
    if not (hand_row["counted"] and " owes " in finding.message):
        return []
    settlement = Settlement(replay_of(league.database, hand_row))
    paid, due = settlement.collected, due_to(settlement, settlement.shares() or [])
    return [
        (payer, payee, amount)
        for payer, payee, amount in debts({name: due.get(name, 0) - paid.get(name, 0) for name in paid | due})
        if f"{payer} owes {payee} {settlement.replay.hand.money(amount)}." in finding.message
    ]
