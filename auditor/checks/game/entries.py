"""Who is in a tournament, and with what: the start, late entries, rebuys, and players who are out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from auditor.checks.findings import Finding
from auditor.checks.game.levels import played_levels
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import LateEntry, Rules
from parser.events import RoomEvent, Seat

_DEPARTURES = ("quit", "moved", "stood_up", "id_changed")
_ONE_START = timedelta(minutes=2)  # tables that open this close together opened the tournament


def starts_at_the_start(hands: Sequence[PlayedHand], rules: Rules) -> bool:
    first = hands[0]
    if rules.log.numbers_hands_in_a_row:
        return first.raw.number == "1"
    # Play takes chips from at least two stacks, so at most one that differs means that there has been none.
    stacks = Counter(seat.stack for seat in first.listed.values())
    alike = max(stacks.values(), default=0)
    return first.level in ("I", "1") and alike >= max(len(first.listed) - 1, 2)


def check(tables: Sequence[Sequence[PlayedHand]], rules: Rules) -> Iterator[Finding]:
    return _Field(tables, rules).follow()


def _terms_of_entry(rules: Rules, level: int, elapsed: timedelta) -> LateEntry | None:
    """None once entry has closed."""
    for terms in rules.late_entry or [LateEntry()]:
        in_time = not terms.until_minute or elapsed <= timedelta(minutes=terms.until_minute)
        if in_time and level <= (terms.until_level or level):
            return terms
    return None


class _Field:
    def __init__(self, tables: Sequence[Sequence[PlayedHand]], rules: Rules) -> None:
        self.rules = rules
        self.hands = [hand for table in tables for hand in table]
        if len(tables) > 1:
            self.hands.sort(key=lambda hand: hand.time)
        start = self.hands[0].time
        self.openers = [
            table[0] for table in tables if starts_at_the_start(table, rules) and table[0].time - start < _ONE_START
        ]
        self.first_hands = {table[0].raw.key for table in tables}
        stacks = Counter(seat.stack for hand in self.openers for seat in hand.listed.values())
        # If nobody started with the house's stack, that is said once, and late players are held to the others' stack.
        self.usual_stack = (
            rules.starting_stack if rules.starting_stack in stacks else max(stacks, key=stacks.__getitem__, default=0)
        )
        self.level_of = {
            hand.raw.key: level.number
            for table in tables
            for level in played_levels(table, from_start=starts_at_the_start(table, rules))
            for hand in level.hands
        }
        self.last_seen = {who: hand for hand in self.hands for who in hand.listed}
        self.next_at_table = {last.raw.key: hand for table in tables for last, hand in pairwise(table)}
        self.seen: set[str] = set()
        self.out: dict[str, RoomEvent | None] = {}  # with the line that gave them a place
        self.took_away: dict[str, int] = {}
        self.host_moves_players = False  # between rooms, by removing them and seating them anew
        self.bought_in: dict[str, RoomEvent] = {}
        # The places show when this one table holds everyone who is left.
        places = [e.place for hand in self.hands for e in hand.room.all() if e.kind == "finished" and e.place]
        field = self.hands[0].listed
        self.all_here = bool(places) and max(places) <= len(field) == len(self.last_seen)

    def follow(self) -> Iterator[Finding]:
        for hand in self.openers:
            yield from self._start(hand)
        for index, hand in enumerate(self.hands):
            if hand.after_gap:  # it may hide a rebuy, but a place once given is final
                self.took_away = {}
                self.out = {who: placed for who, placed in self.out.items() if placed}
            yield from self._apply(hand, hand.room.before)
            for who, seat in hand.listed.items():
                if who in self.out and seat.stack:
                    yield from self._comeback(hand, seat, self.hands[index - 1])
                elif who not in self.seen and hand.raw.key not in self.first_hands and not hand.after_gap:
                    yield from self._late_entry(hand, seat, orbit_played=index >= len(hand.listed))
            self.seen.update(hand.listed)
            self.out.update({who: None for who, stack in (hand.ends or {}).items() if not stack and who in hand.dealt})
            yield from self._apply(hand, [*hand.room.during, *hand.room.after])
            following = self.next_at_table.get(hand.raw.key)
            if following and not following.after_gap:
                yield from self._vanished(hand, following)

    def _start(self, hand: PlayedHand) -> Iterator[Finding]:
        due = self.rules.starting_stack or self.usual_stack
        odd = [seat for seat in hand.listed.values() if seat.stack != due]
        everyone = len(odd) == len(hand.listed) and len({seat.stack for seat in odd}) == 1
        if everyone and hand is not self.openers[0] and odd[0].stack == self.usual_stack:
            return  # said at the first table
        for seat in odd[:1] if everyone else odd:
            code, against = "tournament.starting-stack", "The house's stack is"
            if not self.rules.starting_stack:
                code, against = "tournament.unequal-stacks", "Most start with"
            message = (
                f"{'Everyone' if everyone else seat.player} starts with {hand.money(seat.stack)}. "
                f"{against} {hand.money(due)}."
            )
            yield hand.finding(code, seat.line, message, None if everyone else seat.player, due, seat.stack)

    def _apply(self, hand: PlayedHand, events: list[RoomEvent]) -> Iterator[Finding]:
        for event in events:
            who = event.identity
            if event.kind in ("rebuy", "rebought", "add_on"):
                self.out.pop(who, None)
                message = f"{event.player} bought {hand.money(event.amount)} more chips."
                yield hand.finding("tournament.rebuy", event.line, message, event.player, None, event.amount)
            elif event.kind == "quit" and event.amount:
                self.took_away[who] = event.amount
                self.host_moves_players = True
                if hand.raw.key in self.next_at_table and self.last_seen.get(who, hand).time <= hand.time:
                    message = f"{event.player} left with {hand.money(event.amount)} chips, and is not dealt in again."
                    yield hand.finding("tournament.chips-changed", event.line, message, event.player, event.amount, 0)
            elif event.kind in ("buy_in", "entered"):
                self.bought_in[who] = event
                if (had := self.took_away.pop(who, event.amount)) != event.amount:
                    message = (
                        f"{event.player} left with {hand.money(had)}, and is back with {hand.money(event.amount)}."
                    )
                    yield hand.finding("tournament.chips-changed", event.line, message, event.player, had, event.amount)
            elif event.kind == "finished" and event.place:
                self.out[who] = event
                self.all_here = self.all_here or event.place == len(hand.listed)
            elif event.kind == "id_changed" and event.old_id in self.seen:
                self.seen.add(who)

    def _comeback(self, hand: PlayedHand, seat: Seat, last: PlayedHand) -> Iterator[Finding]:
        placed = self.out.pop(seat.identity)
        if placed:
            message = (
                f"{seat.player} finished in place {placed.place} on line {placed.line}, "
                f"yet sits here with {hand.money(seat.stack)}."
            )
            yield hand.finding("tournament.eliminated-plays-on", seat.line, message, seat.player, 0, seat.stack)
        elif seat.identity in self.bought_in or seat.identity not in last.listed:  # otherwise it is a changed stack
            message = f"{seat.player} had lost every chip, and is back with {hand.money(seat.stack)}."
            yield hand.finding("tournament.re-entry", seat.line, message, seat.player, None, seat.stack)

    def _late_entry(self, hand: PlayedHand, seat: Seat, *, orbit_played: bool) -> Iterator[Finding]:
        rules, money = self.rules, hand.money
        certain = self.all_here or (seat.identity in self.bought_in and not self.host_moves_players)
        equal = rules.starting_stack or rules.late_entry or rules.unequal_starting_stacks == "forbid" or self.all_here
        full = self.usual_stack if equal else 0
        if not self.openers or not (full or rules.late_entry):
            return
        asked = self.bought_in.get(seat.identity)
        elapsed = ((asked and asked.time) or hand.time) - self.hands[0].time
        level = self.level_of.get(hand.raw.key)
        if level is None:  # a gap may hide whole levels
            if any(terms.until_level for terms in rules.late_entry):
                message = (
                    f"{seat.player} enters with {money(seat.stack)}. The log does not show in which level, "
                    "so the house's terms could not be checked."
                )
                yield hand.finding("tournament.unknown-arrival", seat.line, message, seat.player, None, seat.stack)
                return
            level = 0
        terms = _terms_of_entry(rules, level, elapsed)
        minutes = elapsed // timedelta(minutes=1)
        in_level = f", in level {level}," if level else ""
        arrives = f"{seat.player} enters after {minutes} minutes{in_level} with {money(seat.stack)}"
        due = None
        if terms is None:
            fault = "Entry had closed."
        else:
            small, big = (blind or 0 for blind in hand.stakes)
            due = full - terms.loses_big_blinds * big
            leeway = 0
            if terms.loses_one_part_in:  # a part seldom comes out in whole chips
                due -= full // terms.loses_one_part_in // hand.chip * hand.chip
                leeway = small
            if full and not (abs(seat.stack - due) <= leeway or (terms.blinded_in and seat.stack < due)):
                fault = f"The house's terms give {'at most ' if terms.blinded_in else ''}{money(due)}."
            elif terms.posts_big_blind and seat.player not in hand.live_posters and seat.identity in hand.dealt:
                fault = "A late player must post a big blind."
            else:
                return
        # After an orbit, someone from another table has paid blinds, so an untouched stack is a new one.
        if certain or (orbit_played and seat.stack in (self.usual_stack, due)):
            yield hand.finding("tournament.late-entry", seat.line, f"{arrives}. {fault}", seat.player, due, seat.stack)
        else:
            message = f"{arrives}. {fault} That is no fault if they came from a table whose log is not here."
            yield hand.finding("tournament.unknown-arrival", seat.line, message, seat.player, due, seat.stack)

    def _vanished(self, hand: PlayedHand, following: PlayedHand) -> Iterator[Finding]:
        """Where the log tells of every departure, one without a line is a fault even if other tables are playing."""
        if not (self.all_here or self.rules.log.records_top_ups) or hand.violations or hand.stray or not following.ends:
            return
        room = (*hand.room.all(), *following.room.before)
        told = {who for event in room if event.kind in _DEPARTURES for who in (event.identity, event.old_id)}
        for who, stack in (hand.ends or {}).items():
            if stack > 0 and self.last_seen[who] is hand and who not in told and "log.unknown-line" not in hand.codes:
                name = hand.listed[who].player
                message = (
                    f"{name} ended the last hand with {hand.money(stack)} and is never dealt in again, "
                    "so those chips left the tournament."
                )
                yield following.finding("tournament.chips-vanished", following.raw.line, message, name, stack, 0)
