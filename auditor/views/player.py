"""The players' pages as records, for the dashboard and the static site alike.

Names are raw text: whoever draws them escapes them.
"""

from collections.abc import Collection
from dataclasses import dataclass

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.stats.catalogue import HEADLINE
from auditor.stats.filters import EVERYTHING, Filter
from auditor.stats.players import PlayerRow, table_of_players
from auditor.stats.profile import Profile, profiles
from auditor.stats.tournaments import Tournaments, tournaments_of


@dataclass(frozen=True)
class PlayerPage:
    """One person in one unit."""

    player: str
    account: Account
    known_as: list[str]  # their other names
    private: bool  # it holds hole cards that were never shown
    profile: Profile
    tournaments: Tournaments


def player_names(league: League) -> dict[str, str]:
    """Of everyone, by account, in alphabetical order."""
    return {person.key: name for person, name in distinct_names(league.people.everyone()).items()}


def player_rows(league: League, filter: Filter = EVERYTHING) -> list[PlayerRow]:
    """The rows of `floorcall stats`, with its headline figures only. Nothing in them is private."""
    rows = table_of_players(league, filter, keys=HEADLINE, with_luck=False)
    names = distinct_names({league.people[row.account] for row in rows})
    return [row._replace(player=names[league.people[row.account]]) for row in rows]


def player_pages(
    league: League, people: Collection[Person], filter: Filter = EVERYTHING, *, private: bool, most: int = 25
) -> list[PlayerPage]:
    """A page for each unit that each person played in, that of most hands first, and one for who played in none.

    Each list holds up to `most` hands.
    """
    found = profiles(league, people, filter, private=private, most=most)
    tournaments = tournaments_of(league, people, filter)
    return [
        PlayerPage(
            player=person.name,
            account=person.key,
            known_as=league.people.known_as(person)[1:],
            private=private,
            profile=profile,
            tournaments=tournaments[person.key],
        )
        for person in people
        for profile in found[person.key]
    ]
