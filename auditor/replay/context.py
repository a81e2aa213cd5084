"""What a hand's own lines leave out and its neighbours tell: the stakes, a dead button's seat, who is new."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.engine.seating import between, clockwise
from auditor.engine.variants import VARIANTS
from auditor.rules.model import LogHabits
from parser.events import ROOM_KINDS, Action, Event, Post, RoomEvent
from parser.hands import Hand
from parser.money import WHOLE

Stakes = dict[str, int | None]  # by the kind of post
STAKES = ("small_blind", "big_blind", "ante")
_SEATS = range(1, 11)


class Open(NamedTuple):
    """What else may be so, for all that the log shows. `readings.py` makes the contexts that follow from it."""

    buttons: tuple[int, ...] = ()  # empty seats on which a dead button may lie
    stakes: Stakes | None = None  # as posted, where no later hand shows whether the change lasted
    big_blinds: tuple[int, ...] = ()  # where it was posted short, and no hand before gives it
    newcomers: bool = False  # the hand before is not known, so anyone may be new
    waiting: frozenset[str] = frozenset()  # listed, but perhaps not yet dealt in


@dataclass(slots=True)
class Context:
    """The likeliest reading of a hand."""

    small_blind: int | None = None
    big_blind: int | None = None
    ante: int | None = None
    bring_in: int | None = None
    button: int | None = None
    absent: set[str] = field(default_factory=set)
    newcomers: set[str] = field(default_factory=set)  # not dealt into the hand before, or not known to have been
    unannounced: dict[str, int] = field(default_factory=dict)  # stakes that changed with no line, as they were
    open: Open = Open()  # noqa: RUF009 (it is immutable)
    # What another reading takes for granted.
    assumed_new: frozenset[str] = frozenset()
    assumed_waiting: frozenset[str] = frozenset()


def posted_stakes(hand: Hand) -> Stakes:
    """The blinds and ante as posted; None for one that nobody had the chips, or the turn, to post in full."""
    stacks = {seat.player: seat.stack for seat in hand.seats}
    stakes: Stakes = dict.fromkeys(STAKES)
    antes: list[int | None] = []
    for post in hand.posts:
        if post.kind in stakes:
            full = None if post.all_in or post.amount >= stacks.get(post.player, 0) else post.amount
            if post.kind == "ante":
                antes.append(full)
            elif stakes[post.kind] is None:
                stakes[post.kind] = full
        elif post.kind == "bring_in" and not post.all_in and 0 < post.amount < (hand.big_blind or 0):
            stakes.setdefault("bring_in", post.amount)  # its owner may choose to make a full bet
    if antes and (full_antes := Counter(filter(None, antes))):
        stakes["ante"] = max(full_antes, key=lambda ante: (full_antes[ante], ante))
    elif not antes and hand.end is not None:
        stakes["ante"] = 0
    return stakes


def _stated_level(hand: Hand) -> tuple[str, int | None, int, str]:
    """Each game of a rotation has stakes of its own."""
    return hand.level, hand.big_blind, hand.chip, hand.game if hand.mix else ""


def _players_heard_from(hand: Hand) -> set[str]:
    return {event.player for event in hand.events if isinstance(event, Post | Action)}


def _possible_big_blinds(hand: Hand, context: Context, posted_next: Stakes) -> tuple[int, ...]:
    """The next hand's, twice the small blind, or what the first to call made it."""
    blinds = {post.player: post.amount for post in hand.posts if post.kind in ("small_blind", "big_blind")}
    amounts = [posted_next["big_blind"], 2 * (context.small_blind or 0)]
    opener = next((event for event in hand.events if type(event) is Action and event.kind != "fold"), None)
    if opener and opener.kind == "call":
        amounts.append(opener.to or blinds.get(opener.player, 0) + opener.amount)
    return tuple(amount for amount in dict.fromkeys(amounts) if amount and blinds and amount >= max(blinds.values()))


def _bring_in_as_called(hand: Hand) -> int | None:
    """What the first call made it, if that came before any raise and was less than a full bet."""
    first = next((event for event in hand.events if type(event) is Action and event.kind != "fold"), None)
    called = first.to or first.amount if first and first.kind == "call" and not first.all_in else 0
    return called if 0 < called < (hand.big_blind or 0) else None


class TableMemory:
    """Follows one table from hand to hand, and gives each hand its context."""

    def __init__(self, habits: LogHabits) -> None:
        self._habits = habits
        self._last: Hand | None = None
        self._in_force: Stakes = dict.fromkeys(STAKES)
        self._announced: dict[str, int] = {}
        self._dealt: set[str] = set()
        self._waiting: set[str] = set()  # given a seat, but not yet said to have joined
        self._unseen_arrivals = False  # the lines that seated the players may be missing
        self._blind_seats: tuple[int | None, int | None] = (None, None)

    def context(self, hand: Hand, posted: Stakes, posted_next: Stakes) -> Context:
        follows = self._follows(hand)
        if not follows:
            self._in_force, self._announced, self._dealt = dict.fromkeys(STAKES), {}, set()
            self._blind_seats = (None, None)
            self._unseen_arrivals = hand.raw.number != "1" or self._last is not None
        elif self._last and _stated_level(self._last) != _stated_level(hand):
            self._in_force, self._announced = dict.fromkeys(STAKES), {}
        has_room = not ROOM_KINDS.isdisjoint(hand.kinds)
        deal = hand.events.index(hand.seats[0]) if has_room and hand.seats else 0
        if deal:
            self._hear(hand.events[:deal])

        context = Context(absent=self._absent(hand))
        before = self._in_force.copy()
        for kind in STAKES:
            stake = getattr(hand, kind)
            if stake is None:
                stake = self._stake(kind, posted[kind], posted_next[kind], context)
            self._in_force[kind] = stake
            setattr(context, kind, stake)
        if context.big_blind is None:
            context.open = context.open._replace(big_blinds=_possible_big_blinds(hand, context, posted_next))
        if posted["big_blind"] and self._in_force != before:
            self._announced = {}
        dealt = {seat.player_id or seat.player: seat for seat in hand.seats if seat.player not in context.absent}
        context.newcomers = {dealt[identity].player for identity in dealt.keys() - self._dealt}
        if self._unseen_arrivals:
            self._open_arrivals(hand, context, follows=follows)
        variant = VARIANTS.get(hand.variant or "")
        if variant and variant.has_bring_in:
            self._set_bring_in(hand, context, posted.get("bring_in"), posted_next.get("bring_in"))
            context.button, self._blind_seats = hand.button, (None, None)
        else:
            self._place_button(hand, context)

        self._last, self._dealt = hand, set(dealt)
        if context.open.waiting:
            self._dealt -= {identity for identity, seat in dealt.items() if seat.player in context.open.waiting}
        if self._waiting:
            self._waiting -= self._dealt
        if has_room:
            self._hear(hand.events[deal:])
        return context

    def _follows(self, hand: Hand) -> bool:
        last = self._last
        if last is None or last.end is None or not last.seats:
            return False
        if self._habits.numbers_hands_in_a_row:
            return hand.raw.number == str(int(last.raw.number or -9) + 1)
        # After a game with no button, anyone may have come since the blinds were last posted.
        return last.game == hand.game or (last.mix == hand.mix != "" and last.button is not None)

    def _hear(self, events: list[Event]) -> None:
        for event in events:
            if type(event) is not RoomEvent:
                continue
            if event.kind == "blind_changed":
                self._announced[event.blind.replace(" ", "_")] = event.amount
            elif event.kind in ("buy_in", "sat_back"):
                self._waiting.add(event.identity)
            elif event.kind == "joined":
                self._waiting.discard(event.identity)
            elif event.kind == "id_changed":
                for identities in (self._dealt, self._waiting):
                    if event.old_id in identities:
                        identities.add(event.identity)

    def _absent(self, hand: Hand) -> set[str]:
        doubtful = hand.absent
        if self._habits.lists_waiting_players and self._waiting:
            doubtful = doubtful | {seat.player for seat in hand.seats if seat.identity in self._waiting}
        if not doubtful:
            return set()
        return doubtful - _players_heard_from(hand)

    def _open_arrivals(self, hand: Hand, context: Context, *, follows: bool) -> None:
        """Where a log begins late or has a gap, anyone may have just arrived, until they are seen to play."""
        waiting = context.newcomers - _players_heard_from(hand) if self._habits.lists_waiting_players else set()
        context.open = context.open._replace(newcomers=not follows, waiting=frozenset(waiting))
        self._unseen_arrivals = bool(waiting)

    def _stake(self, kind: str, posted: int | None, posted_next: int | None, context: Context) -> int | None:
        """A post that fits neither the stake in force nor an announcement is a new stake only if it lasts."""
        in_force = self._in_force[kind]
        due = self._announced.get(kind, in_force)
        if posted is None:
            return posted_next if self._is_announced(kind, posted_next) else due
        if posted == in_force:
            return posted
        if self._is_announced(kind, posted) or due is None:
            return posted
        if posted_next == in_force and in_force is not None:
            return in_force
        if self._is_announced(kind, posted_next):
            return posted_next
        if posted_next is None and in_force is not None and kind not in self._announced:
            context.open = context.open._replace(stakes=(context.open.stakes or {}) | {kind: posted})
            return in_force
        context.unannounced[kind] = due
        return posted

    def _set_bring_in(self, hand: Hand, context: Context, posted: int | None, posted_next: int | None) -> None:
        """Few logs state it, so the hands of one level are held to each other."""
        self._in_force.setdefault("bring_in", None)
        stake = self._in_force["bring_in"] = hand.bring_in or self._stake("bring_in", posted, posted_next, context)
        context.bring_in = stake or _bring_in_as_called(hand)

    def _is_announced(self, kind: str, amount: int | None) -> bool:
        # PokerNow has swapped the words small and big in these lines, and has given cents as whole numbers.
        said = [value for blind, value in self._announced.items() if (blind == "ante") == (kind == "ante")]
        return amount is not None and any(
            value in (amount, amount * WHOLE) or value * WHOLE == amount for value in said
        )

    def _place_button(self, hand: Hand, context: Context) -> None:
        """A dead button, whose seat the log leaves out, lies where the small blind was."""
        positions = {seat.player: seat.position for seat in hand.seats if seat.player not in context.absent}
        blinds = {e.kind: positions.get(e.player) for e in hand.posts}
        small, big = blinds.get("small_blind"), blinds.get("big_blind")
        last_small, last_big = self._blind_seats
        context.button = hand.button
        if hand.button is None and positions:
            seats = _dead_button_seats(positions, small or big, context.newcomers)
            if last_small in seats:
                context.button = last_small
            elif last_small is None or not (small or big):
                # Of several empty seats side by side, any one stands for all.
                distinct = {clockwise(positions.values(), seat)[0]: seat for seat in seats}
                context.open = context.open._replace(buttons=tuple(distinct.values()))
        self._blind_seats = (small or last_big, big) if big else (None, None)


def _dead_button_seats(positions: dict[str, int], first_blind: int | None, newcomers: set[str]) -> list[int]:
    """The empty seats that have only newcomers between them and the first blind, if one was posted."""
    regulars = [seat for name, seat in positions.items() if name not in newcomers]
    empty = [seat for seat in _SEATS if seat not in positions.values()]
    return [seat for seat in empty if first_blind is None or not between(regulars, seat, first_blind)]


def context_alone(hand: Hand) -> Context:
    """The context of a hand that has no neighbours."""
    return TableMemory(LogHabits()).context(hand, posted_stakes(hand), dict.fromkeys(STAKES))
