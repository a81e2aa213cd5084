"""A tournament's seating: who is dealt in, who is moved, and whether the tables stay even."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from auditor.checks.findings import Finding
from auditor.checks.game.played import PlayedHand
from auditor.engine.seating import clockwise
from auditor.rules.model import Rules

_HANDS_TO_BALANCE = 3  # a move waits for both tables to finish a hand
_STILL_PLAYING = timedelta(minutes=10)


def check(tables: Sequence[Sequence[PlayedHand]], rules: Rules) -> Iterator[Finding]:
    for hands in tables:
        yield from _seating(hands, rules)
        if rules.largest_table_difference and len(tables) > 1:
            others = [table for table in tables if table is not hands]
            yield from _balance(hands, others, rules.largest_table_difference)


def _seating(hands: Sequence[PlayedHand], rules: Rules) -> Iterator[Finding]:
    away: dict[str, tuple[PlayedHand, int]] = {}  # the first hand that they missed, and their stack then
    for last, hand in pairwise(hands):
        if hand.after_gap or last.ends is None:
            away = {}
            continue
        gone = {event.identity: event for event in last.room.all() if event.kind in ("quit", "moved", "left")}
        for who in hand.dealt.keys() - last.dealt.keys():
            seat = hand.dealt[who]
            missed, stack = away.pop(who, (None, 0))
            roles = {"button": hand.button, "small blind": hand.small, "big blind": hand.big}
            barred = [role for role in rules.newcomer_waits_on if roles[role] == seat.position]
            if missed and stack == seat.stack:
                message = (
                    f"{seat.player} was not dealt in from hand {missed.raw.number} until this one, "
                    "and so paid no blinds."
                )
                finding = hand.finding("blinds.absent-dealt-out", seat.line, message, seat.player)
                yield replace(finding, habit="absent_player")
            elif (
                barred
                and who not in last.listed
                and last.name_at(seat.position) != seat.player
                and not hand.is_redrawn_after(last)
            ):
                message = f"{seat.player} came to the table and was dealt straight into the {barred[0]}."
                yield hand.finding("blinds.newcomer-too-soon", seat.line, message, seat.player)
        away = {who: since for who, since in away.items() if who not in gone}
        away |= {
            who: (hand, last.ends[who])
            for who in last.dealt
            if who not in hand.dealt and who not in gone and last.ends[who] > 0
        }
        moved = [event for event in gone.values() if event.kind == "moved" and event.identity in last.dealt]
        if len(moved) == 1 and last.big:
            with_chips = [seat.position for who, seat in last.dealt.items() if last.ends[who] > 0]
            due = last.name_at(clockwise(with_chips, last.big)[0])
            if moved[0].player != due:
                message = f"{moved[0].player} was moved to another table, but {due} was next for the big blind."
                yield last.finding("tournament.wrong-player-moved", moved[0].line, message, moved[0].player)


def _balance(hands: Sequence[PlayedHand], others: Sequence[Sequence[PlayedHand]], allowed: int) -> Iterator[Finding]:
    uneven = 0
    for hand in hands:
        sizes = []
        for table in others:
            index = bisect(table, hand.time, key=lambda other: other.time)
            if (
                0 < index < len(table)
                and not table[index].after_gap
                and table[index].time - table[index - 1].time < _STILL_PLAYING
            ):
                sizes.append(max(len(table[index - 1].listed), len(table[index].listed)))
        uneven = uneven + 1 if sizes and len(hand.listed) - min(sizes) > allowed else 0
        if uneven == _HANDS_TO_BALANCE:
            message = (
                f"For {uneven} hands this table has had {len(hand.listed)} players and another {min(sizes)}. "
                f"They may differ by {allowed}."
            )
            yield hand.finding("tournament.unbalanced", hand.raw.line, message)
