"""A season as records. Money is in hundredths, and the fields of the standings are their JSON keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Result
from auditor.league.results.points import plain
from auditor.league.season.balances import Balances, Line, is_for_money, season_balances
from auditor.league.season.qualification import qualifiers
from auditor.league.season.standings import Score, Standing, nights, rank_after, standings
from auditor.league.settings import Season
from auditor.store.games import local
from auditor.views.debts import without_debts
from auditor.views.leaderboard import Leaderboard, leaderboards
from auditor.views.wording import count
from parser.money import exact, format_money

STANDINGS_HEADINGS = {
    "rank": "Rank",
    "player": "Player",
    "points": "Points",
    "games": "Games",
    "counted": "Counted",
    "wins": "Wins",
    "best_place": "Best",
    "knockouts": "Knock-outs",
    "moved": "Moved",
}
ACCEPT_BY_COMMAND = "`floorcall post --corrections`"
_RANKS_CHARTED = 12
_GAMES_NAMED = 5

Trouble = Literal["pending", "provisional", "points missing", "unsettled", "unruled"]
_TROUBLES: dict[Trouble, str] = {
    "pending": "that would change if a correction were accepted",
    "provisional": "with provisional figures, which hang on open questions",
    "points missing": "with points still missing",
    "unsettled": "not in the balances, as the money cannot be settled yet",
    "unruled": "with a debt from a faulty hand, which the balances leave out until it is ruled on",
}


class SeasonNote(NamedTuple):
    """Something that keeps the table from being final."""

    trouble: Trouble
    games: list[str]  # their labels

    @property
    def summary(self) -> str:
        return f"{count(len(self.games), 'game')} {_TROUBLES[self.trouble]}"

    def text(self, how_to_accept: str = "") -> str:
        """Each front end has its own way to accept a correction, and a public page has none."""
        named = self.games if len(self.games) <= _GAMES_NAMED else [*self.games[:_GAMES_NAMED], "..."]
        advice = f" ({how_to_accept})" if how_to_accept and self.trouble == "pending" else ""
        return f"{self.summary}{advice}: {', '.join(named)}."


class ScoredGame(NamedTuple):
    game: str
    day: date | None
    title: str
    place: int | None
    field: int
    points: Decimal
    counted: bool
    penalty: Decimal
    provisional: bool


class StandingRow(NamedTuple):
    rank: int
    player: str
    account: Account
    points: Decimal
    games: int
    counted: int
    wins: int
    best_place: int | None
    moved: int | None  # ranks gained since the night before
    knockouts: Decimal
    results: list[ScoredGame]
    provisional: bool

    @property
    def arrow(self) -> str:
        if not self.moved:
            return ""
        return f"▲ {self.moved}" if self.moved > 0 else f"▼ {-self.moved}"


@dataclass(frozen=True)
class Standings:
    season: str
    venue: str | None
    starts: date
    ends: date
    games: int
    players: list[StandingRow]
    leaderboards: list[Leaderboard]
    provisional: bool
    notes: list[SeasonNote]
    corrections: list[str]


class RankAfterNight(NamedTuple):
    day: date
    player: str
    rank: int
    points: Decimal


class Statement(NamedTuple):
    player: str
    account: Account
    balance: int
    lines: list[Line]
    handle: str  # where to pay them
    provisional: bool  # the balance hangs on an open question

    def rows(self) -> list[dict[str, object]]:
        """The lines, for a table."""
        return [line._asdict() | {"amount": format_money(line.amount)} for line in self.lines]


class Settlement(NamedTuple):
    payer: Statement
    payee: Statement
    amount: int

    @property
    def provisional(self) -> bool:
        return self.payer.provisional or self.payee.provisional

    @property
    def text(self) -> str:
        mark = " (provisional)" if self.provisional else ""
        where = f" ({self.payee.handle})" if self.payee.handle else ""
        return f"{self.payer.player} pays {self.payee.player} {format_money(self.amount)}{where}{mark}"


@dataclass(frozen=True)
class BalanceSheet:
    """The money of one currency, in hundredths."""

    currency: str
    fund: int
    players: list[Statement]
    payments: list[Settlement]  # that would settle everything

    def as_json(self) -> dict[str, object]:
        players = [
            {
                "player": each.player,
                "account": each.account,
                "balance": exact(each.balance),
                "handle": each.handle or None,
                "provisional": each.provisional,
                "lines": [line._asdict() | {"amount": exact(line.amount)} for line in each.lines],
            }
            for each in self.players
        ]
        payments = [
            {"from": each.payer.player, "to": each.payee.player, "amount": exact(each.amount)} for each in self.payments
        ]
        return {"currency": self.currency or None, "fund": exact(self.fund), "players": players, "payments": payments}


class Qualifier(NamedTuple):
    final: str
    player: str
    account: Account
    why: str


class SeasonGame(NamedTuple):
    key: str
    day: date | None
    title: str
    label: str  # by which the notes name it
    field: int
    logged: bool
    left_out: bool
    winners: list[Person]  # of a cash game, whoever won most
    provisional: bool


@dataclass(frozen=True)
class SeasonPage:
    standings: Standings
    games: list[SeasonGame]
    movement: list[RankAfterNight]  # of the leaders
    balances: list[BalanceSheet]
    qualifiers: list[Qualifier] | None  # None in a season with no finals


def season_page(league: League, season: Season, venue: str | None = None, *, with_money: bool = True) -> SeasonPage:
    """For the dashboard and the static site. Money and finals are the whole season's, whatever the venue."""
    league.check_venue(venue)
    everywhere = league.season_results(season)
    if not with_money:
        everywhere = list(map(without_debts, everywhere))
    results = [result for result in everywhere if venue in (None, result.venue)]
    table = season_standings(league, season, results, venue)
    leaders = {row.account: row.player for row in table.players[:_RANKS_CHARTED]}
    movement = [
        RankAfterNight(night, leaders[each.person.key], each.rank, plain(each.points))
        for night in nights(results)
        for each in rank_after(results, season, night)
        if each.person.key in leaders
    ]
    return SeasonPage(
        standings=table,
        games=[_season_game(result) for result in results],
        movement=movement,
        balances=balance_sheets(league, season, everywhere) if with_money else [],
        qualifiers=seats_in_finals(everywhere, season) if season.qualification else None,
    )


def _season_game(result: Result) -> SeasonGame:
    if result.kind == "tournament":
        winners = [player.person for player in result.players if player.place == 1]
    else:
        most = max((player.net or 0 for player in result.players), default=0)
        winners = [player.person for player in result.players if most > 0 and player.net == most]
    names = distinct_names(player.person for player in result.players)
    return SeasonGame(
        key=result.game,
        day=result.day,
        title=result.title,
        label=result.label,
        field=result.field_size,
        logged=bool(result.logged_keys),
        left_out=result.left_out,
        winners=[person._replace(name=names[person]) for person in winners],
        provisional=result.provisional or not result.complete,
    )


def season_standings(league: League, season: Season, results: Sequence[Result], venue: str | None = None) -> Standings:
    table = standings(results, season)
    names = distinct_names(each.person for each in table)
    boards = leaderboards(results)
    return Standings(
        season=season.name,
        venue=venue,
        starts=season.starts,
        ends=season.ends,
        games=sum(result.scores for result in results),
        players=[_standing_row(each, names[each.person]) for each in table],
        leaderboards=boards,
        provisional=any(map(_has_provisional_points, results))
        or any(row.provisional for board in boards for row in board.players),
        notes=season_notes(results),
        corrections=[f"{result.label}: {line}" for result in results for line in correction_lines(league, result)],
    )


def _standing_row(standing: Standing, name: str) -> StandingRow:
    counted = {score.result.game for score in standing.counted}
    return StandingRow(
        rank=standing.rank,
        player=name,
        account=standing.person.key,
        points=plain(standing.points),
        games=len(standing.scores),
        counted=len(standing.counted),
        wins=standing.wins,
        best_place=min(standing.places, default=None),
        moved=standing.moved,
        knockouts=plain(Decimal(standing.knockouts.numerator) / standing.knockouts.denominator),
        results=[_scored_game(score, score.result.game in counted) for score in standing.scores],
        provisional=any(_has_provisional_points(score.result) for score in standing.scores),
    )


def _scored_game(score: Score, counted: bool) -> ScoredGame:
    return ScoredGame(
        game=score.result.game,
        day=score.result.day,
        title=score.result.title,
        place=score.player.place,
        field=score.result.field_size,
        points=score.points,
        counted=counted,
        penalty=plain(score.penalty),
        provisional=_has_provisional_points(score.result),
    )


def _has_provisional_points(result: Result) -> bool:
    return result.scores and "points" in result.provisional_figures


def season_notes(results: Sequence[Result]) -> list[SeasonNote]:
    def note(trouble: Trouble, has_it: Callable[[Result], object]) -> SeasonNote:
        return SeasonNote(trouble, [result.label for result in results if has_it(result)])

    notes = [
        note("pending", lambda result: result.pending),
        note("provisional", lambda result: result.provisional),
        note("points missing", _lacks_points),
        note("unsettled", lambda result: is_for_money(result) and result.payments is None),
        note("unruled", lambda result: is_for_money(result) and result.unruled_debts),
    ]
    return [each for each in notes if each.games]


def _lacks_points(result: Result) -> bool:
    return result.scores and any(player.points is None and not player.guest for player in result.players)


def correction_lines(league: League, result: Result) -> list[str]:
    lines = []
    for correction in result.corrections:
        if correction.made_at:
            when = f"{local(correction.made_at, league.zone):%Y-%m-%d %H:%M}"
            why = f" ({correction.note})" if correction.note else ""
            lines.append(f"Corrected on {when} by {correction.author}{why}. {' '.join(map(str, correction.changes))}")
    return lines


def balance_sheets(league: League, season: Season, results: Sequence[Result]) -> list[BalanceSheet]:
    return [balance_sheet(league, each) for each in season_balances(league, season, results)]


def balance_table(sheets: Sequence[BalanceSheet]) -> tuple[Sequence[str], list[dict[str, object]]]:
    """The columns and rows of a spreadsheet."""
    columns = ("player", "currency", "balance", "provisional")
    cells = (
        (each.player, sheet.currency, exact(each.balance), each.provisional)
        for sheet in sheets
        for each in sheet.players
    )
    return columns, [dict(zip(columns, row, strict=True)) for row in cells]


def balance_sheet(league: League, money: Balances) -> BalanceSheet:
    balances = sorted(money.balances.items(), key=lambda item: (-item[1], item[0].name))
    names = distinct_names(money.balances)
    statements = {
        person: Statement(
            names[person],
            person.key,
            balance,
            money.lines[person],
            league.people.handle(person),
            person in money.provisional,
        )
        for person, balance in balances
    }
    payments = [Settlement(statements[each.payer], statements[each.payee], each.amount) for each in money.to_settle]
    return BalanceSheet(money.currency, money.fund, list(statements.values()), payments)


def seats_in_finals(results: Sequence[Result], season: Season) -> list[Qualifier]:
    seats = qualifiers(results, season)
    names = distinct_names({seat.person for seat in seats})
    return [Qualifier(seat.final, names[seat.person], seat.person.key, seat.why) for seat in seats]


def league_notes(league: League) -> list[str]:
    """What is amiss between the league file and the stored games, for the terminal."""
    results = league.results(check=False)
    played = {name for each in results for name in (str(each.day), each.game, *each.logged_keys)}
    notes = [note.text(ACCEPT_BY_COMMAND) for note in season_notes(results)]
    notes += [
        f'Season "{season.name}" leaves out "{name}", which is no night (such as 2026-03-14) or key of a stored game.'
        for season in league.settings.seasons
        for name in season.left_out
        if name not in played
    ]
    if outside := [str(each.day or "undated") for each in league.games.values() if each.season is None]:
        days = " to ".join(dict.fromkeys((outside[0], outside[-1])))
        notes.append(f"In no season: {count(len(outside), 'game')} ({days}).")
    return notes
