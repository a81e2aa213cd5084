"""Finds the places where a cash game's stacks changed out of the log's sight, and whose stacks they were."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from auditor.league.people import Person
from auditor.league.results.stays import Booking, HandRef, Histories, PlayerHistory, Stay
from auditor.league.results.units import Units


class GapKind(Enum):
    LATE_START = auto()
    MISSING_HANDS = auto()
    OTHER_TABLES = auto()
    NO_CAUSE = auto()  # no hand is known to be missing


@dataclass(frozen=True, eq=False)
class Crossing:
    """One stack on the two sides of a gap."""

    person: Person
    booking: Booking
    before: int
    after: int

    @property
    def change(self) -> int:
        return self.after - self.before

    @property
    def arrives(self) -> bool:
        return self.booking.cause == "opening"

    @property
    def leaves(self) -> bool:
        """Whether the player is just not seen again, so that the log does not say what they left with."""
        return not (self.after or self.booking.is_stated)


@dataclass(eq=False)
class Gap:
    kind: GapKind
    crossings: list[Crossing] = field(default_factory=list)

    @property
    def hand(self) -> HandRef:
        """The first among whose lines it shows."""
        return min((each.booking.hand for each in self.crossings), key=lambda hand: hand.began)


def find_gaps(histories: Histories, units: Units, usual_buy_in: int) -> list[Gap]:
    """In order of time. A gap that changed no stack, and in which nobody came or went, is left out."""
    stays = [stay for history in histories.values() for stay in history.stays]
    late_tables = {stay.first.table for stay in stays if _opens_late(stay)}
    uncaused = _uncaused_hands(histories, usual_buy_in)
    gaps: dict[object, Gap] = {}
    for person, history in histories.items():
        for earlier, booking, later in _changes(history):
            table, number = booking.hand.table, _gap_number(earlier, booking, later)
            place: object
            if number:
                kind, place = GapKind.MISSING_HANDS, (table, number)
            elif number == 0 and table in late_tables:
                kind, place = GapKind.LATE_START, table
            elif booking.cause == "other-table":
                kind, place = GapKind.OTHER_TABLES, None
            elif booking.cause in ("none", "missing-hands") or (_is_inferred(booking) and booking.hand in uncaused):
                kind, place = GapKind.NO_CAUSE, booking.hand
            else:
                continue
            before = units.booked(booking._replace(before=0, after=booking.before))
            crossing = Crossing(person, booking, before, before + units.booked(booking))
            gaps.setdefault(place, Gap(kind)).crossings.append(crossing)
    changed = (gap for gap in gaps.values() if any(each.change for each in gap.crossings))
    return sorted(changed, key=lambda gap: gap.hand.began)


def lacks_hands(histories: Histories) -> bool:
    return any(
        any(map(_opens_late, history.stays))
        or any(stay.gaps for stay in history.stays)
        or any(booking.cause == "missing-hands" for booking in history.bookings)
        for history in histories.values()
    )


def _uncaused_hands(histories: Histories, usual_buy_in: int) -> set[HandRef]:
    """A lost hand that the button does not give away looks like an odd top-up, just as another stack grows or goes."""
    bookings = [each for history in histories.values() for each in history.bookings]
    inferred = Counter(each.hand for each in bookings if _is_inferred(each))

    habitual = {booking for history in histories.values() for booking in _to_own_level(history)}

    def is_odd_top_up(booking: Booking) -> bool:
        is_usual = not usual_buy_in or booking.after == usual_buy_in or 2 * booking.amount % usual_buy_in == 0
        return booking.cause == "top-up" and not is_usual and booking not in habitual

    return {each.hand for each in bookings if each.cause == "none" or (is_odd_top_up(each) and inferred[each.hand] > 1)}


def _to_own_level(history: PlayerHistory) -> list[Booking]:
    """Those that fill a stack to where the player has filled it another time, as an automatic top-up does."""
    fills = [each for each in history.bookings if each.cause in ("opening", "buy-in", "top-up")]
    levels = Counter(each.after for each in fills)
    return [each for each in fills if levels[each.after] > 1]


def _is_inferred(booking: Booking) -> bool:
    return booking.cause == "top-up" or (booking.cause == "cash-out" and not booking.is_stated)


def _opens_late(stay: Stay) -> bool:
    """Only PokerNow counts a table's hands from 1."""
    return stay.opens_table and stay.first.key.startswith("pn-") and stay.first.number not in ("", "1")


def _changes(history: PlayerHistory) -> Iterator[tuple[Stay | None, Booking, Stay | None]]:
    """Each booking between its two stays. A stack that crosses a gap unchanged may yet have been lost and rebought."""
    step = 0
    for earlier, bookings, later in history.breaks():
        for booking in bookings:
            step = booking.step
            yield earlier, booking, later
        if earlier and later and earlier.gap_follows and not bookings:
            stack, since = later.first_stack, earlier.last.key
            unchanged = Booking(step, "", "missing-hands", stack, stack, later.first, since, is_stated=True)
            yield earlier, unchanged, later


def _gap_number(earlier: Stay | None, booking: Booking, later: Stay | None) -> int | None:
    """Which of its table's gaps the change belongs to, if any. The time before the log is gap 0."""
    if booking.cause not in ("opening", "missing-hands"):
        is_gone = booking.cause == "cash-out" and not booking.is_stated
        return earlier.gaps + 1 if is_gone and earlier and earlier.gap_follows else None
    played_into_it = booking.cause == "missing-hands" and earlier and earlier.gap_follows
    if later and later.first.table == booking.hand.table and not played_into_it:
        return later.gaps
    return earlier.gaps + 1 if earlier else None
