"""The little of a hand that the checks between hands need."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

from auditor.checks.findings import Finding
from auditor.checks.hand.judging import Judged
from auditor.checks.hand.own_cards import OwnCards, own_cards
from auditor.rules.model import LogHabits
from parser.events import ROOM_KINDS, Payment, RoomEvent, Seat, Unknown
from parser.hands import TOURNAMENT_CHIPS, RawHand
from parser.money import format_money


class RoomLines(NamedTuple):
    before: list[RoomEvent]  # the deal
    during: list[RoomEvent]
    after: list[RoomEvent]

    def all(self) -> list[RoomEvent]:
        return [*self.before, *self.during, *self.after]


@dataclass(slots=True, kw_only=True)
class PlayedHand:
    raw: RawHand
    source: str
    game: str  # as the rules name it, such as "no-limit holdem"; empty if the hand does not say
    mix: str  # the rotation that it is part of
    has_button: bool  # stud has none
    unit: str
    chip: int
    level: str
    stakes: tuple[int | None, int | None]
    fast_fold: bool
    listed: dict[str, Seat]  # by identity
    dealt: dict[str, Seat]
    ends: dict[str, int] | None  # each listed stack afterwards, or None if the chips could not be counted
    missing: int  # chips that went in and never came out
    button: int | None
    small: int | None  # the small blind's seat
    big: int | None  # the big blind's
    big_blind_ante: int  # what the big blind paid as the whole table's ante
    blinds_line: int
    live_posters: frozenset[str]  # who paid a big blind, due or missed
    room: RoomLines
    stray: list[Unknown]
    codes: frozenset[str]  # of the hand's own findings
    violations: frozenset[str]
    habits: LogHabits  # of the format that this hand came in
    own_cards: OwnCards | None = None
    bounties: tuple[Payment, ...] = ()  # paid for a seven-deuce
    second_run: int = 0  # the line on which it begins, if the hand's own checks let it pass
    after_gap: bool = False

    @property
    def time(self) -> datetime:
        return self.raw.time or datetime.min.replace(tzinfo=UTC)

    def money(self, amount: int) -> str:
        return format_money(amount, self.unit)

    def finding(
        self,
        code: str,
        line: int,
        message: str,
        player: str | None = None,
        expected: int | None = None,
        actual: int | None = None,
    ) -> Finding:
        finding = Finding.of(code, line, message, player, expected, actual)
        return replace(finding, hand_key=self.raw.key, source=self.source)

    def is_redrawn_after(self, last: "PlayedHand") -> bool:
        """When tournament tables are merged, the button may be drawn for again."""
        sat = {seat.player for seat in last.listed.values()}
        arrivals = [who for who, seat in self.dealt.items() if who not in last.listed and seat.player not in sat]
        return self.unit == TOURNAMENT_CHIPS and len(arrivals) > 1

    def deals_in(self, player: str) -> bool:
        return any(seat.player == player for seat in self.dealt.values())

    def name_at(self, position: int | None) -> str:
        return next((seat.player for seat in self.dealt.values() if seat.position == position), f"seat {position}")


_BIG_BLINDS = ("big_blind", "button_blind", "missed_big_blind", "both_blinds")
_NO_ROOM_LINES = RoomLines([], [], [])
_NONE: frozenset[str] = frozenset()


def played_hand(judged: Judged, source: str) -> PlayedHand:
    replay, settlement, findings = judged
    hand, context = replay.hand, replay.context
    listed = {seat.player_id or seat.player: seat for seat in hand.seats}
    dealt = {who: seat for who, seat in listed.items() if seat.player in replay.seats} if context.absent else listed
    ends = None
    if settlement:
        nets = settlement.nets
        ends = {who: seat.stack + nets.get(seat.player, 0) for who, seat in listed.items()}
    small, big = replay.blinds if replay.blinds and replay.variant and not replay.has_button_blind else (None, None)
    big_blinds = [post for post in hand.posts if post.kind in _BIG_BLINDS]
    stray = []
    if "unknown" in replay.kinds:
        stray = [event for event in hand.events if type(event) is Unknown and event not in replay.unknown]
    codes = violations = _NONE
    if findings:
        codes = frozenset(finding.code for finding in findings)
        violations = frozenset(finding.code for finding in findings if finding.severity == "violation")
    bounties: tuple[Payment, ...] = ()
    if "bounty_paid" in replay.kinds:
        bounties = tuple(payment for payment in replay.payments if payment.kind == "bounty_paid")
    second_run = 0
    if len(replay.boards) > 1 and not violations:
        second_run = next((d.event.line for d in replay.deals if d.event.run > 1 and not d.event.double_board), 0)
    return PlayedHand(
        raw=hand.raw,
        source=source,
        game=f"{hand.limit} {hand.variant or hand.game}" if hand.game and "log.damaged-hand" not in codes else "",
        mix=hand.mix,
        has_button=replay.played_as.has_blinds,
        unit=hand.unit,
        chip=hand.chip,
        level=hand.level,
        stakes=(context.small_blind, context.big_blind),
        fast_fold=hand.fast_fold,
        listed=listed,
        dealt=dealt,
        ends=ends,
        missing=settlement.missing if settlement else 0,
        button=context.button if replay.played_as.has_blinds else None,
        small=small,
        big=big,
        big_blind_ante=sum(post.amount for post in hand.posts if post.kind == "ante") if replay.big_blind_antes else 0,
        blinds_line=big_blinds[0].line if big_blinds else hand.line,
        live_posters=frozenset([post.player for post in big_blinds]),
        room=_room_lines(judged),
        stray=stray,
        codes=codes,
        violations=violations,
        habits=replay.rules.log,
        own_cards=own_cards(settlement) if settlement else None,
        bounties=bounties,
        second_run=second_run,
    )


def _room_lines(judged: Judged) -> RoomLines:
    hand = judged.replay.hand
    if ROOM_KINDS.isdisjoint(hand.kinds):
        return _NO_ROOM_LINES
    room = RoomLines([], [], [])
    part = room.before
    for index, event in enumerate(hand.events):
        if index == hand.end:
            part = room.after
        if type(event) is RoomEvent:
            part.append(event)
        elif type(event) is Seat and part is room.before:
            part = room.during
    return room
