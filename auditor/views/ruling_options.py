"""What the organiser can rule on in a hand, with the adjustment that the audit suggests."""

from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.report import read_findings
from auditor.store.database import Row


class RulingOption(NamedTuple):
    """People are given by their keys."""

    label: str
    code: str = ""
    about: str = ""  # the player of the finding
    payee: str = ""
    payer: str = ""
    chips: int = 0


def ruling_options(league: League, hand_row: Row, result: Result) -> list[RulingOption]:
    """One for each debt of a finding, or else for the finding itself."""
    hand = hand_row["hand"]
    seats = league.database.rows(
        "SELECT player, site, player_id FROM seats JOIN games USING (game) WHERE hand = $hand", hand=hand
    )
    people: dict[str, str] = {
        seat["player"]: league.people[Account.of(seat["site"], seat["player_id"])].key for seat in seats
    }
    findings = read_findings(league.database, "hand = $hand", hand=hand)
    findings += [finding for finding in result.findings if finding.hand_key == hand]
    options = []
    for finding in findings:
        if finding.severity == "note":
            continue
        label = f"{finding.entry.title} ({finding.player})" if finding.player else finding.entry.title
        option = RulingOption(label, finding.code, about=people.get(finding.player or "", ""))
        # Chips that the result never counted, such as those of a copy that was set aside, are not owed back.
        counted = hand_row["counted"] and finding.source == hand_row["source"]
        options += [
            option._replace(
                label=f"{label}: {payer} owes {payee}", payee=people[payee], payer=people[payer], chips=amount
            )
            for payer, payee, amount in finding.debts
            if counted and payer in people and payee in people
        ] or [option]
    return list(dict.fromkeys(options)) or [RulingOption("The dispute")]
