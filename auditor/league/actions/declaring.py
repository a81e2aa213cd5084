"""Saying what a game is, what it was played for, and the places that its logs leave open."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from auditor.errors import FloorcallError
from auditor.league.declared import bring_into_line
from auditor.league.journal import Declaration, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import Result
from auditor.league.terms import Terms
from auditor.settings_file import validated


def declare(
    league: League,
    keys: Sequence[str],
    *,
    terms: Mapping[str, Any] | None = None,
    places: Mapping[str, int] | None = None,
    chop: Mapping[str, int] | None = None,
    **facts: Any,
) -> Result:
    """Several `keys` become one game. `facts` are more fields of a `Declaration`; `places` and `chop` go by name."""
    places = places or {}
    parts = tuple(part for key in keys for part in _parts(league, key))
    players = {player.person for result in league.results(keys, check=False) for player in result.players}
    named = {name: league.people.find(name, players) for name in [*places, *(chop or ())]}
    entry = Declaration(
        games=parts,
        terms=validated(Terms, terms or {}),
        places={named[name].key: place for name, place in places.items()},
        chop=None if chop is None else {named[name].key: amount for name, amount in chop.items()},
        **facts,
    )
    for logged in (logged for key in keys for logged in league.games[key].logged_games):
        if entry.kind and entry.kind != logged["kind"] and logged["site"] == "pokerstars":
            raise FloorcallError(f"The log itself says that this is no {entry.kind} game.")
    append_entry(league.database, entry)
    bring_into_line(league.database, league.settings.players)

    after = league.reopened()
    result = after.result(after.holding([after.game_of(part) for part in parts])[0])
    validated(Terms, result.terms.model_dump())  # what is new must also fit what was declared before
    if result.unsettled:
        raise FloorcallError(f"{result.unsettled} Nothing was changed.")
    for name, place in places.items():
        _check_place(result, named[name], place)
    return result


def _parts(league: League, key: str) -> list[str]:
    """Names each log that was joined into the game, so that what is declared stays with each if they are parted."""
    game = league.games[key]
    named = (part for entry in game.declarations if len(entry.games) > 1 for part in entry.games)
    return list(dict.fromkeys([*game.part_keys, *(part for part in named if league.game_of(part) in game.part_keys)]))


def _check_place(result: Result, person: Person, place: int) -> None:
    player = result.player(person)
    if player and player.place != place and player.place_from in ("hands", "site"):
        giver = "hands give" if player.place_from == "hands" else "site gives"
        raise FloorcallError(
            f"The {giver} {person.name} place {player.place}.", advice="Only a ruling can change that."
        )
    if result.kind != "tournament" or place < 1 or (result.whole_field and place > len(result.players)):
        raise FloorcallError(f"This game has no place {place}.")
    holder = next((other for other in result.players if other.place == place and other is not player), None)
    if holder and holder.place_from == "hands":
        raise FloorcallError(f"The hands give place {place} to {holder.person.name}.")
    taken = Counter(other.place for other in result.players if other.place)
    under_ties = {top + step for top, tied in taken.items() for step in range(1, tied)}
    if overlaid := under_ties.intersection(taken):
        raise FloorcallError(f"Place {min(overlaid)} is covered by a tie above it.")
    if player and player.place is None:
        raise FloorcallError(f"Place {place} is covered by a tie in the hands.")
