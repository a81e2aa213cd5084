"""One person's hands in one unit, counted once and then added up in several ways."""

from collections import Counter, defaultdict
from datetime import date

from auditor.league.league import League, night_of
from auditor.league.people import Person
from auditor.stats.catalogue import POSITIONS, RATIOS, STATISTICS
from auditor.stats.counting import per_hand, sums
from auditor.stats.filters import Filter, select
from auditor.stats.players import figures, luck_by_hand
from auditor.store.database import Row
from parser.money import exact

RANKS = "AKQJT98765432"
_CHART_POINTS = 400
_MOST_NIGHTS = 40  # beyond which the figures over time go by month


class Profile:
    """Lives in the connection's temporary table `own`, so a new one ends the last. `n` counts the hands in time."""

    def __init__(self, league: League, person: Person, filter: Filter, *, private: bool) -> None:
        self.league, self.database, self.person = league, league.database, person
        selection = select(league, filter, person)
        self._accounts = selection.values["accounts"]
        self.database.run(
            f"""
            CREATE OR REPLACE TEMP TABLE own AS
            SELECT * REPLACE (CASE WHEN shown OR $private THEN cards END AS cards),
                row_number() OVER (ORDER BY started_at, game, ordinal) AS n
            FROM ({per_hand(selection, STATISTICS)})
            """,
            private=private,
            **selection.values,
        )
        self.luck = {
            row["id"]: row["luck"] for row in luck_by_hand(self.database, selection) if row["account"] in self._accounts
        }

    def totals(self) -> Row:
        (totals,) = self.database.rows(f"SELECT {sums(STATISTICS)} FROM own")
        totals = {name: total or 0 for name, total in totals.items()}
        luck = sum(self.luck.values())
        adjusted = {"adjusted_net": exact(totals["net"] - luck), "luck": exact(luck), "all_ins": len(self.luck)}
        return figures(totals, STATISTICS) | adjusted

    def by_position(self) -> list[Row]:
        found = {row["position"]: row for row in self._sums_by("position")}
        return [{"position": name} | figures(found[name], STATISTICS) for name in POSITIONS if name in found]

    def over_time(self) -> list[Row]:
        """By night, or by month if there are many. `period` is written 2026-03-14 or 2026-03."""
        nights: list[tuple[date, Row]] = []
        for row in self._sums_by("game"):
            if day := night_of(self.league.logged_games[row.pop("game")]["started_at"], self.league.zone):
                nights.append((day, row))
        length = len("2026-03" if len({day for day, _ in nights}) > _MOST_NIGHTS else "2026-03-14")
        periods: dict[str, Counter[str]] = defaultdict(Counter)
        for day, row in nights:
            periods[day.isoformat()[:length]].update(row)
        return [{"period": period} | figures(periods[period], STATISTICS) for period in sorted(periods)]

    def _sums_by(self, column: str) -> list[Row]:
        return self.database.rows(f"SELECT {column}, {sums(STATISTICS)} FROM own GROUP BY {column}")

    def winnings(self) -> list[Row]:
        """Running totals from nothing to the last hand, thinned to what a chart can show."""
        (lists,) = self.database.rows("SELECT list(id ORDER BY n) AS ids, list(net ORDER BY n) AS nets FROM own")
        ids, nets = lists["ids"] or [], lists["nets"] or []
        stride, net, luck = len(ids) // _CHART_POINTS + 1, 0, 0
        points = [{"hands": 0, "net": exact(0), "adjusted_net": exact(0)}]
        for number, (hand, won) in enumerate(zip(ids, nets, strict=True), 1):
            net, luck = net + won, luck + self.luck.get(hand, 0)
            if number % stride == 0 or number == len(ids):
                points.append({"hands": number, "net": exact(net), "adjusted_net": exact(net - luck)})
        return points

    def behind(self, most: int) -> dict[str, dict[str, list[int]]]:
        """For each statistic, the `n` of the latest hands in which it was `done`, and in which it was `passed` up."""
        columns = [
            f"{{'done': max(n, {most:d}) FILTER ({key}_done > 0), 'passed': max(n, {most:d}) "
            f"FILTER ({key}_opportunities > {0 if key in RATIOS else f'{key}_done'})}} AS {key}"
            for key in STATISTICS
        ]
        (found,) = self.database.rows(f"SELECT {', '.join(columns)} FROM own")
        return {key: {side: hands or [] for side, hands in sides.items()} for key, sides in found.items()}

    def notable(self, most: int) -> dict[str, list[int]]:
        """The `n` of the biggest wins and losses, and of the all-ins that strayed furthest from their odds."""
        (found,) = self.database.rows(f"""
            SELECT arg_max(n, (net, n), {most:d}) FILTER (net > 0) AS won,
                arg_min(n, (net, n), {most:d}) FILTER (net < 0) AS lost FROM own
        """)
        ids = sorted(self.luck, key=lambda hand: (-abs(self.luck[hand]), hand))[:most]
        rows = self.database.rows("SELECT id, n FROM own WHERE id IN (SELECT unnest($ids::BIGINT[]))", ids=ids)
        numbers = {row["id"]: row["n"] for row in rows}
        return {"won": found["won"] or [], "lost": found["lost"] or [], "all_ins": [numbers[hand] for hand in ids]}

    def grid(self, most: int) -> list[Row]:
        """Each hold'em starting hand that is known. Suited hands lie above the diagonal of pairs."""
        cells = self.database.rows(f"""
            SELECT least(first, second) AS high, greatest(first, second) AS low,
                suited AND first <> second AS is_suited, count(*) AS count, sum(net) AS net, max(n, {most:d}) AS hands
            FROM (
                SELECT n, net, strpos('{RANKS}', cards[1]) - 1 AS first, strpos('{RANKS}', cards[4]) - 1 AS second,
                    cards[2] = cards[5] AS suited
                FROM own WHERE variant = 'holdem' AND length(cards) = 5
            ) GROUP BY ALL HAVING high >= 0 ORDER BY ALL
        """)
        for cell in cells:
            high, low, suited = cell.pop("high"), cell.pop("low"), cell.pop("is_suited")
            row, column = (high, low) if suited else (low, high)
            cell |= {"cards": starting_hand(row, column), "row": row, "column": column, "net": exact(cell["net"])}
        return cells

    def head_to_head(self) -> list[Row]:
        """In each hand, a winner's gain comes from the losers in proportion to what they lost."""
        totals: dict[Person, Counter[str]] = defaultdict(Counter)
        for row in self.database.rows("""
            WITH others AS (
                SELECT id, own.net AS mine, seats.net AS theirs, site, seats.player_id,
                    wsd_opportunities > 0 AND NOT folded AS met, wsd_done > 0 AS i_won, won > 0 AS they_won
                FROM own JOIN seats USING (hand)
            )
            SELECT site || ':' || player_id AS account, count(*) AS hands, count(*) FILTER (met) AS showdowns,
                count(*) FILTER (met AND i_won AND NOT they_won) AS won,
                count(*) FILTER (met AND they_won AND NOT i_won) AS lost,
                sum(if(sign(mine) * sign(theirs) < 0, mine::HUGEINT * abs(theirs) // losses, 0)) AS net
            FROM others JOIN (SELECT id, -sum(least(theirs, 0)) AS losses FROM others GROUP BY id) USING (id)
            GROUP BY site, player_id
        """):
            totals[self.league.people[row.pop("account")]].update(row)
        totals.pop(self.person, None)
        ranked = sorted(totals.items(), key=lambda item: (-item[1]["hands"], item[0]))
        return [{"player": who.name, "account": who.key, **count, "net": exact(count["net"])} for who, count in ranked]

    def hands(self, numbers: set[int]) -> dict[int, Row]:
        rows = self.database.rows(
            """
            SELECT n, id, hand, number, own.started_at, position, cards, board, net, pot
            FROM own JOIN hands USING (hand) WHERE n IN (SELECT unnest($numbers::JSON::BIGINT[]))
            """,
            numbers=str(list(numbers)),  # a long list is slow to bind
        )
        for row in rows:
            luck = self.luck.get(row.pop("id"))
            row |= {"net": exact(row["net"]), "pot": exact(row["pot"]), "luck": None if luck is None else exact(luck)}
        return {row.pop("n"): row for row in rows}


def starting_hand(row: int, column: int) -> str:
    high, low = sorted((row, column))
    return RANKS[high] + RANKS[low] + ("" if row == column else "s" if row < column else "o")
