"""Parts each change of stack across a gap into play, and chips that were added or taken off.

Play adds up to zero less the rake. Where just one plain reading of a gap does so, the stacks settle it. Otherwise the
likeliest reading is a suggestion for the organiser.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from auditor.league.people import Person
from auditor.league.results.gaps import Crossing, Gap, GapKind

Added = dict[Crossing, int]  # chips brought to the table, or taken from it if negative
# A few raked pots cost this share of what their losers lost, at most: chips that go back and forth are raked each time.
_LOSSES_PER_RAKE = 3


@dataclass(frozen=True)
class Table:
    """What the logged hands show of how the game is run."""

    usual_buy_in: int  # 0 if there is none
    is_raked: bool


@dataclass(frozen=True)
class Split:
    gap: Gap
    added: Added
    is_raked: bool
    is_settled: bool = False  # by the stacks alone

    def played(self, crossing: Crossing) -> int:
        return crossing.change - self.added[crossing]

    @property
    def total(self) -> int:
        return sum(map(self.played, self.added))

    @property
    def adds_up(self) -> bool:
        losses = -sum(min(self.played(each), 0) for each in self.added)
        most_rake = losses // _LOSSES_PER_RAKE if self.is_raked else 0
        return 0 <= -self.total <= most_rake

    @property
    def rake(self) -> int:
        return -self.total if self.adds_up else 0

    def but(self, added: Added) -> "Split":
        return Split(self.gap, self.added | added, self.is_raked)


def split_gaps(gaps: Sequence[Gap], table: Table, stated: Mapping[Person, int]) -> list[Split]:
    """`stated` is what players are known to have added, in all, in the gaps that the stacks do not settle."""
    splits = [_settled(gap, table) or _likeliest(gap, table, {}) for gap in gaps]
    if not stated:
        return splits
    known = _spread(stated, [split for split in splits if not split.is_settled])
    return [split if split.is_settled else _likeliest(split.gap, table, known) for split in splits]


def added_by(splits: Sequence[Split]) -> Counter[Person]:
    totals: Counter[Person] = Counter()
    for split in splits:
        for crossing, amount in split.added.items():
            totals[crossing.person] += amount
    return totals


def _as_seen(gap: Gap, table: Table) -> Split:
    """Those who came or went did so with the stack that the log shows. Without missing hands there was no play."""
    was_played = gap.kind == GapKind.MISSING_HANDS
    added = {each: 0 if was_played and not (each.arrives or each.leaves) else each.change for each in gap.crossings}
    if gap.kind == GapKind.LATE_START:
        added |= {each: 0 for each in gap.crossings if each.booking.cause == "missing-hands"}
    return Split(gap, added, table.is_raked)


def _plain_readings(gap: Gap, table: Table) -> Iterator[Split]:
    """Those in which nobody who stayed added chips or took any off, the likeliest first."""
    seen = _as_seen(gap, table)
    usual = seen.but({each: table.usual_buy_in for each in gap.crossings if each.arrives and table.usual_buy_in})
    for split in (usual,) if usual.added == seen.added else (usual, seen):
        yield split
        if gap.kind == GapKind.MISSING_HANDS:
            yield from (split.but({busted: 0}) for busted in gap.crossings if busted.leaves)


def _settled(gap: Gap, table: Table) -> Split | None:
    fitting = [split for split in _plain_readings(gap, table) if split.adds_up]
    if gap.kind != GapKind.MISSING_HANDS or len(fitting) != 1:
        return None
    (split,) = fitting
    # Unseen stacks may have passed chips to each other, or hide a small loss in the rake.
    unseen = [each for each in gap.crossings if each.leaves or (each.arrives and each.after != table.usual_buy_in)]
    left_with_chips = any(each.leaves and split.added[each] for each in unseen)
    if len(unseen) > 1 or (left_with_chips and table.is_raked):
        return None
    return Split(gap, split.added, table.is_raked, is_settled=True)


def _likeliest(gap: Gap, table: Table, known: Added) -> Split:
    fixed = {each: known[each] for each in gap.crossings if each in known}
    plain = [split.but(fixed) for split in _plain_readings(gap, table)]
    free = [each for each in gap.crossings if each not in known]
    # A stack of exactly the usual buy-in was most likely made so.
    refilled = [each for each in free if each.before and each.change and each.after == table.usual_buy_in]
    base = plain[0].but({each: each.change for each in refilled})
    if gap.kind != GapKind.MISSING_HANDS:
        base = _as_seen(gap, table).but(fixed)
    by_gain = sorted(free, key=lambda each: (each not in refilled, -each.change, each.person))
    rebought = (base.but({each: table.usual_buy_in}) for each in by_gain if each.before)
    reseated = (base.but({each: table.usual_buy_in - each.before}) for each in by_gain if each.before and each.after)
    purchases = (*rebought, *reseated) if table.usual_buy_in else ()
    fitting = next((split for split in (*plain, base, *purchases) if split.adds_up), None)
    return fitting or _with_rest_given(base, free, refilled)


def _with_rest_given(split: Split, free: Sequence[Crossing], refilled: Sequence[Crossing]) -> Split:
    """What is left over goes to those whose stacks say least of their play, then to whose changed most that way."""
    sign = 1 if split.total > 0 else -1

    def rank(each: Crossing) -> tuple[bool, bool, int, Person]:
        return not each.leaves, each not in refilled, -sign * each.change, each.person

    for crossing in sorted(free, key=rank):
        rest = split.total
        if crossing.leaves or crossing in refilled:  # they can have lost no more than they had
            rest = min(rest, crossing.before + split.played(crossing))
        split = split.but({crossing: split.added[crossing] + rest})
    return split


def _spread(stated: Mapping[Person, int], splits: Sequence[Split]) -> Added:
    """What a player's total differs by from the suggestions goes to the gap where it fits best."""
    known: Added = {}
    suggested = added_by(splits)
    for person, total in stated.items():
        own = [(crossing, split) for split in splits for crossing in split.added if crossing.person == person]
        known |= {crossing: split.added[crossing] for crossing, split in own}
        difference = total - suggested[person]
        misfits = {
            crossing: min(
                abs(amount + difference if other is crossing else amount - difference)
                for other, amount in split.added.items()
            )
            for crossing, split in own
        }
        if misfits:
            known[min(misfits, key=misfits.__getitem__)] += difference
    return known
