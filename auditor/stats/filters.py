"""Which hands count."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.people import Person
from auditor.store.games import IN_GAMES
from parser.money import format_money, read_amount

GAMES = {
    "holdem": "Hold'em",
    "omaha": "Omaha",
    "short-deck": "Short deck",
    "stud": "Stud",
    "stud-hilo": "Stud 8-or-better",
    "razz": "Razz",
    "draw5": "Five-card draw",
    "27-single": "2-7 single draw",
    "27-triple": "2-7 triple draw",
    "badugi": "Badugi",
    "other": "Other games",
}
GAME_OF_HAND = f"""
    CASE WHEN variant LIKE 'omaha%' THEN 'omaha' WHEN variant IN {tuple(GAMES)} THEN variant ELSE 'other' END"""
TOURNAMENT_CHIPS = "tournament chips"
# Each account of the people selected, with the key of its `person`. JSON binds far quicker than a list.
ACCOUNTS = """(
    SELECT unnest(from_json($accounts, '[{"site": "VARCHAR", "player_id": "VARCHAR", "person": "VARCHAR"}]'),
        recursive := true)
)"""


class Filter(NamedTuple):
    """None lets everything through."""

    season: str | None = None
    game: str | None = None  # a key of GAMES
    stakes: str | None = None  # the blinds, such as "0.10/0.25"; or a lone blind, or stud's small bet
    unit: str | None = None


EVERYTHING = Filter()


class Selection(NamedTuple):
    hands: str  # a condition on `hands`, whoever played them
    values: dict[str, Any]
    unit: str  # an expression on `hands`

    @property
    def has_people(self) -> bool:
        return "accounts" in self.values

    @property
    def where(self) -> str:
        """A condition on `hands`, of those that the people selected were dealt in."""
        if not self.has_people:
            return self.hands
        seated = f"SELECT hand FROM seats JOIN games USING (game) JOIN {ACCOUNTS} USING (site, player_id)"
        return f"{self.hands} AND hand IN ({seated})"


def accounts_as_json(league: League, people: Iterable[Person]) -> str:
    """The `$accounts` of ACCOUNTS."""
    return json.dumps(
        [
            {"site": account.site, "player_id": account.id, "person": person.key}
            for person in people
            for account in league.people.accounts(person.key)
        ]
    )


def _unit(league: League) -> str:
    """Where the organiser has said what kind of game it was, that outweighs the guess stored with its hands."""
    cases = []
    for game in league.games.values():
        unit = TOURNAMENT_CHIPS if game.kind == "tournament" else "chips"
        for logged in game.logged_games:
            if logged["kind"] != game.kind:
                key = logged["game"].replace("'", "''")
                cases.append(f"WHEN game = '{key}' THEN '{unit}'")
    return f"CASE {' '.join(cases)} ELSE unit END" if cases else "unit"


def select(league: League, filter: Filter, people: Iterable[Person] | None = None) -> Selection:
    conditions = ["counted"]
    values: dict[str, Any] = {}
    unit = _unit(league)
    if filter.season is not None:
        conditions.append(IN_GAMES)
        values["games"] = league.logged_keys(league.in_season(filter.season))
    if filter.game is not None:
        if filter.game not in GAMES:
            raise FloorcallError(f'There is no variant "{filter.game}".', advice=f"Choose one of: {', '.join(GAMES)}.")
        conditions.append(f"{GAME_OF_HAND} = $family")
        values["family"] = filter.game
    if filter.stakes is not None:
        conditions.append("coalesce(small_blind, 0) = $small AND big_blind = $big")
        try:
            blinds = filter.stakes.split("/") if "/" in filter.stakes else ("0", filter.stakes)
            values["small"], values["big"] = (read_amount(blind.strip()) for blind in blinds)
        except ValueError:
            raise FloorcallError(
                f'"{filter.stakes}" is not a pair of blinds.', advice="Write them like 0.10/0.25."
            ) from None
    if filter.unit is not None:
        conditions.append(f"{unit} = $unit")
        values["unit"] = filter.unit
    if people is not None:
        values["accounts"] = accounts_as_json(league, people)
    return Selection(" AND ".join(conditions), values, unit)


def count_hands(league: League, filter: Filter) -> int:
    selection = select(league, filter)
    (hands,) = league.database.column(f"SELECT count(*) FROM hands WHERE {selection.where}", **selection.values)
    return int(hands)


def choices(
    league: League, filter: Filter = EVERYTHING, person: Person | None = None
) -> dict[str, dict[str, list[str]]]:
    """For each unit, the games played in it, both with the most hands first; and for each game its stakes."""
    selection = select(league, filter, [person] if person else None)
    found: dict[str, dict[str, list[str]]] = {}
    for row in league.database.rows(
        f"""
        FROM (
            SELECT {selection.unit} AS unit, {GAME_OF_HAND} AS family, coalesce(small_blind, 0) AS small, big_blind
            FROM hands WHERE {selection.where}
        ) SELECT *
        GROUP BY unit, family, small, big_blind
        ORDER BY sum(count(*)) OVER (PARTITION BY unit) DESC, unit,
            sum(count(*)) OVER (PARTITION BY unit, family) DESC, family, big_blind, small
        """,
        **selection.values,
    ):
        stakes = found.setdefault(row["unit"], {}).setdefault(row["family"], [])
        if row["big_blind"] and row["unit"] != TOURNAMENT_CHIPS:  # a tournament's blinds are levels, not stakes
            blinds = [blind for blind in (row["small"], row["big_blind"]) if blind]
            stakes.append("/".join(format_money(blind, grouped=False) for blind in blinds))
    return found
