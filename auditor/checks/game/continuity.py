"""Whether a table's hands follow each other: a late start, gaps, and tables that deal new players every hand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise, takewhile

from auditor.checks.findings import Finding
from auditor.checks.game.button import wrong_move
from auditor.checks.game.field import Field
from auditor.checks.game.played import PlayedHand
from parser.hands import TOURNAMENT_CHIPS

_QUOTED_CHARACTERS = 120


def mark_breaks(field: Field) -> dict[str, str]:
    """Marks the hands that do not follow from the one before, and says what is missing before each, by its key."""
    gaps = _left_meanwhile(field) if field.is_tournament and len(field.tables) > 1 else {}
    for hands in field.tables:
        fast_fold = _is_fast_fold(hands)
        if not fast_fold:
            gaps = _gaps(hands) | gaps
        for hand in hands:
            hand.fast_fold = fast_fold
            hand.after_gap = not fast_fold and hand.raw.key in gaps
    return {hand.raw.key: gaps[hand.raw.key] for hand in field.hands if hand.after_gap}


def check(field: Field) -> Iterator[Finding]:
    for hands in field.tables:
        first = hands[0]
        if not first.fast_fold:
            yield from _file_order(hands)
        elif len(hands) > 1:
            message = "These hands do not follow each other, as at a fast-fold table, so no stack carries over."
            yield first.finding("log.fast-fold", first.raw.line, message)
        missing = _missing_start(first, field)
        if missing and _was_moved_here(hands, field):
            message = f"The log follows its owner to this table, where play had begun. {missing}"
            yield first.finding("log.gap", first.raw.line, message)
        elif missing:
            yield first.finding("log.begins-late", first.raw.line, missing)
        for hand in hands:
            for line in hand.stray:
                message = f'This line between hands is not understood: "{line.text[:_QUOTED_CHARACTERS]}".'
                yield hand.finding("log.stray-line", line.line, message)


def _missing_start(first: PlayedHand, field: Field) -> str:
    """A cash table that does not count its hands has no start to miss."""
    if first.habits.numbers_hands_in_a_row:
        return _missing_numbers("0", first.raw.number)
    if field.is_tournament and first is field.hands[0] and first.listed and not field.openers:
        return "The tournament was under way before this hand, the first in the log."
    return ""


def _was_moved_here(hands: Sequence[PlayedHand], field: Field) -> bool:
    """Whether the same log has one of this table's players at another table before. They may sit out a hand first."""
    first, players = hands[0], {who for hand in hands for who in hand.dealt}
    earlier = takewhile(lambda hand: hand is not first, field.hands if field.is_tournament else ())
    return any(hand.source == first.source and hand.dealt.keys() & players for hand in earlier)


def _is_fast_fold(hands: Sequence[PlayedHand]) -> bool:
    """Such a table deals new players every hand. One header does not make it so, and not every one says so."""
    if 2 * sum(hand.fast_fold for hand in hands) > len(hands):
        return True
    dealt = [hand for hand in hands if hand.button and hand.dealt]
    if len(dealt) < 2 or len({hand.button for hand in dealt}) > 1:
        return False
    return 2 * sum(_has_new_players(last, hand) for last, hand in pairwise(dealt)) >= len(dealt)


def _has_new_players(last: PlayedHand, hand: PlayedHand) -> bool:
    return 2 * len(last.dealt.keys() & hand.dealt.keys()) <= len(hand.dealt)


def _left_meanwhile(field: Field) -> dict[str, str]:
    """A log follows its owner, so a table that they come back to has played on without them."""
    before = {hand.raw.key: last for table in field.tables for last, hand in pairwise(table)}
    latest: dict[str, PlayedHand] = {}
    gaps = {}
    for hand in field.hands:
        last = before.get(hand.raw.key)
        for who, seat in hand.dealt.items():
            if last and who in last.dealt and latest.get(who) is not last and not hand.habits.numbers_hands_in_a_row:
                gaps[hand.raw.key] = f"The hands played here while {seat.player} was at another table are missing."
            latest[who] = hand
    return gaps


def _gaps(hands: Sequence[PlayedHand]) -> dict[str, str]:
    pairs = list(pairwise(hands))
    if hands[0].habits.numbers_hands_in_a_row:
        missing = [_missing_numbers(last.raw.number, hand.raw.number) for last, hand in pairs]
    else:
        waits = sorted(hand.time - last.time for last, hand in pairs)
        quick_hand = waits[len(waits) // 10] if waits else timedelta()
        changes = [_changes(last, hand) for last, hand in pairs]
        for earlier, later in pairwise(changes):
            # If the next hand takes it all back, then no hand is missing, and one hand's stacks are wrong.
            if all(later.get(who) == -change for who, change in earlier.items()):
                for who in list(earlier):
                    del earlier[who], later[who]
        missing = [_jump(*pair, changed, quick_hand) for pair, changed in zip(pairs, changes, strict=True)]
    return {hand.raw.key: words for (_, hand), words in zip(pairs, missing, strict=True) if words}


def _missing_numbers(before: str, after: str) -> str:
    if not (before and after):
        return ""
    first, final = int(before) + 1, int(after) - 1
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
    kept_seat = any(hand.dealt[who].position == last.dealt[who].position for who in stayed)
    all_came_back = not kept_seat and hand.unit != TOURNAMENT_CHIPS and last.dealt.keys() != hand.dealt.keys()
    seem = "Hands seem to be missing before this one"
    if all(wrong_move(last, hand, rule) for rule in ("moving", "dead")) or len(stayed) < 2 or all_came_back:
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
    # With no button to give it away, a single quick hand may be missing.
    had_time = hands_waited > (len(stayed) if same_players else 1) or not (last.has_button and hand.has_button)
    if last.violations or not ((lost and len(changes) > 2) or (had_time and (most_changed or busted_meanwhile))):
        return ""
    return f"{seem}: the stacks do not follow from hand {last.raw.number}."


def _file_order(hands: Sequence[PlayedHand]) -> Iterator[Finding]:
    """A file may run oldest first or newest first, but not both."""
    by_source: dict[tuple[str, int], list[PlayedHand]] = defaultdict(list)
    for hand in hands:
        by_source[hand.source, hand.raw.section].append(hand)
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
