"""Whether one table's hands follow each other. Marks each gap, so that no other check spans it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from auditor.checks.findings import Finding, listed
from auditor.checks.game.button import wrong_move
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Rules
from parser.hands import TOURNAMENT_CHIPS

_QUOTED_CHARACTERS = 120
_UNCHECKED = "Stacks and blinds are not checked across the gap."


def is_fast_fold(hands: Sequence[PlayedHand]) -> bool:
    """Such a table deals new players every hand, so nothing carries over. Not every one says so in its header."""
    if any(hand.fast_fold for hand in hands):
        return True
    if len(hands) < 3 or len({hand.button for hand in hands}) > 1:
        return False
    return sum(last.dealt.keys() == hand.dealt.keys() for last, hand in pairwise(hands)) < len(hands) // 2


def check(hands: Sequence[PlayedHand], rules: Rules) -> Iterator[Finding]:
    waits = sorted(hand.time - last.time for last, hand in pairwise(hands))
    quick_hand = waits[len(waits) // 10] if waits else timedelta()
    numbered = rules.log.numbers_hands_in_a_row
    changes = [{} if numbered else _changes(last, hand) for last, hand in pairwise(hands)]
    for earlier, later in pairwise(changes):
        # If the next hand takes it all back, then no hand is missing, and one hand's stacks are wrong.
        if all(later.get(who) == -change for who, change in earlier.items()):
            for who in list(earlier):
                del earlier[who], later[who]
    for (last, hand), changed in zip(pairwise(hands), changes, strict=True):
        message = _missing_numbers(last, hand) if numbered else _jump(last, hand, changed, quick_hand)
        if message:
            hand.after_gap = True
            yield hand.finding("log.gap", hand.raw.line, f"{message} {_UNCHECKED}")
    yield from _file_order(hands)
    for hand in hands:
        for line in hand.stray:
            message = f'This line between hands is not understood: "{line.text[:_QUOTED_CHARACTERS]}".'
            yield hand.finding("log.stray-line", line.line, message)


def _missing_numbers(last: PlayedHand, hand: PlayedHand) -> str:
    if not (last.raw.number and hand.raw.number):
        return ""
    first, final = int(last.raw.number) + 1, int(hand.raw.number) - 1
    if first > final:
        return ""
    if first == final:
        return f"Hand {first} is missing from the log."
    return f"Hands {first} to {final} are missing from the log."


def _changes(last: PlayedHand, hand: PlayedHand) -> dict[str, int]:
    """By how much each stack differs from the one that the last hand left, where no line gives a reason."""
    excused = {event.identity for event in last.room.all() if event.kind in ("rebuy", "add_on", "left", "finished")}
    return {
        who: hand.dealt[who].stack - stack
        for who, stack in (last.ends or {}).items()
        if who in hand.dealt and who in last.dealt and who not in excused and hand.dealt[who].stack != stack
    }


def _jump(last: PlayedHand, hand: PlayedHand, changes: dict[str, int], quick_hand: timedelta) -> str:
    """Where hands are not numbered in a row, a gap shows as stacks and button jumping together."""
    splits_pots = "hilo" in hand.game
    if last.ends is None or not (changes or splits_pots):
        return ""
    stayed = hand.dealt.keys() & last.dealt.keys()
    lost = any(change < 0 for change in changes.values())
    hands_waited = (hand.time - last.time) // quick_hand if quick_hand else len(stayed) + 1
    seem = "Hands seem to be missing before this one"
    if all(wrong_move(last, hand, rule) for rule in ("moving", "dead")) or len(stayed) < 2:
        if changes and (lost or len(stayed) > 1):
            return f"{seem}: the stacks and the button do not follow from hand {last.raw.number}."
        if splits_pots and len(stayed) > 1 and hands_waited > 1:
            return f"{seem}: the button does not follow from hand {last.raw.number}, and a split pot moves no chips."
        return ""

    # After a whole orbit the button is back in place, but the blinds have cost most players something.
    same_players = last.dealt.keys() == hand.dealt.keys()
    left_with_chips = any(last.ends[who] > 0 for who in last.dealt.keys() - hand.listed.keys())
    busted_meanwhile = left_with_chips and hand.unit == TOURNAMENT_CHIPS and sum(changes.values()) > 0
    most_changed = lost and len(changes) > 1 and (2 * len(changes) >= len(stayed) or not same_players)
    had_time = hands_waited > (len(stayed) if same_players else 1)
    if last.violations or not ((lost and len(changes) > 2) or (had_time and (most_changed or busted_meanwhile))):
        return ""
    differences = listed(
        f"{hand.dealt[who].player} has {hand.money(abs(change))} {'more' if change > 0 else 'less'}"
        for who, change in changes.items()
    )
    return f"{seem}: {differences} than after hand {last.raw.number}."


def _file_order(hands: Sequence[PlayedHand]) -> Iterator[Finding]:
    """A file may run oldest first or newest first, but not both."""
    by_source: dict[str, list[PlayedHand]] = defaultdict(list)
    for hand in hands:
        by_source[hand.source].append(hand)
    for in_file in by_source.values():
        forwards = [(last, hand) for last, hand in pairwise(in_file) if last.raw.line < hand.raw.line]
        backwards = [(last, hand) for last, hand in pairwise(in_file) if last.raw.line > hand.raw.line]
        if odd := min(forwards, backwards, key=len):
            last, hand = odd[0]
            more = f" The file is out of order in {len(odd)} places." if len(odd) > 1 else ""
            message = (
                f"This hand was played right after hand {last.raw.number}, which is on line {last.raw.line}.{more}"
            )
            yield hand.finding("log.reordered", hand.raw.line, message)
