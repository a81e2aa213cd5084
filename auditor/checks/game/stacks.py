"""Each stack, carried from hand to hand through whatever the room did to it."""

from collections.abc import Iterator, Sequence
from math import ceil

from auditor.checks.findings import Finding
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Rules
from parser.events import Payment, RoomEvent, Total
from parser.hands import TOURNAMENT_CHIPS
from parser.money import WHOLE
from parser.sites import read

_SETS_STACK = ("buy_in", "entered", "arrived", "rebought", "stack_set")
_STATES_STACK = {"joined": "joins", "stood_up": "stands up", "sat_back": "sits back", "quit": "leaves"}


def check(hands: Sequence[PlayedHand], rules: Rules, *, has_rebuys: bool) -> Iterator[Finding]:
    return _Stacks(rules, has_rebuys).follow(hands)


class _Stacks:
    def __init__(self, rules: Rules, has_rebuys: bool) -> None:
        self.logs_top_ups = rules.log.records_top_ups
        self.has_rebuys = has_rebuys
        self.omits_changes = rules.log.omits_stack_changes
        self.hides_rake = rules.log.hides_rake
        self.most_rake_percent = rules.most_rake_percent
        self.last: PlayedHand | None = None
        self.known: dict[str, int] = {}
        self.drift: dict[str, int] = {}  # a reported difference, which the log may take back later
        self.missing: int | None = None  # the chips that the last hand lost, if it had a violation
        self.doubt = False  # a line that was not understood may have moved chips
        self.rescalable = True  # switching cents on or off moves every decimal point

    def follow(self, hands: Sequence[PlayedHand]) -> Iterator[Finding]:
        for hand in hands:
            last = self.last
            if hand.after_gap:
                self.known = {}
                self.drift = {}
                self.missing = None
            self.rescalable = last is None or last.chip != hand.chip or self.rescalable
            self.doubt = self.doubt or (last is None and bool(hand.stray))
            for event in hand.room.before:
                yield from self._apply(hand, event)
            yield from self._seats(hand)
            self.doubt = bool(hand.stray) or "log.unknown-line" in hand.codes
            self.rescalable = False
            if not self.logs_top_ups or not hand.listed or "log.damaged-hand" in hand.codes:
                self.known = {}
            if hand.ends is None:
                self.known = {who: stack for who, stack in self.known.items() if who not in hand.listed}
            else:
                self.known.update(hand.ends)
            for event in hand.room.during:
                yield from self._apply(hand, event, in_hand=hand.deals_in(event.player))
            for event in hand.room.after:
                yield from self._apply(hand, event)
            self.last = hand
            if hand.violations:
                self.missing = hand.missing

    def _seats(self, hand: PlayedHand) -> Iterator[Finding]:
        known = self.known
        off = {who: seat for who, seat in hand.listed.items() if known.get(who, seat.stack) != seat.stack}
        # If a faulty hand's chips are all back in place, the stacks show what really happened in it.
        restored, self.missing = self.missing, None
        if sum(seat.stack - known[who] for who, seat in off.items()) != restored:
            for who, seat in off.items():
                yield from self._compare(hand, who, seat.player, seat.line, "starts this hand with", seat.stack)

    def _apply(self, hand: PlayedHand, event: RoomEvent, *, in_hand: bool = False) -> Iterator[Finding]:
        who, kind = event.identity, event.kind
        if kind == "stack_set":
            if not in_hand:
                yield from self._compare(hand, who, event.player, event.line, "is said to have had", event.before)
        elif kind in _STATES_STACK and not in_hand:
            yield from self._compare(hand, who, event.player, event.line, f"{_STATES_STACK[kind]} with", event.amount)
        if kind in _SETS_STACK and not (in_hand and kind == "stack_set"):
            self.known[who] = event.amount
        elif who in self.known and kind in ("rebuy", "add_on", "stack_set"):
            self.known[who] += event.amount - event.before
        elif kind in ("left", "moved") or (kind == "quit" and in_hand) or (kind == "finished" and event.place):
            self.known.pop(who, None)
        elif kind == "quit":
            self.known[who] = 0
        elif kind == "id_changed" and event.old_id in self.known:
            self.known[who] = self.known.pop(event.old_id)
        elif kind == "settings" and "Cents Mode" in event.text:
            self.rescalable = True

    def _possible_cause(self, player: str, change: int) -> str:
        if self.omits_changes:
            return "a rebuy or a change by the host, which this format cannot record"
        if self.doubt:
            return "a line that is not understood"
        if change > 0:
            return "a rebuy or add-on that the log leaves out" if self.has_rebuys and not self.logs_top_ups else ""
        return "rake that the log does not show" if -change <= self._most_hidden_rake(player) else ""

    def _most_hidden_rake(self, player: str) -> int:
        """The house's share of what the player won in the last hand, if that hand's awards were the whole pot."""
        if not self.hides_rake or self.last is None or self.last.unit == TOURNAMENT_CHIPS:
            return 0
        events = read(self.last.raw).events
        awards = [event for event in events if type(event) is Payment and event.kind == "collect"]
        paid = sum(award.amount for award in awards)
        if not any(type(e) is Total and e.amount == paid and (e.rake or e.rake_unstated) for e in events):
            return 0
        won = sum(award.amount for award in awards if award.player == player)
        return ceil(won * self.most_rake_percent / 100)

    def _compare(self, hand: PlayedHand, who: str, player: str, line: int, verb: str, stated: int) -> Iterator[Finding]:
        due = self.known.get(who, stated)
        self.known[who] = stated
        change = stated - due
        if not change or (self.rescalable and WHOLE * min(due, stated) == max(due, stated)):
            return
        if self.drift.pop(who, None) == -change or self.missing is not None:
            return
        money = hand.money
        message = (
            f"{player} {verb} {money(stated)}, but should have had {money(due)}: "
            f"{money(abs(change))} {'more' if change > 0 else 'less'}"
        )
        unlogged = change > 0 and not self.logs_top_ups
        if unlogged and hand.unit != TOURNAMENT_CHIPS:
            yield hand.finding(
                "stacks.top-up", line, f"{player} added {money(change)} before this hand.", player, due, stated
            )
        elif why := self._possible_cause(player, change):
            yield hand.finding("stacks.unexplained", line, f"{message}. The cause may be {why}.", player, due, stated)
        else:
            self.drift[who] = change
            yield hand.finding(
                "stacks.mismatch", line, f"{message}, and no line of the log explains it.", player, due, stated
            )
