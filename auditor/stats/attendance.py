"""Which games people may have played in, found without working out any result."""

from collections import defaultdict
from collections.abc import Collection

from auditor.league.games import LeagueGame
from auditor.league.league import League
from auditor.league.people import Person
from auditor.stats.filters import ACCOUNTS, Filter, select


def games_of(league: League, people: Collection[Person], filter: Filter) -> dict[Person, list[str]]:
    """The keys of each one's games, oldest first. One with a stated result may turn out not to name them.

    Stakes and units are of hands, so they do not narrow these.
    """
    games = [league.games[key] for key in league.in_season(filter.season)]
    dealt_in = _games_dealt_in(league, people, filter)
    return {
        person: [
            game.key
            for game in games
            if not dealt_in[person.key].isdisjoint(game.part_keys) or _may_be_stated(league, person, game, filter)
        ]
        for person in people
    }


def _games_dealt_in(league: League, people: Collection[Person], filter: Filter) -> dict[str, set[str]]:
    selection = select(league, Filter(game=filter.game), people)
    found = defaultdict(set)
    for row in league.database.rows(
        f"""SELECT DISTINCT person, game FROM stays JOIN games USING (game) JOIN {ACCOUNTS} USING (site, player_id)
            WHERE game IN (SELECT game FROM hands WHERE {selection.hands})""",
        **selection.values,
    ):
        found[row["person"]].add(row["game"])
    return found


def _may_be_stated(league: League, person: Person, game: LeagueGame, filter: Filter) -> bool:
    """Spares working out a site's tournament of thousands for someone who is not in it."""
    if filter.game is not None and game.logged_games:  # a log's hands say what was played
        return False
    if any(league.people[account] == person for each in game.declarations for account in each.entrants):
        return True
    if not game.stated:
        return False
    names = set(league.people.known_as(person))
    return any(
        stated.claim.kind != "summary" or stated.accounts or any(row.player in names for row in stated.claim.rows)
        for stated in game.stated
    )
