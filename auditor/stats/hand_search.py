"""Finds hands by what people remember of them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from auditor.checks.findings import codes_where
from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.store.database import Row
from auditor.store.games import local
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
# Where the cards are in doubt or were not checked, those stored for a seat may not be the ones that it showed.
_SHOWN = """shown AND hand NOT IN (
    SELECT hand FROM findings WHERE code IN (SELECT unnest($doubts)) OR code LIKE 'log.%' AND severity <> 'note')"""


class Search(NamedTuple):
    """A hand must fit all that is given."""

    players: tuple[str, ...] = ()  # an account of each; with the mark "all-in", they played the all-in
    game: str = ""
    night: date | None = None
    around: time | None = None  # in the league's zone
    least_pot: int | None = None
    most_pot: int | None = None
    cards: str = ""  # as typed
    marks: tuple[str, ...] = ()
    number: str = ""


class Found(NamedTuple):
    total: int
    hands: list[Row]


def read_cards(typed: str) -> list[str]:
    """From "AhKh", "10♠ 9♠" or "QQ". A rank alone stands for any suit."""
    text = typed.lower().translate(_SUITS)
    if _CARD.sub("", text):
        raise FloorcallError(f'"{typed}" is not a list of cards. Write them like Ah Kd, or QQ for any two queens.')
    return [rank.replace("10", "t").upper() + suit for rank, suit in _CARD.findall(text)]


def search_hands(league: League, search: Search, *, private: bool, limit: int = 20) -> Found:
    """The latest nights first, each in playing order. Only with `private` can a card match that was never shown."""
    tests = ["true", *(f"hand IN ({_MARKS[mark]})" for mark in search.marks)]
    values: dict[str, Any] = {}

    def require(test: str, **given: Any) -> None:
        tests.append(test)
        values.update(given)

    for index, account in enumerate(search.players):
        stayed = " AND (NOT folded)" * ("all-in" in search.marks)
        require(
            f"""hand IN (SELECT hand FROM seats JOIN games USING (game)
                WHERE list_contains($who{index}, site || ':' || player_id){stayed})""",
            **{f"who{index}": league.people.accounts(account)},
        )
    if search.game:
        require("game = $game", game=search.game)
    if search.number:
        require("$number IN (number, hand)", number=search.number.strip().lstrip("#"))
    if search.night:
        keys = [key for key, each in league.games.items() if each.day == search.night]
        require("game IN (SELECT unnest($games::VARCHAR[]))", games=league.logged_keys(keys))
    if search.around is not None:
        require(
            """hand IN (SELECT hand FROM hands JOIN (SELECT unnest($moments::TIMESTAMP[]) AS moment)
               ON started_at BETWEEN moment - $around AND moment + $around)""",
            moments=_each_day_at(league, search.around),
            around=AROUND,
        )
    if search.least_pot is not None:
        require("pot >= $least", least=search.least_pot)
    if search.most_pot is not None:
        require("pot <= $most", most=search.most_pot)
    if cards := read_cards(search.cards):
        # Capitals are ranks, so counting a rank's letter counts its cards.
        enough = " AND ".join(
            f"length(known) - length(replace(known, '{card}', '')) >= {len(card) * sum(card in c for c in cards)}"
            for card in dict.fromkeys(cards)
        )
        require(
            f"""hand IN (SELECT hand FROM (
                    SELECT hand, array_to_string(list_distinct(string_split(concat_ws(' ', board, held), ' ')), ' ')
                        AS known
                    FROM hands LEFT JOIN (
                        SELECT hand, string_agg(cards, ' ') AS held FROM seats
                        WHERE cards IS NOT NULL AND {"true" if private else _SHOWN} GROUP BY hand
                    ) USING (hand)
                ) WHERE {enough})""",
            **({} if private else {"doubts": sorted(codes_where(lambda entry: entry.cards_in_doubt))}),
        )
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
    return Found(rows[0]["total"] if rows else 0, [_listed(league, row) for row in rows])


def _each_day_at(league: League, clock: time) -> list[datetime]:
    """In UTC, for every day near one with a hand, so that summer time is allowed for."""
    days = league.database.column(
        "SELECT DISTINCT started_at::DATE FROM hands WHERE year(started_at) BETWEEN 1971 AND 2999"
    )
    near = {day + timedelta(days=shift) for day in days for shift in (-1, 0, 1)}
    return [datetime.combine(day, clock, league.zone).astimezone(UTC).replace(tzinfo=None) for day in near]


def _listed(league: League, row: Row) -> Row:
    return {
        "hand": row["hand"], "number": row["number"] or str(row["ordinal"]), "verdict": row["verdict"],
        "when": f"{local(row['started_at'], league.zone):%Y-%m-%d %H:%M}" if row["started_at"] else "",
        "pot": "" if row["pot"] is None else format_money(row["pot"], row["unit"]), "board": row["board"],
        "stayed": ", ".join(row["stayed"] or ()), "paid": ", ".join(row["paid"] or ()),
    }  # fmt: skip
