"""Whether one table's hands follow each other. Marks each gap, so that no other check spans it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.checks.findings import Finding
from auditor.checks.game.button import wrong_move
from auditor.checks.game.digest import Digest
from auditor.rules.model import Rules

_UNCHECKED = "Stacks and blinds are not checked across the gap."


def is_fast_fold(hands: Sequence[Digest]) -> bool:
    """Such a table deals new players every hand, so nothing carries over. Not every one says so in its header."""
    if hands[0].fast_fold:
        return True
    if len(hands) < 3 or len({hand.button for hand in hands}) > 1:
        return False
    return sum(last.dealt.keys() == hand.dealt.keys() for last, hand in pairwise(hands)) < len(hands) // 2


def check(hands: Sequence[Digest], others: Sequence[Digest], rules: Rules) -> Iterator[Finding]:
    """`others` are the hands of the game's other tables."""
    for last, hand in pairwise(hands):
        message = _missing_numbers(last, hand) if rules.log.numbers_hands_in_a_row else _jump(last, hand)
        hand.after_gap = bool(message)
        # A file that follows one player leaves a table, and may come back to it.
        if message and (
            rules.log.numbers_hands_in_a_row or not any(last.time < other.time < hand.time for other in others)
        ):
            yield hand.finding("log.gap", hand.raw.line, f"{message} {_UNCHECKED}")
    yield from _file_order(hands)
    for hand in hands:
        for line in hand.stray:
            yield hand.finding(
                "log.stray-line", line.line, f'This line between hands is not understood: "{line.text[:120]}".'
            )


def _missing_numbers(last: Digest, hand: Digest) -> str:
    if not (last.raw.number and hand.raw.number):
        return ""
    first, final = int(last.raw.number) + 1, int(hand.raw.number) - 1
    if first > final:
        return ""
    return (
        f"Hand {first} is missing from the log."
        if first == final
        else f"Hands {first} to {final} are missing from the log."
    )


def _jump(last: Digest, hand: Digest) -> str:
    """Where hands are not numbered in a row, a gap shows as stacks and button jumping together."""
    if last.ends is None:
        return ""
    ends = last.ends
    stayed = [who for who in hand.dealt if who in last.dealt]
    changed = [who for who in stayed if hand.dealt[who].stack != ends[who]]
    if not changed and len(stayed) == len(hand.dealt) == len(last.dealt):
        return ""
    bought = {event.identity for event in last.room.all()}
    changed = [who for who in changed if who not in bought]
    shrunk = [who for who in changed if hand.dealt[who].stack < ends[who]]
    jumped = all(wrong_move(last, hand, rule) for rule in ("moving", "dead")) or len(stayed) < 2
    # After a whole orbit the button is back in place, but then the blinds have cost nearly everyone something.
    orbit = len(changed) > 2 or len(changed) == len(stayed) or len(stayed) < max(len(last.dealt), len(hand.dealt))
    if (jumped and changed and (shrunk or len(stayed) > 1)) or (
        shrunk and len(changed) > 1 and orbit and not last.violations
    ):
        how = "and the button do not" if jumped else "do not"
        return f"Hands seem to be missing before this one: the stacks {how} follow from hand {last.raw.number}."
    return ""


def _file_order(hands: Sequence[Digest]) -> Iterator[Finding]:
    """A file may run oldest first or newest first, but not both."""
    by_source: dict[str, list[Digest]] = defaultdict(list)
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
