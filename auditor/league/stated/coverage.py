"""What a PokerNow ledger and a log have in common: the table's hands, the players' sessions, and the unseen play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from auditor.league.account import Account
from auditor.league.people import People, Person
from auditor.league.results.evidence import Evidence
from auditor.league.results.units import Units
from auditor.store.database import Database, Row
from parser.results.model import ClaimRow

_SITE = "pokernow"
_LAG = timedelta(seconds=1)  # the site writes a session's times just after the lines of the log
_COARSE_LAG = timedelta(seconds=61)  # a spreadsheet may save times to the minute
Lack = Literal["start", "middle", "end"]


@dataclass
class LoggedHand:
    key: str
    number: str
    counted: bool
    after_gap: bool
    started_at: datetime
    ended_at: datetime
    blinds: tuple[int, int]
    stacks: list[int] = field(default_factory=list)
    nets: dict[Person, int] = field(default_factory=dict)  # of everyone who was dealt in
    staked: dict[Person, int] = field(default_factory=dict)  # the most that each may have put in
    # From the chip account:
    bought: Counter[Person] = field(default_factory=Counter)  # before the deal
    unseen: Counter[Person] = field(default_factory=Counter)  # gained in the missing hands before it


class Unseen(NamedTuple):
    """A time in which there may have been play that the log does not show."""

    lack: Lack
    before_hand: int  # an index; for the time after the log, one more than the number of hands
    start: datetime
    end: datetime


@dataclass(eq=False)
class Session:
    """A player's time at the table: a row of the ledger, or rows too close together to tell their hands apart."""

    person: Person
    rows: list[ClaimRow]
    start: datetime
    end: datetime  # datetime.max while they are seated

    @property
    def is_open(self) -> bool:
        return self.end == datetime.max


class Coverage:
    def __init__(self, rows: Sequence[ClaimRow], game: str, evidence: Evidence, database: Database) -> None:
        self._people = evidence.people
        seats = _seats_of_table(database, game, rows)
        self._table = (game, seats[0]["table_number"])
        self._events = database.rows(
            """SELECT kind, player_id, happened_at FROM room_events JOIN hands USING (game, hand)
               WHERE game = $game AND table_number = $table AND happened_at IS NOT NULL""",
            game=game,
            table=self._table[1],
        )
        self.unexplained: Counter[Person] = Counter()  # changes of stack that have no cause
        self.hands = self._read_hands(seats, evidence)

        stated_times = [_naive(time) for row in rows for time in (row.started_at, row.ended_at) if time]
        self.last_stated = max(stated_times, default=datetime.min)  # the ledger was saved no sooner
        logged_times = [hand.started_at for hand in self.hands]
        is_coarse = any(not any(time.second for time in times) for times in (stated_times, logged_times))
        self.lag = _COARSE_LAG if is_coarse else _LAG

        self.rows = _with_people(rows, seats, self._people)
        self.sessions = self._sessions()
        self.held_in = [{who: self._session_at(who, hand) for who in hand.nets} for hand in self.hands]
        saved_by = self._saved_by()
        self.unseen = [span for span in self._unseen() if span.start < saved_by]
        self.renamed = set(self._may_be_renamed()) if self.unseen else set()

    def _read_hands(self, seats: Sequence[Row], evidence: Evidence) -> list[LoggedHand]:
        units = Units(evidence.histories)
        hands: dict[str, LoggedHand] = {}
        for seat in seats:
            if seat["hand"] not in hands:
                times = (seat["started_at"] or datetime.min, seat["ended_at"] or datetime.min)
                blinds = (seat["small_blind"] or 0, seat["big_blind"] or 0)
                hands[seat["hand"]] = LoggedHand(
                    seat["hand"], seat["number"], seat["counted"], seat["after_gap"], *times, blinds
                )
            hand, person = hands[seat["hand"]], _person(self._people, seat["player_id"])
            staked = seat["staked"] if hand.counted else seat["stack"]  # a hand that is cut off may have gone further
            hand.stacks.append(seat["stack"])
            hand.nets[person] = hand.nets.get(person, 0) + units.played(seat["net"] or 0, self._table, seat["ordinal"])
            hand.staked[person] = units.played(staked or 0, self._table, seat["ordinal"])

        for person, history in evidence.histories.items():
            for _, bookings, stay in history.breaks():
                for booking in (each for each in bookings if each.hand.table == self._table and each.is_stated):
                    amount = units.booked(booking)
                    if booking.cause == "faulty-hand" and booking.since in hands:  # the site goes by its stacks
                        nets = hands[booking.since].nets
                        nets[person] = nets.get(person, 0) + amount
                    elif booking.cause == "missing-hands" and booking.hand.key in hands:
                        hands[booking.hand.key].unseen[person] += amount
                    elif booking.cause == "none":
                        self.unexplained[person] += amount
                    elif booking.cause in ("buy-in", "host") and amount > 0 and stay and stay.first.key in hands:
                        hands[stay.first.key].bought[person] += amount
        return list(hands.values())

    def _sessions(self) -> dict[Person, list[Session]]:
        sessions: dict[Person, list[Session]] = defaultdict(list)
        for person, row in sorted(self.rows, key=lambda each: _span(each[1])):
            start, end = _span(row)
            last = sessions[person][-1] if sessions[person] else None
            if last and start - last.end <= 2 * self.lag:
                last.rows.append(row)
                last.end = max(last.end, end)
            else:
                sessions[person].append(Session(person, [row], start, end))
        return dict(sessions)

    def _spans(self, session: Session, time: datetime) -> bool:
        return session.start - time <= self.lag and time - session.end <= self.lag

    def _session_at(self, person: Person, hand: LoggedHand) -> Session | None:
        return next((each for each in self.sessions.get(person, ()) if self._spans(each, hand.started_at)), None)

    def _saved_by(self) -> datetime:
        """The first line of the log that is too late for the ledger: a player whom it has seated quits."""
        seated = {row.player_id for _, row in self.rows if not row.ended_at}
        quits = (each for each in self._events if each["kind"] == "quit" and each["player_id"] in seated)
        late = (each["happened_at"] for each in quits if each["happened_at"] - self.last_stated > self.lag)
        return min(late, default=datetime.max) if self.last_stated > datetime.min else datetime.max

    def _unseen(self) -> Iterator[Unseen]:
        hands = self.hands
        if hands[0].number != "1":
            yield Unseen("start", 0, datetime.min, hands[0].started_at)
        for index, (last, hand) in enumerate(pairwise(hands), 1):
            if hand.after_gap or not last.counted:
                yield Unseen("middle", index, last.started_at, hand.started_at)
        last = hands[-1]
        if last.counted:
            last_line = max([last.ended_at, *(each["happened_at"] for each in self._events)])
            yield Unseen("end", len(hands) + 1, last_line, datetime.max)
        else:
            yield Unseen("end", len(hands) + 1, last.started_at, datetime.max)

    def first_unseen(self, session: Session) -> Unseen | None:
        """The first time in this session of which the log may lack hands."""
        overrun = _LAG if self.lag == _LAG else -self.lag
        overlapping = (each for each in self.unseen if session.end - each.start > overrun)
        return next((each for each in overlapping if session.start - each.end <= self.lag), None)

    def _may_be_renamed(self) -> Iterator[Person]:
        """A player who logs in gets a new id, also in their earlier rows, and the log may lack the line for it."""
        played_in = {session for held in self.held_in for session in held.values()}
        idle = [session for sessions in self.sessions.values() for session in sessions if session not in played_in]
        for hand, held in zip(self.hands, self.held_in, strict=True):
            if rowless := [person for person, session in held.items() if session is None]:
                for session in idle:
                    if self._spans(session, hand.started_at):
                        yield from (*rowless, session.person)

    def is_of_another_room(self) -> bool:
        """Whether the sessions fail to fit the log's hands, and most do not start with one of its deals."""
        sessions = [session for held in self.held_in for session in held.values()]
        if not any(sessions):
            return True
        starts = [_naive(row.started_at) for _, row in self.rows if row.started_at]
        seen = [start for start in starts if not any(span.start < start < span.end for span in self.unseen)]
        dealt = sum(any(abs(start - hand.started_at) <= self.lag for hand in self.hands) for start in seen)
        all_seated_early = all(sessions) and all(start <= self.hands[0].started_at for start in seen)
        return 2 * dealt < len(seen) and not all_seated_early

    def may_be_saved_in(self, index: int) -> bool:
        """Whether the ledger's times allow that it was saved in this hand, or in the time before it."""
        return index + 1 >= len(self.hands) or self.last_stated - self.hands[index + 1].started_at <= self.lag


def _seats_of_table(database: Database, game: str, rows: Sequence[ClaimRow]) -> list[Row]:
    """A ledger covers one room, and a game may be several that were joined."""
    tables: dict[int, list[Row]] = defaultdict(list)
    for seat in database.rows(
        """SELECT hand, number, ordinal, table_number, counted, after_gap, started_at, ended_at, small_blind, big_blind,
               player, player_id, net, stack,
               (SELECT sum(paid) FROM actions a WHERE a.hand = s.hand AND a.player = s.player) AS staked
           FROM seats s JOIN hands USING (game, hand) WHERE game = $game ORDER BY ordinal, seat""",
        game=game,
    ):
        tables[seat["table_number"]].append(seat)
    spans = defaultdict(list)
    for row in rows:
        spans[row.player_id].append(_span(row))
    opened = min((_naive(row.started_at) for row in rows if row.started_at), default=datetime.min)

    def fit(seats: list[Row]) -> tuple[bool, timedelta]:
        """An open session would also span the rooms that came later, so the nearest start decides."""
        times = [(seat["started_at"] or datetime.min, spans.get(seat["player_id"], ())) for seat in seats]
        shared = any(start - time <= _COARSE_LAG and time <= end for time, own in times for start, end in own)
        return shared, -abs(times[0][0] - opened)

    return max(tables.values(), key=fit)


def _with_people(rows: Sequence[ClaimRow], seats: Sequence[Row], people: People) -> list[tuple[Person, ClaimRow]]:
    """A row under an id that the log does not know goes by its name, if just one player without a row has that name."""
    owners = [_person(people, row.player_id) for row in rows]
    logged = {(_person(people, who), name) for who, name in {(seat["player_id"], seat["player"]) for seat in seats}}
    known = {person for person, _ in logged}

    def owner(person: Person, row: ClaimRow) -> Person:
        namesakes = {who for who, name in logged if name == row.player and who not in owners}
        return namesakes.pop() if person not in known and len(namesakes) == 1 else person

    return [(owner(person, row), row) for person, row in zip(owners, rows, strict=True)]


def _person(people: People, player_id: str) -> Person:
    return people[Account.of(_SITE, player_id)]


def _naive(time: datetime) -> datetime:
    return time.replace(tzinfo=None)


def _span(row: ClaimRow) -> tuple[datetime, datetime]:
    """A player who left before their first hand has no start."""
    start = row.started_at or (None if row.net else row.ended_at)
    return _naive(start or datetime.min), _naive(row.ended_at or datetime.max)
