"""Saying who added chips to a cash game, or took them off, where its log does not show it."""

from collections.abc import Mapping

from auditor.checks.findings import listed
from auditor.errors import FloorcallError
from auditor.league.actions.declaring import declare
from auditor.league.league import League
from auditor.league.results.model import Result


def state_added(league: League, key: str, added: Mapping[str, int]) -> Result:
    """`added` goes by name, and is negative for chips taken off. It replaces what was suggested for those players."""
    before = league.result(key)
    if not before.added_in_doubt:
        raise FloorcallError(
            "No chips of this game are in doubt.", advice="A ruling can move chips.", command="Use `floorcall uphold`."
        )
    players = {player.person for player in before.players}
    amounts = {league.people.find(name, players): amount for name, amount in added.items()}
    if settled := [person.name for person in amounts if person not in before.added_in_doubt]:
        raise FloorcallError(f"The stacks already settle everything that {listed(settled)} added or took off.")
    return declare(league, [key], added={person.key: amount for person, amount in amounts.items()})
