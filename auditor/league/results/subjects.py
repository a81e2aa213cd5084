"""The findings that a ruling can be about, and the debts that would put each right."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.checks.findings import Finding
from auditor.league.account import Account
from auditor.league.journal import Ruling, Transfer
from auditor.league.people import People
from auditor.league.results.model import Result
from auditor.report import read_findings
from auditor.store.database import Database


@dataclass(frozen=True)
class Subject:
    """The findings of a hand that share a code and a player, which the organiser rules on as one."""

    code: str
    player: str  # as the finding names them
    account: str = ""  # of that player
    debts: tuple[Transfer, ...] = ()
    is_note: bool = False
    on_game: bool = False  # it is about no one hand

    def __str__(self) -> str:
        return f"{self.code} ({self.player})" if self.player else self.code


def subjects_of(database: Database, people: People, result: Result, hand: str) -> list[Subject]:
    seats = database.rows(
        """SELECT player, games.site, player_id, hands.counted, hands.source
           FROM seats JOIN games USING (game) JOIN hands USING (hand) WHERE hand = $hand""",
        hand=hand,
    )
    keys = {seat["player"]: people[Account.of(seat["site"], seat["player_id"])].key for seat in seats}
    # Chips that the result never counted, such as those of a copy that was set aside, are not owed back.
    counted_sources = {seat["source"] for seat in seats if seat["counted"]}
    alike: dict[tuple[str, str], list[Finding]] = {}
    for finding in (*read_findings(database, "hand = $hand", hand=hand), *result.findings):
        if finding.hand_key == hand:
            alike.setdefault((finding.code, finding.player or ""), []).append(finding)
    return [
        Subject(
            code,
            player,
            keys.get(player, ""),
            tuple(
                Transfer(account=keys[payee], payer=keys[payer], chips=amount)
                for finding in findings
                for payer, payee, amount in finding.debts
                if finding.source in counted_sources and payer in keys and payee in keys
            ),
            is_note=all(finding.severity == "note" for finding in findings),
            on_game=all(finding.hand is None for finding in findings),
        )
        for (code, player), findings in alike.items()
    ]


def subject_of(ruling: Ruling, subjects: Sequence[Subject]) -> Subject | None:
    """Among the subjects of its hand. A later audit may name another player in the same finding."""
    with_code = [each for each in subjects if each.code == ruling.code]
    fitting = [each for each in with_code if each.player == ruling.finding_player] or with_code
    return fitting[0] if len(fitting) == 1 else None
