"""A late arrival's stack."""

from auditor.live.procedures.advice import Advice
from auditor.live.rulings import house_rule
from auditor.rules.late_entry import stack_due
from auditor.rules.model import LateEntry, Rules
from parser.money import format_money


def late_stack(
    terms: LateEntry | None, rules: Rules, *, stack: int = 0, big_blind: int = 0, chip: int = 1, blinds_missed: int = 0
) -> Advice:
    """`terms` are None once entry has closed. `stack` is the starting stack, which only terms that cost chips need."""
    rule = house_rule(rules, "late-stack")
    if terms is None:
        return Advice("Entry has closed: the player cannot be seated.", [], rule)
    detail = ["They post a big blind as they join."] if terms.posts_big_blind else []
    due = stack_due(terms, stack, big_blind, chip) - (blinds_missed if terms.blinded_in else 0)
    if due == stack:
        return Advice(f"The player gets a full stack{f' of {format_money(stack)}' if stack else ''}.", detail, rule)
    if due <= 0:
        return Advice(f"Nothing is left of the {format_money(stack)}: the player cannot be seated.", [], rule)
    is_rounded = terms.loses_one_part_in and stack % (terms.loses_one_part_in * chip)
    rounding = f", rounded down to chips of {format_money(chip)}" if is_rounded else ""
    sums = f"That is {format_money(stack)} less {format_money(stack - due)}{rounding}."
    return Advice(f"The player gets {format_money(due)}.", [sums, *detail], rule)
