"""The terms on which a late player enters a tournament."""

from datetime import timedelta

from auditor.rules.model import LateEntry, Rules


def terms_of_entry(rules: Rules, level: int, elapsed: timedelta) -> LateEntry | None:
    """None once entry has closed."""
    for terms in rules.late_entry or [LateEntry()]:
        in_time = not terms.until_minute or elapsed <= timedelta(minutes=terms.until_minute)
        if in_time and level <= (terms.until_level or level):
            return terms
    return None


def stack_due(terms: LateEntry, starting_stack: int, big_blind: int, chip: int) -> int:
    """A part that is lost is rounded down to whole chips."""
    due = starting_stack - terms.loses_big_blinds * big_blind
    if terms.loses_one_part_in:
        due -= starting_stack // terms.loses_one_part_in // chip * chip
    return due
