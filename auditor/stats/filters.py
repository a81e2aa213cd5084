"""Which hands count."""

from typing import Any, NamedTuple

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.people import Person
from parser.money import exact, read_amount

GAMES = {"holdem": "Hold'em", "omaha": "Omaha", "other": "Other games"}
GAME_OF_HAND = "CASE WHEN variant = 'holdem' THEN 'holdem' WHEN variant LIKE 'omaha%' THEN 'omaha' ELSE 'other' END"
TOURNAMENT_CHIPS = "tournament chips"
# Needs `seats` joined to `games`. The first test spares putting together an account for every seat.
IS_PERSON = (
    "list_contains($ids::VARCHAR[], player_id) AND list_contains($accounts::VARCHAR[], site || ':' || player_id)"
)


class Filter(NamedTuple):
    """None lets everything through."""

    season: str | None = None
    game: str | None = None  # a key of GAMES
    stakes: str | None = None  # the blinds, such as "0.10/0.25"
    unit: str | None = None


EVERYTHING = Filter()


class Selection(NamedTuple):
    where: str  # a condition on `hands`
    values: dict[str, Any]
    unit: str  # an expression on `hands`


def _unit(league: League) -> str:
    """Where the organiser has said what kind of game it was, that outweighs the guess stored with its hands."""
    cases = ""
    for dossier in league.games.values():
        for game in dossier.logged_games:
            if game["kind"] != dossier.kind:
                key = game["game"].replace("'", "''")
                cases += f"WHEN game = '{key}' THEN '{TOURNAMENT_CHIPS if dossier.kind == 'tournament' else 'chips'}' "
    return f"CASE {cases}ELSE unit END" if cases else "unit"


def select(league: League, filter: Filter, person: Person | None = None) -> Selection:
    conditions, unit = ["counted"], _unit(league)
    values: dict[str, Any] = {}
    if filter.season is not None:
        conditions.append("game IN (SELECT unnest($games::VARCHAR[]))")
        values["games"] = league.logged_keys(league.in_season(filter.season))
    if filter.game is not None:
        if filter.game not in GAMES:
            raise FloorcallError(f'There is no variant "{filter.game}". Choose one of: {", ".join(GAMES)}.')
        conditions.append(f"{GAME_OF_HAND} = $family")
        values["family"] = filter.game
    if filter.stakes is not None:
        conditions.append("coalesce(small_blind, 0) = $small AND big_blind = $big")
        try:
            values["small"], values["big"] = (read_amount(blind.strip()) for blind in filter.stakes.split("/"))
        except ValueError:
            raise FloorcallError(f'"{filter.stakes}" is not a pair of blinds. Write them like 0.10/0.25.') from None
    if filter.unit is not None:
        conditions.append(f"{unit} = $unit")
        values["unit"] = filter.unit
    if person is not None:
        conditions.append(f"hand IN (SELECT hand FROM seats JOIN games USING (game) WHERE {IS_PERSON})")
        values["accounts"] = league.people.accounts(person.key)
        values["ids"] = [account.id for account in values["accounts"]]
    return Selection(" AND ".join(conditions), values, unit)


def choices(
    league: League, filter: Filter = EVERYTHING, person: Person | None = None
) -> dict[str, dict[str, list[str]]]:
    """For each unit, the games played in it, both with the most hands first; and for each game its stakes."""
    where, values, unit = select(league, filter, person)
    found: dict[str, dict[str, list[str]]] = {}
    for row in league.database.rows(
        f"""
        FROM (
            SELECT {unit} AS unit, {GAME_OF_HAND} AS family, coalesce(small_blind, 0) AS small, big_blind
            FROM hands WHERE {where}
        ) SELECT *
        GROUP BY unit, family, small, big_blind
        ORDER BY sum(count(*)) OVER (PARTITION BY unit) DESC, unit,
            sum(count(*)) OVER (PARTITION BY unit, family) DESC, family, big_blind, small
        """,
        **values,
    ):
        stakes = found.setdefault(row["unit"], {}).setdefault(row["family"], [])
        if row["big_blind"] and row["unit"] != TOURNAMENT_CHIPS:  # a tournament's blinds are levels, not stakes
            stakes.append(f"{exact(row['small'])}/{exact(row['big_blind'])}")
    return found
