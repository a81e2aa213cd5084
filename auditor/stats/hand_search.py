"""Finds hands by what people remember of them."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from auditor.engine.variants import HOLDEM, VARIANTS
from auditor.league.league import League
from auditor.stats.dealt import DealtGames
from auditor.stats.hole_cards import Held, visible
from auditor.stats.search_words import Wanted, read_cards, read_times
from auditor.store.database import Row
from auditor.store.games import IN_GAMES, local
from parser.money import format_money

AROUND = timedelta(minutes=30)
_MARKS = {
    "all-in": "SELECT hand FROM actions WHERE all_in",
    "split pot": "SELECT hand FROM pots GROUP BY hand, pot HAVING count(DISTINCT player) > 1",
    "side pot": "SELECT hand FROM pots WHERE pot > 0",
    "broke a rule": "SELECT hand FROM hands WHERE verdict = 'violating'",
}
MARKS = tuple(_MARKS)


class Search(NamedTuple):
    """A hand must fit all that is given."""

    players: tuple[str, ...] = ()  # an account of each; with the mark "all-in", they played the all-in
    games: tuple[str, ...] | None = None  # logged games
    night: date | None = None
    around: str = ""  # a time in the league's zone, as the user wrote it
    minimum_pot: int | None = None
    maximum_pot: int | None = None
    cards: str = ""  # one player's own, who is among `players` if any are given
    board: str = ""
    marks: tuple[str, ...] = ()
    number: str = ""

    def limits(self, *, private: bool) -> str:
        """Why a hand that someone remembers may not be found."""
        if not self.cards.strip():
            return ""
        if private:
            return "Cards that were never shown cannot be found, except those of whoever saved the log."
        return "Cards that were never shown cannot be found."

    def understood(self, names: Sequence[str]) -> str:
        """What was made of the words, so that a wrong reading does not pass for a missing hand.

        `names` are those of its players.
        """
        parts = []
        if self.cards.strip():
            parts.append(f"{' or '.join(names) or 'one player'} held {read_cards(self.cards)}")
        if self.board.strip():
            parts.append(f"the board had {read_cards(self.board, hole=False)}")
        if self.around:
            clocks = " or ".join(f"{clock:%H:%M}" for clock in read_times(self.around))
            parts.append(f"within half an hour of {clocks}")
        return f"Looked for: {'; '.join(parts)}." if parts else ""


class FoundHand(NamedTuple):
    key: str
    number: str  # the site's, or else its place in the game
    verdict: str
    started_at: datetime | None  # in the league's zone
    pot: int | None
    unit: str
    board: str
    stayed: list[str]  # who did not fold
    paid: list[str]
    held: list[Held]  # who stayed, and whoever else was searched for
    day: date | None  # of its night
    room: str  # empty if its game had only one
    dealt: str  # its game, where there were several
    hole_cards: int  # how many a player ends that game with

    @property
    def pot_text(self) -> str:
        return "" if self.pot is None else format_money(self.pot, self.unit)


class Found(NamedTuple):
    total: int
    hands: list[FoundHand]


def search_hands(league: League, search: Search, *, private: bool, limit: int = 20) -> Found:
    """The latest nights first, each in playing order. Only with `private` can a card match that was never shown."""
    tests = ["true", *(f"hand IN ({_MARKS[mark]})" for mark in search.marks)]
    values: dict[str, Any] = {}

    def require(test: str, **given: Any) -> None:
        tests.append(test)
        values.update(given)

    still_in = "NOT folded" if "all-in" in search.marks else "true"
    for index, account in enumerate(search.players):
        require(
            f"""hand IN (SELECT hand FROM seats JOIN games USING (game)
                WHERE list_contains($who{index}, site || ':' || player_id) AND {still_in})""",
            **{f"who{index}": league.people.accounts(account)},
        )
    if search.games is not None:
        require("game IN (SELECT unnest($logged::VARCHAR[]))", logged=list(search.games))
    if search.number:
        require("$number IN (number, hand)", number=search.number.strip().lstrip("#"))
    if search.night:
        keys = [key for key, each in league.games.items() if each.day == search.night]
        require(IN_GAMES, games=league.logged_keys(keys))
    if search.around:
        require(
            """hand IN (SELECT hand FROM hands JOIN (SELECT unnest($moments::TIMESTAMP[]) AS moment)
               ON started_at BETWEEN moment - $around AND moment + $around)""",
            moments=_each_day_at(league, read_times(search.around)),
            around=AROUND,
        )
    if search.minimum_pot is not None:
        require("pot >= $least", least=search.minimum_pot)
    if search.maximum_pot is not None:
        require("pot <= $most", most=search.maximum_pot)
    if (board := read_cards(search.board, hole=False)).cards:
        require(f"len(list_filter(string_split(board, '|'), lambda run: {_holds('run', board)})) > 0")
    named = [account for player in search.players for account in league.people.accounts(player)]
    is_named = "list_contains($named::VARCHAR[], site || ':' || player_id)"
    matches = "false"
    if (hole := read_cards(search.cards)).cards:
        matches = f"{_holds('cards', hole)} AND {visible(private=private)} AND {is_named if named else 'true'}"
        require(f"hand IN (SELECT hand FROM seats JOIN games USING (game) WHERE {matches} AND {still_in})")
    rows = league.database.rows(
        f"""WITH found AS MATERIALIZED (
                SELECT hand, number, ordinal, game, table_number, started_at, board, pot, unit, verdict, began,
                    variant, betting_limit, count(*) OVER () AS total
                FROM hands JOIN (SELECT game, started_at AS began FROM games) USING (game)
                WHERE {" AND ".join(tests)} ORDER BY began DESC, game, ordinal LIMIT $limit
            ), seated AS (
                SELECT hand, seat, site || ':' || player_id AS account, cards, folded, won, {is_named} AS is_named,
                    {visible(private=False)} AS public, coalesce({matches}, false) AS matched
                FROM seats JOIN games USING (game)
                WHERE game IN (SELECT game FROM found) AND hand IN (SELECT hand FROM found)
            )
            SELECT * FROM found LEFT JOIN (
                SELECT hand, list(
                    (account, CASE WHEN public OR matched THEN cards ELSE '' END, public, folded, won, matched)
                    ORDER BY seat
                ) AS seats
                FROM seated WHERE NOT folded OR won > 0 OR matched OR is_named GROUP BY hand
            ) USING (hand) ORDER BY began DESC, game, ordinal""",
        limit=limit,
        named=named,
        **values,
    )
    days = {logged: game.day for key, game in league.games.items() for logged in league.logged_keys([key])}
    dealt = DealtGames(league, {row["game"] for row in rows})
    hands = [_found_hand(league, row, days.get(row["game"]), dealt) for row in rows]
    return Found(rows[0]["total"] if rows else 0, hands)


def _holds(column: str, wanted: Wanted) -> str:
    """A condition on a column of cards. Capitals are ranks, so counting a rank's letter counts its cards."""

    def all_of(cards: tuple[str, ...]) -> str:
        counts = {card: sum(card in each for each in cards) for card in cards}
        return " AND ".join(f"{column} LIKE '%{f'{card}%' * count}'" for card, count in counts.items())

    return f"({' OR '.join(map(all_of, wanted.ways))})"


def _each_day_at(league: League, clocks: list[time]) -> list[datetime]:
    """In UTC, for every day near one with a hand, so that summer time is allowed for."""
    days = league.database.column(
        "SELECT DISTINCT started_at::DATE FROM hands WHERE year(started_at) BETWEEN 1971 AND 2999"
    )
    near = {day + timedelta(days=shift) for day in days for shift in (-1, 0, 1)}
    moments = [datetime.combine(day, clock, league.zone) for day in near for clock in clocks]
    return [moment.astimezone(UTC).replace(tzinfo=None) for moment in moments]


def _found_hand(league: League, row: Row, day: date | None, dealt: DealtGames) -> FoundHand:
    held = [
        Held(league.people[account].key, league.people[account].name, *rest) for account, *rest in row["seats"] or ()
    ]
    return FoundHand(
        key=row["hand"],
        number=row["number"] or str(row["ordinal"]),
        verdict=row["verdict"],
        started_at=local(row["started_at"], league.zone) if row["started_at"] else None,
        pot=row["pot"],
        unit=row["unit"],
        board=row["board"],
        stayed=[each.name for each in held if not each.folded],
        paid=[each.name for each in held if each.won],
        held=sorted(held, key=lambda each: (not each.matched, each.folded)),
        day=day,
        room=league.room_of(row),
        dealt=dealt.of_hand(row),
        hole_cards=VARIANTS.get(row["variant"], HOLDEM).shown,
    )
