"""Some people's hands, added up in several ways.

Each way is one query for all of them, since planning a query costs more than running it on one player's season.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple, get_args

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.stats.catalogue import POSITIONS, STATISTICS
from auditor.stats.counting import Figures, luck_as_json, seat_rows, sums
from auditor.stats.filters import Filter, Selection, select
from auditor.store.database import Row
from auditor.store.games import local, night_of

RANKS = "AKQJT98765432"
_CHART_POINTS = 400
_MOST_NIGHTS = 40  # beyond which the figures over time go by month

Part = Literal["rates", "positions", "over_time", "winnings", "examples", "starting_hands", "opponents"]
_ALL_PARTS = get_args(Part)


class PlayerHand(NamedTuple):
    key: str
    number: str
    started_at: datetime | None  # in the league's zone
    position: str | None
    cards: str | None
    board: str
    net: int
    luck: int | None  # None unless it ended all-in


class Examples(NamedTuple):
    """The latest hands behind a statistic."""

    done: list[PlayerHand]
    passed: list[PlayerHand]  # in which the chance was not taken


class RunningTotal(NamedTuple):
    hands: int
    net: int
    adjusted_net: int


class StartingHand(NamedTuple):
    dealt: int
    net: int
    hands: list[PlayerHand]  # the latest


class Opponent(NamedTuple):
    player: str
    account: Account
    hands: int
    net: int  # won from them
    showdowns: int
    won: int
    lost: int


@dataclass
class Profile:
    """One person's play in one unit. Amounts are in hundredths."""

    unit: str
    totals: Figures
    positions: dict[str, Figures] = field(default_factory=dict)
    over_time: dict[str, Figures] = field(default_factory=dict)  # by night (2026-03-14) or by month (2026-03)
    winnings: list[RunningTotal] = field(default_factory=lambda: [RunningTotal(0, 0, 0)])
    examples: dict[str, Examples] = field(default_factory=dict)  # by the statistic's key
    biggest_wins: list[PlayerHand] = field(default_factory=list)
    biggest_losses: list[PlayerHand] = field(default_factory=list)
    all_ins: list[PlayerHand] = field(default_factory=list)  # those that strayed furthest from their odds
    starting_hands: dict[str, StartingHand] = field(default_factory=dict)  # by a name in GRID
    opponents: list[Opponent] = field(default_factory=list)


def _square(row: int, column: int) -> str:
    if row == column:
        return RANKS[row] * 2
    return f"{RANKS[row]}{RANKS[column]}s" if row < column else f"{RANKS[column]}{RANKS[row]}o"


# Hold'em's starting hands, row by row. Suited hands lie above the diagonal of pairs.
GRID = [_square(row, column) for row in range(len(RANKS)) for column in range(len(RANKS))]


def profiles(
    league: League,
    people: Collection[Person],
    filter: Filter,
    *,
    private: bool,
    most: int,
    parts: Collection[Part] = _ALL_PARTS,
) -> dict[Account, list[Profile]]:
    """By each person's key, a profile for each unit, that of most hands first; an empty one if they played none.

    Each list holds up to `most` hands. Without `private`, the only hole cards are those shown.
    Only the `parts` asked for are filled. Luck, which is slow to work out, and the biggest hands come with winnings.
    """
    selection = select(league, filter, people)
    luck = luck_as_json(league.database, selection) if "winnings" in parts else "[]"
    builder = _Builder(league, selection, private=private, luck=luck, most=most)
    builder.add_totals(STATISTICS if "rates" in parts else ())
    adders = {
        "positions": builder.add_positions,
        "over_time": builder.add_periods,
        "winnings": builder.add_winnings,
        "examples": builder.add_examples,
        "starting_hands": builder.add_starting_hands,
        "opponents": builder.add_opponents,
    }
    for part, add in adders.items():
        if part in parts:
            add()
    builder.fill_lists()

    found = defaultdict(list)
    for (person, _), profile in builder.profiles.items():
        found[person].append(profile)
    empty = Profile(filter.unit or "", Figures.of(Counter()))
    return {person.key: found[person.key] or [empty] for person in people}


class _Builder:
    """Fills profiles from `seated`, the people's seats, and `own`, in which `n` numbers them in order of time.

    Each query reads these afresh, which is quicker than copying all their columns once.
    """

    def __init__(self, league: League, selection: Selection, *, private: bool, luck: str, most: int) -> None:
        self.league = league
        self.most = int(most)
        self.profiles: dict[tuple[str, str], Profile] = {}
        self._tables = f"""
            WITH seated AS NOT MATERIALIZED (
                SELECT * REPLACE (CASE WHEN shown OR $private THEN cards END AS cards) FROM ({seat_rows(selection)})
            ),
            own AS NOT MATERIALIZED (
                SELECT *, row_number() OVER (ORDER BY started_at, game, ordinal, player_id) AS n FROM seated
            )
        """
        self._values = selection.values | {"private": private, "luck": luck}
        self._unfilled: list[tuple[list[PlayerHand], list[int]]] = []

    def _query(self, query: str, **values: str) -> list[Row]:
        return self.league.database.rows(f"{self._tables} FROM ({query})", **self._values, **values)

    def _rows(self, query: str) -> Iterator[tuple[Profile, Row]]:
        for row in self._query(query):
            yield self.profiles[row.pop("person"), row.pop("unit")], row

    def _hands(self, numbers: list[int] | None) -> list[PlayerHand]:
        """A list that stays empty until `fill_lists` reads the hands of all lists at once."""
        hands: list[PlayerHand] = []
        self._unfilled.append((hands, numbers or []))
        return hands

    def add_totals(self, keys: Collection[str]) -> None:
        for row in self._query(f"SELECT person, unit, {sums(keys)} FROM seated GROUP BY ALL ORDER BY hands DESC, unit"):
            self.profiles[row["person"], row["unit"]] = Profile(row["unit"], Figures.of(row, keys))

    def add_positions(self) -> None:
        for profile, row in self._rows(f"""
            SELECT person, unit, position, {sums()} FROM seated WHERE position IS NOT NULL
            GROUP BY person, unit, position ORDER BY list_position({list(POSITIONS)}, position)
        """):
            profile.positions[row["position"]] = Figures.of(row)

    def add_periods(self) -> None:
        nights: dict[tuple[str, str], list[tuple[date, Row]]] = defaultdict(list)
        for row in self._query(f"SELECT person, unit, game, {sums()} FROM seated GROUP BY ALL"):
            night = night_of(self.league.logged_games[row.pop("game")]["started_at"], self.league.zone)
            if night:
                nights[row.pop("person"), row.pop("unit")].append((night, row))
        for key, played in nights.items():
            by_month = len({night for night, _ in played}) > _MOST_NIGHTS
            periods: dict[str, Counter[str]] = defaultdict(Counter)
            for night, totals in played:
                periods[f"{night.year:04}-{night.month:02}" if by_month else night.isoformat()].update(totals)
            self.profiles[key].over_time = {period: Figures.of(periods[period]) for period in sorted(periods)}

    def add_winnings(self) -> None:
        """The running total is thinned to what a chart can show."""
        for profile, row in self._rows(f"""
            SELECT person, unit, list((hands, net, net - luck) ORDER BY hands) AS totals FROM (
                SELECT person, unit, row_number() OVER so_far AS hands, (sum(net) OVER so_far)::BIGINT AS net,
                    coalesce(sum(luck) OVER so_far, 0)::BIGINT AS luck,
                    count(*) OVER (PARTITION BY person, unit) AS total
                FROM own WINDOW so_far AS (PARTITION BY person, unit ORDER BY n ROWS UNBOUNDED PRECEDING)
            ) WHERE hands % (total // {_CHART_POINTS} + 1) = 0 OR hands = total GROUP BY ALL
        """):
            profile.winnings += map(RunningTotal._make, row["totals"])
        for profile, row in self._rows(f"""
            SELECT person, unit, arg_max(n, (net, n), {self.most}) FILTER (net > 0) AS wins,
                arg_min(n, (net, n), {self.most}) FILTER (net < 0) AS losses,
                arg_min(n, (-abs(luck), n), {self.most}) FILTER (luck IS NOT NULL) AS all_ins
            FROM own GROUP BY person, unit
        """):
            profile.biggest_wins = self._hands(row["wins"])
            profile.biggest_losses = self._hands(row["losses"])
            profile.all_ins = self._hands(row["all_ins"])

    def add_examples(self) -> None:
        columns = []
        for key, statistic in STATISTICS.items():
            done, opportunities = (f"({count})::INTEGER" for count in statistic.sql)
            taken = "0" if statistic.is_ratio else done
            columns.append(f"max(CASE WHEN {done} > 0 THEN n END, {self.most}) AS {key}_done")
            columns.append(f"max(CASE WHEN {opportunities} > {taken} THEN n END, {self.most}) AS {key}_passed")
        for profile, row in self._rows(f"SELECT person, unit, {', '.join(columns)} FROM own GROUP BY person, unit"):
            profile.examples = {
                key: Examples(self._hands(row[f"{key}_done"]), self._hands(row[f"{key}_passed"])) for key in STATISTICS
            }

    def add_starting_hands(self) -> None:
        for profile, row in self._rows(f"""
            SELECT person, unit, least(first, second) AS high, greatest(first, second) AS low,
                suited AND first <> second AS is_suited, count(*) AS dealt, sum(net) AS net,
                max(n, {self.most}) AS hands
            FROM (
                SELECT person, unit, n, net, cards[2] = cards[5] AS suited,
                    strpos('{RANKS}', cards[1]) - 1 AS first, strpos('{RANKS}', cards[4]) - 1 AS second
                FROM own WHERE variant = 'holdem' AND length(cards) = 5
            ) GROUP BY ALL HAVING high >= 0 ORDER BY high, low, is_suited
        """):
            name = _square(row["high"], row["low"]) if row["is_suited"] else _square(row["low"], row["high"])
            profile.starting_hands[name] = StartingHand(row["dealt"], row["net"], self._hands(row["hands"]))

    def add_opponents(self) -> None:
        """In each hand, a winner's gain comes from the losers in proportion to what they lost."""
        met: dict[tuple[str, str], dict[Person, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for row in self._query("""
            WITH played AS MATERIALIZED (SELECT person, unit, hand, site, net, won, saw_showdown FROM seated),
            paid AS (SELECT hand, -sum(least(net, 0))::BIGINT AS losses FROM seats GROUP BY hand),
            others AS (
                SELECT person, unit, played.net AS mine, seats.net AS theirs, losses, site, player_id,
                    played.saw_showdown AND NOT folded AS met, played.won > 0 AS i_won, seats.won > 0 AS they_won
                FROM played JOIN paid USING (hand) JOIN seats USING (hand)
            )
            SELECT person, unit, site, player_id, count(*) AS hands, count_if(met) AS showdowns,
                count_if(met AND i_won AND NOT they_won) AS won, count_if(met AND they_won AND NOT i_won) AS lost,
                sum(if(sign(mine) * sign(theirs) < 0, mine::HUGEINT * abs(theirs) // losses, 0)) AS net
            FROM others GROUP BY person, unit, site, player_id
        """):
            person, unit = row.pop("person"), row.pop("unit")
            opponent = self.league.people[Account.of(row.pop("site"), row.pop("player_id"))]
            if opponent.key != person:
                met[person, unit][opponent].update(row)
        names = distinct_names(self.league.people.everyone())
        for key, totals in met.items():
            opponents = [Opponent(names[who], who.key, **counts) for who, counts in totals.items()]
            self.profiles[key].opponents = sorted(opponents, key=lambda each: (-each.hands, each.account))

    def fill_lists(self) -> None:
        wanted = {number for _, numbers in self._unfilled for number in numbers}
        if not wanted:
            return
        found = {}
        for row in self._query(
            """
            SELECT n, hand AS key, number, own.started_at, position, cards, board, net, luck
            FROM own JOIN hands USING (hand) WHERE n IN (SELECT unnest($numbers::JSON::BIGINT[]))
            """,
            numbers=str(list(wanted)),  # a long list is slow to bind
        ):
            number = row.pop("n")
            if row["started_at"]:
                row["started_at"] = local(row["started_at"], self.league.zone)
            found[number] = PlayerHand(**row)
        for hands, numbers in self._unfilled:
            hands += [found[number] for number in numbers]
