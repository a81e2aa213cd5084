"""The chips that faulty hands leave owing in a cash game. They are in no payment until the organiser rules on them."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.journal import Ruling
from auditor.league.people import People, Person
from auditor.store.database import Database
from auditor.store.games import IN_GAMES


class HandDebt(NamedTuple):
    payer: Person
    payee: Person
    chips: int
    hand: str
    number: str  # of the hand
    code: str  # of the finding


class PotShare(NamedTuple):
    won: int
    rake: int


def read_debts(database: Database, people: People, games: Collection[str]) -> dict[str, list[HandDebt]]:
    """By logged game, in playing order. Chips that no result counted are not owed back."""
    rows = database.rows(
        f"""SELECT game, site, hand, number, code, debts, list(seats.player) AS players, list(player_id) AS ids
            FROM (FROM findings WHERE {IN_GAMES} AND severity = 'violation' AND debts <> '[]')
            JOIN hands USING (game, hand, source) JOIN seats USING (game, hand) JOIN games USING (game)
            WHERE counted GROUP BY game, site, hand, number, code, debts, ordinal ORDER BY ordinal, code, debts""",
        games=list(games),
    )
    debts: dict[str, list[HandDebt]] = defaultdict(list)
    for row in rows:
        seats = zip(row["players"], row["ids"], strict=True)
        seated = {player: people[Account.of(row["site"], player_id)] for player, player_id in seats}
        debts[row["game"]] += [
            HandDebt(seated[payer], seated[payee], chips, row["hand"], row["number"] or "", row["code"])
            for payer, payee, chips in json.loads(row["debts"])
            if payer in seated and payee in seated
        ]
    return debts


def unruled(debts: Sequence[HandDebt], decisions: Sequence[Ruling], people: People) -> list[HandDebt]:
    """A ruling that pays one of a finding's several debts leaves the others open."""

    def decides(ruling: Ruling, debt: HandDebt) -> bool:
        if ruling.hand != debt.hand or ruling.code not in ("", debt.code):
            return False
        is_paid = any(
            people[each.account] == debt.payee and (not each.payer or people[each.payer] == debt.payer)
            for each in ruling.transfers
        )
        is_only_one = sum((each.hand, each.code) == (debt.hand, debt.code) for each in debts) == 1
        return is_paid or (bool(ruling.code) and (is_only_one or not ruling.transfers))

    return [debt for debt in debts if not any(decides(ruling, debt) for ruling in decisions)]


def read_raked_pots(
    database: Database, people: People, rulings: Sequence[Ruling]
) -> dict[tuple[str, Person], PotShare]:
    """By hand and winner, for the hands in which these rulings move chips."""
    hands = [ruling.hand for ruling in rulings if ruling.chips]
    if not hands:
        return {}
    rows = database.rows(
        """SELECT hand, site, player_id, won, rake::HUGEINT * won // (pot - rake) AS paid
           FROM hands JOIN seats USING (game, hand) JOIN games USING (game)
           WHERE list_contains($hands::VARCHAR[], hand) AND rake > 0 AND won > 0 AND pot > rake""",
        hands=hands,
    )
    return {
        (row["hand"], people[Account.of(row["site"], row["player_id"])]): PotShare(row["won"], row["paid"])
        for row in rows
    }
