"""Disqualifying a player from a game, and undoing that."""

from auditor.errors import FloorcallError
from auditor.league.journal import Declaration, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.disqualification import disqualified_in


def disqualify(league: League, key: str, name: str, *, undo: bool = False, note: str = "") -> Person:
    players = {player.person for player in league.result(key).players}
    person = league.people.find(name, players)
    already = disqualified_in(league.games[key], league.people)
    if undo and person not in already:
        raise FloorcallError(f"{person.name} is not disqualified from this game, so there is nothing to undo.")
    if not undo and person in already:
        raise FloorcallError(f"{person.name} is disqualified from this game already.", command="--undo takes it back.")
    if not undo and players <= {*already, person}:
        raise FloorcallError(
            "That would leave nobody in the game.",
            command=f"`floorcall declare {key} --leave-out` takes the whole game out of the standings.",
        )
    append_entry(league.database, Declaration(games=(key,), disqualified={person.key: not undo}, note=note))
    return person
