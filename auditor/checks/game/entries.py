"""Who is in a tournament, and with what: the start, late entries, rebuys, and players who are out."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from auditor.checks.findings import Finding
from auditor.checks.game.changes import StackChange
from auditor.checks.game.field import Field, starts_at_the_start
from auditor.checks.game.levels import played_levels
from auditor.checks.game.played import PlayedHand
from auditor.rules.late_entry import terms_of_entry
from auditor.rules.model import LateEntry, Rules
from parser.events import RoomEvent, Seat


def check(changes: Sequence[StackChange], field: Field, rules: Rules) -> Iterator[Finding]:
    for hand in field.openers:
        yield from _start(hand, field, rules)
    arrivals = [change for change in changes if not change.before and change.cause in ("buy-in", "other-table")]
    late = _LateEntries(field, rules)
    for change in arrivals:
        if change.since is None:
            yield from late.check(change)
    yield from _after_busting([change for change in arrivals if change.since], field)


def _start(hand: PlayedHand, field: Field, rules: Rules) -> Iterator[Finding]:
    due = rules.starting_stack or field.starting_stack
    odd = [seat for seat in hand.listed.values() if seat.stack != due]
    everyone = len(odd) == len(hand.listed) and len({seat.stack for seat in odd}) == 1
    if everyone and hand is not field.openers[0] and odd[0].stack == field.starting_stack:
        return  # said at the first table
    for seat in odd[:1] if everyone else odd:
        code, against = "tournament.starting-stack", "The house's stack is"
        if not rules.starting_stack:
            code, against = "tournament.unequal-stacks", "Most start with"
        message = (
            f"{'Everyone' if everyone else seat.player} starts with {hand.money(seat.stack)}. "
            f"{against} {hand.money(due)}."
        )
        yield hand.finding(code, seat.line, message, None if everyone else seat.player, due, seat.stack)


def _after_busting(comebacks: Sequence[StackChange], field: Field) -> Iterator[Finding]:
    """Rebuys, re-entries, and players who play on after they were given a place."""
    back_in = {(change.first_deal.raw.key, change.who): change for change in comebacks if change.first_deal}
    placed: dict[str, RoomEvent] = {}
    last = field.hands[0]
    for hand in field.hands:
        for who, seat in hand.listed.items():
            comeback = back_in.get((hand.raw.key, who))
            place = placed.pop(who, None) if seat.stack else None
            if place and not _may_have_re_entered(seat, last, hand, field):
                message = (
                    f"{seat.player} finished in place {place.place} on line {place.line}, "
                    f"yet sits here with {hand.money(seat.stack)}."
                )
                yield hand.finding("tournament.eliminated-plays-on", seat.line, message, seat.player, 0, seat.stack)
            elif comeback:
                message = f"{seat.player} was out, and is back with {hand.money(seat.stack)}."
                yield hand.finding("tournament.re-entry", seat.line, message, seat.player, None, seat.stack)
        for event in hand.room.all():
            if event.kind == "finished" and event.place:
                placed[event.identity] = event
            elif event.kind in ("rebuy", "rebought", "add_on"):
                placed.pop(event.identity, None)
                message = f"{event.player} bought {hand.money(event.amount)} more chips."
                yield hand.finding("tournament.rebuy", event.line, message, event.player, None, event.amount)
        last = hand


def _may_have_re_entered(seat: Seat, last: PlayedHand, hand: PlayedHand, field: Field) -> bool:
    """A site may give a place at every bust and log no re-entry, which takes a new seat and a starting stack."""
    if hand.after_gap or hand.raw.table != last.raw.table:
        return True
    if seat.identity in last.listed and last.listed[seat.identity].position == seat.position:
        return False
    return field.starting_stack in (0, seat.stack) or not field.is_whole_in(hand)


class _LateEntries:
    def __init__(self, field: Field, rules: Rules) -> None:
        self.field = field
        self.rules = rules
        # Such a host moves players between rooms by removing them and seating them anew.
        self.host_moves_players = any(
            event.kind == "quit" and event.amount for hand in field.hands[:-1] for event in hand.room.all()
        )
        self.first_hands = {table[0].raw.key for table in field.tables}
        self.level_of = {
            hand.raw.key: level.number
            for table in field.tables
            for level in played_levels(table, from_start=starts_at_the_start(table[0]))
            for hand in level.hands
        }

    def check(self, entry: StackChange) -> Iterator[Finding]:
        rules, field, hand = self.rules, self.field, entry.first_deal
        if not (hand and field.openers) or hand.after_gap or hand.raw.key in self.first_hands:
            return
        whole_field = field.is_whole_in(hand)
        equal = rules.starting_stack or rules.late_entry or rules.unequal_starting_stacks == "forbid" or whole_field
        seat = hand.listed.get(entry.who)
        if not (equal and seat):
            return
        approval = entry.event if type(entry.event) is RoomEvent and entry.event.kind != "arrived" else None
        elapsed = ((approval and approval.time) or hand.time) - field.hands[0].time
        level = self.level_of.get(hand.raw.key)
        if level is None and any(terms.until_level for terms in rules.late_entry):  # a gap may hide whole levels
            message = (
                f"{seat.player} enters with {hand.money(seat.stack)}. The log does not show in which level, "
                "so the house's terms could not be checked."
            )
            yield hand.finding("tournament.unknown-arrival", seat.line, message, seat.player, None, seat.stack)
            return
        fault, due = self._fault(hand, seat, terms_of_entry(rules, level or 0, elapsed))
        if not fault:
            return
        minutes = elapsed // timedelta(minutes=1)
        in_level = f", in level {level}," if level else ""
        message = f"{seat.player} enters after {minutes} minutes{in_level} with {hand.money(seat.stack)}. {fault}"
        # After an orbit, someone from another table has paid blinds, so an untouched stack is a new one.
        untouched = field.ordinal[hand.raw.key] >= len(hand.listed) and seat.stack in (field.starting_stack, due)
        if whole_field or untouched or (approval and not self.host_moves_players):
            yield hand.finding("tournament.late-entry", seat.line, message, seat.player, due, seat.stack)
        else:
            message += " That is no fault if they came from a table whose log is not here."
            yield hand.finding("tournament.unknown-arrival", seat.line, message, seat.player, due, seat.stack)

    def _fault(self, hand: PlayedHand, seat: Seat, terms: LateEntry | None) -> tuple[str, int | None]:
        """What is wrong with a late entry, if anything, and the stack that was due."""
        if terms is None:
            return "Entry had closed.", None
        due = self.field.stack_due(terms, hand)
        if not self.field.fits(terms, hand, seat.stack):
            return f"The house's terms give {'at most ' if terms.blinded_in else ''}{hand.money(due)}.", due
        if terms.posts_big_blind and seat.player not in hand.live_posters and seat.identity in hand.dealt:
            return "A late player must post a big blind.", due
        return "", due
