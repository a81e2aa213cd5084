"""A cash game's sums, from the chip account. A net is what the player cashed out less what they bought in."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from auditor.checks.game.changes import Cause
from auditor.league.people import Person
from auditor.league.results.chips_question import chips_question
from auditor.league.results.evidence import Evidence
from auditor.league.results.gaps import find_gaps
from auditor.league.results.ledger_nets import answer_by_ledger
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.stays import Booking, Histories, PlayerHistory
from auditor.league.results.units import Units
from auditor.league.results.unseen import Split, Table, added_by, split_gaps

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


def give_nets(result: Result, evidence: Evidence) -> None:
    """Where the stacks leave a doubt, the figures follow the suggested answer until the organiser gives another."""
    histories = evidence.histories
    units = Units(histories)
    stated = {
        evidence.people[account]: amount
        for entry in evidence.game.declarations
        for account, amount in entry.added.items()
    }
    table = Table(_usual_buy_in(histories, units), is_raked=result.rake > 0)
    splits = split_gaps(find_gaps(histories, units, table.usual_buy_in), table, stated)
    result.players = [_sums(person, history, units, splits) for person, history in histories.items()]
    result.field_size = len(result.players)
    result.played_out = not any(player.stack for player in result.players)
    result.added_in_doubt = dict(added_by([split for split in splits if not split.is_settled]))
    _charge_rake(result, splits)
    in_doubt = [split.gap for split in splits if not split.is_settled]
    result.by_ledger = not stated and answer_by_ledger(result, evidence, in_doubt)
    if result.by_ledger:
        splits = [split for split in splits if split.is_settled]
    result.notes += _notes(result, splits, stated, units)
    if question := chips_question(result, splits, stated):
        result.questions.append(question)


def _usual_buy_in(histories: Histories, units: Units) -> int:
    """The amount that players most often sat down with, or 0 if none came twice."""
    seatings = (each for history in histories.values() for each in history.bookings if not each.before)
    counts = Counter(units.booked(each) for each in seatings)
    return max((amount for amount in counts if counts[amount] > 1), key=lambda each: (counts[each], each), default=0)


def _sums(person: Person, history: PlayerHistory, units: Units, splits: Sequence[Split]) -> PlayerResult:
    player = PlayerResult(person, hands=history.hands, rake_paid=history.rake_paid)
    crossings = [(each, split) for split in splits for each in split.added if each.person == person]
    in_gaps = {crossing.booking for crossing, _ in crossings}
    bought_in = cashed_out = net = 0
    for _, bookings, stay in history.breaks():
        unplayed = 0  # bought since the last hand
        for booking in bookings:
            player.trace.append(_step(booking))
            if booking in in_gaps:
                continue
            amount = units.booked(booking)
            if booking.cause == "faulty-hand":
                player.unlogged += amount
            elif amount > 0 or (booking.cause == "host" and -amount <= unplayed):  # the host puts a buy-in right
                bought_in += amount
                unplayed += amount
            else:
                cashed_out -= amount
                unplayed = 0 if amount else unplayed
            if booking.cause == "top-up":
                player.inferred += amount
        if stay and stay.hands:
            net += units.played(stay.net, stay.last.table, stay.last.began[1])
            span = f"hands {stay.first.number} to {stay.last.number}" if stay.hands > 1 else "one hand"
            player.trace.append(Trace(f"result of {span}", stay.net, stay.first))
    for crossing, split in crossings:
        added, played = split.added[crossing], split.played(crossing)
        net += played
        bought_in += max(added, 0)
        cashed_out -= min(added, 0)
        if not crossing.arrives or crossing.booking.since:
            player.inferred += max(added, 0)
        _explain(player.trace, crossing.booking, added, played)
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


def _explain(trace: list[Trace], booking: Booking, added: int, played: int) -> None:
    """Says how a change across a gap was counted, right after the step that shows it."""
    if booking.cause in ("opening", "cash-out") and not played:
        return
    parts = {"counted as added" if added > 0 else "counted as taken off": abs(added), "counted as play": played}
    step = _step(booking)
    earlier_steps = sum(each.hand.began < booking.hand.began for each in trace)
    index = trace.index(step) + 1 if step in trace else earlier_steps  # a stack that did not change has no step
    trace[index:index] = [Trace(what, amount, booking.hand) for what, amount in parts.items() if amount]


def _charge_rake(result: Result, splits: Sequence[Split]) -> None:
    """The rake of lost hands is paid by their winners, like any other."""
    players = {player.person: player for player in result.players}
    for split in splits:
        if rake := split.rake:
            result.rake += rake
            gains = {each: gain for each in split.added if (gain := split.played(each)) > 0}
            for crossing, gain in gains.items():
                players[crossing.person].rake_paid += rake * gain // sum(gains.values())


def _notes(result: Result, splits: Sequence[Split], stated: Mapping[Person, int], units: Units) -> Iterator[Note]:
    unseen: Counter[Person] = Counter()
    for split in splits:
        for crossing in split.added:
            unseen[crossing.person] += split.played(crossing)
    changes = {
        NoteKind.PLAYED_IN_MISSING_HANDS: unseen,
        NoteKind.ADDED_AS_STATED: {person: stated[person] for person in stated if person in result.added_in_doubt},
        NoteKind.CHANGED_AFTER_FAULT: {player.person: player.unlogged for player in result.players},
    }
    for kind, changed in changes.items():
        if people := sorted(filter(changed.get, changed), key=lambda person: (-abs(changed[person]), person)):
            yield Note(kind, people, [changed[person] for person in people], result.unit)
    if inferred := sum(player.inferred for player in result.players):
        yield Note(NoteKind.TOP_UPS_INFERRED, amounts=[inferred], unit=result.unit)
    for table in dict.fromkeys(switch.hand.table for switch in units.switches):
        *earlier, last = (switch for switch in units.switches if switch.hand.table == table)
        if earlier:
            yield Note(NoteKind.CENTS_ON_AND_OFF, hand=last.hand, setting="on" if last.factor < 1 else "off")
        else:
            yield Note(NoteKind.CENTS_ON if last.factor < 1 else NoteKind.CENTS_OFF, hand=last.hand)
