"""The players' pages as records, for the dashboard and the static site alike.

Names are raw text: whoever draws them escapes them.
"""

from collections.abc import Collection
from dataclasses import dataclass

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.stats.catalogue import HEADLINE
from auditor.stats.filters import EVERYTHING, Filter, choices
from auditor.stats.players import PlayerRow, table_of_players
from auditor.stats.profile import Profile, profiles
from auditor.stats.tournaments import Tournaments, tournaments_of
from auditor.views.player_record import Record, records
from auditor.views.player_style import Style, league_ranges, style_of
from auditor.views.side_by_side import Column


@dataclass(frozen=True)
class PlayerPage:
    """All of one person in one unit. The dashboard asks for these parts one by one, as it comes to show them."""

    player: str
    account: Account
    record: Record
    style: Style
    profile: Profile
    tournaments: Tournaments

    @property
    def column(self) -> Column:
        return Column(self.player, self.account, self.record, self.profile.totals, self.style)


def player_names(league: League) -> dict[str, str]:
    """Of everyone, by account, in alphabetical order."""
    return {person.key: name for person, name in distinct_names(league.people.everyone()).items()}


def player_rows(league: League, filter: Filter = EVERYTHING, keys: Collection[str] = HEADLINE) -> list[PlayerRow]:
    """The rows of `floorcall stats`, without luck. Nothing in them is private."""
    rows = table_of_players(league, filter, keys=keys, with_luck=False)
    names = player_names(league)
    return [row._replace(player=names[row.account]) for row in rows]


def player_pages(
    league: League,
    people: Collection[Person],
    filter: Filter = EVERYTHING,
    *,
    private: bool,
    with_money: bool = True,
    most: int = 25,
) -> list[PlayerPage]:
    """A page for each unit that each person played in, that of most hands first, and one for who played in none.

    Each list holds up to `most` hands.
    """
    found = profiles(league, people, filter, private=private, most=most)
    everyone = table_of_players(league, filter, with_luck=False)
    ranges = {unit: league_ranges(everyone, unit) for unit in {each.unit for own in found.values() for each in own}}
    record = records(league, people, filter.season, with_money=with_money)
    tournaments = tournaments_of(league, people, filter)
    only_game = {unit: next(iter(games)) for unit, games in choices(league, filter).items() if len(games) == 1}
    names = player_names(league)
    return [
        PlayerPage(
            player=names[person.key],
            account=person.key,
            record=record[person.key],
            style=style_of(names[person.key], profile.totals, ranges[profile.unit], only_game.get(profile.unit)),
            profile=profile,
            tournaments=tournaments[person.key],
        )
        for person in people
        for profile in found[person.key]
    ]
