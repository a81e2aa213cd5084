"""Saying who is who."""

from collections.abc import Sequence

from auditor.errors import FloorcallError
from auditor.league.declared import bring_into_line
from auditor.league.journal import Merge, Split, append_entry
from auditor.league.league import League
from auditor.league.people import Person


def merge(league: League, names: Sequence[str], name: str = "") -> Person:
    """One name may stand for several accounts. Two who sat in one hand are two people."""
    people = league.people
    everyone = people.everyone()
    named = [person for wanted in names for person in people.called(wanted, everyone) or [people.find(wanted)]]
    if len(set(named)) < 2 and not name:
        raise FloorcallError("Name at least two people to merge, or give one a new name.")
    accounts = [account for person in dict.fromkeys(named) for account in people.accounts(person.key)]
    if shared_hands := league.database.column(
        """SELECT any_value(number) FROM seats JOIN hands USING (game, hand) JOIN games USING (game)
           WHERE site || ':' || player_id IN (SELECT unnest($accounts)) GROUP BY hand HAVING count(*) > 1 LIMIT 1""",
        accounts=accounts,
    ):
        raise FloorcallError(f"Two of them were both dealt into hand {shared_hands[0]}, so they are not one person.")
    append_entry(league.database, Merge(accounts=tuple(accounts), name=name.strip()))
    bring_into_line(league.database, league.settings.players)
    return league.reopened().people[accounts[0]]


def split(league: League, wanted: str) -> Person:
    """Makes one account, given by its key or by a name that only it has used, a person of its own again."""
    people = league.people
    accounts = people.accounts(people.find(wanted).key)
    if len(accounts) < 2:
        raise FloorcallError(f"{wanted} has only one account, so there is nothing to split.")
    fitting = [account for account in accounts if account == wanted or wanted in people.names.get(account, ())]
    if len(fitting) != 1:
        raise FloorcallError(f"Name the account to split off: {', '.join(accounts)}")
    append_entry(league.database, Split(account=fitting[0]))
    bring_into_line(league.database, league.settings.players)
    return league.reopened().people[fitting[0]]
