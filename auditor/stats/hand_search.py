"""Finds hands by what people remember of them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from auditor.checks.findings import codes_where
from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.store.database import Row
from auditor.store.games import IN_GAMES, local
from parser.money import format_money

AROUND = timedelta(minutes=30)
_CARD = re.compile(r"(10|[2-9tjqka])([shdc]?)")
_SUITS = str.maketrans("♠♥♦♣", "shdc", "\ufe0e\ufe0f,[] ")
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
    around: time | None = None  # in the league's zone
    minimum_pot: int | None = None
    maximum_pot: int | None = None
    cards: str = ""  # as the user wrote them
    marks: tuple[str, ...] = ()
    number: str = ""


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

    @property
    def pot_text(self) -> str:
        return "" if self.pot is None else format_money(self.pot, self.unit)


class Found(NamedTuple):
    total: int
    hands: list[FoundHand]


def read_cards(entered: str) -> list[str]:
    """From "AhKh", "10♠ 9♠" or "QQ". A rank alone stands for any suit."""
    text = entered.lower().translate(_SUITS)
    if _CARD.sub("", text):
        raise FloorcallError(
            f'"{entered}" is not a list of cards.', advice="Write them like Ah Kd, or QQ for any two queens."
        )
    return [rank.replace("10", "t").upper() + suit for rank, suit in _CARD.findall(text)]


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
    if search.around is not None:
        require(
            """hand IN (SELECT hand FROM hands JOIN (SELECT unnest($moments::TIMESTAMP[]) AS moment)
               ON started_at BETWEEN moment - $around AND moment + $around)""",
            moments=_each_day_at(league, search.around),
            around=AROUND,
        )
    if search.minimum_pot is not None:
        require("pot >= $least", least=search.minimum_pot)
    if search.maximum_pot is not None:
        require("pot <= $most", most=search.maximum_pot)
    if cards := read_cards(search.cards):
        require(_holds_cards(cards, "true" if private else _shown()))
    rows = league.database.rows(
        f"""WITH found AS (
                SELECT hand, number, ordinal, game, started_at, board, pot, unit, verdict, began,
                    count(*) OVER () AS total
                FROM hands JOIN (SELECT game, started_at AS began FROM games) USING (game)
                WHERE {" AND ".join(tests)} ORDER BY began DESC, game, ordinal LIMIT $limit
            )
            SELECT * FROM found LEFT JOIN (
                SELECT hand, list(player ORDER BY seat) FILTER (NOT folded) AS stayed,
                    list(player ORDER BY seat) FILTER (won > 0) AS paid
                FROM seats WHERE game IN (SELECT game FROM found) AND hand IN (SELECT hand FROM found) GROUP BY hand
            ) USING (hand) ORDER BY began DESC, game, ordinal""",
        limit=limit,
        **values,
    )
    return Found(rows[0]["total"] if rows else 0, [_found_hand(league, row) for row in rows])


def _shown() -> str:
    """A condition on `seats`. Where the cards are in doubt or were not checked, those stored may not be those shown."""
    doubts = sorted(codes_where(lambda entry: entry.cards_in_doubt))
    return f"""shown AND hand NOT IN (
        SELECT hand FROM findings WHERE list_contains({doubts}, code) OR code LIKE 'log.%' AND severity <> 'note')"""


def _holds_cards(cards: list[str], visible: str) -> str:
    """A condition on `hands`: the board and the seats that are `visible` hold all these cards between them."""
    enough = []
    for card in dict.fromkeys(cards):
        wanted = sum(card in each for each in cards)
        # Capitals are ranks, so counting a rank's letter counts its cards.
        enough.append(f"length(known) - length(replace(known, '{card}', '')) >= {len(card) * wanted}")
    return f"""hand IN (SELECT hand FROM (
        SELECT hand, array_to_string(list_distinct(string_split(concat_ws(' ', board, held), ' ')), ' ') AS known
        FROM hands LEFT JOIN (
            SELECT hand, string_agg(cards, ' ') AS held FROM seats WHERE cards IS NOT NULL AND {visible} GROUP BY hand
        ) USING (hand)
    ) WHERE {" AND ".join(enough)})"""


def _each_day_at(league: League, clock: time) -> list[datetime]:
    """In UTC, for every day near one with a hand, so that summer time is allowed for."""
    days = league.database.column(
        "SELECT DISTINCT started_at::DATE FROM hands WHERE year(started_at) BETWEEN 1971 AND 2999"
    )
    near = {day + timedelta(days=shift) for day in days for shift in (-1, 0, 1)}
    return [datetime.combine(day, clock, league.zone).astimezone(UTC).replace(tzinfo=None) for day in near]


def _found_hand(league: League, row: Row) -> FoundHand:
    return FoundHand(
        key=row["hand"],
        number=row["number"] or str(row["ordinal"]),
        verdict=row["verdict"],
        started_at=local(row["started_at"], league.zone) if row["started_at"] else None,
        pot=row["pot"],
        unit=row["unit"],
        board=row["board"],
        stayed=row["stayed"] or [],
        paid=row["paid"] or [],
    )
