"""How a game went: its stacks through the night, and its hands."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from auditor.checks.findings import State
from auditor.checks.game.changes import Cause
from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.stats.dealt import DealtGames
from auditor.store.games import IN_GAMES, local
from auditor.views.timeline import timeline
from parser.money import exact, format_money

_MOST_LINES = 20  # a fast-fold table has thousands of players
_MOST_POINTS = 6_000
_BIGGEST_POTS = 5
_ROUTINE = ("quit", "id_changed", "finished", "won_tournament", "blind_changed", "entered")
# The changes of stack that no line of the room tells of, and so are not in the timeline.
_UNTOLD: dict[Cause, str] = {
    "top-up": "{player} topped up from {before} to {after}.",
    "unit": "{player}'s {before} became {after}, as the room switched cents on or off.",
    "faulty-hand": "{player} had {after}, where the faulty hand before left them {before}.",
    "missing-hands": "{player} went from {before} to {after} in hands that the log lacks.",
    "none": "{player} went from {before} to {after}, with no line to say why.",
}


class StackPoint(NamedTuple):
    step: int  # counts the hands of the game
    hand: str
    time: str
    player: str
    stack: Decimal  # after that hand


class RoomMark(NamedTuple):
    step: int
    time: str
    text: str


class StackHistory(NamedTuple):
    stacks: list[StackPoint]  # of those who played most
    marks: list[RoomMark]


class ListedHand(NamedTuple):
    hand_key: str
    hand: str  # the site's number, or else its place in the game
    room: str  # empty if the game had only one
    verdict: State
    time: datetime | None
    pot: str | None
    rake: str  # taken out of that pot, if any was
    winners: str
    counted_pot: int | None  # None where the hand's chips could not be added up
    dealt: str  # its game, where the night had several


def stack_history(league: League, games: list[str]) -> StackHistory:
    steps = f"SELECT *, row_number() OVER (ORDER BY started_at, game, ordinal) AS step FROM hands WHERE {IN_GAMES}"
    rows = league.database.rows(
        f"""WITH regulars AS (
                SELECT player_id FROM stays WHERE {IN_GAMES}
                GROUP BY ALL ORDER BY sum(hands) DESC, 1 LIMIT {_MOST_LINES}
            )
            SELECT step, number, h.started_at, site || ':' || player_id AS account, stack + net AS stack
            FROM ({steps}) h JOIN seats USING (game, hand) JOIN games USING (game) SEMI JOIN regulars USING (player_id)
            WHERE counted QUALIFY step % (count(*) OVER () // {_MOST_POINTS} + 1) = 0 OR seats.stack + net = 0
            ORDER BY step""",
        games=games,
    )
    names = distinct_names({league.people[row["account"]] for row in rows})
    hands = league.database.rows(f"SELECT game, ordinal, step FROM ({steps})", games=games)
    step_of = {(hand["game"], hand["ordinal"]): hand["step"] for hand in hands}

    def clock(time: datetime | None) -> str:
        return f"{local(time, league.zone):%H:%M}" if time else ""

    stacks = [
        StackPoint(
            step=row["step"],
            hand=row["number"],
            time=clock(row["started_at"]),
            player=names[league.people[row["account"]]],
            stack=exact(row["stack"]),
        )
        for row in rows
    ]
    marks = [
        RoomMark(step_of[game, moment.ordinal], clock(moment.time), moment.text)
        for game in games
        for moment in timeline(league.database, game)
        if moment.kind not in _ROUTINE or moment.blind == "big blind"
    ]
    changes = league.database.rows(
        f"""SELECT h.step, started_at, unit, player, cause, before, after
            FROM stack_changes c JOIN ({steps}) h USING (game, hand) WHERE cause IN {tuple(_UNTOLD)} ORDER BY c.step""",
        games=games,
    )
    for change in changes:
        amounts = {name: format_money(change[name], change["unit"]) for name in ("before", "after")}
        text = _UNTOLD[change["cause"]].format(player=change["player"], **amounts)
        marks.append(RoomMark(change["step"], clock(change["started_at"]), text))
    return StackHistory(stacks, sorted(marks, key=lambda mark: mark.step))


def listed_hands(league: League, games: list[str]) -> list[ListedHand]:
    """In playing order."""
    rows = league.database.rows(
        f"""WITH listed AS (FROM hands WHERE {IN_GAMES})
            SELECT game, table_number, hand, number, ordinal, started_at, pot, rake, unit, verdict, counted, winners,
                variant, betting_limit
            FROM listed LEFT JOIN (
                SELECT hand, list(site || ':' || player_id ORDER BY won DESC, seat) AS winners
                FROM seats JOIN games USING (game) SEMI JOIN listed USING (game, hand) WHERE won > 0 GROUP BY hand
            ) USING (hand) ORDER BY list_position($games, game), ordinal""",
        games=games,
    )
    dealt = DealtGames(league, games)
    return [
        ListedHand(
            hand_key=row["hand"],
            hand=row["number"] or str(row["ordinal"]),
            room=league.room_of(row),
            verdict=row["verdict"],
            time=row["started_at"] and local(row["started_at"], league.zone),
            pot=None if row["pot"] is None else format_money(row["pot"], row["unit"]),
            rake=format_money(row["rake"], row["unit"]) if row["rake"] else "",
            winners=", ".join(league.people[account].name for account in row["winners"] or ()),
            counted_pot=row["pot"] if row["counted"] else None,
            dealt=dealt.of_hand(row),
        )
        for row in rows
    ]


def biggest_pots(hands: list[ListedHand]) -> list[ListedHand]:
    counted = sorted((-hand.counted_pot, hand.hand_key, hand) for hand in hands if hand.counted_pot is not None)
    return [hand for _, _, hand in counted[:_BIGGEST_POTS]]
