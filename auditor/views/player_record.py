"""What a league player asks first: rank, points, money and nights. These follow the results, and so the rulings."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.points import plain
from auditor.stats.attendance import games_of
from auditor.stats.filters import EVERYTHING
from auditor.stats.tournaments import Tournaments
from auditor.views.debts import without_debts
from auditor.views.figures import UNKNOWN, Tile, gain, percent
from auditor.views.season import StandingRow, Standings, season_standings
from auditor.views.wording import count
from parser.money import format_money, format_number

RECENT_GAMES = 5
MAY_CHANGE = "* Provisional: this may still change."


class PlayedGame(NamedTuple):
    game: str
    season: str
    day: date | None
    title: str
    place: int | None
    field: int
    points: Decimal | None
    dropped: bool  # its points are not among the best that count
    penalty: Decimal
    won: int | None  # in hundredths of `unit`; None if it is unknown, private, or nothing was at stake
    unit: str
    in_chips: bool  # that were given no value
    provisional: bool
    money_is_provisional: bool
    money_is_awaited: bool  # a buy-in was paid, and what it won is not known yet

    @property
    def night(self) -> str:
        return f"{self.day.day} {self.day:%b %Y}" if self.day else "Undated"

    @property
    def place_text(self) -> str:
        return f"{ordinal(self.place)} of {self.field}" if self.place else UNKNOWN

    @property
    def winnings(self) -> Tile:
        text = f"{gain(self.won)} chips" if self.in_chips and self.won is not None else gain(self.won, self.unit)
        return Tile("Result", "", text, self.won)


@dataclass(frozen=True)
class Record:
    season: str | None  # None for all games, in which nobody has a rank
    rank: Tile
    points: Tile
    winnings: list[Tile]  # one for each currency
    played: Tile
    games: list[PlayedGame]  # the latest first

    @property
    def recent(self) -> list[PlayedGame]:
        return self.games[:RECENT_GAMES]

    @property
    def tiles(self) -> list[Tile]:
        """Those that have a figure."""
        return [tile for tile in (self.rank, self.points, *self.winnings, self.played) if tile.text != UNKNOWN]


def records(
    league: League, people: Collection[Person], season: str | None, *, with_money: bool = True
) -> dict[Account, Record]:
    """By each person's key."""
    if season is None:
        keys = {key for own in games_of(league, people, EVERYTHING).values() for key in own}
    else:
        keys = set(league.in_season(season))
    results = league.results(keys, check=False)
    if not with_money:
        results = list(map(without_debts, results))
    table = None if season is None else season_standings(league, league.season(season), results)
    return {person.key: _record(person, results, table) for person in people}


def latest_season(league: League, person: Person) -> str | None:
    """That of the last game that they played in any season."""
    season_of = {key: season.name for season in league.settings.seasons for key in league.in_season(season.name)}
    played = games_of(league, [person], EVERYTHING)[person]
    return next((season_of[key] for key in reversed(played) if key in season_of), None)


def recent_games(league: League, person: Person, most: int = RECENT_GAMES) -> list[PlayedGame]:
    """Of any season or none, the latest first. Only the last few results are worked out."""
    keys = games_of(league, [person], EVERYTHING)[person]
    found: list[PlayedGame] = []
    while keys and len(found) < most:
        found += _played(person, league.results(keys[-most:], check=False))
        del keys[-most:]
    return found[:most]


def _record(person: Person, results: Sequence[Result], table: Standings | None) -> Record:
    standing = next((row for row in table.players if row.account == person.key), None) if table else None
    games = _played(person, results, [each.game for each in standing.results if not each.counted] if standing else ())
    wins = sum(game.place == 1 for game in games)
    nights = count(len({game.day for game in games}), "night")
    return Record(
        season=table.season if table else None,
        rank=_rank(person, standing, table),
        points=_points(standing, table),
        winnings=_winnings(games),
        played=Tile("Games", f"On {nights}, with {count(wins, 'win')}" if wins else f"On {nights}", str(len(games))),
        games=games,
    )


def _played(person: Person, results: Sequence[Result], dropped: Collection[str] = ()) -> list[PlayedGame]:
    found = ((result, result.player(person)) for result in reversed(results))
    return [_played_game(result, own, result.game in dropped) for result, own in found if own]


def _played_game(result: Result, own: PlayerResult, dropped: bool) -> PlayedGame:
    if result.kind == "tournament":
        won, unit, in_chips = own.net, result.currency, False
    elif result.in_chips or own.balance is None:
        won, unit, in_chips = own.net, result.unit, result.in_chips or result.terms.chip_value is not None
    else:
        won, unit, in_chips = own.balance - own.extras, result.currency, False
    return PlayedGame(
        game=result.game,
        season=result.season,
        day=result.day,
        title=result.title,
        place=own.place if result.kind == "tournament" else None,
        field=result.field_size,
        points=None if own.points is None else plain(own.points),
        dropped=dropped,
        penalty=plain(min(own.ruled_points, Decimal(0))),
        won=won,
        unit=unit,
        in_chips=in_chips,
        provisional=result.provisional,
        money_is_provisional="money" in result.provisional_figures,
        money_is_awaited=result.kind == "tournament" and bool(own.cost or result.terms.buy_in) and own.prize is None,
    )


def _rank(person: Person, standing: StandingRow | None, table: Standings | None) -> Tile:
    """By points, or else by what was won in cash games. It hangs on every open question, not only on their own."""
    if table and standing:
        moved = ""
        if standing.moved:
            moved = f", {'up' if standing.moved > 0 else 'down'} {abs(standing.moved)} on the last night"
        provisional = any(row.provisional for row in table.players)
        return Tile("Rank", f"Of {len(table.players)}{moved}", ordinal(standing.rank), provisional=provisional)
    for board in table.leaderboards if table else ():
        for row in board.players:
            if row.account == person.key:
                provisional = any(each.provisional for each in board.players)
                return Tile("Rank", f"Of {len(board.players)} in cash games", ordinal(row.rank), None, provisional)
    return Tile("Rank", "", UNKNOWN)


def _points(standing: StandingRow | None, table: Standings | None) -> Tile:
    if not (table and standing):
        return Tile("Points", "", UNKNOWN)
    behind = table.players[0].points - standing.points
    detail = f"{format_number(plain(behind))} behind the leader" if behind else "Nobody has more"
    return Tile("Points", detail, format_number(standing.points), provisional=standing.provisional)


def _winnings(games: Sequence[PlayedGame]) -> list[Tile]:
    """Chips of no stated value may differ in worth from game to game, so they stand in only if there is no money."""
    by_unit: dict[tuple[bool, str], list[PlayedGame]] = defaultdict(list)
    for game in games:
        if game.won is not None or game.money_is_awaited:
            by_unit[game.in_chips, game.unit].append(game)
    known = {key: own for key, own in by_unit.items() if any(game.won is not None for game in own)}
    only_chips = all(in_chips for in_chips, _ in known)
    return [
        _total(unit.capitalize() if in_chips else "Money", unit, played)
        for (in_chips, unit), played in sorted(known.items())
        if only_chips or not in_chips
    ]


def _total(title: str, unit: str, games: Sequence[PlayedGame]) -> Tile:
    amounts = [game.won for game in games if game.won is not None]
    detail = f"Ahead in {sum(amount > 0 for amount in amounts)} of {count(len(amounts), 'game')}"
    if awaited := len(games) - len(amounts):
        detail += f", with {awaited} more not yet known"
    provisional = bool(awaited) or any(game.money_is_provisional for game in games)
    return Tile(title, detail, gain(sum(amounts), unit), sum(amounts), provisional)


def tournament_tiles(tournaments: Tournaments) -> list[Tile]:
    def left_out(unknown: int) -> str:
        return f" {unknown} unknown, left out." if unknown else ""

    paid = f"Paid in {tournaments.paid} of {tournaments.played - tournaments.prizes_unknown}."
    finish, field = UNKNOWN, ""
    if tournaments.average_finish:
        finish = f"{tournaments.average_finish:.1f}"
        field = f"In a field of {tournaments.average_field:.1f}."
    tiles = [
        Tile("Played", f"{tournaments.entries} with re-entries.", str(tournaments.played)),
        Tile("Wins", "First places, shared ones too.", str(tournaments.wins)),
        Tile("In the money", paid + left_out(tournaments.prizes_unknown), percent(tournaments.in_the_money)),
        Tile("Average finish", field + left_out(tournaments.places_unknown), finish),
        Tile("Knock-outs", "Shared when a pot is split.", f"{tournaments.knockouts.normalize():f}"),
    ]
    for each in tournaments.returns:
        meaning = f"{gain(each.net, each.currency)} on {format_money(each.cost, each.currency)} paid to play."
        meaning += left_out(tournaments.returns_unknown)
        tiles.append(Tile(f"ROI {each.currency}", meaning, percent(each.roi), each.roi))
    return tiles
