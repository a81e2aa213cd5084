"""The one question about all the chips of a cash game that its stacks do not settle."""

from collections.abc import Collection, Sequence

from auditor.checks.findings import listed
from auditor.league.people import Person
from auditor.league.results.gaps import Crossing, GapKind
from auditor.league.results.model import Result
from auditor.league.results.notes import some_of
from auditor.league.results.question import Question, QuestionKind
from auditor.league.results.unseen import Split, added_by
from parser.money import format_money

_MOST_GAPS = 8
_WHERE = {
    GapKind.LATE_START: "The log begins late, at {}",
    GapKind.MISSING_HANDS: "Hands are missing at {}",
    GapKind.OTHER_TABLES: "Stacks changed at tables whose hands are not here, from {} on",
    GapKind.NO_CAUSE: "No line says why stacks changed at {}",
}


def chips_question(result: Result, splits: Sequence[Split], answered: Collection[Person]) -> Question | None:
    """None once the answers add up, and leave nothing to be guessed."""
    splits = [split for split in splits if _is_open(split, answered)]
    if not splits:
        return None
    unit = result.unit
    evidence = [_evidence(split, unit) for split in splits[:_MOST_GAPS]]
    if len(splits) > _MOST_GAPS:
        evidence.append(f"There are {len(splits) - _MOST_GAPS} more such places.")
    added = {person: amount for person, amount in sorted(added_by(splits).items()) if amount}
    moves = [
        f"{person.name} {_verb(person, amount, splits)} {format_money(abs(amount), unit)}"
        for person, amount in added.items()
    ]
    suggestion = listed(moves) if moves else "Nobody added chips or took any off"
    suggestion += ". Any other change of stack was play."
    if rest := sum(split.total + split.rake for split in splits):
        suggestion += f" That leaves {format_money(abs(rest), unit)} too {'much' if rest > 0 else 'little'}"
        suggestion += ", which is shared equally."
    return Question(
        kind=QuestionKind.CHIPS,
        text="Who added chips or took them off, where the log does not show it?",
        evidence=tuple(evidence),
        suggestion=suggestion,
        answer=(),
        otherwise=f"floorcall chips {result.game} --added PLAYER=AMOUNT --took-off PLAYER=AMOUNT",
        hangs=("money",),
        subject=",".join(f"{split.gap.hand.key}={sum(map(abs, split.added.values()))}" for split in splits),
    )


def _verb(person: Person, total: int, splits: Sequence[Split]) -> str:
    """To take chips off and play on is against the rules of many a house, whereas anyone may leave."""
    if total > 0:
        return "added"
    own = [each for split in splits for each, amount in split.added.items() if each.person == person and amount < 0]
    return "left the table with" if all(each.leaves for each in own) else "took off"


def _is_open(split: Split, answered: Collection[Person]) -> bool:
    if split.is_settled:
        return False
    others = [each for each in split.added if each.person not in answered]
    is_untouched = len(others) == len(split.added)
    return is_untouched or not split.adds_up or any(split.added[each] for each in others)


def _evidence(split: Split, unit: str) -> str:
    changed = sorted((each for each in split.added if each.change), key=lambda each: (-abs(each.change), each.person))
    where = _WHERE[split.gap.kind].format(split.gap.hand)
    return f"{where}: {some_of([_change(each, unit) for each in changed])}."


def _change(crossing: Crossing, unit: str) -> str:
    name, before, after = crossing.person.name, format_money(crossing.before, unit), format_money(crossing.after, unit)
    if crossing.arrives:
        return f"{name} is first seen with {after}"
    if crossing.leaves:
        return f"{name} is last seen with {before}"
    return f"{name} goes from {before} to {after}"
