"""A cash game's sums, from the chip account. For each player, bought in + net + unlogged = cashed out."""

from collections.abc import Iterator

from auditor.checks.game.changes import Cause
from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.stays import Booking, Histories, PlayerHistory
from auditor.league.results.units import Units

_UNLOGGED: dict[Cause, NoteKind] = {
    "missing-hands": NoteKind.CHANGED_IN_MISSING_HANDS,
    "other-table": NoteKind.CHANGED_ELSEWHERE,
    "faulty-hand": NoteKind.CHANGED_AFTER_FAULT,
    "none": NoteKind.CHANGED_WITHOUT_CAUSE,
}
_STEPS: dict[Cause, str] = {
    "opening": "first seen with",
    "buy-in": "sat down with",
    "rebuy": "rebuy",
    "add-on": "add-on",
    "top-up": "top-up, inferred",
    "missing-hands": "changed in hands that the log lacks",
    "other-table": "changed at another table",
    "faulty-hand": "differs from what a faulty hand paid, by",
    "none": "changed with no line to say why",
}


def give_nets(result: Result, histories: Histories) -> None:
    """The net is what the logged hands paid. What a stack did elsewhere is shown beside it, and is not counted."""
    units = Units(histories)
    result.players = [_sums(person, history, units) for person, history in histories.items()]
    result.field_size = len(result.players)
    result.played_out = not any(player.stack for player in result.players)
    if unlogged := list(_unlogged_notes(histories, units, result.unit)):
        result.whole_field = False
        result.notes += unlogged
    if inferred := sum(player.inferred for player in result.players):
        result.notes.append(Note(NoteKind.TOP_UPS_INFERRED, amounts=[inferred], unit=result.unit))
    for switch in units.switches:
        result.notes.append(Note(NoteKind.CENTS_ON if switch.factor < 1 else NoteKind.CENTS_OFF, hand=switch.hand))


def _sums(person: Person, history: PlayerHistory, units: Units) -> PlayerResult:
    player = PlayerResult(person, hands=history.hands, rake_paid=history.rake_paid)
    bought_in = cashed_out = net = 0
    for _, bookings, stay in history.breaks():
        unplayed = 0  # bought since the last hand
        for booking in bookings:
            amount = units.booked(booking)
            if booking.cause in _UNLOGGED:
                player.unlogged += amount
            elif amount > 0 or (booking.cause == "host" and -amount <= unplayed):  # the host puts a buy-in right
                bought_in += amount
                unplayed += amount
            else:
                cashed_out -= amount
                unplayed = 0 if amount else unplayed
            if booking.cause == "top-up" or (booking.cause == "opening" and booking.since):
                player.inferred += amount
            player.trace.append(_step(booking))
        if stay and stay.hands:
            net += units.played(stay.net, stay.last.table, stay.last.began[1])
            span = f"hands {stay.first.number} to {stay.last.number}" if stay.hands > 1 else "one hand"
            player.trace.append(Trace(f"result of {span}", stay.net, stay.first))
    player.stack = bought_in + net + player.unlogged - cashed_out
    if player.stack:
        player.trace.append(Trace("ended with", player.stack, history.stays[-1].last))
    player.net = net
    player.bought_in = bought_in
    player.cashed_out = cashed_out + player.stack
    return player


def _step(booking: Booking) -> Trace:
    """In the unit of the line that shows it."""
    amount, hand = booking.amount, booking.hand
    if booking.cause == "unit":
        return Trace(f"cents switched {'on' if amount < 0 else 'off'}, which made the stack", booking.after, hand)
    if booking.cause == "host":
        return Trace("added" if amount > 0 else "taken off", abs(amount), hand)
    if booking.cause == "cash-out":
        return Trace("left with", -amount, hand)
    return Trace(_STEPS[booking.cause], amount, hand)


def _unlogged_notes(histories: Histories, units: Units, unit: str) -> Iterator[Note]:
    for cause, kind in _UNLOGGED.items():
        changed: dict[Person, int] = {}
        for person, history in histories.items():
            changed[person] = sum(units.booked(each) for each in history.bookings if each.cause == cause)
        if people := sorted(filter(changed.get, changed), key=lambda person: (-abs(changed[person]), person)):
            yield Note(kind, people, [changed[person] for person in people], unit)
