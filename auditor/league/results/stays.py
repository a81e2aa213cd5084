"""What the stored hands say of each player's time in a game: their stays, their part of the chip account, and the
room's lines about them."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import NamedTuple

from auditor.checks.findings import Quote
from auditor.checks.game.changes import Cause
from auditor.league.account import Account
from auditor.league.people import People, Person
from auditor.store.database import Database
from auditor.store.games import IN_GAMES

Moment = tuple[datetime, int]  # a time, and the hand's ordinal to part those of one second
_TIME_TO_CHANGE_ROOMS = timedelta(minutes=15)
LONG_AGO: Moment = (datetime.min, -1)
NEVER: Moment = (datetime.max, 0)


class HandRef(NamedTuple):
    key: str
    number: str
    file: str
    line: int
    began: Moment
    ended: Moment
    table: tuple[str, int] = ("", 0)  # the logged game, and the table's number in it

    def __str__(self) -> str:
        """With no folder, since it may be shown to the players."""
        return f"hand {self.number or self.key} ({PureWindowsPath(self.file).name}:{self.line})"


class Stay(NamedTuple):
    """The columns of `stays`, which schema.sql explains."""

    game: str
    first: HandRef
    last: HandRef
    hands: int
    net: int
    first_stack: int
    last_stack: int
    last_ante: int
    final_stack: int
    position: int
    gaps: int
    opens_table: bool
    next_hand_at: datetime | None
    gap_follows: bool
    closes_table: bool
    beaten_by: tuple[Person, ...]  # if it ends with no chips: the winners of the last pot that the player could win

    def is_next_hand(self, later: "Stay") -> bool:
        """Whether `later` begins with the table's very next hand."""
        return self.next_hand_at == later.first.began[0]

    def leads_straight_to(self, later: "Stay") -> bool:
        """Whether there was too little time between the two to have played in some other room."""
        return later.first.began[0] - self.last.ended[0] <= _TIME_TO_CHANGE_ROOMS


class Booking(NamedTuple):
    """A row of `stack_changes`."""

    step: int
    player_id: str
    cause: Cause
    before: int
    after: int
    hand: HandRef  # among whose lines it shows
    since: str | None  # the key of the player's last hand before it
    is_stated: bool  # by a line; otherwise the player is just not seen again

    @property
    def amount(self) -> int:
        return self.after - self.before

    def precedes(self, hand: HandRef) -> bool:
        """Whether it came before the deal of one of the player's hands."""
        return self.since != hand.key and self.hand.began <= hand.began


class RoomEvent(NamedTuple):
    kind: str
    hand: HandRef
    line: int
    amount: int
    prize: int
    place: int | None

    @property
    def at(self) -> Quote:
        return Quote(self.hand.file, self.line, "")


@dataclass
class PlayerHistory:
    """One person in one game, which may be made up of several logs."""

    stays: list[Stay] = field(default_factory=list)
    bookings: list[Booking] = field(default_factory=list)
    room_events: list[RoomEvent] = field(default_factory=list)
    rake_paid: int = 0

    @property
    def hands(self) -> int:
        return sum(stay.hands for stay in self.stays)

    def breaks(self) -> Iterator[tuple[Stay | None, list[Booking], Stay | None]]:
        """Each stay, what was booked after it, and the next stay. None stands before the first and after the last."""
        waiting = deque(self.bookings)
        for earlier, later in pairwise([None, *self.stays, None]):
            booked = []
            while waiting and (later is None or waiting[0].precedes(later.first)):
                booked.append(waiting.popleft())
            yield earlier, booked, later

    def between(self, earlier: Stay | None, later: Stay | None, *kinds: str) -> list[RoomEvent]:
        start = earlier.last.began if earlier else LONG_AGO
        end = later.first.began if later else NEVER
        return [each for each in self.room_events if each.kind in kinds and start <= each.hand.began <= end]


Histories = dict[Person, PlayerHistory]

_KINDS = (
    "buy_in",
    "entered",
    "arrived",
    "rebought",
    "rebuy",
    "add_on",
    "stack_set",
    "quit",
    "left",
    "moved",
    "finished",
    "won_tournament",
    "ticket",
    "knockout",
)


def read_histories(database: Database, people: People, groups: Sequence[Sequence[str]]) -> list[Histories]:
    """For each group of logged games that count as one."""
    histories: list[Histories] = [defaultdict(PlayerHistory) for _ in groups]
    of_game = {game: found for group, found in zip(groups, histories, strict=True) for game in group}
    games = list(of_game)
    run = database.connection.execute
    site = dict(run(f"SELECT game, site FROM games WHERE {IN_GAMES}", {"games": games}).fetchall())

    def person(game: str, player_id: str) -> Person:
        return people[Account.of(site[game], player_id)]

    refs = {
        key: HandRef(
            key, number, name, line, (began or datetime.min, ordinal), (ended or datetime.min, ordinal), (game, table)
        )
        for key, number, name, line, began, ended, ordinal, game, table in run(
            f"""SELECT hand, number, name, line, started_at, ended_at, ordinal, game, table_number
                FROM hands JOIN sources USING (source)
                WHERE hand IN (SELECT unnest([first_hand, last_hand]) FROM stays WHERE {IN_GAMES}
                               UNION ALL SELECT hand FROM stack_changes WHERE {IN_GAMES}
                               UNION ALL SELECT hand FROM room_events WHERE {IN_GAMES} AND kind IN {_KINDS})""",
            {"games": games},
        ).fetchall()
    }
    for game, player_id, first, last, beaten_by, *figures in run(
        f"""WITH mine AS (FROM stays WHERE {IN_GAMES}), winners AS (
                SELECT last_hand, mine.player_id, seats.player_id AS winner
                FROM mine JOIN pots ON pots.hand = last_hand AND final_stack = 0
                JOIN seats ON seats.hand = pots.hand AND seats.player = pots.player
                WHERE list_contains(eligible, mine.player) AND half <> 'low'
                QUALIFY pot = max(pot) OVER (PARTITION BY last_hand, mine.player_id)
            )
            SELECT game, player_id, first_hand, last_hand, beaten_by, hands, net, first_stack, last_stack, last_ante,
                final_stack, position, gaps, opens_table, next_hand_at, gap_follows, closes_table
            FROM mine LEFT JOIN (
                SELECT last_hand, player_id, list(DISTINCT winner ORDER BY winner) AS beaten_by
                FROM winners GROUP BY ALL
            ) USING (last_hand, player_id) ORDER BY position, player_id""",
        {"games": games},
    ).fetchall():
        winners = tuple(person(game, winner) for winner in beaten_by or ())
        stay = Stay._make((game, refs[first], refs[last], *figures, winners))
        of_game[game][person(game, player_id)].stays.append(stay)
    for game, step, player_id, cause, before, after, hand, since, is_stated in run(
        f"""SELECT game, step, player_id, cause, before, after, hand, since, kind IS NOT NULL FROM stack_changes
            WHERE {IN_GAMES}""",
        {"games": games},
    ).fetchall():
        if history := of_game[game].get(person(game, player_id)):
            history.bookings.append(Booking(step, player_id, cause, before, after, refs[hand], since, is_stated))
    for game, player_id, kind, hand, *figures in run(
        f"""SELECT game, player_id, kind, hand, line, amount, prize, place FROM room_events
            WHERE {IN_GAMES} AND kind IN {_KINDS} ORDER BY happened_at, step""",
        {"games": games},
    ).fetchall():
        if history := of_game[game].get(person(game, player_id)):
            history.room_events.append(RoomEvent(kind, refs[hand], *figures))
    # A pot's rake is paid by its winners, in proportion to what they took.
    for game, player_id, paid in run(
        f"""SELECT game, player_id, sum(rake::HUGEINT * won // (pot - rake)) FROM seats JOIN hands USING (game, hand)
            WHERE {IN_GAMES} AND rake > 0 AND won > 0 AND pot > rake GROUP BY ALL""",
        {"games": games},
    ).fetchall():
        of_game[game][person(game, player_id)].rake_paid += paid
    for history in (history for found in histories for history in found.values()):
        history.stays.sort(key=lambda stay: stay.first.began)
        history.bookings.sort(key=lambda booking: (booking.hand.began, booking.step))
    return [dict(found) for found in histories]
